"""What an edition of Units sets up for the odds to be worked out on. It states positions, and never a chance."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from aarklash.cards.profiles import Profile
from aarklash.editions.outlooks import Outlook, Outlooks, Rolled
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Position, Ruleset
from aarklash.kernel.requests import SubRule

MOST_TROOPS, MOST_ROUNDS, FURTHEST = 60, 6, 200


class Troop(NamedTuple):
    """A Unit of one card. With no `front` it has the usual one."""

    fighter: Profile
    numbers: int
    front: int | None = None
    scattered: bool = False
    # One of them is its Leader.
    led: bool = False


class Handful(NamedTuple):
    """A sub-rule that is `dice` independent plays of `one`. Its outcome lists theirs, the greatest first."""

    one: SubRule
    dice: int
    # One die's outcome that stands for all those that the rules treat alike here.
    alike: Callable[[Any], Any]


class Encounter(NamedTuple):
    """The steps of a position's agenda, to be played until none is left."""

    ruleset: Ruleset
    setup: Any
    start: Position
    # Given the board after a step, with that step's log and rolls: the facts that it adds to those that held before.
    # It may change the agenda.
    watch: Callable[[Any, Rolled, frozenset[str]], Collection[str]]
    # The Losses of the Unit that acts, and of its target, on the last board.
    losses: Callable[[Any], tuple[int, int]]
    handful: Callable[[Any, Any], Handful | None]
    # How many fighters take part, and the facts to report.
    size: int
    facts: tuple[str, ...]
    # Whether the adviser makes the choices, in place of their defaults. Such play has too many cases to count.
    advised: bool = False
    # What a reader should know of the set-up, as JSON.
    given: Mapping[str, Any] = MappingProxyType({})


class Prospect(NamedTuple):
    """One way to play on from an option. Its `case` is what it supposes, or empty for the table as it is."""

    case: str
    encounter: Encounter
    # The facts to report only if they can happen; and the name of each side's mean Losses, if that is to be reported.
    if_possible: tuple[str, ...]
    means: tuple[str, str]


class UnitOutlooks(Outlooks, ABC):
    """Options that are played on as encounters of Units, and not as one fighter's rolls."""

    placing, of_a_combat = "", ()

    def outlooks(
        self, before: Any, now: Any, decision: Decision, answer: Answer, *, measuring: bool
    ) -> Iterator[Outlook]:
        return iter(())

    @abstractmethod
    def prospects(self, board: Any, answer: Answer, *, measuring: bool) -> Iterator[Prospect]:
        """`board` is that of the player's view. Without `measuring`, no prospect may tell a distance."""
