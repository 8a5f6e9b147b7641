"""Which decisions of a skirmish are worth a search, and how their outcomes are judged."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import fsum
from random import Random
from typing import cast

from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.state import Fighter, Phase
from aarklash.editions.skirmish.strategy.cast import Figures
from aarklash.editions.skirmish.strategy.deploying import stand_back
from aarklash.editions.skirmish.strategy.forecast import Clash, Luck
from aarklash.editions.skirmish.strategy.future import FEATURES, Future
from aarklash.editions.skirmish.strategy.goals import on_a_quest
from aarklash.editions.skirmish.strategy.planning import ASSAULTS, HABIT, Planner
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.crewing import stays_at_post
from aarklash.editions.strategy import Strategist, Weights
from aarklash.geometry.shapes import near
from aarklash.kernel.decisions import Answer, Decision, Ordering, Placement
from aarklash.kernel.edition import Chances
from aarklash.kernel.views import View

_MOVES = ("walk", "run", "pursue")
# The decisions whose options are tried on clones.
_TRIED = ("draw", "drawn-for-you", "stack-empty", "activation-lead")
# Those at which nothing is half done.
_QUIET = frozenset((*_MOVES, *_TRIED, "announce", "act", "strategic-pile", "select", "split", "pursuit", "coordinate"))
_MOST_TRIED = 6
# Forecasts to a survey. Setting one up costs about as much as these.
_FORECASTS = 4
# A game of more fighters than this gets fewer forecasts, since each is longer and there are more decisions.
_CROWD = 32


class SkirmishStrategist(Strategist):
    features = FEATURES

    def __init__(self, weights: Weights, advise: Callable[[View], Answer], chances: Chances) -> None:
        super().__init__(weights, advise)
        self._figures, self._clash = Figures(chances), Clash.of(weights)
        self._seat: int | None = None
        # Those who have been found better off without an assault, and the position in which they were.
        self._staying: tuple[tuple[Fighter, ...], set[int]] = ((), set())

    def shortlist(self, view: View, decision: Decision, rng: Random, work: int) -> dict[Answer, float]:
        self._seat, table = decision.seat, cast(Table, view.board())
        if decision.kind == "deploy" and isinstance(decision, Placement):
            return {stand_back(table, decision, self.advise(view)): 0.0}
        if table.state.phase is Phase.APPROACH or decision.routine:
            return {self.advise(view): 0.0}
        if decision.kind == "announce":
            return {self._announce(view, decision, rng, work): 0.0}
        usual = self.advise(view)
        if isinstance(decision, Ordering) and len(usual.values) > 1:
            return {self._planner(view, decision, rng, work).pile(decision, usual): 0.0}
        if decision.kind in _MOVES and isinstance(decision, Placement) and not self._tied(table, decision.subject):
            return {self._planner(view, decision, rng, work).move(decision, usual): 0.0}
        if decision.kind in _TRIED and self._matters(table, decision):
            start = HABIT * self.weights["troops-later"] / 300
            return {usual: start} | {one: 0.0 for one in decision.candidates()[:_MOST_TRIED] if one != usual}
        return {usual: 0.0}

    @staticmethod
    def _matters(table: Table, decision: Decision) -> bool:
        """The order of cards whose fighters are all in frays changes nothing."""
        free = [one for one in table.standing(decision.seat) if not table[one].activated and not table.foes(one)]
        return bool(free)

    def _tied(self, table: Table, fighter: int) -> bool:
        """Whether a fighter's moves turn on things that a forecast leaves out."""
        me = table[fighter]
        aloft = me.level > 0 or me.bound is not None
        posted = is_inert(table, fighter) or stays_at_post(table, fighter)
        return me.seat != self._seat or aloft or posted or on_a_quest(table, fighter)

    def _planner(self, view: View, decision: Decision, rng: Random, work: int) -> Planner:
        future = Future(self._figures, self._clash, cast(Table, view.board()), decision, view.state.round, self._seat)
        scale = (1 - 2 * decision.seat) * future.cast.army / self.weights["troops-later"]
        return Planner(
            cast(Table, view.board()), future, lambda features: scale * self.worth(features), rng, _scaled(view, work)
        )

    def _announce(self, view: View, decision: Decision, rng: Random, work: int) -> Answer:
        table, planner = cast(Table, view.board()), None
        if self._staying[0] != table.state.fighters:
            self._staying = (table.state.fighters, set())
        staying = self._staying[1]
        able = dict.fromkeys(one.subject or 0 for one in decision.options if one.verb in ASSAULTS)
        enemies = [table.box(one) for one in table.standing(1 - decision.seat)]

        def usually(*assailants: int) -> Answer:
            """Powers come first, then these fighters' assaults, then cover and the like."""
            rest = [one for one in decision.options if one.verb not in ASSAULTS or one.subject in assailants]
            narrowed = Decision(decision.seat, decision.kind, rest, decision.prompt.params, decision.accept)
            return self.advise(replace(view, decision=narrowed))

        for fighter in [one for one in able if not table.foes(one) and not self._tied(table, one)]:
            box, reach = table.box(fighter), 3 * table.mov(fighter)
            if fighter not in staying and any(near(box, enemy, reach) for enemy in enemies):
                if (usual := usually(fighter)).name:
                    return usual
                planner = planner or self._planner(view, decision, rng, work)
                if answer := planner.assault(decision, fighter, usual):
                    return answer
            staying.add(fighter)
        return usually(*(one for one in able if one not in staying))

    def trials(self, view: View, work: int) -> int:
        return _scaled(view, work) // (3 * _FORECASTS)

    def quiet(self, board: Table, decision: Decision, since: int, /) -> bool:
        state = board.state
        if state.turn and any(one.origin is None for one in state.turn.assaults) and decision.kind == "announce":
            return False
        return state.phase is not Phase.APPROACH and state.combat is None and decision.kind in _QUIET

    def survey(self, board: Table, decision: Decision, since: int, rng: Random, /) -> Sequence[float]:
        future = Future(self._figures, self._clash, board, decision, since, self._seat)
        each = [future.features(Luck.drawn(len(board.state.fighters), rng, one)) for one in range(_FORECASTS)]
        return [fsum(column) / _FORECASTS for column in zip(*each, strict=True)]


def _scaled(view: View, work: int) -> int:
    present = sum([one.pose is not None for one in view.state.fighters])
    return work if present <= _CROWD else work * _CROWD * _CROWD // (present * present)
