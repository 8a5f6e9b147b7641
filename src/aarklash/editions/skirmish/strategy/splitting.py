"""How to split a fray: by all the combats that come of it, where `veteran` goes by the first."""

from collections.abc import Sequence
from functools import cache

from aarklash.editions.skirmish.rules.frays import fray_of, possible_combats, splitter
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision

# The ways to split a fray grow too fast beyond this.
MOST_FIGHTERS = 14


def best_split(odds: Prospects, decision: Decision) -> Answer:
    table = odds.table

    def worth(combat: Sequence[int], among: frozenset[int]) -> float:
        return odds.combat(combat) + rest(among.difference(combat))

    @cache
    def rest(left: frozenset[int]) -> float:
        if not left:
            return 0.0
        fray = fray_of(table, min(left), left)
        pick = max if splitter(table, fray) == odds.seat else min
        return pick([worth(combat, left) for combat in possible_combats(table, fray)], default=0.0)

    whole = frozenset(decision.prompt.params["values"])
    return max(decision.options, key=lambda answer: round(worth(answer.values, whole), 9))
