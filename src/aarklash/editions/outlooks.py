"""What an edition sets up for the chances of an option in a real game. It states positions, and never a chance."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from aarklash.editions.questions import Fight
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Position
from aarklash.kernel.requests import Rule

# Each sub-rule of a line of play, with its outcome.
Rolled = Sequence[tuple[Any, Any]]


class NotYet(Exception):
    """The option only leads to another choice, which has the chances."""


class LeftOut(Exception):
    """A rule has looked at something that its match-up leaves out."""


class Bout(NamedTuple):
    """A combat that follows from an option. Those of one decision differ only in their `start` and their judge."""

    fight: Fight
    # The losses of each seat at an ending, on the scale of `Questions.healths`, and the facts that hold there.
    judge: Callable[[Any], tuple[int, int, Collection[str]]]
    # Bouts with equal keys are judged alike.
    key: Hashable
    # Whether best play has too many cases to be worth trying.
    crowded: bool
    # The same combat without the rest of the table, and all that it depends on. Playing it may raise `LeftOut`.
    alone: "Bout | None" = None
    match_up: Hashable = None


class Outlook(NamedTuple):
    """One way to play on from an option, and the facts whose chances are wanted."""

    # What it supposes, such as a range band. Empty for the table as it is.
    case: str
    # The position before the step under way.
    start: Position
    # The answer to each later decision.
    answer: Callable[[Decision], Answer]
    # The facts that hold on the board, with its log since the option, once the step and `onward` have been played.
    read: Callable[[Any, Rolled], Collection[str]]
    # The facts to report always, and those to report only if they can happen.
    always: tuple[str, ...] = ()
    if_possible: tuple[str, ...] = ()
    onward: Callable[[Any], Rule[None]] | None = None
    bout: Callable[[Any], Bout | None] | None = None


class Outlooks(ABC):
    # The kind of decision whose best option is marked, and the facts to report of a combat.
    placing: str
    of_a_combat: tuple[str, ...]

    @abstractmethod
    def foresees(self, decision: Decision, answer: Answer) -> bool:
        """Whether an option is of a kind that has chances."""

    def stakes(self, board: Any, decision: Decision, *, keen: bool = False) -> tuple[float, float] | None:
        """What a point of each seat's losses is worth to a bot that places dice. None leaves it to the adviser.

        One that is `keen` goes by the figures in more combats.
        """
        return None

    @abstractmethod
    def outlooks(
        self, before: Any, now: Any, decision: Decision, answer: Answer, *, measuring: bool
    ) -> Iterator[Outlook]:
        """`before` is a board from before the step under way, and `now` one at the decision.

        Without `measuring`, no outlook may depend on a distance. Each is played before the next is asked for.
        """


# Further than anything on a table.
FAR = 1000.0
# A weapon's ranges that put any target in one band.
BANDS = {"short": (FAR, FAR, FAR), "medium": (0.0, FAR, FAR), "long": (0.0, 0.0, FAR)}
