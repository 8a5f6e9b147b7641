"""What a card lets its bearer do once a round, before or after his movement."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aarklash.editions.skirmish.conditions import Condition
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.pieces import Modifier, Script
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Piece
from aarklash.kernel.requests import Rule

Use = Callable[[Table, int], Rule[object]]


class Activates(Modifier, frozen=True):
    """A deed for each of the `ways`, by the effect that names it. One of them may be done in a round."""

    ways: tuple[tuple[str, Use], ...]
    # For bots: the A.P. that it would bring now, beyond what trying it shows.
    worth: Callable[[Table, int], float] | None = None

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DEEDS,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        if borne.effect in table[bearer].did:
            return value

        def play(use: Use) -> Rule[object]:
            table.note(bearer, borne.effect)
            return use(table, bearer)

        worth = self.worth(table, bearer) if self.worth else 0.0
        found = [Deed(Answer("use", bearer, name=name), partial(play, use), True, worth) for name, use in self.ways]
        return (*value, *found)

    def after_an_assault(self, table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
        """An assault, or a move under cover, ends his activation with no further choice of deeds."""
        turn = table.state.turn
        if turn is None or bearer not in (*turn.covering, *(one.fighter for one in turn.assaults)):
            return
        found: dict[Answer, Deed] = {deed.answer: deed for deed in self.modify(table, bearer, borne, ())}
        options = [Answer("decline", bearer), *found]
        answer = yield from choose(table[bearer].seat, "occasion", options, subject=bearer, name=borne.effect)
        if answer in found:
            yield from found[answer].rule()


def once_a_round(
    *ways: tuple[str, Use], when: Condition | None = None, worth: Callable[[Table, int], float] | None = None
) -> tuple[Piece, ...]:
    piece = Activates(ways, worth, when=when)
    return piece, Script(Hook.ACTED, piece.after_an_assault, when=when)
