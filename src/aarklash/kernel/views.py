"""A view is all that one player may know."""

from dataclasses import dataclass, field
from typing import Any

from aarklash.kernel.decisions import Decision
from aarklash.kernel.edition import Board, Ruleset
from aarklash.kernel.records import Entry


@dataclass(slots=True)
class View:
    """The game as `seat` sees it, or a spectator if that is None."""

    seat: int | None
    setup: Any
    state: Any
    # The seats that the game waits for, and this seat's decision if it is one of them.
    waiting: tuple[int, ...]
    decision: Decision | None = field(compare=False, repr=False)
    # Enough to imagine the game in the middle of a step.
    _ruleset: Ruleset = field(compare=False, repr=False)
    _checkpoint: Any = field(repr=False)
    _since: tuple[Entry, ...] = field(repr=False)
    _answered: int = field(repr=False)

    def board(self) -> Board[Any]:
        """A board of its own on what this view shows, to measure and try things on."""
        return self._ruleset.edition.board(self._ruleset, self.setup, self.state.__copy__())
