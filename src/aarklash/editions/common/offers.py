"""Offering a player something: whether it may be done, and whether he will."""

from collections.abc import Callable
from typing import Any, ParamSpec

from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

_Args = ParamSpec("_Args")


def passes(check: Callable[_Args, object], /, *args: _Args.args, **more: _Args.kwargs) -> bool:
    """Whether a check refuses nothing."""
    try:
        check(*args, **more)
    except Refused as refused:
        # A check that holds what it raises would leave a cycle, for the garbage collector to find.
        refused.with_traceback(None)
        return False
    return True


def agrees(
    seat: int, kind: str, offer: Answer, /, *, advised: bool = True, routine: bool = False, **facts: Any
) -> Rule[bool]:
    """Whether a player takes up an offer for its subject. It is the default if `advised`, and declining is if not."""
    decline = Answer("decline", offer.subject)
    ask, options = choose_routinely if routine else choose, [offer, decline] if advised else [decline, offer]
    return (yield from ask(seat, kind, options, subject=offer.subject, **facts)) == offer
