"""The search bot."""

from random import Random

from aarklash.bots.search import Search, weights_for
from aarklash.bots.veteran import ODDS, Veteran
from aarklash.editions.lookup import edition_of
from aarklash.editions.strategy import Strategist, Weights
from aarklash.kernel.decisions import Answer
from aarklash.kernel.views import View

# The forecasts that one decision may take.
WORK = 1024


def strategist_for(view: View, weights: Weights | None = None) -> Strategist:
    edition = edition_of(view.board().ruleset)
    return edition.strategist(weights or weights_for(edition.id), Veteran(keen=True).answer, ODDS.chances)


class Champion:
    """Weighs its choices in futures sampled from its view. Its work is counted, so that a seed fixes its game."""

    def __init__(self, seed: int = 0, work: int = WORK, weights: Weights | None = None) -> None:
        self._seed, self._work, self._weights = seed, work, weights
        self._strategist: Strategist | None = None

    def strategist(self, view: View) -> Strategist:
        self._strategist = self._strategist or strategist_for(view, self._weights)
        return self._strategist

    def answer(self, view: View) -> Answer:
        if (decision := view.decision) is None:
            raise ValueError("this view has no decision to answer")
        strategist, rng = self.strategist(view), Random(self._seed * 2**20 + decision.id)
        starts = strategist.shortlist(view, decision, rng, self._work)
        return Search(view, strategist, rng).best(starts, strategist.trials(view, self._work))
