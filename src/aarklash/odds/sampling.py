"""Playing a rule with random dice, and how far an estimate from that may be off."""

from collections.abc import Callable
from math import sqrt
from random import Random
from typing import Any

from aarklash.kernel.decisions import Decision
from aarklash.kernel.requests import Roll, Rule, SubRule, silence

# The reply to a request, or None to leave it to the dice.
Choosing = Callable[[Any], Any]


def _by_default(request: object) -> Any:
    return request.accept(request.default) if isinstance(request, Decision) else None


def sample(rule: Rule[Any], rng: Random, choose: Choosing = _by_default) -> Any:
    """Play a rule once."""
    reply: Any = None
    while True:
        try:
            request = rule.send(reply)
        except StopIteration as finished:
            return finished.value
        if (reply := choose(request)) is None:
            reply = rolled(request, rng, choose)


def rolled(request: object, rng: Random, choose: Choosing = _by_default) -> Any:
    if isinstance(request, SubRule):
        return sample(request.play(silence), rng, choose)
    return tuple([1 + int(6 * rng.random()) for _ in range(request.dice)]) if isinstance(request, Roll) else None


def margin_of(samples: int) -> float:
    """Half the width of the 95% interval of any one share. An exact answer has no samples."""
    return 0.98 / sqrt(samples) if samples else 0.0


def estimated(samples: int) -> dict[str, Any]:
    """As JSON."""
    return {"exact": False, "samples": samples, "margin": round(margin_of(samples), 4)}
