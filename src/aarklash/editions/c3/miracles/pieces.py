"""What the miracles of several litanies are built from."""

from typing import Any

from aarklash.editions.common.conditions import All, Friend, Kin, Not, OtherHas
from aarklash.editions.common.mystic.powers import Aim
from aarklash.editions.skirmish.mystic.believers import InAuraOfFaith
from aarklash.kernel.effects import Until

KIN_IN_AURA = All((Kin(), InAuraOfFaith()))
ENEMY_IN_AURA = All((Not(Friend()), InAuraOfFaith()))


def giving(name: str) -> dict[str, Any]:
    """The card of a miracle that gives an ability for the round, to a friend who lacks it."""
    return {"grants": (name,), "aim": Aim.FRIEND, "needs": Not(OtherHas(name)), "until": Until.ROUND}
