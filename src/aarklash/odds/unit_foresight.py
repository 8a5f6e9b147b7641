"""The chances of each option of a decision about a Unit, found by playing on from its player's view."""

from typing import Any

from aarklash.editions.encounters import Prospect, UnitOutlooks
from aarklash.kernel.decisions import Answer
from aarklash.kernel.views import View
from aarklash.odds.encounters import Effort, reckon
from aarklash.odds.subrules import Odds

# A player is waiting, and may have a dozen targets.
_IN_PLAY = Effort(lines=150, samples=400, fewest=50, work=2500)


class UnitForesight:
    """For one decision. It keeps nothing of the real game, so it needs no lock on it."""

    def __init__(self, view: View, outlooks: UnitOutlooks, odds: Odds, *, measuring: bool) -> None:
        if view.decision is None:
            raise ValueError("this view has no decision")
        self.decision, self._view, self._outlooks = view.decision, view, outlooks
        self._odds, self._measuring = odds, measuring
        self._known: dict[Answer, list[dict[str, Any]]] = {}

    def lines(self, answer: Answer) -> list[dict[str, Any]]:
        """As JSON: for each case, the `chances` of its facts, its `means` and the `margin` of an estimate."""
        if not self._outlooks.foresees(self.decision, answer) or self.decision.refusal(answer):
            return []
        if answer not in self._known:
            prospects = self._outlooks.prospects(self._view.board(), answer, measuring=self._measuring)
            self._known[answer] = [self._line(one) for one in prospects]
        return self._known[answer]

    def _line(self, prospect: Prospect) -> dict[str, Any]:
        found = reckon(prospect.encounter, self._odds, _IN_PLAY)
        facts = [*prospect.encounter.facts, *filter(found.chance, prospect.if_possible)]
        return {
            "case": prospect.case,
            "means": {name: found.mean(side) for side in (1, 0) if (name := prospect.means[side])},
            "chances": {fact: float(found.chance(fact)) for fact in facts},
            "margin": found.margin,
        }
