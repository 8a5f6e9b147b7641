"""The bot that follows each edition's tactics, and looks no further ahead than one combat or one move."""

from collections.abc import Callable

from aarklash.editions.lookup import outlooks_for
from aarklash.editions.outlooks import Outlooks
from aarklash.kernel.decisions import Answer
from aarklash.kernel.views import View
from aarklash.odds.foresight import Budget, Foresight
from aarklash.odds.subrules import Odds

# The chances of each roll and the figures of each match-up. The table shows them from this same cache.
ODDS = Odds()
# What a bot spends on the figures of a combat. Its games depend on this, and on how work is counted.
_BUDGET = Budget(combat_plays=1250)


class Veteran:
    """Follows the edition's own tactics, with exact odds for each roll. The same view always gets the same answer."""

    def __init__(self, *, keen: bool = False) -> None:
        self._keen = keen
        self._advise: Callable[[View], Answer] | None = None
        self._outlooks: Outlooks | None = None

    def answer(self, view: View) -> Answer:
        if self._advise is None:
            edition = view.board().ruleset.edition
            self._advise, self._outlooks = edition.adviser(ODDS.chances), outlooks_for(view.board().ruleset)
        return self._placement(view) or self._advise(view)

    def _placement(self, view: View) -> Answer | None:
        """The dice that bring the most by the table's own figures of the combat, where it can afford those."""
        outlooks, decision = self._outlooks, view.decision
        if outlooks is None or decision is None or decision.kind != outlooks.placing:
            return None
        if (stakes := outlooks.stakes(view.board(), decision, keen=self._keen)) is None:
            return None
        losses = Foresight(view, outlooks, ODDS, measuring=True, budget=_BUDGET).losses()
        own, other = decision.seat, 1 - decision.seat
        gains = {one: round(lost[other] * stakes[other] - lost[own] * stakes[own], 9) for one, lost in losses.items()}
        return max(gains, key=gains.__getitem__, default=None)
