"""What the miracles of several litanies are built from."""

from typing import Any

from aarklash.editions.c3.abilities import ABILITIES
from aarklash.editions.common.conditions import All, Friend, Kin, Not, OtherHas
from aarklash.editions.common.mystic.powers import Aim
from aarklash.editions.skirmish.mystic.believers import InAuraOfFaith
from aarklash.editions.skirmish.mystic.outcomes import ToEach as ToEach
from aarklash.kernel.effects import Effect, Until

KIN_IN_AURA = All((Kin(), InAuraOfFaith()))
ENEMY_IN_AURA = All((Not(Friend()), InAuraOfFaith()))


def ability(name: str) -> Effect:
    found: Effect = next(effect for effect in ABILITIES if effect.id == name)
    return found


def giving(name: str) -> dict[str, Any]:
    """The card of a miracle that gives an ability for the round, to a friend who lacks it."""
    return {"grants": (name,), "aim": Aim.FRIEND, "needs": Not(OtherHas(name)), "until": Until.ROUND}
