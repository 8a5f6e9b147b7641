"""Conditions and figures that ask how a fighter stands: his wounds, his Force, his combat and his leadership."""

from aarklash.cards.profiles import Size
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, Figure
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.leadership import in_aura
from aarklash.editions.skirmish.table import Table


class TargetsForce(Figure, frozen=True):
    plus: int = 0

    def of(self, table: Table, cast: Cast) -> int:
        return force(table, cast.target) + self.plus


class XUpTo(Condition, frozen=True):
    """The chosen X is no more than a characteristic of the bearer's."""

    stat: Stat

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.figure <= table.value(bearer, self.stat)


class InHisLeadership(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and in_aura(table, bearer, about.other)


class InHisCombat(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        hands = table.state.combat.hands if table.state.combat else ()
        return {bearer, about.other} <= {hand.fighter for hand in hands}


class Himself(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other == bearer


class Wounded(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table[bearer].wound > 0


class OfSize(Condition, frozen=True):
    size: Size

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table[bearer].profile.size is self.size


class IsCharacter(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table[bearer].profile.character


class PrintsAtLeast(Condition, frozen=True):
    """A characteristic on the bearer's card."""

    stat: Stat
    least: int

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return bool(table.on_card(bearer, self.stat) >= self.least)
