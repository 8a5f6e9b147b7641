"""Assaults, moves and piles, each chosen by racing its rivals through the same forecasts."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from random import Random
from typing import TypeVar

from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.rules.assaults import assault_potential
from aarklash.editions.skirmish.strategy.forecast import Luck
from aarklash.editions.skirmish.strategy.future import Future
from aarklash.editions.skirmish.table import Table
from aarklash.editions.strategy import Strategist, race
from aarklash.geometry.shapes import HEADINGS, Point, bearing, distance, near, pose
from aarklash.kernel.decisions import Answer, Decision, Ordering, Placement

T = TypeVar("T", bound=Hashable)
ASSAULTS = ("charge", "engage")
_MOST_TARGETS = 5
_DETOUR = 2.5
# Rout near an edge is death.
_EDGE = 5.0
# The start that the usual answer has, in A.P. For a move of one who shoots or casts, it is this share of him.
HABIT, _SHOOTER = 1.0, 0.12


class Planner:
    """For one decision. `worth` is that of a forecast's features to the seat that decides, in A.P."""

    def __init__(
        self, table: Table, future: Future, worth: Callable[[Sequence[float]], float], rng: Random, work: int
    ) -> None:
        self.table, self.future, self._worth, self._rng, self._work = table, future, worth, rng, work
        self._lucks: list[Luck] = []

    def _race(self, starts: Mapping[T, float], features: Callable[[T, Luck], Sequence[float]], share: float) -> T:
        def trial(rival: T, sample: int) -> float:
            while len(self._lucks) <= sample:
                self._lucks.append(Luck.drawn(len(self.table.state.fighters), self._rng, len(self._lucks)))
            return self._worth(features(rival, self._lucks[sample]))

        return race(starts, trial, int(self._work * share), Strategist.doubt)

    def assault(self, decision: Decision, fighter: int, usual: Answer) -> Answer | None:
        """A fighter's best assault, unless he does better to stay free."""
        table, cast = self.table, self.future.cast
        reachable: dict[int | Point | None, Answer] = {}
        offered = [one for one in decision.options if one.subject == fighter and one.verb in ASSAULTS]
        pairings = cast.pairings[fighter]

        def appeal(answer: Answer) -> float:
            target = answer.target or 0
            return pairings[target].blows * cast.stakes[target] * (1 + len(cast.foes[target]) % 3)

        for answer in sorted(
            [one for one in offered if one.target in pairings], key=lambda one: (one != usual, -appeal(one))
        ):
            target = answer.target or 0
            potential = assault_potential(table, fighter, charge=answer.verb == "charge", target=target)
            # Those who have announced before him take the nearest places.
            potential -= _DETOUR * sum([one.target == target for one in table.turn.assaults])
            if target in reachable or len(reachable) == _MOST_TARGETS:
                continue
            close = near(table.box(fighter), table.box(target), potential)
            if close and decision.refusal(answer) is None and can_reach(table, fighter, target, potential):
                reachable[target] = answer
        if not reachable:
            return None
        kind = cast.kinds[fighter]
        habit = usual.target if usual.target in reachable else None
        starts = dict.fromkeys([habit, *reachable, None, *self._ways_out(fighter, 1.8 * kind.mov)], 0.0)
        starts[habit] = HABIT
        for order, answer in reachable.items():
            # The forecast takes every assault for a charge.
            starts[order] -= (answer.verb == "engage") * cast.worth[fighter] / 25
        best = self._race(starts, lambda order, luck: self.future.features(luck, {fighter: order}), 1.0)
        return reachable.get(best)

    def _ways_out(self, fighter: int, reach: float) -> Iterator[Point]:
        """Straight away from the nearest enemy."""
        cast, (length, width) = self.future.cast, self.table.terrain.size
        x, y = cast.x[fighter], cast.y[fighter]
        for enemy in self._nearest(fighter, x, y)[:1]:
            ux, uy = HEADINGS[bearing(cast.x[enemy], cast.y[enemy], x, y) % 360]
            yield min(max(x + ux * reach, _EDGE), length - _EDGE), min(max(y + uy * reach, _EDGE), width - _EDGE)

    def _nearest(self, fighter: int, x: float, y: float) -> list[int]:
        cast = self.future.cast
        enemies = [one for one in cast.sides[1 - cast.seats[fighter]] if cast.stakes[one]]
        return sorted(enemies, key=lambda one: distance(x, y, cast.x[one], cast.y[one]))

    def move(self, placement: Placement, usual: Answer) -> Answer:
        fighter, cast = placement.subject, self.future.cast
        here = cast.x[fighter], cast.y[fighter]
        habit = (usual.at.x, usual.at.y) if usual.at else here
        answers = {habit: usual}
        for x, y in self._spots(fighter, placement.area.reach or 0.0):
            if all(distance(x, y, *other) > 2 for other in answers):
                facing = [bearing(x, y, cast.x[one], cast.y[one]) for one in self._nearest(fighter, x, y)[:1]]
                answer = placement.place(pose(x, y, facing[0] if facing else self.table.box(fighter).facing))
                if placement.refusal(answer) is None:
                    answers[x, y] = answer
        starts = dict.fromkeys(answers, 0.0)
        # The forecast knows nothing of sight, nor of what a power needs.
        starts[habit] = _SHOOTER * cast.worth[fighter] if cast.kinds[fighter].ranges else HABIT
        if fighter in cast.quarries:
            for point, answer in answers.items():
                exposure = self.future.figures.exposure(self.table, fighter, answer.at or self.table.pose(fighter))
                starts[point] -= exposure * cast.stakes[fighter]
        return answers[self._race(starts, lambda point, luck: self.future.features(luck, {fighter: point}), 1.0)]

    def _spots(self, fighter: int, reach: float) -> Iterator[Point]:
        """Where he is, just beyond the nearest enemies' reach, inside each zone, and all around."""
        cast, (length, width) = self.future.cast, self.table.terrain.size
        x, y, me = cast.x[fighter], cast.y[fighter], cast.kinds[fighter]
        enemies = self._nearest(fighter, x, y)
        spots = [(x, y)]
        for enemy in [one for one in enemies if not cast.foes[one]][:2]:
            safe = 2 * cast.kinds[enemy].mov + cast.kinds[enemy].radius + me.radius + 1
            way = distance(x, y, cast.x[enemy], cast.y[enemy]) - safe
            ux, uy = HEADINGS[bearing(x, y, cast.x[enemy], cast.y[enemy]) % 360]
            spots += [(x + ux * way, y + uy * way)] * (abs(way) < reach)
        for zone in self.future.zones:
            left, top, right, bottom = zone.bounds
            spot = min(max(x, left + 2), right - 2), min(max(y, top + 2), bottom - 2)
            spots += [spot] * (distance(x, y, *spot) < reach)
        ahead = bearing(x, y, cast.x[enemies[0]], cast.y[enemies[0]]) if enemies else 0
        for share, turns in ((0.93, (0, 40, -40, 85, -85, 135, -135, 180)), (0.5, (0, 60, -60, 180))):
            for turn in turns:
                ux, uy = HEADINGS[(ahead + turn) % 360]
                spots.append((x + ux * reach * share, y + uy * reach * share))
        yield spots[0]
        for x, y in spots[1:]:
            yield min(max(x, _EDGE), length - _EDGE), min(max(y, _EDGE), width - _EDGE)

    def pile(self, decision: Ordering, usual: Answer) -> Answer:
        """The usual order, or that with the idle cards first, or either with one card moved to an end."""
        cast, cards = self.future.cast, self.future.cards
        order = usual.values
        idle = [card for card in order if all(cast.foes[one] or cast.kinds[one].idle for one in cards.get(card, ()))]
        free = [card for card in order if card not in idle]
        rivals = [order, (*idle, *free), (*free, *idle), (*idle, *free[::-1])]
        for card in free:
            rest = [one for one in order if one != card]
            rivals += [(card, *rest), (*rest, card)]
        starts = dict.fromkeys(rivals, 0.0) | {order: HABIT}
        best = self._race(starts, lambda pile, luck: self.future.features(luck, None, pile), 1.5)
        return Answer("order", values=best)
