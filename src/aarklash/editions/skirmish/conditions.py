"""When a piece applies."""

from msgspec import Struct

from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import within_reach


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

    hook: Hook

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
        other = None if about.other is None else table.layout.boxes[about.other]
        return other is not None and within_reach(table.box(bearer), other, self.reach)


class FoeWithin(Condition, frozen=True):
    reach: float

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        box = table.box(bearer)
        return any(within_reach(box, table.box(foe), self.reach) for foe in table.standing(1 - table[bearer].seat))
