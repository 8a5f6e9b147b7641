"""What a rule may yield: dice to roll, a pure sub-rule to run, or a decision."""

from collections.abc import Callable, Generator, Hashable
from functools import wraps
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias, TypeVar, cast

from msgspec import Struct

if TYPE_CHECKING:
    from aarklash.kernel.decisions import Decision, Either
    from aarklash.kernel.messages import Message

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
Request: TypeAlias = "Roll | Juncture | SubRule | Decision | Either"
Rule: TypeAlias = Generator[Request, Any, T]


class Emit(Protocol):
    def __call__(self, event: str, /, **params: Any) -> None: ...


class Roll(Struct, frozen=True, gc=False):
    """Six-sided dice. The reply is their faces."""

    kind: str
    seat: int
    dice: int = 1
    # Whether it matters which die shows which face. Odds have far fewer cases to try when it does not.
    ordered: bool = False
    # They are dice that have been rolled once already.
    again: bool = False


# The kind of roll that stands for shuffling cards. Nobody rolls or sees it, so it must end its step.
SHUFFLE = "shuffle"


class Juncture(Struct, frozen=True, gc=False):
    """A sub-rule's promise that its outcome from here on depends only on `key`.

    Play ignores it. Odds merge the paths that meet here, and so can sum a chain of re-rolls that has no end.
    """

    key: Hashable


class SubRule(Struct, frozen=True, gc=False):
    """A test or a Damage roll: it reads nothing but its own fields, and changes nothing. The reply is its outcome."""

    def key(self) -> Hashable:
        """The figures that the outcome depends on, without who rolls or why."""
        raise NotImplementedError

    def play(self, emit: Emit) -> Rule[Any]:
        raise NotImplementedError

    def asks(self, roll: Roll) -> "Message | None":
        """For real dice: how to ask for one of its rolls, if more can be said than its kind."""
        return None

    def likeness(self) -> Hashable:
        """For odds: the `key`, with all else that `strategies`, `coarse` and `untried` depend on."""
        return self.key()

    def strategies(self) -> tuple[int, tuple["SubRule", ...]]:
        """For odds: a seat, and the ways that it might play this, each as a sub-rule that takes its defaults.

        With none, its outcomes are without end.
        """
        return 0, (self,)

    def coarse(self, outcome: Any) -> Any:
        """For odds: one outcome that stands for all those that the rules treat alike."""
        return outcome

    def untried(self) -> float:
        """For odds: at most this chance that its player has a real choice which `strategies` leaves out."""
        return 0.0

    def simplest(self) -> tuple["SubRule", Callable[[Any], Any] | None]:
        """For odds: a sub-rule that many share, and what each of its outcomes comes to for this one."""
        return self, None


class Part(NamedTuple):
    """A call of a `part`. It is yielded only on a board that is `apart`, and the reply is what the part returns."""

    rule: Callable[..., Rule[Any]]
    args: tuple[Any, ...]


def part(rule: F) -> F:
    """Mark a rule whose odds are worked out apart from its caller's, and shared. Play is not changed.

    It takes the board, then hashable arguments by position, and returns a hashable. No caller may hold a record of the
    position across it.
    """

    def ask(args: tuple[Any, ...]) -> Generator[Part, Any, Any]:
        return (yield Part(rule, args))

    @wraps(rule)
    def play(board: Any, *args: Any) -> Any:
        return ask(args) if board.apart else rule(board, *args)

    return cast(F, play)


class Last(NamedTuple):
    """What `last` gives on a board that is `apart`."""

    request: SubRule
    read: Callable[[Any], Any]


def last(board: Any, request: SubRule, read: Callable[[Any], T]) -> Rule[T]:
    """For a `part` to return: one sub-rule, and what `read` makes of its outcome without a look at the board.

    Odds then need not play the part again for each outcome.
    """
    return cast("Rule[T]", Last(request, read)) if board.apart else _read(request, read)


def _read(request: SubRule, read: Callable[[Any], T]) -> Rule[T]:
    return read((yield request))


def as_it_is(outcome: T) -> T:
    return outcome


def silence(event: str, /, **params: Any) -> None:
    """The `Emit` of a game that nobody watches."""
