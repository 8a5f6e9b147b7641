"""What a card lets its bearer do once a round, before or after his movement."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aarklash.editions.c3.named.shared.wielding import AfterAssault
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.pieces import Modifier
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Piece
from aarklash.kernel.requests import Rule

Use = Callable[[Table, int], Rule[object]]


class Activates(Modifier, frozen=True):
    """A deed for each of the `ways`, by the effect that names it. One of them may be done in a round."""

    ways: tuple[tuple[str, Use], ...]
    # For bots: the A.P. that the way of this name would bring now, beyond what trying it shows.
    worth: Callable[[Table, int, str], float] | None = None

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DEEDS,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        if borne.effect in table[bearer].did:
            return value

        def play(use: Use) -> Rule[object]:
            table.note(bearer, borne.effect)
            return use(table, bearer)

        worth = self.worth or (lambda *_: 0.0)
        found = [
            Deed(Answer("use", bearer, name=name), partial(play, use), True, worth(table, bearer, name))
            for name, use in self.ways
        ]
        return (*value, *found)


def once_a_round(
    *ways: tuple[str, Use], when: Condition | None = None, worth: Callable[[Table, int, str], float] | None = None
) -> tuple[Piece, ...]:
    return Activates(ways, worth, when=when), AfterAssault(tuple(name for name, _ in ways))
