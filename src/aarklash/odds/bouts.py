"""What comes of one combat of a real game: under best play if that can be worked out, and otherwise by sampling."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from copy import copy
from fractions import Fraction
from random import Random
from typing import NamedTuple

from aarklash.editions.outlooks import Bout, LeftOut
from aarklash.editions.questions import Fight
from aarklash.kernel.edition import Position
from aarklash.kernel.garbage import uncollected
from aarklash.odds.fights import Healths, Solver
from aarklash.odds.plays import PLAY, Plays
from aarklash.odds.sampling import sample
from aarklash.odds.subrules import Odds, keep
from aarklash.odds.trees import TooLarge

# The chance of each fact. Under `LOST` are each seat's mean losses, and under `WORTH` seat 1's less seat 0's.
Tally = dict[str, float]
WORTH, LOST = "", ("0", "1")
# The solver weighs the first figure of an ending against the others. The facts ride along as one that weighs nothing.
_MOST_LOST = 1000
_LOSSES = (*range(_MOST_LOST), *[0] * 256)
# Trials that take more plays than this are quicker played out in full.
_PLAYS_TO_BEGIN, _PLAYS_OF_A_TRIAL = 600, 5
_MOST_MATCH_UPS = 2000
# The combats that an option may lead to, each with its chance.
Bouts = Sequence[tuple[Bout, float]]


class Tallies(NamedTuple):
    """One for each option. Options are compared, so either all are exact, or all come from so many `samples`."""

    each: list[Tally]
    samples: int
    # What exact ones took. A smaller budget does not use them, so no answer depends on what was asked before.
    work: int = 0


def tallies(options: Sequence[Bouts], facts: Sequence[str], odds: Odds, most_plays: int, samples: int) -> Tallies:
    known = kept(options, facts, odds, most_plays, samples)
    return known or _Combats(facts, odds, most_plays, samples).tallies(options)


def kept(options: Sequence[Bouts], facts: Sequence[str], odds: Odds, most_plays: int, samples: int) -> Tallies | None:
    """The figures of a match-up, unless they rest on the table around it. With no `samples`, only exact ones.

    It is always worked out away from the table, so they do not depend on where it was first met.
    """
    alone = [[(bout.alone, chance) for bout, chance in bouts if bout.alone] for bouts in options]
    if list(map(len, alone)) != list(map(len, options)):
        return None
    match_up = tuple(tuple((bout.match_up, chance) for bout, chance in bouts) for bouts in options)
    known: Tallies | None = odds.match_ups.get(match_up)
    if known is not None and known.work <= most_plays * PLAY:
        return known
    try:
        known = odds.match_ups[most_plays, samples, match_up]
    except KeyError:
        known = None
        with suppress(LeftOut, TooLarge):
            known = _Combats(facts, odds, most_plays, samples).tallies(alone)
        key = match_up if known and not known.samples else (most_plays, samples, match_up)
        keep(odds.match_ups, key, known, _MOST_MATCH_UPS)
    return known


class _Combats:
    """The combats of one option, or of all the placements of one fighter's dice, within one budget.

    They lead to many of the same positions, so they share what has been played.
    """

    def __init__(self, facts: Sequence[str], odds: Odds, most_plays: int, samples: int) -> None:
        self._facts, self._odds, self._most_plays, self.samples = facts, odds, most_plays, samples
        self._plays: Plays | None = None
        self._endings: dict[Hashable, Callable[[Position], Healths]] = {}
        self.estimated = False

    @uncollected()
    def tallies(self, options: Sequence[Bouts]) -> Tallies:
        found = [(self._tally(bouts), self.estimated) for bouts in options]
        each = [
            tally if rough == self.estimated else self._tally(bouts)
            for bouts, (tally, rough) in zip(options, found, strict=True)
        ]
        work = self._most_plays * PLAY - self._plays.work_left if self._plays else 0
        return Tallies([dict(tally) for tally in each], self.samples * self.estimated, work)

    def _tally(self, bouts: Bouts) -> Tally:
        """Given that the combat is one of these."""
        whole = sum([chance for _, chance in bouts])
        self.estimated |= any(bout.crowded for bout, _ in bouts)
        try:
            # What differs between them is learnt first, while there is little to forget.
            for bout, _ in bouts:
                self._plays_of(bout).pack(bout.fight.start)
            if not self.estimated:
                return mixed((self._solved(bout), chance / whole) for bout, chance in bouts)
        except (TooLarge, RecursionError):
            self.estimated = True
        if not self.samples:
            raise TooLarge
        # Each option has the same dice, so that luck does less to rank them.
        tallies, seeds = [], range(0)
        for bout, chance in bouts:
            seeds = range(seeds.stop, seeds.stop + max(round(chance / whole * self.samples), 1))
            tallies.append((self._sampled(bout, seeds), chance / whole))
        return mixed(tallies)

    def _plays_of(self, bout: Bout) -> Plays:
        self._plays = self._plays or Plays(bout.fight, self._odds, self._most_plays)
        return self._plays

    def _ending(self, bout: Bout) -> Callable[[Position], Healths]:
        def ending(state: Position) -> Healths:
            own, theirs, facts = bout.judge(state)
            return own, theirs, _MOST_LOST + sum([1 << self._facts.index(fact) for fact in facts])

        return self._endings.setdefault(bout.key, ending)

    def _tallied(self, endings: Mapping[Healths, Fraction]) -> Tally:
        lost = [sum(end[seat] * share for end, share in endings.items()) for seat in (0, 1)]
        tally = {WORTH: float(lost[1] - lost[0]), LOST[0]: float(lost[0]), LOST[1]: float(lost[1])}
        for place, fact in enumerate(self._facts):
            tally[fact] = float(sum(share for end, share in endings.items() if end[2] - _MOST_LOST >> place & 1))
        return tally

    def _solved(self, bout: Bout) -> Tally:
        fight = bout.fight._replace(health=self._ending(bout))
        plays = self._plays_of(bout)
        endings = Solver(fight, _LOSSES, "", self._odds, 0, plays).solve(1).endings
        if plays.work_left < 0:
            raise TooLarge
        return self._tallied(endings)

    def _sampled(self, bout: Bout, seeds: range) -> Tally:
        """Trials follow the stretches of the rules that are known already, from an exact attempt or from each other."""
        start, ending = bout.fight.start, self._ending(bout)
        try:
            plays = self._plays_of(bout)
            plays.work_left = (_PLAYS_TO_BEGIN + len(seeds) * _PLAYS_OF_A_TRIAL) * PLAY
            at = plays.pack(start)
            ends = [plays.reading(ending, plays.sample(start.agenda, at, seed)) for seed in seeds]
        except (TooLarge, RecursionError):
            self._plays = None
            ends = [ending(_played_out(bout.fight, Random(seed))) for seed in seeds]
        return self._tallied({end: Fraction(count, len(seeds)) for end, count in Counter(ends).items()})


def _played_out(fight: Fight, rng: Random) -> Position:
    board = fight.ruleset.edition.board(fight.ruleset, fight.setup, copy(fight.start))
    while board.state.agenda:
        if (rule := board.begin_step()) is not None:
            sample(rule, rng)
    end: Position = board.state
    return end


def mixed(tallies: Iterable[tuple[Tally, float]]) -> Tally:
    found: Tally = defaultdict(float)
    for tally, chance in tallies:
        for fact, share in tally.items():
            found[fact] += chance * share
    return found
