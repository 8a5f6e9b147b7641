"""The older readings that the translation keeps."""

from aarklash.editions.common.define import effect
from aarklash.kernel.messages import N_

FIRST_EDITION = "first-edition"

EFFECTS = (
    effect(
        "option",
        "preset",
        N_("First edition"),
        N_(
            "Plays the booklet's older readings of abilities, spell limits, mana recovery, countering and uneven "
            "armies, in place of those of the final second edition."
        ),
    ),
)
