"""Which decisions of a skirmish are worth a search, and how their outcomes are judged."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from math import fsum
from random import Random
from typing import cast

from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.strategy import assailing, fencing, moving, splitting
from aarklash.editions.skirmish.strategy.activating import Activator
from aarklash.editions.skirmish.strategy.deploying import Muster, may_form_up, stand_back
from aarklash.editions.skirmish.strategy.figures import Figures
from aarklash.editions.skirmish.strategy.future import FEATURES, Future, is_foreseen
from aarklash.editions.skirmish.strategy.parts import Parts, plan
from aarklash.editions.skirmish.strategy.planning import BATCH, HABIT, Planner
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.editions.strategy import Strategist, Weights
from aarklash.kernel.decisions import Answer, Decision, Ordering, Placement
from aarklash.kernel.edition import Chances
from aarklash.kernel.match import Match
from aarklash.kernel.views import View

_MOVES = ("walk", "run", "pursue")
# The decisions whose options are tried on clones.
_TRIED = ("draw", "drawn-for-you", "stack-empty", "activation-lead")
# Those at which nothing is half done.
_QUIET = frozenset((*_MOVES, *_TRIED, "announce", "act", "strategic-pile", "select", "split", "pursuit", "coordinate"))
_PLANNING = (Phase.STRATEGIC, Phase.ACTIVATION)
_MOST_TRIED = 6
# Forecasts to a survey. Setting one up costs about as much as these.
_FORECASTS = 16
_NOBODY = -1
# The positions of a combat that cost as much as a forecast.
_POSITIONS = 10
# A game of more fighters than this gets fewer forecasts, since each is longer and there are more decisions.
_CROWD = 32


class SkirmishStrategist(Strategist):
    features, batch = FEATURES, BATCH

    def __init__(self, weights: Weights, advise: Callable[[View], Answer], chances: Chances) -> None:
        super().__init__(weights, advise)
        self._figures = Figures(chances, weights)
        self._fencer, self._odds = fencing.Fencer(chances), Prospects(chances)
        self._seat = _NOBODY
        # The last combat, and what each of its fighters is worth.
        self._worths: tuple[tuple[int, ...], dict[int, list[float]]] = ((), {})
        self._muster, self._activator = Muster(), Activator(advise, self._odds)
        # The plan, and the round and the seat that it was made for.
        self._parts: Parts = {}
        self._planned = (0, _NOBODY)

    def shortlist(self, view: View, decision: Decision, rng: Random, work: int) -> dict[Answer, float]:
        self._seat, table = decision.seat, cast(Table, view.board())
        if decision.kind == "deploy" and isinstance(decision, Placement):
            return {self._deploy(view, decision, rng, work): 0.0}
        if table.state.phase is Phase.APPROACH or decision.routine:
            return {self.advise(view): 0.0}
        planner = partial(self.planner, view, decision, rng, work)
        if self._planned != (view.state.round, decision.seat) and table.state.phase in _PLANNING:
            self._parts = plan(planner(), self._parts or self._muster.parts, view.state.round)
            self._planned = (view.state.round, decision.seat)
        if decision.kind == "announce":
            return {self._activator.announce(view, decision, cache(planner)): 0.0}
        if decision.kind == "split" and len(decision.prompt.params["values"]) <= splitting.MOST_FIGHTERS:
            self._odds.look_at(table, decision.seat)
            return {splitting.best_split(self._odds, decision): 0.0}
        usual = self.advise(view)
        if decision.kind in _TRIED and self._matters(table, decision):
            start = HABIT * self.weights["troops-later"] / 300
            return {usual: start} | {one: 0.0 for one in decision.candidates()[:_MOST_TRIED] if one != usual}
        return {self._forecast(table, decision, usual, cache(planner), work): 0.0}

    def _forecast(
        self, table: Table, decision: Decision, usual: Answer, planner: Callable[[], Planner], work: int
    ) -> Answer:
        """The answer that the forecasts like best, or the usual one where they have nothing to say."""
        kind, seat = decision.kind, decision.seat
        if kind in fencing.KINDS and fencing.can_fence(table):
            fighters = table.fighting(0) + table.fighting(1)
            if self._worths[0] != (combat := (table.state.round, seat, *fighters)):
                self._worths = combat, {one: planner().worths(one) for one in fighters}
            return self._fencer.choose(table, decision, usual, self._worths[1], _POSITIONS * work)
        if isinstance(decision, Ordering) and len(usual.values) > 1:
            return planner().pile(decision, usual)
        if kind in _MOVES and isinstance(decision, Placement) and is_foreseen(table, seat, decision.subject):
            return moving.move(planner(), decision, usual)
        if kind == "act":
            return self._activator.act(table, decision, usual, planner)
        if kind == "contact" and is_foreseen(table, seat, decision.prompt.params["subject"]):
            return assailing.berth(planner(), decision)
        if kind == "pursuit" and usual.subject is not None and is_foreseen(table, seat, usual.subject):
            return assailing.pursuit(planner(), decision, usual)
        return assailing.first_combat(planner(), decision) if kind == "select" else usual

    def _deploy(self, view: View, decision: Placement, rng: Random, work: int) -> Answer:
        table = cast(Table, view.board())
        usual = self._usual(view)
        if not may_form_up(table, decision) or not is_foreseen(table, decision.seat, decision.subject):
            return usual
        if self._muster.is_stale(table, decision.seat) and (opening := self._opening(view, rng)).decision:
            self._muster.draw_up(table, self.planner(opening, opening.decision, rng, work))
        return self._muster.place(table, decision) or usual

    def _usual(self, view: View) -> Answer:
        decision, usual = view.decision, self.advise(view)
        if isinstance(decision, Placement) and decision.kind == "deploy" and decision.seat == self._seat:
            return stand_back(cast(Table, view.board()), decision, usual)
        return usual

    def _opening(self, view: View, rng: Random) -> View:
        """The first round as it would begin, in an imagined game, if both went on deploying as usual."""
        dream = Match.imagine(view, rng, log=False)
        while (decision := dream.pending()) and dream.state.round == 0:
            dream.answer(decision.id, self._usual(dream.view(decision.seat)))
        return replace(dream.view(view.seat), decision=dream.pending())

    @staticmethod
    def _matters(table: Table, decision: Decision) -> bool:
        """The order of cards whose fighters are all in frays changes nothing."""
        free = [one for one in table.standing(decision.seat) if not table[one].activated and not table.foes(one)]
        return bool(free)

    def planner(self, view: View, decision: Decision, rng: Random, work: int) -> Planner:
        self._seat = view.seat or 0
        future = self._future(cast(Table, view.board()), decision, view.state.round, rng)
        scale = (1 - 2 * self._seat) * future.field.army / self.weights["troops-later"]
        weights = [scale * self.weights[name] for name in FEATURES]
        return Planner(cast(Table, view.board()), future, weights, _scaled(view, work))

    def _future(self, table: Table, decision: Decision, since: int, rng: Random) -> Future:
        future = Future(self._figures, table, decision, since, self._seat, rng)
        future.cast(self._parts if self._planned[1] == self._seat else {})
        return future

    def trials(self, view: View, work: int) -> int:
        return _scaled(view, work) // (2 * _FORECASTS)

    def quiet(self, board: Table, decision: Decision, since: int, /) -> bool:
        state = board.state
        if state.turn and any(one.origin is None for one in state.turn.assaults) and decision.kind == "announce":
            return False
        return state.phase is not Phase.APPROACH and state.combat is None and decision.kind in _QUIET

    def survey(self, board: Table, decision: Decision, since: int, rng: Random, /) -> Sequence[float]:
        forecast = self._future(board, decision, since, rng).forecast
        each = [forecast.features(sample) for sample in range(_FORECASTS)]
        return [fsum(column) / _FORECASTS for column in zip(*each, strict=True)]


def _scaled(view: View, work: int) -> int:
    present = sum([one.pose is not None for one in view.state.fighters])
    return work if present <= _CROWD else work * _CROWD * _CROWD // (present * present)
