"""What comes of one combat of a real game: under best play if that can be worked out, and otherwise by sampling."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from copy import copy
from random import Random
from typing import Any

from aarklash.editions.outlooks import Bout
from aarklash.editions.questions import Fight
from aarklash.kernel.decisions import Decision
from aarklash.kernel.edition import Position
from aarklash.kernel.requests import Roll, Rule, SubRule, silence
from aarklash.odds.fights import Solved, Solver, uncollected
from aarklash.odds.plays import PLAY
from aarklash.odds.subrules import Odds
from aarklash.odds.trees import TooLarge

# The chance of each fact. Under `WORTH` are the mean losses of seat 1, less those of seat 0.
Tally = dict[str, float]
WORTH = ""
# The solver weighs the first figure of an ending against the others. The facts ride along as one that weighs nothing.
_MOST_LOST = 1000
_LOSSES = (*range(_MOST_LOST), *[0] * 256)
# Trials that take more plays than this each are quicker played out in full.
_PLAYS_OF_A_TRIAL = 20


class _Solver(Solver):
    def solve_from(self, start: Position) -> Solved:
        """Placements of the same dice lead to many of the same positions, and each is played once."""
        self._fight = self._fight._replace(start=start)
        return self.solve(1)


class Combats:
    """The combats of one option, or of all the placements of one fighter's dice, within one budget."""

    def __init__(self, facts: Sequence[str], odds: Odds, most_plays: int, samples: int) -> None:
        self._facts, self._odds, self.samples = facts, odds, samples
        self._work_left = most_plays * PLAY
        self._solvers: dict[Hashable, _Solver] = {}
        self.estimated = False

    @uncollected()
    def tally(self, bouts: Sequence[tuple[Bout, float]]) -> Tally:
        """Given that the combat is one of these."""
        whole = sum([chance for _, chance in bouts])
        self.estimated |= any(bout.crowded for bout, _ in bouts)
        if not self.estimated:
            try:
                return mixed((self._solved(bout), chance / whole) for bout, chance in bouts)
            except (TooLarge, RecursionError):
                self.estimated = True
        # Each option has the same dice, so that luck does less to rank them.
        tallies, seeds = [], range(0)
        for bout, chance in bouts:
            seeds = range(seeds.stop, seeds.stop + max(round(chance / whole * self.samples), 1))
            tallies.append((self._sampled(bout, seeds), chance / whole))
        return mixed(tallies)

    def _solver(self, bout: Bout) -> _Solver:
        def ending(state: Position) -> tuple[int, ...]:
            own, theirs, facts = bout.judge(state)
            return own, theirs, _MOST_LOST + sum([1 << self._facts.index(fact) for fact in facts])

        if bout.key not in self._solvers:
            self._solvers[bout.key] = _Solver(bout.fight._replace(health=ending), _LOSSES, "", self._odds, 0)
        return self._solvers[bout.key]

    def _solved(self, bout: Bout) -> Tally:
        solver = self._solver(bout)
        solver.plays.work_left = self._work_left
        solved = solver.solve_from(bout.fight.start)
        self._work_left = solver.plays.work_left
        tally = {WORTH: solved.worth}
        for place, fact in enumerate(self._facts):
            tally[fact] = float(sum(share for end, share in solved.endings.items() if end[2] - _MOST_LOST >> place & 1))
        return tally

    def _sampled(self, bout: Bout, seeds: range) -> Tally:
        """Trials follow the stretches of the rules that are known already, from an exact attempt or from each other."""
        start = bout.fight.start
        try:
            plays = self._solver(bout).plays
            plays.work_left = len(seeds) * _PLAYS_OF_A_TRIAL * PLAY
            at = plays.pack(start)
            counts = Counter([plays.sample(start.agenda, at, seed) for seed in seeds])
            ends = [(plays.state_at(end), count) for end, count in counts.items()]
        except (TooLarge, RecursionError):
            self._solvers.pop(bout.key, None)
            ends = [(_played_out(bout.fight, Random(seed)), 1) for seed in seeds]
        return mixed((_judged(bout, end), count / len(seeds)) for end, count in ends)


def _judged(bout: Bout, end: Position) -> Tally:
    own, theirs, facts = bout.judge(end)
    return {WORTH: theirs - own, **dict.fromkeys(facts, 1.0)}


def _played_out(fight: Fight, rng: Random) -> Position:
    board = fight.ruleset.edition.board(fight.ruleset, fight.setup, copy(fight.start))
    while board.state.agenda:
        if (rule := board.begin_step()) is not None:
            sample(rule, rng)
    return board.state


def sample(rule: Rule[Any], rng: Random) -> Any:
    """Play a rule once, with each choice taking its default."""
    reply: Any = None
    while True:
        try:
            request = rule.send(reply)
        except StopIteration as finished:
            return finished.value
        reply = request.accept(request.default) if isinstance(request, Decision) else rolled(request, rng)


def rolled(request: object, rng: Random) -> Any:
    if isinstance(request, SubRule):
        return sample(request.play(silence), rng)
    return tuple([1 + int(6 * rng.random()) for _ in range(request.dice)]) if isinstance(request, Roll) else None


def mixed(tallies: Iterable[tuple[Tally, float]]) -> Tally:
    found: Tally = defaultdict(float)
    for tally, chance in tallies:
        for fact, share in tally.items():
            found[fact] += chance * share
    return found
