"""Abilities that change which faces of a die fail, and which are rolled again."""

from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import TEST, Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import TESTED, Overrides, Rolls
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_


def _never_again(field: Field, bearer: int, borne: Borne, roll: Any) -> Any:
    return replace(roll, opens=())


EFFECTS = (
    passive(
        N_("Cursed by the Gods"),
        N_("He never rolls a 6 again, on a test or on a Damage Roll."),
        *(Overrides(TEST[stat], _never_again) for stat in TESTED),
        Overrides(Hook.DAMAGE_DEALT, _never_again),
        aliases=("Cursed",),
    ),
    passive(
        N_("Hardened"),
        N_("On all his tests a 5 counts as a 6, and a 1 after a re-roll is added. Damage Rolls are as usual."),
        Rolls(opens=(5,), later_one_adds=True),
    ),
    passive(
        N_("Loved by the Gods"),
        N_("On all his tests a 4 or a 5 counts as a 6, and a 1 after a re-roll is added. Damage Rolls are as usual."),
        Rolls(opens=(4, 5), later_one_adds=True),
    ),
    passive(N_("Vivacity"), N_("A 1 does not fail his Initiative tests."), Rolls(on=(Stat.INI,), one_is_safe=True)),
)
