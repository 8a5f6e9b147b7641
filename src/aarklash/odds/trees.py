"""Every way that a rule can go, as a tree of chances and choices, found by playing the rule itself."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from aarklash.editions.questions import Fixing, Impossible
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.requests import Roll, Rule, SubRule
from aarklash.odds.subrules import Odds, TooLarge, Way, falls, keep

__all__ = [
    "TIE",
    "Barred",
    "Chance",
    "Choice",
    "Fork",
    "Grower",
    "TooLarge",
    "Tree",
    "chance",
    "choice",
    "fork_of",
    "leaves",
]

# A `Chance`, a `Choice`, a `Barred`, or a leaf: whatever the caller makes of where the rule ended.
Tree = Any
# Options whose worth differs by less are equal, and then the earlier is taken.
TIE = 1e-12
MOST_DEPTH = 150
_MOST_DICE = 6


class Chance:
    """Each branch comes up in so many of the `cases`. No branch is itself a `Chance`."""

    __slots__ = ("cases", "weights")

    def __init__(self, cases: int, weights: dict[Tree, int]) -> None:
        self.cases, self.weights = cases, weights

    def with_branches(self, branches: list[Tree]) -> Tree:
        return chance(self.cases, zip(branches, self.weights.values(), strict=True))


class Choice:
    """The default is the first. With the chance `untried` at most, its seat has a further choice that is left out."""

    __slots__ = ("answers", "branches", "kind", "seat", "untried")

    def __init__(
        self, seat: int, kind: str, answers: Sequence[Answer | None], branches: Sequence[Tree], untried: float
    ) -> None:
        self.seat, self.kind, self.answers, self.branches, self.untried = seat, kind, answers, branches, untried

    def with_branches(self, branches: list[Tree]) -> Tree:
        return choice(self.seat, self.kind, self.answers, branches, self.untried)


class Barred(NamedTuple):
    """What the question fixes cannot be done here. `instead` is what could."""

    instead: str


def choice(seat: int, kind: str, answers: Sequence[Answer | None], branches: list[Tree], untried: float) -> Tree:
    if not untried and branches.count(branches[0]) == len(branches):
        return branches[0]
    return Choice(seat, kind, answers, branches, untried)


def chance(cases: int, branches: Iterable[tuple[Tree, int]]) -> Tree:
    weights: dict[Tree, int] = {}
    finer = 1
    for tree, weight in branches:
        weights[tree] = weights.get(tree, 0) + weight
        if type(tree) is Chance:
            finer = lcm(finer, tree.cases)
    if len(weights) == 1:
        return next(iter(weights))
    if finer == 1:
        return Chance(cases, weights)
    merged: dict[Tree, int] = {}
    for tree, weight in weights.items():
        if type(tree) is Chance:
            weight *= finer // tree.cases
            for branch, within in tree.weights.items():
                merged[branch] = merged.get(branch, 0) + weight * within
        else:
            merged[tree] = merged.get(tree, 0) + weight * finer
    return Chance(cases * finer, merged)


class Fork:
    """The replies that a request can have: for each way that a seat may choose, so many cases of each."""

    __slots__ = ("answers", "kind", "replies", "seat", "untried", "ways")

    def __init__(self, request: Any, odds: Odds, pushing: bool) -> None:
        self.answers: Sequence[Answer | None]
        self.ways: Sequence[Way] | None = None
        self.untried = request.untried() if pushing and isinstance(request, SubRule) else 0.0
        if isinstance(request, Decision):
            self.seat, self.kind, self.answers = request.seat, request.kind, (answers := request.candidates())
            self.replies = [request.accept(one) for one in answers]
            return
        if isinstance(request, Roll) and request.dice <= _MOST_DICE:
            self.seat, ways = 0, [Way(6**request.dice, dict(falls(request.dice, request.ordered)))]
        elif isinstance(request, SubRule):
            self.seat, ways = odds.ways(request, pushing)
        else:
            raise TooLarge
        self.kind, self.answers, self.ways = "reroll", [None] * len(ways), ways
        self.replies = list({reply: None for way in ways for reply in way.weights})

    def draw(self, luck: float) -> int:
        """The place among `replies` of the default's outcome, for a number from 0 up to 1."""
        if self.ways is None:
            return 0
        way, place = self.ways[0], 0
        left = luck * way.cases
        for place, weight in enumerate(way.weights.values()):  # noqa: B007
            if (left := left - weight) < 0:
                break
        return place

    def join(self, branches: list[Tree]) -> Tree:
        """Given what follows each of `replies`."""
        if self.ways is not None:
            after = dict(zip(self.replies, branches, strict=True))
            branches = [chance(way.cases, [(after[one], n) for one, n in way.weights.items()]) for way in self.ways]
        return choice(self.seat, self.kind, self.answers, branches, self.untried)


def fork_of(request: Any, odds: Odds, pushing: bool) -> Fork:
    """Sub-rules that are alike share one."""
    if not isinstance(request, SubRule):
        return Fork(request, odds, pushing)
    known: Fork | None = odds.forks.get(key := (request.likeness(), pushing))
    return known or keep(odds.forks, key, Fork(request, odds, pushing))


class Grower:
    """A generator cannot be copied, so each branch is played again from the start with the replies that led to it."""

    def __init__(self, odds: Odds, fixing: Fixing, most_plays: int, *, pushing: bool = True) -> None:
        self._odds, self._fixing, self.plays_left, self._pushing = odds, fixing, most_plays, pushing

    def grow(
        self,
        begin: Callable[[], tuple[Any, Rule[Any] | None]],
        leaf: Callable[[Any, Any], Hashable],
        replies: tuple[Any, ...] = (),
    ) -> Tree:
        """`begin` gives a fresh board and the rule on it, and `leaf` names the board and the result at its end."""
        self.plays_left -= 1
        if self.plays_left < 0 or len(replies) > MOST_DEPTH:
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
        fork = fork_of(request, self._odds, self._pushing)
        return fork.join([self.grow(begin, leaf, (*replies, reply)) for reply in fork.replies])


def _worth(tree: Tree, of_leaf: Callable[[Any], float], seen: dict[Tree, float]) -> float:
    """What a tree brings seat 0 if it takes the most and seat 1 the least."""
    if not isinstance(tree, (Chance, Choice)):
        return of_leaf(tree)
    if tree not in seen:
        if isinstance(tree, Choice):
            seen[tree] = _worth(_best(tree, of_leaf, seen), of_leaf, seen)
        else:
            seen[tree] = sum([n / tree.cases * _worth(one, of_leaf, seen) for one, n in tree.weights.items()])
    return seen[tree]


def _best(tree: Choice, of_leaf: Callable[[Any], float], seen: dict[Tree, float]) -> Tree:
    sign = -1 if tree.seat else 1
    worths = [(sign * _worth(one, of_leaf, seen), one) for one in tree.branches if not isinstance(one, Barred)]
    most = max(worth for worth, _ in worths)
    return next(one for worth, one in worths if worth >= most - TIE)


def leaves(tree: Tree, of_leaf: Callable[[Any], float], seen: dict[Tree, float]) -> dict[Any, Fraction]:
    """Where a tree ends under best play, with exact chances."""
    while isinstance(tree, Choice):
        tree = _best(tree, of_leaf, seen)
    if not isinstance(tree, Chance):
        return {tree: Fraction(1)}
    found: dict[Any, Fraction] = defaultdict(Fraction)
    for branch, weight in tree.weights.items():
        for end, share in leaves(branch, of_leaf, seen).items():
            found[end] += share * Fraction(weight, tree.cases)
    return found
