"""The universal litany."""

from functools import partial

from aarklash.editions.c3.mystic.define import miracle
from aarklash.editions.c3.mystic.powers import Aim
from aarklash.editions.skirmish.conditions import Not, OtherHas
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_miracle = partial(miracle, "Universal")

EFFECTS = (
    _miracle(
        N_("Aegis of Fervour"),
        N_("For the round, a friend has Dodge."),
        grants=("dodge",),
        aspects=(0, 1, 0),
        fervour=1,
        difficulty=6,
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("dodge")),
        until=Until.ROUND,
        cost=5,
    ),
)
