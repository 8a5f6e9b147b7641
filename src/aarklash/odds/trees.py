"""Every way that a rule can go, as a tree of chances and choices, found by playing the rule itself."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, NamedTuple

from aarklash.editions.questions import Fixing, Impossible
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.requests import Roll, Rule, SubRule
from aarklash.odds.subrules import Odds, falls


class TooLarge(Exception):
    """The question has more cases than can be tried, or has no end to them."""


class Chance(NamedTuple):
    # Each with its chance as a fraction and as a float.
    branches: list[tuple[Fraction, float, "Tree"]]


class Choice(NamedTuple):
    seat: int
    kind: str
    # The default first.
    branches: list[tuple[Answer | None, "Tree"]]


class Barred(NamedTuple):
    """What the question fixes cannot be done here. `instead` is what could."""

    instead: str


# A leaf is a number that the caller gives to where the rule ended.
Tree = int | Chance | Choice | Barred
_MOST_DICE, _MOST_DEPTH = 6, 150


class Grower:
    """A generator cannot be copied, so each branch is played again from the start with the replies that led to it."""

    def __init__(self, odds: Odds, fixing: Fixing, most_plays: int, *, pushing: bool = True) -> None:
        self._odds, self._fixing, self.plays_left = odds, fixing, most_plays
        self._most_strategies = None if pushing else 1
        self._outcomes: dict[Hashable, list[tuple[Any, Fraction]]] = {}

    def grow(
        self,
        begin: Callable[[], tuple[Any, Rule[Any] | None]],
        leaf: Callable[[Any, Any], int],
        replies: tuple[Any, ...] = (),
    ) -> Tree:
        """`begin` gives a fresh board and the rule on it, and `leaf` numbers the board and the result at its end."""
        self.plays_left -= 1
        if self.plays_left < 0 or len(replies) > _MOST_DEPTH:
            raise TooLarge
        board, run = begin()
        if run is None:
            return leaf(board, None)
        try:
            request = next(run)
            for reply in replies:
                request = run.send(reply)
            while (reply := self._fixing(board, request)) is not None:
                replies += (reply,)
                request = run.send(reply)
        except StopIteration as finished:
            return leaf(board, finished.value)
        except Impossible as impossible:
            return Barred(str(impossible))
        grown: dict[Any, Tree] = {}

        def after(reply: Any) -> Tree:
            if reply not in grown:
                grown[reply] = self.grow(begin, leaf, (*replies, reply))
            return grown[reply]

        if isinstance(request, Decision):
            return _choice(
                request.seat, request.kind, [(one, after(request.accept(one))) for one in request.candidates()]
            )
        if isinstance(request, Roll) and request.dice <= _MOST_DICE:
            cases = falls(request.dice, request.ordered)
            return _chance([(after(fall), Fraction(ways, 6**request.dice)) for fall, ways in cases])
        if not isinstance(request, SubRule) or not (found := request.strategies())[1]:
            raise TooLarge
        ways = [
            _chance([(after(one), share) for one, share in self._coarse(request, way)])
            for way in found[1][: self._most_strategies]
        ]
        return _choice(found[0], "reroll", [(None, way) for way in ways])

    def _coarse(self, rule: SubRule, way: SubRule) -> list[tuple[Any, Fraction]]:
        key = (rule.key(), way.key(), getattr(rule, "margin", 0))
        if key not in self._outcomes:
            merged: dict[Any, Fraction] = defaultdict(Fraction)
            for outcome, share in self._odds.exact(way).items():
                merged[rule.coarse(outcome)] += share
            self._outcomes[key] = list(merged.items())
        return self._outcomes[key]


def _choice(seat: int, kind: str, branches: list[tuple[Answer | None, Tree]]) -> Tree:
    alike = all(tree is branches[0][1] or (isinstance(tree, int) and tree == branches[0][1]) for _, tree in branches)
    return branches[0][1] if alike else Choice(seat, kind, branches)


def _chance(cases: list[tuple[Tree, Fraction]]) -> Tree:
    merged: dict[Hashable, tuple[Tree, Fraction]] = {}
    for tree, share in cases:
        key = tree if isinstance(tree, int) else (id(tree),)
        merged[key] = (tree, merged[key][1] + share) if key in merged else (tree, share)
    return cases[0][0] if len(merged) == 1 else Chance([(share, float(share), tree) for tree, share in merged.values()])


# Options whose worth differs by less are equal, and then the earlier is taken.
_TIE = 1e-12


def worth(tree: Tree, of_leaf: Callable[[int], float | None], seen: dict[int, float | None]) -> float | None:
    """What a tree brings seat 0 if it takes the most and seat 1 the least. None is a line that cannot be played."""
    if isinstance(tree, int):
        return of_leaf(tree)
    if id(tree) not in seen:
        value: float | None = None
        if isinstance(tree, Choice):
            value = best(tree, of_leaf, seen)[1]
        elif isinstance(tree, Chance):
            value = 0.0
            for _, share, branch in tree.branches:
                if (part := worth(branch, of_leaf, seen)) is None:
                    value = None
                    break
                value += share * part
        seen[id(tree)] = value
    return seen[id(tree)]


def best(
    choice: Choice, of_leaf: Callable[[int], float | None], seen: dict[int, float | None]
) -> tuple[Tree, float | None]:
    found, most, sign = choice.branches[0][1], None, -1 if choice.seat else 1
    for _, branch in choice.branches:
        value = worth(branch, of_leaf, seen)
        if value is not None and (most is None or sign * (value - most) > _TIE):
            found, most = branch, value
    return found, most


def leaves(tree: Tree, of_leaf: Callable[[int], float | None], seen: dict[int, float | None]) -> dict[int, Fraction]:
    """Where a tree ends under best play, with exact chances."""
    while isinstance(tree, Choice):
        tree = best(tree, of_leaf, seen)[0]
    if not isinstance(tree, Chance):
        return {tree: Fraction(1)} if isinstance(tree, int) else {}
    found: dict[int, Fraction] = defaultdict(Fraction)
    for share, _, branch in tree.branches:
        if isinstance(branch, int):
            found[branch] += share
        else:
            for end, part in leaves(branch, of_leaf, seen).items():
                found[end] += share * part
    return found
