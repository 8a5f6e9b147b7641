"""The pieces that any edition builds its effects from. Its own subclasses name its own board in place of `Any`."""

from typing import Any, ClassVar

from msgspec import Struct

from aarklash.editions.common.arena import Arena
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.kernel.effects import Borne, Piece
from aarklash.kernel.requests import Rule


class X(Struct, frozen=True, tag_field="amount", tag=True):
    """The effect's own figure, as in "Leadership/X", times and plus something."""

    times: int = 1
    plus: int = 0


def amount_of(amount: float | X, borne: Borne) -> Any:
    return borne.x * amount.times + amount.plus if isinstance(amount, X) else amount


class Modifier(Piece, frozen=True, kw_only=True):
    """Changes a value, and does nothing else."""

    when: Condition | None = None

    def modify(self, table: Any, bearer: int, borne: Borne, value: Any) -> Any:
        raise NotImplementedError


class Trigger(Piece, frozen=True, kw_only=True):
    """Acts at a moment. It may roll dice, ask either player and change the game."""

    when: Condition | None = None

    def fire(self, table: Any, bearer: int, borne: Borne, about: About) -> Rule[bool | None]:
        raise NotImplementedError


class OnHook(Modifier, frozen=True):
    hook: str

    def hooks(self) -> tuple[str, ...]:
        return (self.hook,)


class AtMoment(Trigger, frozen=True):
    moment: str

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)


class Adds(OnHook, frozen=True):
    amount: int | float | X

    def modify(self, table: Arena, bearer: int, borne: Borne, value: Any) -> Any:
        return value + amount_of(self.amount, borne)


class Sets(OnHook, frozen=True):
    amount: int | X
    order: ClassVar[int] = -1

    def modify(self, table: Arena, bearer: int, borne: Borne, value: Any) -> Any:
        return amount_of(self.amount, borne)


class AtMost(OnHook, frozen=True):
    amount: int | X
    order: ClassVar[int] = 1

    def modify(self, table: Arena, bearer: int, borne: Borne, value: Any) -> Any:
        return min(value, amount_of(self.amount, borne))


class Raises(Modifier, frozen=True):
    """Adds X to the characteristic that the effect's label names, if it is one of these."""

    stat: Stat

    def hooks(self) -> tuple[str, ...]:
        return (VALUE[self.stat],)

    def modify(self, table: Arena, bearer: int, borne: Borne, value: Any) -> Any:
        return value + borne.x if borne.label == self.stat else value


class Makes(OnHook, frozen=True):
    """Says yes to a yes-or-no hook."""

    def modify(self, table: Arena, bearer: int, borne: Borne, value: Any) -> Any:
        return True


class Denies(OnHook, frozen=True):
    """Says no to a yes-or-no hook, whatever else says yes."""

    order: ClassVar[int] = 1

    def modify(self, table: Arena, bearer: int, borne: Borne, value: Any) -> Any:
        return False


class Ends(AtMoment, frozen=True):
    """The effect that this piece belongs to ends."""

    def fire(self, table: Arena, bearer: int, borne: Borne, about: About) -> Rule[None]:
        table.withdraw(bearer, borne.effect)
        yield from ()
