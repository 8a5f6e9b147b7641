"""What the kernel needs from an edition, and the rules that one game is played under."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING, Annotated, Any, Generic, Self, TypeVar

from msgspec import Meta, Struct

from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Effect, Kit
from aarklash.kernel.messages import Event, Speaker
from aarklash.kernel.packs import Pack
from aarklash.kernel.requests import Rule, SubRule

if TYPE_CHECKING:
    from aarklash.kernel.views import View

_MOST_KITS = 1024
_THE_REST = slice(1, None)
StepRule = Callable[..., Rule[Any] | None]
# A sub-rule's outcomes, each with its chance.
Chances = Callable[[SubRule], Sequence[tuple[Any, float]]]
F = TypeVar("F", bound=StepRule)
T = TypeVar("T")


class Step(Struct, frozen=True, array_like=True, gc=False):
    """One entry of the agenda. Its name is stored in records, so changing one takes a migration."""

    name: str
    args: tuple[int | float | str, ...] = ()


def step(name: str, *args: int | float | str) -> Step:
    return Step(name, args)


def each(name: str, ids: Iterable[int]) -> list[Step]:
    """The same step for each of these, in order."""
    steps = []
    for one in ids:
        steps.append(Step(name, (one,)))
    return steps


class Steps(dict[str, StepRule]):
    """A chapter's steps by name. Calling it makes the decorator that adds one."""

    def __call__(self, name: str) -> Callable[[F], F]:
        def add(rule: F) -> F:
            self[name] = rule
            return rule

        return add


class Result(Struct, frozen=True):
    """How a game ended. `winner` is a seat, or None for a draw."""

    winner: Annotated[int, Meta(ge=0, le=1)] | None
    rounds: int
    points: tuple[int, int]


class Position(Struct, kw_only=True, gc=False):
    """A game between two steps. Every field holds immutable data, so a shallow copy is a checkpoint."""

    agenda: tuple[Step, ...] = ()
    round: int = 0
    result: Result | None = None

    if TYPE_CHECKING:
        # Every Struct has it, and `copy.copy` takes four times as long to get there.
        def __copy__(self) -> Self: ...


StateT = TypeVar("StateT", bound=Position)


class Board(Generic[StateT]):
    """What a rule is handed: the position, the rules in force, and a log if anyone listens."""

    # Whether each `part` of a rule is asked for, in place of being played.
    apart = False
    setup: Any
    # In a game: what the step under way has worked out `once`. In a clone that plays it again: its parent's notes.
    notes: tuple[Any, ...] | None = None
    crib: tuple[Any, ...] = ()

    def __init__(self, ruleset: "Ruleset", state: StateT, log: list[Event] | None) -> None:
        self.ruleset, self.edition, self.state, self.log = ruleset, ruleset.edition, state, log

    def fork(self, state: StateT, log: list[Event] | None) -> "Board[Any]":
        """A board of its own on much the same position, which may take over what this one has worked out."""
        return self.edition.board(self.ruleset, self.setup, state, log)

    def once(self, work: Callable[..., T], *args: Any) -> T:
        """What `work` makes of the board. A clone, which plays the step under way again, is handed it.

        So `work` changes nothing and tells nothing. What it gives holds no board, and nobody changes it.
        """
        if (notes := self.notes) is None:
            return work(self, *args)
        if len(notes) < len(self.crib):
            found: T = self.crib[len(notes)]
        else:
            # A clone will not come to what `work` itself asks for.
            self.notes = None
            found = work(self, *args)
        self.notes = (*notes, found) if notes else (found,)
        return found

    def then(self, *steps: Step) -> None:
        """Play these steps next, in order, before the rest of the agenda."""
        self.state.agenda = steps + self.state.agenda

    def emit(self, event: str, /, **params: Any) -> None:
        if self.log is not None:
            self.log.append(Event(event, params))

    def whisper(self, seat: int, event: str, /, **params: Any) -> None:
        if self.log is not None:
            self.log.append(Event(event, params, seat))

    def begin_step(self) -> Rule[None] | None:
        """Take the next step off the agenda. A step that asks nothing is over on return."""
        agenda = self.state.agenda
        self.state.agenda = agenda[_THE_REST]
        rule, args = self.edition.steps[agenda[0].name], agenda[0].args
        # A call through `*args` takes twice as long.
        return rule(self) if not args else rule(self, args[0]) if len(args) == 1 else rule(self, *args)


class Edition(ABC):
    id: str
    name: str
    steps: Mapping[str, StepRule]
    readings: Mapping[Callable[..., Any], Callable[..., Any]] = MappingProxyType({})
    effects: Sequence[Effect]
    # The rule packs that it was assembled with.
    packs: tuple[Pack, ...] = ()
    setup_type: type[Any]
    state_type: type[Any]

    @abstractmethod
    def opening(self, ruleset: "Ruleset", setup: Any) -> Position: ...

    @abstractmethod
    def board(self, ruleset: "Ruleset", setup: Any, state: Any, log: list[Event] | None = None) -> Board[Any]: ...

    @abstractmethod
    def conceal(self, state: Any, seat: int | None) -> Position:
        """A copy without what this seat may not know. None is a spectator."""

    @abstractmethod
    def imagine(self, state: Any, rng: Random) -> Position:
        """A copy of a concealed position, with its secrets made up."""

    @abstractmethod
    def frame(self, before: Any | None, after: Any) -> dict[str, Any]:
        """What a spectator would see change between two positions, as JSON. With no `before`, all of it."""

    @abstractmethod
    def correct(self, board: Any, seat: int, correction: Answer, /) -> None:
        """Change a position between two steps, as the players have agreed. Raises `Refused` before any change."""

    @abstractmethod
    def speaker(self, setup: Any, state: Any) -> Speaker: ...

    @abstractmethod
    def adviser(self, chances: Chances) -> Callable[["View"], Answer]:
        """Sound play for one game: given a view with a decision, the answer."""


class Ruleset:
    """An edition, with its packs and with some effects switched off. It never changes, and owns its caches."""

    def __init__(self, edition: Edition, off: frozenset[str] = frozenset()) -> None:
        self.edition, self.readings, self.packs = edition, edition.readings, edition.packs
        # Those that are switched off too, for their names and figures.
        self.edition_effects = {effect.id: effect for effect in edition.effects}
        self.effects = {effect.id: effect for effect in edition.effects if effect.id not in off}
        self._kits: dict[tuple[Borne, ...], Kit] = {}
        # What other packages have made for these rules, such as their army builder.
        self.made: dict[str, Any] = {}

    def kit(self, borne: tuple[Borne, ...]) -> Kit:
        kit = self._kits.get(borne)
        if kit is None:
            if len(self._kits) >= _MOST_KITS:
                self._kits.clear()
            kit = self._kits[borne] = Kit(borne, self.effects)
        return kit
