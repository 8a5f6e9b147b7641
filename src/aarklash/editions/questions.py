"""What an edition sets up for the odds to be worked out on. It states positions, and never a chance."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from aarklash.cards.profiles import Profile
from aarklash.kernel.edition import Position, Ruleset
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.requests import Rule

if TYPE_CHECKING:
    from aarklash.editions.encounters import Encounter, Troop

# Given the board and a request, the reply that the question fixes for it, or None to leave it open.
Fixing = Callable[[Any, Any], Any]


class Impossible(Exception):
    """A line of play in which what the question fixes cannot be done."""


# What a board keeps beside its position, in groups.
Facts = dict[Hashable, Mapping[Any, Hashable]]


class Lens:
    """Lets the odds see what a rule reads of a board. This one serves any board; an edition's own sees more finely."""

    # The kinds of record, within a position, whose fields are told apart.
    records: ClassVar[tuple[type[Any], ...]] = ()

    def __init__(self, board: Callable[[Any], Any], reader: Callable[[Hashable], Callable[[Hashable], Any]]) -> None:
        """`board` makes the board of a position, and `reader` gives the way to read a group of facts."""
        self.board, self.reader = board, reader

    def facts(self, board: Any) -> Facts:
        """Each group that has changed since the board was fitted. For one that never was, every group."""
        return {}

    def unsettle(self, board: Any) -> None:
        """Change, on a spare board, what a fight is likely to change. It alters no answer, but saves learning twice."""

    def fit(self, board: Any, *, afresh: bool) -> None:
        """Bring a board in line with the position that it has been given: for a new rule, or in the midst of one."""
        vars(board).update(vars(self.board(board.state)))


class Fight(NamedTuple):
    """Fighter 0 against the rest, in contact or about to charge."""

    ruleset: Ruleset
    setup: Any
    # With the agenda of the first round; `again` gives a position the agenda of another, or None if the fight is over.
    start: Position
    again: Callable[[Any], Position | None]
    fixing: Fixing
    # Each fighter's health, as an index into `Questions.healths`.
    health: Callable[[Any], tuple[int, ...]]
    # Whether a test that has passed may be rolled again for a better result.
    pushing: bool = True
    lens: type[Lens] = Lens


class Trial(NamedTuple):
    """One rule, to be played on a board of this position. `outcome` names what came of it, given its result."""

    ruleset: Ruleset
    setup: Any
    start: Position
    rule: Callable[[Any], Rule[Any]]
    fixing: Fixing
    outcome: Callable[[Any, Any], str]


class Terms(NamedTuple):
    """What a question fixes in a fight. Sides are 0 and 1, and a placement is (attack, defence)."""

    first: int | None = None
    placements: tuple[tuple[int, int] | None, tuple[int, int] | None] = (None, None)
    charger: int | None = None
    # Whether every other choice takes its default, in place of the best.
    plain: bool = False


class Questions(ABC):
    """Each method raises `BadInput` for what the edition does not know."""

    # The kinds of question that it answers. It declines the others.
    asks: tuple[str, ...] = ("duel", "matchup", "test", "damage", "shot", "power")
    # From the best to the worst, each with the loss that best play counts it as.
    healths: Mapping[str, int]
    harms: Sequence[str]
    # What a harm that is a number counts.
    counts = "hit-point"
    # The kind of decision at which combat dice are placed.
    placing: str
    # The special kinds of shot, by the word that asks for each.
    shots: Sequence[str] = ()

    def most_dice(self, mystic: Profile) -> int | None:
        """The most dice that he may roll for a power, if his card sets a limit."""
        return None

    def declined(self, kind: str) -> BadInput:
        return BadInput(
            tr("this edition has no odds of the kind {kind}; it has {names}", kind=kind, names=", ".join(self.asks))
        )

    @abstractmethod
    def test(self, kind: str, value: int, difficulty: int, modifier: int, dice: int, abilities: Sequence[str]) -> Trial:
        """Its outcomes are "success" and "failure"."""

    @abstractmethod
    def damage(self, strength: int, resilience: int, attacker: Sequence[str], defender: Sequence[str]) -> Trial:
        """One hand-to-hand blow that has hit an unhurt target. Its outcomes are `harms`."""

    def shot(
        self,
        marksman: Profile,
        target: Profile,
        far: float,
        *,
        moving: bool,
        cover: bool,
        screened: bool,
        kind: str = "",
    ) -> Trial:
        """All of a marksman's shots in one round, plain or of a special `kind`. Its outcomes are `harms`."""
        raise self.declined("shot")

    def power(
        self, mystic: Profile, target: Profile, name: str, dice: int, opposition: int | None, x: int | None
    ) -> Trial:
        """A spell against a counter of so much POW, or a miracle against so much censure: "success" or "failure"."""
        raise self.declined("power")

    def fight(self, one: Profile, others: Sequence[Profile], terms: Terms) -> Fight:
        raise self.declined("duel")

    def is_troop(self, fighter: Profile) -> bool:
        """Whether Units are made of such as he."""
        return False

    def fire(self, firing: "Troop", target: "Troop", far: float, order: str) -> "Encounter":
        """One Unit's fire at another that faces it in the open, `far` cm away."""
        raise self.declined("fire")

    def clash(self, a: "Troop", b: "Troop", charger: int | None, rounds: int) -> "Encounter":
        """Two Units front to front, or one charging the other."""
        raise self.declined("clash")
