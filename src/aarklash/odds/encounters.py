"""What comes of a volley or a clash of Units, found by playing its steps: exactly if that can be had, or by trials."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from copy import copy
from fractions import Fraction
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import astuple

from aarklash.editions.encounters import Encounter, Handful
from aarklash.kernel.decisions import Decision
from aarklash.kernel.edition import Position
from aarklash.kernel.requests import Roll, SubRule
from aarklash.kernel.views import View
from aarklash.odds.sampling import estimated, margin_of, rolled
from aarklash.odds.subrules import Odds, TooLarge, falls

# The most loose dice whose every fall is tried, and the fighters that cost a step as much as the step itself.
_MOST_DICE, _PER_STEP = 3, 20


class Effort(NamedTuple):
    """Work is counted in steps and not timed, so that a question has the same answer on any machine."""

    # The lines of play of an exact answer.
    lines: int = 700
    # The most trials and the fewest; past the fewest, they stop once so much work is done.
    samples: int = 2000
    fewest: int = 40
    work: int = 24_000


class Ending(NamedTuple):
    losses: tuple[int, int]
    facts: frozenset[str]


class Reckoning(NamedTuple):
    """The chance of each ending. With `samples`, these are shares of so many trials."""

    endings: dict[Ending, Fraction]
    samples: int = 0

    @property
    def margin(self) -> float:
        return margin_of(self.samples)

    def chance(self, fact: str) -> Fraction:
        return sum([share for ending, share in self.endings.items() if fact in ending.facts], Fraction(0))

    def losses(self, side: int) -> list[Fraction]:
        """The chance of each number of Losses, from none to the most that came up."""
        found = [Fraction(0)] * (1 + max(ending.losses[side] for ending in self.endings))
        for ending, share in self.endings.items():
            found[ending.losses[side]] += share
        return found

    def mean(self, side: int) -> float:
        return float(sum(count * share for count, share in enumerate(self.losses(side))))

    def certainty(self) -> dict[str, Any]:
        if self.samples:
            return estimated(self.samples)
        return {"exact": True}


class _Stop:
    """A position between two steps. For the rolls of its step so far: the next roll, or where the step ends."""

    __slots__ = ("ending", "facts", "lines", "state")

    def __init__(self, state: Position, facts: frozenset[str], ending: Ending | None) -> None:
        self.state, self.facts, self.ending = state, facts, ending
        self.lines: dict[tuple[Any, ...], Any] = {}


class _Plays:
    """Dice are cheap and rules are not, so each line of a step is played only the first time that it comes up."""

    def __init__(self, encounter: Encounter, odds: Odds) -> None:
        self._encounter, self._odds, self.work = encounter, odds, 0.0
        self._advise = encounter.ruleset.edition.adviser(odds.chances) if encounter.advised else None
        self._stops: dict[Hashable, _Stop] = {}
        self._start = _Stop(encounter.start, frozenset(), None)
        self._price = 1 + encounter.size / _PER_STEP

    def _play(self, stop: _Stop, replies: tuple[Any, ...], rng: Random | None) -> tuple[Any, ...]:
        """Play a step with these rolls, then with fresh ones or else with each roll's first outcome. Gives them all."""
        encounter, rolls = self._encounter, list[tuple[Any, Any]]()
        board = encounter.ruleset.edition.board(encounter.ruleset, encounter.setup, copy(stop.state), [])
        rule, reply = board.begin_step(), None
        self.work += self._price
        with suppress(StopIteration):
            while rule is not None:
                request = rule.send(reply)
                if isinstance(request, Decision):
                    reply = request.accept(self._answer(board, request))
                    continue
                if len(rolls) == len(replies):
                    roll = stop.lines.setdefault(replies, encounter.handful(board, request) or request)
                    replies += (self._draw(roll, rng) if rng else next(self._outcomes(roll))[0],)
                rolls.append((request, reply := replies[len(rolls)]))
        facts = frozenset(encounter.watch(board, rolls, stop.facts))
        ending = None if board.state.agenda else Ending(encounter.losses(board), facts)
        after = _Stop(board.state, facts, ending)
        # Trials of a fray hardly ever meet again, and to look for that costs more than it saves.
        key = ending or (None if self._advise else (astuple(board.state), facts))
        stop.lines[replies] = after if key is None else self._stops.setdefault(key, after)
        return replies

    def _answer(self, board: Any, decision: Decision) -> Any:
        if self._advise is None or decision.routine:
            return decision.default
        seat, encounter = decision.seat, self._encounter
        return self._advise(View(seat, encounter.setup, board.state, (seat,), decision, encounter.ruleset, None, (), 0))

    def _die(self, handful: Handful) -> dict[Any, Fraction]:
        found: dict[Any, Fraction] = defaultdict(Fraction)
        for (die,), chance in self._odds.exact(handful.one).items():
            found[handful.alike(die)] += chance
        return dict(sorted(found.items(), reverse=True))

    def _outcomes(self, roll: Any, most: int = 10_000) -> Iterator[tuple[Any, Fraction]]:
        """Those of a handful follow from one die's. Raises `TooLarge` if there are more than `most`."""
        if isinstance(roll, Handful):
            die = self._die(roll)
            if comb(roll.dice + len(die) - 1, roll.dice) > most:
                raise TooLarge
            for fall in combinations_with_replacement(die, roll.dice):
                counts = Counter(fall)
                orders = factorial(roll.dice) // prod(map(factorial, counts.values()))
                yield fall, prod([die[one] ** count for one, count in counts.items()], start=Fraction(orders))
        elif isinstance(roll, SubRule):
            way = self._odds.ways(roll, False)[1][0]
            yield from ((one, Fraction(cases, way.cases)) for one, cases in way.weights.items())
        elif isinstance(roll, Roll) and roll.dice <= _MOST_DICE:
            yield from ((fall, Fraction(cases, 6**roll.dice)) for fall, cases in falls(roll.dice, roll.ordered))
        else:
            raise TooLarge

    def _draw(self, roll: Any, rng: Random) -> Any:
        if isinstance(roll, Handful):
            dice, chances = zip(*self._odds.chances(roll.one), strict=True)
            return tuple(sorted([roll.alike(die) for (die,) in rng.choices(dice, chances, k=roll.dice)], reverse=True))
        return roll.coarse(rolled(roll, rng)) if isinstance(roll, SubRule) else rolled(roll, rng)

    def exact(self, most_lines: int) -> Reckoning:
        """Raises `TooLarge` as soon as it has found more lines than it may play."""
        endings: dict[Ending, Fraction] = defaultdict(Fraction)
        stops = {self._start: Fraction(1)}
        while stops:
            lines = [(stop, tuple[Any, ...](), chance) for stop, chance in stops.items()]
            stops = defaultdict(Fraction)
            for stop, replies, chance in lines:
                if replies not in stop.lines:
                    self._play(stop, replies, None)
                if not isinstance(found := stop.lines[replies], _Stop):
                    outcomes = list(self._outcomes(found, most_lines))
                    lines += [(stop, (*replies, one), chance * share) for one, share in outcomes]
                    if (most_lines := most_lines - len(outcomes) + 1) < 0:
                        raise TooLarge
                elif found.ending is None:
                    stops[found] += chance
                else:
                    endings[found.ending] += chance
        return Reckoning(dict(endings))

    def trial(self, rng: Random) -> Ending:
        stop = self._start
        while stop.ending is None:
            replies: tuple[Any, ...] = ()
            while not isinstance(found := stop.lines.get(replies), _Stop):
                replies = self._play(stop, replies, rng) if found is None else (*replies, self._draw(found, rng))
            stop = found
        return stop.ending


def reckon(encounter: Encounter, odds: Odds | None = None, effort: Effort | None = None) -> Reckoning:
    plays, effort = _Plays(encounter, odds or Odds()), effort or Effort()
    if not encounter.advised:
        with suppress(TooLarge):
            return plays.exact(effort.lines)
    rng, counts, plays.work = Random(0), Counter[Ending](), 0
    while (done := counts.total()) < effort.samples and (done < effort.fewest or plays.work < effort.work):
        counts[plays.trial(rng)] += 1
    return Reckoning({ending: Fraction(count, done) for ending, count in counts.items()}, done)
