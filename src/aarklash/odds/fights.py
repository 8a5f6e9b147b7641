"""The exact outcome of a fight, over a number of rounds or to the death, when both sides play their best.

The lines of play are chosen with floats, and their chances are then added up as integers.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import inf, isnan, lcm
from typing import NamedTuple

from aarklash.editions.questions import Fight, Impossible
from aarklash.kernel.edition import Step
from aarklash.kernel.garbage import uncollected
from aarklash.odds.leeway import Hope
from aarklash.odds.plays import Plays
from aarklash.odds.stretches import Leaf
from aarklash.odds.subrules import Odds, TooLarge
from aarklash.odds.trees import Chance, Choice, Tree
from aarklash.odds.weighing import Agenda, Round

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
    # The most by which `worth` can differ from that of play with those choices too.
    error: float = 0.0


class _Flow:
    """A position on the lines chosen. All that follows it can be counted in `whole` equal cases."""

    __slots__ = ("at", "cases", "mass", "onward", "whole")

    def __init__(self, at: int, cases: int, onward: list[tuple["_Flow", int]]) -> None:
        self.at, self.cases, self.onward, self.mass = at, cases, onward, 0
        self.whole: int = cases * lcm(*[flow.whole for flow, _ in onward])


class _Round(Round):
    """Best play in one round, given the best play in the rounds after it."""

    def __init__(self, solver: "Solver", later: "_Round | None") -> None:
        super().__init__(solver.plays, self._at_the_end)
        self.solver, self.later = solver, later
        self._flows: dict[tuple[int, int], _Flow] = {}

    def worth(self, start: _Start) -> float:
        return self[start[0]].at(start[1])

    def _at_the_end(self, at: int) -> float:
        start = None if self.later is None else self.solver.again(at)
        return self.solver.standing(at) if self.later is None or start is None else self.later.worth(start)

    def _flow(self, agenda: Agenda, at: int) -> _Flow:
        if (flow := self._flows.get(key := (id(agenda), at))) is None:
            self.solver.plays.work_left -= 1
            tree = agenda.chosen(agenda.tree(at), at)
            if type(tree) is Leaf:
                flow = self._flow(agenda.after(tree), at & tree.keep | tree.put)
            elif tree is None:
                flow = _Flow(at, 1, [])
            else:
                weights = tree.weights.items()
                onward = [(self._flow(agenda.after(one), at & one.keep | one.put), n) for one, n in weights]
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
    def solve(self, rounds: int | None, *, bounded: bool = True) -> Solved:
        """With None, to the death. Raises `TooLarge`, and `Impossible` if what is fixed cannot be done."""
        start = (self._fight.start.agenda, self.plays.pack(self._fight.start))
        # From the last round to the first, so that the work on one seldom recurses into another.
        played, unsettled = _Round(self, None), 0.0
        allowed = self.plays.work_left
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
        error = 0.0
        if self.plays.untried and bounded:
            # The bound has its own allowance of work, so that it never costs a question its exact answer.
            self.plays.work_left = allowed
            error = max(self._hope(seat, played, starts, rounds) - worth * (1 - 2 * seat) for seat in (0, 1))
        return Solved(dict(endings), worth, placements, self.plays.untried, unsettled, max(error, 0.0))

    def _hope(self, seat: int, first: _Round, starts: Mapping[_Start, int], rounds: int | None) -> float:
        """The most that a fight could be worth to a seat with the choices that are left out."""
        utmost = max(self._losses) * (1 if seat else len(self._fight.health(self._fight.start)) - 1)
        each = [first]
        while each[-1].later is not None:
            each.append(each[-1].later)

        def at_the_end(later: Callable[[_Start], float] | None, end: int) -> float:
            if (later is None and rounds) or (start := self.again(end)) is None:
                return self.standing(end) * (1 - 2 * seat)
            # Of a fight to the death, the rounds that were not worked out could end in any way.
            return utmost if later is None else later(start)

        def from_(played: _Round, hope: Hope, start: _Start) -> float:
            return hope.at(played[start[0]], start[1])

        later = None
        try:
            for place, played in reversed(list(enumerate(each))):
                later = partial(from_, played, Hope(seat, utmost, partial(at_the_end, later)))
                hopes = [later(one) for one, before in starts.items() if before <= place]
        except (TooLarge, RecursionError):
            return utmost
        return hopes[0]

    def _starts(self, first: _Start, last: _Round, rounds: int | None) -> dict[_Start, int]:
        """How rounds are seen to start, each with the fewest rounds that come before it."""
        starts, fresh, before = {first: 0}, [first], 0
        allowed = self.plays.work_left
        while fresh and (before := before + 1) < (rounds or inf):
            for start in fresh:
                last.worth(start)
            if before == 1 and self.plays.work_left < allowed * (1 - _FIRST_ROUND):
                raise TooLarge
            again = dict.fromkeys(self.again(end) for end in last[()].positions())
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
        self, agenda: Agenda, tree: Tree, at: int, dice: tuple[tuple[int, tuple[int, ...]], ...], *, best: bool
    ) -> Iterator[Placed]:
        """Until both sides have placed, follow each Initiative and placement, and the best of any other choice."""
        while type(tree) is Leaf and agenda.after(tree).call is not None:
            agenda, at = agenda.after(tree), at & tree.keep | tree.put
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
