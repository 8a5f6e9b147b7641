"""The exact outcomes of a test or a Damage roll, when every choice within it takes its default."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement, product
from math import comb, factorial, gcd, inf, lcm, prod
from typing import Any, NamedTuple, TypeVar

from aarklash.kernel.decisions import Decision
from aarklash.kernel.requests import Juncture, Roll, SubRule, silence

T = TypeVar("T")
_MOST_CACHED = 20_000
# The plays of one sub-rule that a question may take.
_MOST_PLAYS = 60_000
_MOST_REQUESTS = 400
_START = Juncture(None)


class TooLarge(Exception):
    """The question has more cases than can be tried, or has no end to them."""


@cache
def falls(dice: int, ordered: bool) -> list[tuple[tuple[int, ...], int]]:
    """Every way that some dice can fall, and in how many of the 6 ** dice cases."""
    if ordered:
        return [(fall, 1) for fall in product(range(1, 7), repeat=dice)]
    return [
        (fall, factorial(dice) // prod(map(factorial, Counter(fall).values())))
        for fall in combinations_with_replacement(range(1, 7), dice)
    ]


class Way(NamedTuple):
    """Each reply in so many of the `cases`. For a sub-rule: which one was worked out, and in how many plays."""

    cases: int
    weights: dict[Any, int]
    key: Hashable = None
    plays: int = 0


class Odds:
    """Works out each sub-rule once. Its key holds all that the outcome depends on, so any game may share one.

    So may threads: nothing that is kept is changed, and at worst two of them work the same thing out.
    """

    def __init__(self) -> None:
        self._solved: dict[Hashable, Way] = {}
        self._exact: dict[Hashable, dict[Any, Fraction]] = {}
        self._floats: dict[Hashable, list[tuple[Any, float]]] = {}
        self.forks: dict[Hashable, Any] = {}
        # What came of the combats of hints, by match-up.
        self.match_ups: dict[Hashable, Any] = {}

    def exact(self, rule: SubRule) -> dict[Any, Fraction]:
        if (known := self._exact.get(key := rule.key())) is None:
            known = keep(self._exact, key, _solve(_explore(rule, inf)[0]))
        return known

    def chances(self, rule: SubRule) -> Sequence[tuple[Any, float]]:
        if (known := self._floats.get(key := rule.key())) is None:
            known = keep(self._floats, key, [(outcome, float(chance)) for outcome, chance in self.exact(rule).items()])
        return known

    def ways(self, rule: SubRule, pushing: bool) -> tuple[int, list[Way]]:
        """A seat, and the coarse outcomes of each of its strategies, or only of the default. Raises `TooLarge`."""
        seat, strategies = rule.strategies()
        if not strategies:
            raise TooLarge
        return seat, [self._way(rule, one) for one in (strategies if pushing else strategies[:1])]

    def _way(self, rule: SubRule, strategy: SubRule) -> Way:
        simple, meaning = strategy.simplest()
        if (solved := self._solved.get(key := simple.key())) is None:
            chain, plays = _explore(simple, _MOST_PLAYS)
            outcomes = _solve(chain)
            cases = lcm(*[chance.denominator for chance in outcomes.values()])
            solved = Way(cases, {one: int(chance * cases) for one, chance in outcomes.items()}, key, plays)
            keep(self._solved, key, solved)
        weights: dict[Any, int] = {}
        for outcome, weight in solved.weights.items():
            coarse = rule.coarse(outcome if meaning is None else meaning(outcome))
            weights[coarse] = weights.get(coarse, 0) + weight
        common = gcd(*weights.values())
        return Way(solved.cases // common, {one: n // common for one, n in weights.items()}, key, solved.plays)


def keep(cache: dict[Hashable, T], key: Hashable, value: T, most: int = _MOST_CACHED) -> T:
    if len(cache) >= most:
        cache.clear()
    cache[key] = value
    return value


def _explore(rule: SubRule, most_plays: float) -> tuple[dict[Juncture, dict[Any, Fraction]], int]:
    """For the start and each juncture, the chance of each outcome or juncture that comes next; and the plays made.

    A generator cannot be copied, so each branch is played again from the start with the replies that led to it.
    """
    ahead: dict[Juncture, Counter[tuple[Any, int]]] = {_START: Counter()}
    branches: list[tuple[tuple[Any, ...], Juncture, int, int]] = [((), _START, 0, 1)]
    plays = 1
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
            plays += 6**request.dice if request.ordered else comb(request.dice + 5, 5)
            if plays > most_plays:
                raise TooLarge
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
    return chain, plays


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
