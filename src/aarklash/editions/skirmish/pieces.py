"""The pieces that skirmish editions build their effects from, beyond the plain ones of `common/pieces.py`."""

from collections.abc import Callable
from typing import Any, ClassVar

from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.offers import agrees
from aarklash.editions.common.pieces import (
    AtMoment,
    Modifier,
    OnHook,
    X,
    amount_of,
)
from aarklash.editions.skirmish.table import PRINTED, Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.requests import Rule


class Changes(OnHook, frozen=True):
    """The odd modifier, written as a function of its own."""

    change: Callable[[Table, int, Borne, Any], Any]

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return self.change(table, bearer, borne, value)


class Overrides(Changes, frozen=True):
    """Like `Changes`, after every other piece."""

    order: ClassVar[int] = 2


class Gains(AtMoment, frozen=True):
    effect: str
    until: Until

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        table.confer(bearer, self.effect, self.until)
        yield from ()


class MayAdopt(AtMoment, frozen=True):
    """The bearer's player may give him another effect. Bots weigh such an answer by trying the effect on."""

    effect: str
    until: Until

    def fire(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        offer = Answer("adopt", bearer, name=self.effect)
        if (yield from agrees(table[bearer].seat, "adopt", offer, advised=False, name=borne.effect)):
            table.confer(bearer, self.effect, self.until)


class Script(AtMoment, frozen=True):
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


class Reprints(Modifier, frozen=True):
    """Adds to a characteristic, both as it stands and as `Table.printed` reads it."""

    stat: Stat
    amount: int | X

    def hooks(self) -> tuple[str, ...]:
        return (VALUE[self.stat], PRINTED[self.stat])

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return value + amount_of(self.amount, borne)
