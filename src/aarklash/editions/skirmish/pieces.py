"""The pieces that any skirmish edition builds its effects from."""

from collections.abc import Callable
from typing import Any, ClassVar

from msgspec import Struct

from aarklash.editions.skirmish.conditions import Condition
from aarklash.editions.skirmish.hooks import VALUE, About, Stat
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Effect, Piece, Until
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

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        raise NotImplementedError


class Trigger(Piece, frozen=True, kw_only=True):
    """Acts at a moment. It may roll dice, ask either player and change the game."""

    when: Condition | None = None

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool | None]:
        raise NotImplementedError


class _OnHook(Modifier, frozen=True):
    hook: str

    def hooks(self) -> tuple[str, ...]:
        return (self.hook,)


class _AtMoment(Trigger, frozen=True):
    moment: str

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)


class Adds(_OnHook, frozen=True):
    amount: int | float | X

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return value + amount_of(self.amount, borne)


class Sets(_OnHook, frozen=True):
    amount: int | X
    order: ClassVar[int] = -1

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return amount_of(self.amount, borne)


class AtMost(_OnHook, frozen=True):
    amount: int | X
    order: ClassVar[int] = 1

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return min(value, amount_of(self.amount, borne))


class Changes(_OnHook, frozen=True):
    """The odd modifier, written as a function of its own."""

    change: Callable[[Table, int, Borne, Any], Any]

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return self.change(table, bearer, borne, value)


class Overrides(Changes, frozen=True):
    """Like `Changes`, after every other piece."""

    order: ClassVar[int] = 2


class Raises(Modifier, frozen=True):
    """Adds X to the characteristic that the effect's label names, if it is one of these."""

    stat: Stat

    def hooks(self) -> tuple[str, ...]:
        return (VALUE[self.stat],)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return value + borne.x if borne.label == self.stat else value


class Makes(_OnHook, frozen=True):
    """Says yes to a yes-or-no hook."""

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return True


class Denies(_OnHook, frozen=True):
    """Says no to a yes-or-no hook, whatever else says yes."""

    order: ClassVar[int] = 1

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return False


class Gains(_AtMoment, frozen=True):
    effect: str
    until: Until

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        table.confer(bearer, self.effect, self.until)
        yield from ()


class Ends(_AtMoment, frozen=True):
    """The effect that this piece belongs to ends."""

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        table.withdraw(bearer, borne.effect)
        yield from ()


class MayAdopt(_AtMoment, frozen=True):
    """The bearer's player may give him another effect. Bots weigh such an answer by trying the effect on."""

    effect: str
    until: Until

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        options = [Answer("decline", bearer), Answer("adopt", bearer, name=self.effect)]
        answer = yield from choose(table[bearer].seat, "adopt", options, subject=bearer, name=borne.effect)
        if answer.verb == "adopt":
            table.confer(bearer, self.effect, self.until)


class Script(_AtMoment, frozen=True):
    """The odd effect, written as a rule of its own."""

    rule: Callable[[Table, int, Borne, About], Rule[bool | None]]

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool | None]:
        return self.rule(table, bearer, borne, about)


class Amends(Piece, frozen=True):
    """Changes a value by a rule of its own, which may roll and ask."""

    hook: str
    rule: Callable[[Table, int, Borne, About, Any], Rule[Any]]
    when: Condition | None = None

    def hooks(self) -> tuple[str, ...]:
        return (self.hook,)

    def amend(self, table: Table, bearer: int, borne: Borne, about: About, value: Any) -> Rule[Any]:
        return self.rule(table, bearer, borne, about, value)


class Aura(Piece, frozen=True):
    """Lends a piece to other fighters."""

    gives: Piece
    radiates: ClassVar[bool] = True

    @property
    def strength(self) -> int:
        """1 where the highest X is the strongest, and -1 where the lowest is."""
        return 1

    def hooks(self) -> tuple[str, ...]:
        return self.gives.hooks()

    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        """The effect as this fighter feels it, with its X, or None if it does not reach him."""
        raise NotImplementedError


class Radiates(Aura, frozen=True):
    """Lends a piece to each fighter on the table of whom, as the other, `to` holds.

    With `ability`, it is a piece of that ability, with this `x`, and goes to nobody who has the ability already.
    """

    to: Condition
    ability: str = ""
    x: int | X = X()
    lowest_counts: bool = False

    @property
    def strength(self) -> int:
        return -1 if self.lowest_counts else 1

    def felt(self, table: Table, source: int, borne: Borne, fighter: int) -> Borne | None:
        if table[source].pose is None or table[fighter].pose is None or table.has(fighter, self.ability):
            return None
        if not self.to.holds(table, source, About(fighter)):
            return None
        return Borne(self.ability or borne.effect, amount_of(self.x, borne), by=source, via=borne.effect)


def lends(ability: Effect, to: Condition, x: int | X = 0, *, lowest_counts: bool = False) -> tuple[Radiates, ...]:
    """The pieces that give a whole ability to those of whom `to` holds, for as long as it does."""
    return tuple(Radiates(piece, to, ability.id, x, lowest_counts) for piece in ability.pieces)
