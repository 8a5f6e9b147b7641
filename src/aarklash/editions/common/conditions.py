"""When a piece applies."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.common.arena import Arena
from aarklash.editions.common.hooks import About


class Condition(Struct, frozen=True, tag_field="if", tag=True):
    def holds(self, table: Any, bearer: int, about: About) -> bool:
        raise NotImplementedError


class Not(Condition, frozen=True):
    condition: Condition

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return not self.condition.holds(table, bearer, about)


class All(Condition, frozen=True):
    conditions: tuple[Condition, ...]

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        for condition in self.conditions:  # noqa: SIM110
            if not condition.holds(table, bearer, about):
                return False
        return True


class Has(Condition, frozen=True):
    effect: str

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return table.has(bearer, self.effect)


class OtherHas(Condition, frozen=True):
    effect: str

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return about.other is not None and table.has(about.other, self.effect)


class Is(Condition, frozen=True):
    """A yes-or-no hook says yes of the bearer."""

    hook: str

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return table.modify(self.hook, bearer, False, about)


class InMelee(Condition, frozen=True):
    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return about.melee


class AnyOf(Condition, frozen=True):
    conditions: tuple[Condition, ...]

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        for condition in self.conditions:  # noqa: SIM110
            if condition.holds(table, bearer, about):
                return True
        return False


class Other(Condition, frozen=True):
    """A condition holds of the other fighter."""

    condition: Condition

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return about.other is not None and self.condition.holds(table, about.other, replace(about, other=bearer))


class Friend(Condition, frozen=True):
    """The other is of the bearer's camp, or is himself."""

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return about.other is not None and table[about.other].seat == table[bearer].seat


class Kin(Condition, frozen=True):
    """The other is of the bearer's camp and of his people."""

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        me, other = table[bearer], table[bearer if about.other is None else about.other]
        return about.other is not None and (me.seat, me.profile.people) == (other.seat, other.profile.people)


class OfPeople(Condition, frozen=True):
    peoples: tuple[str, ...]

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return table[bearer].profile.people in self.peoples


class Did(Condition, frozen=True):
    """The bearer has done this in this round."""

    deed: str

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return self.deed in table[bearer].did


class PlaysWith(Condition, frozen=True):
    """The players have agreed on this option."""

    option: str

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        return table.plays_with(self.option)


class Prints(Condition, frozen=True):
    """The bearer has this ability on his card."""

    ability: str

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        held = table.kit(bearer).find(self.ability)
        return held is not None and held.printed


class OtherBelow(Condition, frozen=True):
    """The other lacks an ability, or has it with less than this X."""

    ability: str
    x: int

    def holds(self, table: Arena, bearer: int, about: About) -> bool:
        held = None if about.other is None else table.kit(about.other).find(self.ability)
        return about.other is not None and (0 if held is None else int(held.x)) < self.x
