"""Looking ahead: answers are tried on clones of games imagined from one view."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random

from msgspec import json

from aarklash.editions.strategy import Strategist, Weights, race
from aarklash.kernel.decisions import Answer
from aarklash.kernel.match import Match
from aarklash.kernel.views import View

# The log odds of a game that is won.
WON = 6.0
# Answers played after the one that is tried, before a position is judged whether it is quiet or not.
_MOST_ANSWERS = 200


@cache
def weights_for(edition: str) -> Weights:
    return json.decode(files(__package__).joinpath("weights.json").read_bytes(), type=dict[str, dict[str, float]])[
        edition
    ]


class Search:
    """For one view. Sample `n` is the same for every answer: the same secrets, the same dice, the same forecasts."""

    def __init__(self, view: View, strategist: Strategist, rng: Random) -> None:
        self._view, self._strategist, self._rng = view, strategist, rng
        self._worlds: list[tuple[Match, float]] = []

    def best(self, starts: Mapping[Answer, float], trials: int) -> Answer:
        return race(starts, self.worth, trials, self._strategist.doubt, self._strategist.batch)

    def worth(self, answer: Answer | None, sample: int) -> float:
        """The log odds that the view's seat wins after this answer, or with None as things stand."""
        view, strategist = self._view, self._strategist
        while len(self._worlds) <= sample:
            self._worlds.append((Match.imagine(view, self._rng, log=False), self._rng.random()))
        world, seed = self._worlds[sample]
        match = world.clone()
        if answer is not None and (asked := match.pending(view.seat)):
            match.answer(asked.id, answer)
        for _ in range(_MOST_ANSWERS):
            if (decision := match.pending()) is None or strategist.quiet(match.board, decision, view.state.round):
                break
            match.answer(decision.id, strategist.advise(match.view(decision.seat)))
        if (decision := match.pending()) is None:
            winner = match.result.winner if match.result else None
            return 0.0 if winner is None else WON if winner == view.seat else -WON
        features = strategist.survey(match.board, decision, view.state.round, Random(seed))
        return strategist.worth(features) * (-1 if view.seat else 1)
