"""The exact outcome of a fight, over a number of rounds or to the death, when both sides play their best.

Each position is played once, whatever the round. Choices are then made backwards from the end, and the chances of the
lines chosen are added up as fractions.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from copy import copy
from fractions import Fraction
from heapq import heapify, heappop, heappush
from itertools import count
from typing import Any, NamedTuple

from msgspec.structs import astuple

from aarklash.editions.questions import Fight, Impossible
from aarklash.kernel.edition import Position
from aarklash.kernel.requests import Rule
from aarklash.odds import trees
from aarklash.odds.subrules import Odds
from aarklash.odds.trees import Barred, Chance, Choice, Grower, Tree

# Passes over the rounds of a fight to the death, and the change in worth at which its play has settled.
_MOST_PASSES, _SETTLED = 200, 1e-9
Healths = tuple[int, ...]


class Placed(NamedTuple):
    """One way to place the first round's dice, in the order of placing, and its worth to side 0 if all else is best."""

    dice: tuple[tuple[int, tuple[int, ...]], ...]
    worth: float
    best: bool


class Solved(NamedTuple):
    endings: dict[Healths, Fraction]
    worth: float
    placements: list[Placed]


class _Round:
    """Best play in one round, given what each position at its end is worth."""

    def __init__(self, trees: Mapping[int, Tree], at_the_end: Callable[[int], float | None]) -> None:
        self._trees, self._at_the_end = trees, at_the_end
        self._worths: dict[int, float | None] = {}
        self.seen: dict[int, float | None] = {}

    def worth(self, position: int) -> float | None:
        if position not in self._worths:
            tree = self._trees.get(position)
            self._worths[position] = (
                self._at_the_end(position) if tree is None else trees.worth(tree, self.worth, self.seen)
            )
        return self._worths[position]

    def ends(self, chances: Mapping[int, Fraction], height: Callable[[int], int]) -> dict[int, Fraction]:
        """Where these positions end. Those furthest from the end go first, so that the rest wait where paths join."""
        live, ended = defaultdict(Fraction, chances), {}
        queue = [(-height(position), position) for position in live]
        heapify(queue)
        while queue:
            chance = live[position := heappop(queue)[1]]
            if position not in self._trees:
                ended[position] = chance
                continue
            for after, share in trees.leaves(self._trees[position], self.worth, self.seen).items():
                if after not in live:
                    heappush(queue, (-height(after), after))
                live[after] += chance * share
        return ended


class Solver:
    def __init__(self, fight: Fight, losses: Sequence[int], placing: str, odds: Odds, most_plays: int) -> None:
        self._fight, self._losses, self._placing = fight, losses, placing
        self._grower = Grower(odds, fight.fixing, most_plays, pushing=fight.pushing)
        self._numbers: dict[Hashable, int] = {}
        self._unplayed: list[tuple[int, Position]] = []
        self._following: dict[int, set[int]] = {}
        self._heights: dict[int, int] = {}
        self._trees: dict[int, Tree] = {}
        # The positions at the end of a round, and the start of the next round for each once it is known.
        self._ends: dict[int, Position] = {}
        self._next: dict[int, int | None] = {}

    def _number(self, state: Position) -> int:
        self._fight.plain(state)
        fresh = len(self._numbers)
        if (number := self._numbers.setdefault(astuple(state), fresh)) == fresh:
            if state.agenda:
                self._unplayed.append((number, state))
            else:
                self._ends[number] = state
        return number

    def _play(self, state: Position) -> int:
        """Play on from a position to the end of its round, but for what has been played already."""
        first = self._number(state)
        while self._unplayed:
            self._step(*self._unplayed.pop())
        return first

    def _step(self, number: int, state: Position) -> None:
        fight, following = self._fight, set()

        def begin() -> tuple[Any, Rule[Any] | None]:
            board = fight.ruleset.edition.board(fight.ruleset, fight.setup, copy(state))
            rule = None
            while rule is None and board.state.agenda:
                rule = board.begin_step()
            return board, rule

        def leaf(board: Any, _: object) -> int:
            following.add(after := self._number(board.state))
            return after

        self._trees[number], self._following[number] = self._grower.grow(begin, leaf), following

    def _height(self, position: int) -> int:
        """The most steps that a round can still take."""
        if position not in self._heights:
            self._heights[position] = 1 + max(map(self._height, self._following.get(position, ())), default=0)
        return self._heights[position]

    def _another_round(self) -> bool:
        """Play a further round from each end that is new, and say whether there was any."""
        fresh = [end for end in self._ends if end not in self._next]
        for end in fresh:
            state = self._fight.again(self._ends[end])
            self._next[end] = None if state is None else self._play(state)
        return bool(fresh)

    def _standing(self, end: int) -> float:
        own, *others = self._fight.health(self._ends[end])
        return sum(self._losses[health] for health in others) - self._losses[own]

    def _before(self, later: _Round) -> _Round:
        def at_the_end(end: int) -> float | None:
            start = self._next.get(end)
            return self._standing(end) if start is None else later.worth(start)

        return _Round(self._trees, at_the_end)

    def solve(self, rounds: int | None) -> Solved:
        """With None, to the death. Raises `TooLarge`, and `Impossible` if what is fixed cannot be done."""
        start = self._play(copy(self._fight.start))
        for _ in range(rounds - 1) if rounds else count():
            if not self._another_round():
                break
        plays = [_Round(self._trees, self._standing)]
        for _ in range(rounds - 1) if rounds else range(_MOST_PASSES):
            # Worked out round by round, so that no pass recurses into another.
            was = [plays[-1].worth(one) for one in self._next.values() if one is not None]
            plays.append(self._before(plays[-1]))
            now = [plays[-1].worth(one) for one in self._next.values() if one is not None]
            if not rounds and all(abs((new or 0) - (old or 0)) < _SETTLED for old, new in zip(was, now, strict=True)):
                break
        if (worth := plays[-1].worth(start)) is None:
            raise Impossible(next((one.instead for one in self._barred()), ""))
        ended = self._in_rounds(start, plays[::-1]) if rounds else self._to_the_death(start, plays[-1])
        endings: dict[Healths, Fraction] = defaultdict(Fraction)
        for end, chance in ended.items():
            endings[self._fight.health(self._ends[end])] += chance
        return Solved(dict(endings), worth, list(self._placements(start, plays[-1], (), best=True)))

    def _barred(self) -> Iterator[Barred]:
        stack = list(self._trees.values())[::-1]
        while stack:
            if isinstance(tree := stack.pop(), Barred):
                yield tree
            elif not isinstance(tree, int):
                stack += [branch[-1] for branch in tree.branches]

    def _in_rounds(self, start: int, plays: Sequence[_Round]) -> dict[int, Fraction]:
        live: dict[int, Fraction] = {start: Fraction(1)}
        ended: dict[int, Fraction] = defaultdict(Fraction)
        for play in plays:
            ends, live = play.ends(live, self._height), defaultdict(Fraction)
            for end, chance in ends.items():
                if (again := self._next.get(end)) is None or play is plays[-1]:
                    ended[end] += chance
                else:
                    live[again] += chance
        return ended

    def _to_the_death(self, start: int, play: _Round) -> dict[int, Fraction]:
        """Take the ends that lead on out one by one. A loop is a geometric series, and one with no way out stands."""
        first: dict[int, Fraction] = defaultdict(Fraction, play.ends({start: Fraction(1)}, self._height))
        chain = {
            end: defaultdict(Fraction, play.ends({to: Fraction(1)}, self._height))
            for end, to in self._next.items()
            if to is not None
        }
        for end in list(chain):
            onward = chain.pop(end)
            if leaving := 1 - onward.pop(end, Fraction(0)):
                for row in (first, *chain.values()):
                    if chance := row.pop(end, None):
                        for following, share in onward.items():
                            row[following] += chance * share / leaving
        return first

    def _placements(
        self, tree: Tree, play: _Round, dice: tuple[tuple[int, tuple[int, ...]], ...], *, best: bool
    ) -> Iterator[Placed]:
        """Until both sides have placed, follow each Initiative and placement, and the best of any other choice."""
        while isinstance(tree, int) and tree in self._trees:
            tree = self._trees[tree]
        chosen = trees.best(tree, play.worth, play.seen)[0] if isinstance(tree, Choice) else None
        if isinstance(tree, Choice) and tree.kind == self._placing:
            for answer, branch in tree.branches:
                placed = (*dice, (tree.seat, answer.values if answer else ()))
                yield from self._placements(branch, play, placed, best=best and branch is chosen)
        elif chosen is not None and len(dice) < 2:
            yield from self._placements(chosen, play, dice, best=best)
        elif dice and (worth := trees.worth(tree, play.worth, play.seen)) is not None:
            yield Placed(dice, worth, best)
        elif not dice and isinstance(tree, Chance):
            likeliest = sorted(tree.branches, key=lambda branch: -branch[1])
            for _, _, branch in likeliest[:2]:
                yield from self._placements(branch, play, dice, best=best)
