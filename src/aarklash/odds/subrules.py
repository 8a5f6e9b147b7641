"""The exact outcomes of a test or a Damage roll, when every choice within it takes its default."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import factorial, prod
from typing import Any

from aarklash.kernel.decisions import Decision
from aarklash.kernel.requests import Juncture, Roll, SubRule, silence

_MOST_CACHED = 20_000
_MOST_REQUESTS = 400
_START = Juncture(None)


@cache
def falls(dice: int, ordered: bool) -> list[tuple[tuple[int, ...], int]]:
    """Every way that some dice can fall, and in how many of the 6 ** dice cases."""
    if ordered:
        return [(fall, 1) for fall in product(range(1, 7), repeat=dice)]
    return [
        (fall, factorial(dice) // prod(map(factorial, Counter(fall).values())))
        for fall in combinations_with_replacement(range(1, 7), dice)
    ]


class Odds:
    """Works out each sub-rule once. Its key holds all that the outcome depends on, so any game may share one."""

    def __init__(self) -> None:
        self._exact: dict[Hashable, dict[Any, Fraction]] = {}
        self._floats: dict[Hashable, list[tuple[Any, float]]] = {}

    def exact(self, rule: SubRule) -> dict[Any, Fraction]:
        key = rule.key()
        if key not in self._exact:
            if len(self._exact) >= _MOST_CACHED:
                self._exact.clear()
                self._floats.clear()
            self._exact[key] = _solve(_explore(rule))
        return self._exact[key]

    def chances(self, rule: SubRule) -> Sequence[tuple[Any, float]]:
        key = rule.key()
        if (known := self._floats.get(key)) is None:
            known = [(outcome, float(chance)) for outcome, chance in self.exact(rule).items()]
            self._floats[key] = known
        return known


def _explore(rule: SubRule) -> dict[Juncture, dict[Any, Fraction]]:
    """For the start and each juncture, the chance of each outcome or juncture that comes next.

    A generator cannot be copied, so each branch is played again from the start with the replies that led to it.
    """
    ahead: dict[Juncture, Counter[tuple[Any, int]]] = {_START: Counter()}
    branches: list[tuple[tuple[Any, ...], Juncture, int, int]] = [((), _START, 0, 1)]
    while branches:
        replies, origin, dice, cases = branches.pop()
        if len(replies) > _MOST_REQUESTS:
            raise RecursionError(f"{rule} rolls without end, and names no juncture")
        run = rule.play(silence)
        try:
            request = next(run)
            for reply in replies:
                request = run.send(reply)
            while isinstance(request, Decision):
                replies += (request.default,)
                request = run.send(replies[-1])
        except StopIteration as finished:
            ahead[origin][finished.value, dice] += cases
            continue
        if isinstance(request, Roll):
            branches += [
                ((*replies, fall), origin, dice + request.dice, cases * ways)
                for fall, ways in falls(request.dice, request.ordered)
            ]
        elif isinstance(request, Juncture):
            ahead[origin][request, dice] += cases
            if request not in ahead:
                ahead[request] = Counter()
                branches.append(((*replies, None), request, 0, 1))
        else:
            raise TypeError(f"a sub-rule may not yield {request}")
    chain: dict[Juncture, dict[Any, Fraction]] = {juncture: defaultdict(Fraction) for juncture in ahead}
    for juncture, counts in ahead.items():
        for (following, dice), count in counts.items():
            chain[juncture][following] += Fraction(count, 6**dice)
    return chain


def _solve(chain: dict[Juncture, dict[Any, Fraction]]) -> dict[Any, Fraction]:
    """Take the junctures out one by one. A loop back to one is a geometric series, summed by dividing."""
    for juncture in reversed(list(chain)[1:]):
        onward = chain.pop(juncture)
        leaving = 1 - onward.pop(juncture, Fraction(0))
        for row in chain.values():
            if chance := row.pop(juncture, None):
                for following, share in onward.items():
                    row[following] += chance * share / leaving
    return dict(chain[_START])
