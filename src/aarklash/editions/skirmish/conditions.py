"""When a piece applies."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.skirmish.hooks import About
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach


def within(table: Table, fighter: int, other: int, reach: float) -> bool:
    """Whether both are on the table, and no further apart than this, measured on the ground."""
    own, base = table.layout.boxes[fighter], table.layout.boxes[other]
    return own is not None and base is not None and within_reach(own, base, reach)


class Condition(Struct, frozen=True, tag_field="if", tag=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        raise NotImplementedError


class Not(Condition, frozen=True):
    condition: Condition

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return not self.condition.holds(table, bearer, about)


class All(Condition, frozen=True):
    conditions: tuple[Condition, ...]

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return all(condition.holds(table, bearer, about) for condition in self.conditions)


class Has(Condition, frozen=True):
    effect: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table.has(bearer, self.effect)


class OtherHas(Condition, frozen=True):
    effect: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and table.has(about.other, self.effect)


class Is(Condition, frozen=True):
    """A yes-or-no hook says yes of the bearer."""

    hook: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table.modify(self.hook, bearer, False, about)


class InMelee(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.melee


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


class AnyOf(Condition, frozen=True):
    conditions: tuple[Condition, ...]

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return any(condition.holds(table, bearer, about) for condition in self.conditions)


class Other(Condition, frozen=True):
    """A condition holds of the other fighter."""

    condition: Condition

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and self.condition.holds(table, about.other, replace(about, other=bearer))


class Friend(Condition, frozen=True):
    """The other is of the bearer's camp, or is himself."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and table[about.other].seat == table[bearer].seat


class Kin(Condition, frozen=True):
    """The other is of the bearer's camp and of his people."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        me, other = table[bearer], table[bearer if about.other is None else about.other]
        return about.other is not None and (me.seat, me.profile.people) == (other.seat, other.profile.people)


class OfPeople(Condition, frozen=True):
    peoples: tuple[str, ...]

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table[bearer].profile.people in self.peoples


class Free(Condition, frozen=True):
    """The bearer is in contact with no opponent."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return not table.foes(bearer)


class Did(Condition, frozen=True):
    """The bearer has done this in this round."""

    deed: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return self.deed in table[bearer].did


class Holds(Condition, frozen=True):
    """The odd condition, written as a function of its own."""

    test: Callable[[Table, int, About], bool]

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return self.test(table, bearer, about)


class PlaysWith(Condition, frozen=True):
    """The players have agreed on this option."""

    option: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return table.plays_with(self.option)


class Prints(Condition, frozen=True):
    """The bearer has this ability on his card."""

    ability: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        held = table.kit(bearer).find(self.ability)
        return held is not None and held.printed


class OtherBelow(Condition, frozen=True):
    """The other lacks an ability, or has it with less than this X."""

    ability: str
    x: int

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        held = None if about.other is None else table.kit(about.other).find(self.ability)
        return about.other is not None and (0 if held is None else int(held.x)) < self.x
