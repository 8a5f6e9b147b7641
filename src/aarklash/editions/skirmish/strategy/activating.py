"""What each of the champion's fighters does when his card is played."""

from collections.abc import Callable
from dataclasses import replace
from typing import cast

from aarklash.editions.skirmish.rules.disengagement import ways_out
from aarklash.editions.skirmish.state import Fighter
from aarklash.editions.skirmish.strategy import assailing, moving
from aarklash.editions.skirmish.strategy.assailing import ASSAULTS
from aarklash.editions.skirmish.strategy.future import is_foreseen
from aarklash.editions.skirmish.strategy.planning import Planner
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.geometry.shapes import near
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.views import View


class Activator:
    """A `planner` is asked for only where there is something to weigh, since it takes time to set up."""

    def __init__(self, advise: Callable[[View], Answer], odds: Prospects) -> None:
        self._advise, self._odds = advise, odds
        # Those who have been found better off without an assault, and the position in which they were.
        self._staying: tuple[tuple[Fighter, ...], set[int]] = ((), set())

    def announce(self, view: View, decision: Decision, planner: Callable[[], Planner]) -> Answer:
        table = cast(Table, view.board())
        if self._staying[0] != table.state.fighters:
            self._staying = (table.state.fighters, set())
        staying = self._staying[1]
        able = dict.fromkeys(one.subject or 0 for one in decision.options if one.verb in ASSAULTS)
        enemies = [table.box(one) for one in table.standing(1 - decision.seat)]

        def usually(*assailants: int) -> Answer:
            """Powers come first, then these fighters' assaults, then cover and the like."""
            rest = [one for one in decision.options if one.verb not in ASSAULTS or one.subject in assailants]
            narrowed = Decision(decision.seat, decision.kind, rest, decision.prompt.params, decision.accept)
            return self._advise(replace(view, decision=narrowed))

        for fighter in [one for one in able if one not in staying and is_foreseen(table, decision.seat, one)]:
            if table.foes(fighter):
                if answer := assailing.assault_from_fray(planner(), decision, fighter, self._slip(table, fighter)):
                    return answer
            elif any(near(table.box(fighter), enemy, 3 * table.mov(fighter)) for enemy in enemies):
                if (usual := usually(fighter)).name:
                    return usual
                if answer := assailing.assault(planner(), decision, fighter, usual):
                    return answer
            staying.add(fighter)
        return usually(*(one for one in able if one not in staying))

    def act(self, table: Table, decision: Decision, usual: Answer, planner: Callable[[], Planner]) -> Answer:
        """A run in place of a shot, or a disengagement once the others have acted."""
        fighter, run = usual.subject, Answer("run", usual.subject)
        shoots = usual.verb not in ("run", "done") and not usual.name and run in decision.options
        if fighter is not None and shoots and is_foreseen(table, decision.seat, fighter):
            return run if moving.had_better_run(planner(), fighter) else usual
        ways = {one.subject or 0: one for one in decision.options if one.verb == "disengage"}
        for one in [one for one in ways if usual == decision.default and is_foreseen(table, decision.seat, one)]:
            if assailing.had_better_disengage(planner(), one, self._slip(table, one)):
                return ways[one]
        return usual

    def _slip(self, table: Table, fighter: int) -> float:
        return max([0.0, *map(self._odds.success, ways_out(table, fighter).values())])
