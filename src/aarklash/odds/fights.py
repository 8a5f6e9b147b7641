"""The exact outcome of a fight, over a number of rounds or to the death, when both sides play their best.

Choices are made with floats, looking no further into an option than it takes to reject it. The chances of the lines
chosen are then added up as integers.
"""

import gc
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction
from math import inf, isnan, lcm, nan
from typing import NamedTuple

from aarklash.editions.questions import Fight, Impossible
from aarklash.kernel.edition import Step
from aarklash.odds.plays import Leaf, Plays, Result
from aarklash.odds.subrules import Odds, TooLarge
from aarklash.odds.trees import TIE, Chance, Choice, Tree, chance

# Passes over the rounds of a fight to the death, and the change in worth at which its play has settled.
_MOST_PASSES, _SETTLED = 200, 1e-9
# Later rounds begin in many more ways, so a first that takes more than this share of the work is not followed up.
_FIRST_ROUND = 0.3
Healths = tuple[int, ...]
# The agenda of a round, and the position that it begins in.
_Start = tuple[tuple[Step, ...], int]


class Placed(NamedTuple):
    """One way to place the first round's dice, in the order of placing, and its worth to side 0 if all else is best."""

    dice: tuple[tuple[int, tuple[int, ...]], ...]
    worth: float
    best: bool


class Solved(NamedTuple):
    endings: dict[Healths, Fraction]
    worth: float
    placements: list[Placed]
    # The most chance, in any one test, of a choice that best play leaves out.
    untried: float = 0.0
    # To the death: how much a worth still changed in the last pass, if play has not settled.
    unsettled: float = 0.0


class _Agenda(dict[int, float]):
    """What each position is worth to seat 0 with these steps to go. NaN is a line that cannot be played."""

    __slots__ = ("after", "call", "plays", "round")

    def __init__(self, played: "_Round", steps: tuple[Step, ...]) -> None:
        self.round, self.plays = played, played.solver.plays
        self.call = self.plays.step(steps[0]) if steps else None
        self.after = _Following(played, steps[1:])

    def __missing__(self, at: int) -> float:
        return self.between(at, -inf, inf)

    def tree(self, at: int) -> Tree:
        return None if self.call is None else self.plays.tree(self.call, at)

    def between(self, at: int, low: float, high: float) -> float:
        """A worth that is not between these two may be only a bound."""
        if (call := self.call) is None:
            self[at] = worth = self.round.at_the_end(at)
            return worth
        plays = self.plays
        plays.work_left -= 1
        if plays.work_left < 0:
            raise TooLarge
        tree = call.trees.get(at & call.mask) or plays.tree(call, at)
        if type(tree) is Leaf:
            agenda, after = self.after[tree.result], at & tree.keep | tree.put
            if (known := agenda.get(after)) is None:
                known = agenda.between(after, low, high)
                if after not in agenda:
                    return known
            self[at] = known
            return known
        if type(tree) is Choice:
            worth = self.best(tree, at, low, high)[1]
            if worth <= low + TIE or worth >= high - TIE:
                return worth
        else:
            worth = self.worth(tree, at)
        self[at] = worth
        return worth

    def worth(self, tree: Tree, at: int, low: float = -inf, high: float = inf) -> float:
        if type(tree) is Chance:
            total, after = 0.0, self.after
            for one, weight in tree.weights.items():
                total += weight * (
                    after[one.result][at & one.keep | one.put] if type(one) is Leaf else self.worth(one, at)
                )
            return total / tree.cases
        if type(tree) is Leaf:
            agenda, at = self.after[tree.result], at & tree.keep | tree.put
            return agenda[at] if at in agenda else agenda.between(at, low, high)
        return self.best(tree, at, low, high)[1] if type(tree) is Choice else nan

    def best(self, tree: Choice, at: int, low: float = -inf, high: float = inf) -> tuple[Tree, float]:
        self.plays.work_left -= 1
        if self.plays.work_left < 0:
            raise TooLarge
        found, seat = None, tree.seat
        most = inf if seat else -inf
        for branch in tree.branches:
            worth = self.worth(branch, at, low, high)
            if seat:
                if worth < most - TIE:
                    found, most = branch, worth
                    if worth <= low + TIE:
                        break
                    high = min(high, worth)
            elif worth > most + TIE:
                found, most = branch, worth
                if worth >= high - TIE:
                    break
                low = max(low, worth)
        return (tree.branches[0], nan) if found is None else (found, most)

    def chosen(self, tree: Tree, at: int) -> Tree:
        """A tree with each choice made."""
        while type(tree) is Choice:
            tree = self.best(tree, at)[0]
        if type(tree) is Chance and any(type(one) is Choice for one in tree.weights):
            return chance(tree.cases, [(self.chosen(one, at), weight) for one, weight in tree.weights.items()])
        return tree


class _Following(dict[Result, _Agenda]):
    __slots__ = ("_rest", "_round")

    def __init__(self, played: "_Round", rest: tuple[Step, ...]) -> None:
        self._round, self._rest = played, rest

    def __missing__(self, result: Result) -> _Agenda:
        self[result] = agenda = self._round[result.steps + self._rest]
        return agenda


class _Flow:
    """A position on the lines chosen. All that follows it can be counted in `whole` equal cases."""

    __slots__ = ("at", "cases", "mass", "onward", "whole")

    def __init__(self, at: int, cases: int, onward: list[tuple["_Flow", int]]) -> None:
        self.at, self.cases, self.onward, self.mass = at, cases, onward, 0
        self.whole: int = cases * lcm(*[flow.whole for flow, _ in onward])


class _Round(dict[tuple[Step, ...], _Agenda]):
    """Best play in one round, given the best play in the rounds after it."""

    def __init__(self, solver: "Solver", later: "_Round | None") -> None:
        self.solver, self.later = solver, later
        self._flows: dict[tuple[int, int], _Flow] = {}

    def __missing__(self, steps: tuple[Step, ...]) -> _Agenda:
        self[steps] = agenda = _Agenda(self, steps)
        return agenda

    def worth(self, start: _Start) -> float:
        return self[start[0]][start[1]]

    def at_the_end(self, at: int) -> float:
        start = None if self.later is None else self.solver.again(at)
        return self.solver.standing(at) if self.later is None or start is None else self.later.worth(start)

    def _flow(self, agenda: _Agenda, at: int) -> _Flow:
        if (flow := self._flows.get(key := (id(agenda), at))) is None:
            self.solver.plays.work_left -= 1
            tree = agenda.chosen(agenda.tree(at), at)
            if type(tree) is Leaf:
                flow = self._flow(agenda.after[tree.result], at & tree.keep | tree.put)
            elif tree is None:
                flow = _Flow(at, 1, [])
            else:
                weights = tree.weights.items()
                onward = [(self._flow(agenda.after[one.result], at & one.keep | one.put), n) for one, n in weights]
                flow = _Flow(at, tree.cases, onward)
            self._flows[key] = flow
        return flow

    def ends(self, masses: Mapping[_Start, int]) -> tuple[int, dict[int, int]]:
        """Where so many cases of each start end, once each case has been split in as many as it takes."""
        firsts = [(self._flow(self[steps], at), mass) for (steps, at), mass in masses.items()]
        finer, ended = lcm(*[flow.whole for flow, _ in firsts]), {}
        for flow, mass in firsts:
            flow.mass += mass * finer
        # Each was listed after all that follow it.
        for flow in reversed(dict.fromkeys(self._flows.values())):
            if flow.mass:
                each, flow.mass = flow.mass // flow.cases, 0
                for following, weight in flow.onward:
                    following.mass += each * weight
                if not flow.onward:
                    ended[flow.at] = each
        return finer, ended


@contextmanager
def uncollected() -> Iterator[None]:
    """A solver keeps nearly all that it makes, so looking for garbage meanwhile would only slow it."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


class Solver:
    def __init__(
        self, fight: Fight, losses: Sequence[int], placing: str, odds: Odds, most_plays: int, plays: Plays | None = None
    ) -> None:
        """Fights on one table, with the same things fixed, may share their `plays` and its budget."""
        self._fight, self._losses, self._placing = fight, losses, placing
        self.plays = plays or Plays(fight, odds, most_plays)
        # For each position at the end of a round: the healths, and how the next round starts.
        self._healths: dict[int, Healths] = {}
        self._next: dict[int, _Start | None] = {}

    def _health(self, end: int) -> Healths:
        if end not in self._healths:
            self._healths[end] = self.plays.reading(self._fight.health, end)
        return self._healths[end]

    def standing(self, end: int) -> float:
        own, *others = self._health(end)
        return float(sum(self._losses[health] for health in others) - self._losses[own])

    def again(self, end: int) -> _Start | None:
        if end not in self._next:
            state = self._fight.again(self.plays.state_at(end))
            self._next[end] = None if state is None else (state.agenda, self.plays.pack(state))
        return self._next[end]

    @uncollected()
    def solve(self, rounds: int | None) -> Solved:
        """With None, to the death. Raises `TooLarge`, and `Impossible` if what is fixed cannot be done."""
        start = (self._fight.start.agenda, self.plays.pack(self._fight.start))
        # From the last round to the first, so that the work on one seldom recurses into another.
        played, unsettled = _Round(self, None), 0.0
        starts = self._starts(start, played, rounds)
        for left in range(2, (rounds or _MOST_PASSES) + 1):
            later, played = played, _Round(self, played)
            wanted = [one for one, before in starts.items() if not rounds or before <= rounds - left]
            worths = [played.worth(one) for one in wanted if left != rounds]
            if not rounds:
                changes = [abs(worth - later.worth(one)) for one, worth in zip(wanted, worths, strict=True)]
                if not (unsettled := max((change for change in changes if change >= _SETTLED), default=0.0)):
                    break
        if isnan(worth := played.worth(start)):
            raise Impossible(self.plays.instead)
        endings: dict[Healths, Fraction] = defaultdict(Fraction)
        for end, share in (self._in_rounds(start, played) if rounds else self._to_the_death(start, played)).items():
            endings[self._health(end)] += share
        agenda = played[start[0]]
        placements = list(self._placements(agenda, agenda.tree(start[1]), start[1], (), best=True))
        return Solved(dict(endings), worth, placements, self.plays.untried, unsettled)

    def _starts(self, first: _Start, last: _Round, rounds: int | None) -> dict[_Start, int]:
        """How rounds are seen to start, each with the fewest rounds that come before it."""
        starts, fresh, before = {first: 0}, [first], 0
        allowed = self.plays.work_left
        while fresh and (before := before + 1) < (rounds or inf):
            for start in fresh:
                last.worth(start)
            if before == 1 and self.plays.work_left < allowed * (1 - _FIRST_ROUND):
                raise TooLarge
            again = dict.fromkeys(self.again(end) for end in list(last[()]))
            fresh = [start for start in again if start is not None and start not in starts]
            starts |= dict.fromkeys(fresh, before)
        return starts

    def _in_rounds(self, start: _Start, played: _Round | None) -> dict[int, Fraction]:
        live, whole = {start: 1}, 1
        ended: dict[int, Fraction] = defaultdict(Fraction)
        while played is not None and live:
            finer, ends = played.ends(live)
            live, whole, played = defaultdict(int), whole * finer, played.later
            for end, mass in ends.items():
                if played is None or (again := self.again(end)) is None:
                    ended[end] += Fraction(mass, whole)
                else:
                    live[again] += mass
        return ended

    def _to_the_death(self, start: _Start, played: _Round) -> dict[int, Fraction]:
        """Take the ends that lead on out one by one. A loop is a geometric series, and one with no way out stands."""

        def from_(start: _Start) -> dict[int, Fraction]:
            whole, ends = played.ends({start: 1})
            return defaultdict(Fraction, {end: Fraction(mass, whole) for end, mass in ends.items()})

        first, chain = from_(start), {}
        met = list(first)
        for end in met:
            if end not in chain and (again := self.again(end)) is not None:
                chain[end] = from_(again)
                met += chain[end]
        for end in list(chain):
            onward = chain.pop(end)
            if leaving := 1 - onward.pop(end, Fraction(0)):
                for row in (first, *chain.values()):
                    if reached := row.pop(end, None):
                        self._reckon(reached := reached / leaving, len(onward))
                        for following, share in onward.items():
                            row[following] += reached * share
        return first

    def _reckon(self, fraction: Fraction, times: int) -> None:
        """The work of sums with a fraction grows with the square of its length."""
        self.plays.work_left -= times * (2 + (fraction.denominator.bit_length() // 700) ** 2)
        if self.plays.work_left < 0:
            raise TooLarge

    def _placements(
        self, agenda: _Agenda, tree: Tree, at: int, dice: tuple[tuple[int, tuple[int, ...]], ...], *, best: bool
    ) -> Iterator[Placed]:
        """Until both sides have placed, follow each Initiative and placement, and the best of any other choice."""
        while type(tree) is Leaf and agenda.after[tree.result].call is not None:
            agenda, at = agenda.after[tree.result], at & tree.keep | tree.put
            tree = agenda.tree(at)
        chosen = agenda.best(tree, at)[0] if type(tree) is Choice else None
        if type(tree) is Choice and tree.kind == self._placing:
            for answer, branch in zip(tree.answers, tree.branches, strict=True):
                placed = (*dice, (tree.seat, answer.values if answer else ()))
                yield from self._placements(agenda, branch, at, placed, best=best and branch is chosen)
        elif chosen is not None and len(dice) < 2:
            yield from self._placements(agenda, chosen, at, dice, best=best)
        elif dice and not isnan(worth := agenda.worth(tree, at)):
            yield Placed(dice, worth, best)
        elif not dice and type(tree) is Chance:
            for branch in sorted(tree.weights, key=tree.weights.__getitem__, reverse=True)[:2]:
                yield from self._placements(agenda, branch, at, dice, best=best)
