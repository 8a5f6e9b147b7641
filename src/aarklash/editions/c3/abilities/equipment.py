"""Special equipment."""

from aarklash.editions.common.conditions import InMelee
from aarklash.editions.common.define import effect
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.pieces import DoublesKill, IgnoresDoubles, Turns
from aarklash.kernel.messages import N_

EFFECTS = (
    effect(
        "equipment",
        "special equipment",
        N_("Sacred weapon"),
        N_("Any double on his hand-to-hand Damage rolls kills outright."),
        DoublesKill(when=InMelee()),
        aliases=("sacred-weapons",),
    ),
    effect(
        "equipment",
        "special equipment",
        N_("Sacred armour"),
        N_("Any double on a Damage roll against him does nothing."),
        IgnoresDoubles(),
        aliases=("sacred-armor",),
    ),
    effect(
        "equipment",
        "special equipment",
        N_("Sword-axe"),
        N_("In hand-to-hand combat, his results of Critical Wound kill outright."),
        Turns(Harm.CRITICAL, Harm.KILLED, when=InMelee()),
        aliases=("sword-axes",),
    ),
)
