"""Answers to questions of odds: exact where that can be had, and otherwise from seeded trials."""

from collections import Counter
from collections.abc import Callable, Mapping
from copy import copy
from fractions import Fraction
from math import ceil
from random import Random
from typing import Any, NamedTuple

from aarklash.editions.questions import Fight, Impossible, Questions, Trial
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Position
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.requests import Rule
from aarklash.kernel.views import View
from aarklash.odds.fights import Healths, Placed, Solver
from aarklash.odds.sampling import estimated, margin_of, sample
from aarklash.odds.subrules import Odds
from aarklash.odds.trees import Grower, TooLarge, leaves

# The plays of a rule that an exact answer may take, and the fights that an estimate is made from.
MOST_PLAYS, SAMPLES = 150_000, 1000
# A sampled fight to the death is stopped after so many rounds.
_LONGEST = 50
# Long fights are sampled fewer times: past the fewest, sampling stops once it has played so many steps.
_FEWEST, _MOST_STEPS = 100, 60_000


class Outcome(NamedTuple):
    """For each fighter, the chance of each health. With `samples`, these are shares of so many fights."""

    healths: list[dict[str, Fraction]]
    worth: float
    placements: list[Placed]
    samples: int = 0
    # How far the play of an exact answer may be from the best: see `Solved`.
    untried: float = 0.0
    unsettled: float = 0.0
    error: float = 0.0

    @property
    def margin(self) -> float:
        return margin_of(self.samples)

    def certainty(self) -> dict[str, Any]:
        """How far the figures can be trusted, as JSON."""
        if self.samples:
            return estimated(self.samples)
        # Rounded up, so that it stays a bound.
        error = ceil(self.error * 1000) / 1000
        return {"exact": True, "untried": round(self.untried, 6), "error": error, "unsettled": self.unsettled}


def chances_of(trial: Trial, odds: Odds | None = None) -> dict[str, Fraction]:
    """Where the rule leaves a choice, seat 0 plays for "success" and seat 1 against it."""
    names: dict[str, int] = {}

    def begin() -> tuple[Any, Rule[Any]]:
        board = trial.ruleset.edition.board(trial.ruleset, trial.setup, copy(trial.start))
        return board, trial.rule(board)

    try:
        tree = Grower(odds or Odds(), trial.fixing, MOST_PLAYS).grow(
            begin, lambda board, result: names.setdefault(trial.outcome(board, result), len(names))
        )
    except TooLarge:
        raise BadInput(tr("that has too many cases to work out; leave out an ability")) from None
    ends = leaves(tree, lambda end: float(end == names.get("success")), {})
    return {name: ends.get(end, Fraction(0)) for name, end in names.items()}


def outcome_of(
    questions: Questions,
    fight: Fight,
    rounds: int | None,
    odds: Odds | None = None,
    most_plays: int = MOST_PLAYS,
    *,
    bounded: bool = True,
) -> Outcome:
    """A fight of so many rounds, or with None to the death. Unless it is `bounded`, its `error` is not worked out."""
    odds, losses = odds or Odds(), list(questions.healths.values())
    try:
        try:
            solved = Solver(fight, losses, questions.placing, odds, most_plays).solve(rounds, bounded=bounded)
        except (TooLarge, RecursionError):
            solved = None
        if solved is None:
            return sampled(questions, fight, rounds, odds)
    except Impossible as impossible:
        raise BadInput(tr("those dice cannot be placed; he may place {impossible}", impossible=impossible)) from None
    healths = _by_fighter(questions, solved.endings)
    return Outcome(healths, solved.worth, solved.placements, 0, solved.untried, solved.unsettled, solved.error)


def sampled(questions: Questions, fight: Fight, rounds: int | None, odds: Odds, samples: int = SAMPLES) -> Outcome:
    """Play the fight again and again, with the edition's adviser making the choices that are open."""
    advise, rng = fight.ruleset.edition.adviser(odds.chances), Random(0)
    endings: Counter[Healths] = Counter()
    steps = 0
    while endings.total() < samples and (steps < _MOST_STEPS or endings.total() < _FEWEST):
        state: Position | None = fight.start
        for _ in range(rounds or _LONGEST):
            if state is not None:
                ended, played = _play_out(fight, state, advise, rng)
                state, steps = fight.again(ended), steps + played
        endings[fight.health(ended)] += 1
    samples = endings.total()
    losses = list(questions.healths.values())
    worth = sum(count * (sum(losses[one] for one in others) - losses[own]) for (own, *others), count in endings.items())
    shares = {healths: Fraction(count, samples) for healths, count in endings.items()}
    return Outcome(_by_fighter(questions, shares), worth / samples, [], samples)


def _play_out(fight: Fight, state: Position, advise: Callable[[View], Answer], rng: Random) -> tuple[Position, int]:
    """The end of a round, and the steps that it took."""
    board = fight.ruleset.edition.board(fight.ruleset, fight.setup, copy(state))

    def choose(request: Any) -> Any:
        if (reply := fight.fixing(board, request)) is not None or not isinstance(request, Decision):
            return reply
        view = View(request.seat, fight.setup, board.state, (request.seat,), request, fight.ruleset, None, (), 0)
        return request.accept(advise(view))

    steps = 0
    while board.state.agenda:
        steps += 1
        if (rule := board.begin_step()) is not None:
            sample(rule, rng, choose)
    return board.state, steps


def _by_fighter(questions: Questions, endings: Mapping[Healths, Fraction]) -> list[dict[str, Fraction]]:
    names = list(questions.healths)
    found = [dict.fromkeys(names, Fraction(0)) for _ in next(iter(endings))]
    for healths, chance in endings.items():
        for fighter, health in enumerate(healths):
            found[fighter][names[health]] += chance
    return found
