"""The race of some rivals through the same forecasts, and the places that are worth trying."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from math import fsum
from typing import TypeVar

from aarklash.editions.skirmish.rules.wounds import hit_points
from aarklash.editions.skirmish.strategy.compiled import field, marches, orders
from aarklash.editions.skirmish.strategy.future import Future
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import share_lost
from aarklash.editions.strategy import Strategist, race
from aarklash.geometry.shapes import HEADINGS, Point, bearing, distance
from aarklash.kernel.decisions import Answer, Ordering

T = TypeVar("T", bound=Hashable)
# Shares of a fighter's reach, each with turns from his way to the enemy.
Fan = Sequence[tuple[float, Sequence[int]]]
# So many forecasts in a row have every pair of tacticians for the next two rounds.
BATCH = 4
# The health that a wound is supposed to leave, and the share of his A.P. that a fighter is worth in any case.
_HURT, _PLAIN = 0.6, 0.3
# The start that the usual answer has, in A.P.
HABIT = 0.5


class Planner:
    """For one decision. `weights` turn a forecast's features into A.P. for the seat that decides."""

    def __init__(self, table: Table, future: Future, weights: Sequence[float], work: int) -> None:
        self.table, self.future, self._weights, self._work = table, future, list(weights), work
        self._worth = future.forecast.worth

    def race(self, starts: Mapping[T, float], trial: Callable[[T, int], float], share: float = 1.0) -> T:
        return race(starts, trial, int(self._work * share), Strategist.doubt, BATCH)

    def as_cast(self, sample: int) -> float:
        return self._worth(self._weights, sample, None, None)

    def after(self, order: orders.Order, sample: int) -> float:
        return self._worth(self._weights, sample, order, None)

    def best(self, starts: Mapping[orders.Order, float], share: float = 1.0) -> orders.Order:
        return self.race(starts, self.after, share)

    def worths(self, fighter: int) -> list[float]:
        """What a fighter of the combat under way is worth at each wound level, to the seat that decides."""
        table, man = self.table, self.future.men[fighter]
        samples = range(max(self._work // 64, 1) * 4)
        unharmed, hurt, dead = (
            fsum([self.after(fate, sample) for sample in samples]) / len(samples)
            for fate in (orders.Fate(man, vigour) for vigour in (1.0, _HURT, 0.0))
        )
        sign, plain = 1 if man.seat == self.future.field.me else -1, _PLAIN * man.kind.worth
        whole = max(sign * (unharmed - dead), 0.0) + plain
        slope = min(max(sign * (unharmed - hurt), 0.0) / (1 - _HURT) + plain, 1.3 * whole)
        left = [1 - share_lost(table, fighter, wound) for wound in range(hit_points(table, fighter))]
        return [sign * max(whole - slope * (1 - one / man.kind.health), whole / 5) for one in left] + [0.0]

    def pile(self, decision: Ordering, usual: Answer) -> Answer:
        """The usual order, or that with the idle cards first, or either with one card moved to an end."""
        cards, order = self.future.cards, usual.values
        free = [card for card in order if card in cards and any(map(self.future.has_a_choice, cards[card].men))]
        idle = [card for card in order if card not in free]
        rivals = [order, (*idle, *free), (*free, *idle), (*idle, *free[::-1])]
        for card in free:
            rest = [one for one in order if one != card]
            rivals += [(card, *rest), (*rest, card)]
        piles = {rival: self.future.pile(rival) for rival in rivals}
        starts = dict.fromkeys(rivals, 0.0) | {order: HABIT}
        best = self.race(starts, lambda rival, sample: self._worth(self._weights, sample, None, piles[rival]), 1.5)
        return Answer("order", values=best)

    def nearest(self, man: field.Man, x: float, y: float) -> list[field.Man]:
        enemies = [one for one in self.future.field.sides[1 - man.seat] if one.stake]
        return sorted(enemies, key=lambda one: distance(x, y, one.first_x, one.first_y))

    def points(self, man: field.Man, reach: float, fan: Fan) -> list[Point]:
        length, width = self.table.terrain.size
        x, y, edge = man.first_x, man.first_y, marches.EDGE
        quarry = self.future.field.quarries[man.seat]
        lures = [quarry] if quarry and man.role == field.CHASE else self.nearest(man, x, y)
        ahead = bearing(x, y, lures[0].first_x, lures[0].first_y) if lures else 0
        points = [one for one in self._landmarks(man) if distance(x, y, *one) < reach]
        self.future.field.begin(0)
        for share, turns in fan:
            for ux, uy in [HEADINGS[(ahead + turn) % 360] for turn in turns]:
                far = reach * share
                aim = min(max(x + ux * far, edge), length - edge), min(max(y + uy * far, edge), width - edge)
                man.go(self.future.field.land, x, y)
                marches.march(self.future.field, man, *aim, far)
                points.append((man.x, man.y))
        return points

    def _landmarks(self, man: field.Man) -> Iterator[Point]:
        """Just beyond the nearest enemies' reach, and just inside each zone."""
        x, y = man.first_x, man.first_y
        for enemy in [one for one in self.nearest(man, x, y) if not one.first_foes][:2]:
            way = distance(x, y, enemy.first_x, enemy.first_y) - enemy.threat(man)
            ux, uy = HEADINGS[bearing(x, y, enemy.first_x, enemy.first_y)]
            yield x + ux * way, y + uy * way
        for zone in self.future.field.posts:
            yield min(max(x, zone.left + 0.5), zone.right - 0.5), min(max(y, zone.top + 0.5), zone.bottom - 0.5)
