"""Rules that editions share, and that one of them may read in its own way."""

from collections.abc import Callable
from functools import cache, wraps
from types import CodeType, FunctionType
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def varies(rule: F) -> F:
    """Mark a rule whose first argument is the board. Its body is the reading of any edition that gives none.

    Its parameters are all named, and its defaults are those of every reading.
    """
    code = rule.__code__
    plain = code.co_varnames[: code.co_argcount]
    named = code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]
    scope: dict[str, Any] = {"_rule": rule}
    # A copy, since Python tunes a code object to what it calls.
    as_read = scope["as_read"] = FunctionType(_passing_on(plain, named).replace(), scope)
    as_read.__defaults__, as_read.__kwdefaults__ = rule.__defaults__, rule.__kwdefaults__
    return cast(F, wraps(rule)(as_read))


@cache
def _passing_on(plain: tuple[str, ...], named: tuple[str, ...]) -> CodeType:
    """Written out with the rule's own parameters, as dataclasses do: a call through *args takes twice as long."""
    takes = ", ".join([*plain, "*", *named] if named else plain)
    gives = ", ".join([*plain, *(f"{name}={name}" for name in named)])
    scope: dict[str, FunctionType] = {}
    exec(f"def as_read({takes}): return {plain[0]}.ruleset.readings.get(as_read, _rule)({gives})", scope)
    return scope["as_read"].__code__


def shared(rule: F) -> F:
    """The body of a rule that `varies`, for a reading that only adds to it."""
    return rule.__wrapped__  # type: ignore[attr-defined, no-any-return]


class Readings(dict[Callable[..., Any], Callable[..., Any]]):
    """A chapter's own readings. Calling it with a rule that `varies` makes the decorator that replaces that rule."""

    def __call__(self, rule: F) -> Callable[[F], F]:
        if not hasattr(rule, "__wrapped__"):
            raise TypeError(f"{rule.__name__} is not marked with @varies")

        def add(reading: F) -> F:
            self[rule] = reading
            return reading

        return add
