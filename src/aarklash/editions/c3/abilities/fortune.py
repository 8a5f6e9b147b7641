"""Abilities that change a test just before or just after its dice."""

from aarklash.editions.common.define import active, passive
from aarklash.editions.common.pieces import Denies
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.talents.concentration import concentration
from aarklash.editions.skirmish.talents.luck import LUCKY
from aarklash.editions.skirmish.talents.resolve import RESOLVES
from aarklash.kernel.messages import N_

EFFECTS = (
    *concentration(
        N_(
            "Each round, has X points to share among the characteristics that his card lists, when he likes. ATT and "
            "DEF rise only between exchanges. The points last for the round."
        )
    ),
    passive(N_("Cursed"), N_("Never rolls a die again, whatever would allow it."), Denies(Hook.MAY_REROLL)),
    active(
        N_("Luck"),
        N_("Once a round, may cancel a test that he has just made, unless it is of STR, and make it again for good."),
        LUCKY,
    ),
    active(
        N_("Resolution/X"),
        N_("Once a round, may add X to an Initiative, Attack, Defence or Courage test before he rolls it."),
        RESOLVES,
    ),
)
