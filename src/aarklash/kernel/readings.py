"""Rules that editions share, and that one of them may read in its own way."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def varies(rule: F) -> F:
    """Mark a rule whose first argument is the board. Its body is the reading of any edition that gives none."""

    @wraps(rule)
    def as_read(board: Any, /, *args: Any, **more: Any) -> Any:
        read = board.ruleset.readings.get(as_read, rule)
        # A plain call is much quicker than one that unpacks its arguments.
        if more:
            return read(board, *args, **more)
        return read(board, args[0]) if len(args) == 1 else read(board, *args)

    return cast(F, as_read)


def shared(rule: F) -> F:
    """The body of a rule that `varies`, for a reading that only adds to it."""
    return cast(F, cast(Any, rule).__wrapped__)


class Readings(dict[Callable[..., Any], Callable[..., Any]]):
    """A chapter's own readings. Calling it with a rule that `varies` makes the decorator that replaces that rule."""

    def __call__(self, rule: F) -> Callable[[F], F]:
        if not hasattr(rule, "__wrapped__"):
            raise TypeError(f"{rule.__name__} is not marked with @varies")

        def add(reading: F) -> F:
            self[rule] = reading
            return reading

        return add
