"""What the miracles of several litanies are built from."""

from typing import Any

from aarklash.editions.c3.abilities import ABILITIES
from aarklash.editions.skirmish.conditions import All, Condition, Friend, Kin, Not, OtherHas
from aarklash.editions.skirmish.hooks import About
from aarklash.editions.skirmish.mystic.believers import InAuraOfFaith
from aarklash.editions.skirmish.mystic.outcomes import affects
from aarklash.editions.skirmish.mystic.powers import Aim, Cast, Outcome
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Effect, Until
from aarklash.kernel.requests import Rule

KIN_IN_AURA = All((Kin(), InAuraOfFaith()))
ENEMY_IN_AURA = All((Not(Friend()), InAuraOfFaith()))


def ability(name: str) -> Effect:
    found: Effect = next(effect for effect in ABILITIES if effect.id == name)
    return found


def giving(name: str) -> dict[str, Any]:
    """The card of a miracle that gives an ability for the round, to a friend who lacks it."""
    return {"grants": (name,), "aim": Aim.FRIEND, "needs": Not(OtherHas(name)), "until": Until.ROUND}


class Prints(Condition, frozen=True):
    """The bearer has this ability on his card."""

    ability: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        held = table.kit(bearer).find(self.ability)
        return held is not None and held.printed


class ToEach(Outcome, frozen=True):
    """Another outcome, for each fighter on the table of whom `to` holds, with the caster as its bearer."""

    to: Condition
    does: Outcome

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        everyone = table.standing(0) + table.standing(1)
        for one in [one for one in everyone if self.to.holds(table, cast.caster, About(one))]:
            if (yield from affects(table, cast, one)):
                yield from self.does.apply(table, cast, one)
        return None
