"""The conditions that look at the table: distance, contact and the combat under way."""

from collections.abc import Callable

from aarklash.editions.common.conditions import (
    Condition,
)
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach


def within(table: Table, fighter: int, other: int, reach: float) -> bool:
    """Whether both are on the table, and no further apart than this, measured on the ground."""
    own, base = table.layout.boxes[fighter], table.layout.boxes[other]
    return own is not None and base is not None and within_reach(own, base, reach)


class Charged(Condition, frozen=True):
    """The bearer has charged home this round."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table[bearer].charged


class AllInAttack(Condition, frozen=True):
    """The bearer placed every one of his combat dice in attack."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        hands = table.state.combat.hands if table.state.combat else ()
        return any(hand.fighter == bearer and hand.placed and hand.placed[1:] == (0, 0) for hand in hands)


class OtherWithin(Condition, frozen=True):
    reach: float

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and within(table, bearer, about.other, self.reach)


class BaseToBase(Condition, frozen=True):
    """The other, friend or foe, is in contact with the bearer."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return any(one.contact and one.other == about.other for one in table.layout.touches(bearer))


class FoeWithin(Condition, frozen=True):
    reach: float

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return any(within(table, bearer, foe, self.reach) for foe in table.standing(1 - table[bearer].seat))


class Free(Condition, frozen=True):
    """The bearer is in contact with no opponent."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return not table.foes(bearer)


class Holds(Condition, frozen=True):
    """The odd condition, written as a function of its own."""

    test: Callable[[Table, int, About], bool]

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return self.test(table, bearer, about)
