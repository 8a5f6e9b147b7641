"""Parts, assaults, moves and piles, each chosen by racing its rivals through the same forecasts."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from math import fsum
from typing import TypeVar

from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.rules.assaults import assault_potential
from aarklash.editions.skirmish.rules.wounds import hit_points
from aarklash.editions.skirmish.strategy.compiled import conduct, field, forecast
from aarklash.editions.skirmish.strategy.future import Future
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import share_lost
from aarklash.editions.strategy import Strategist, race
from aarklash.geometry.shapes import HEADINGS, Point, bearing, distance, near, pose
from aarklash.kernel.decisions import Answer, Decision, Ordering, Placement

T = TypeVar("T", bound=Hashable)
ASSAULTS = ("charge", "engage")
# So many forecasts in a row have every pair of tacticians for the next two rounds.
BATCH = 4
_MOST_TARGETS = 6
_DETOUR = 2.5
# The health that a wound is supposed to leave, and the share of his A.P. that a fighter is worth in any case.
_HURT, _PLAIN = 0.6, 0.3
# The start that the usual answer has, in A.P. For a move of one who shoots or casts, it is this share of him.
HABIT, _SHOOTER = 0.5, 0.05


class Planner:
    """For one decision. `weights` turn a forecast's features into A.P. for the seat that decides."""

    def __init__(self, table: Table, future: Future, weights: Sequence[float], work: int) -> None:
        self.table, self.future, self._weights, self._work = table, future, list(weights), work
        self._worth = future.forecast.worth

    def race(self, starts: Mapping[T, float], trial: Callable[[T, int], float], share: float = 1.0) -> T:
        return race(starts, trial, int(self._work * share), Strategist.doubt, BATCH)

    def as_cast(self, sample: int) -> float:
        return self._worth(self._weights, sample, None, None)

    def _best(self, starts: Mapping[forecast.Order, float], share: float = 1.0) -> forecast.Order:
        worth, weights = self._worth, self._weights
        return self.race(starts, lambda order, sample: worth(weights, sample, order, None), share)

    def assault(self, decision: Decision, fighter: int, usual: Answer) -> Answer | None:
        """A fighter's best assault, unless he does better to stay free."""
        man = self.future.men[fighter]
        if not (assaults := self._assaults(decision, man, usual)):
            return None
        free = forecast.Order(man)
        thought = self.future.forecast.first_thought(man)
        habit = next((order for order in assaults if order.enemy is thought), free)
        points = self._points(man, 1.8 * man.kind.mov, ((1.0, (180, 110, -110)), (0.0, (0,))))
        starts = dict.fromkeys([habit, *assaults, free, *(forecast.Order(man, None, at) for at in points)], 0.0)
        starts[habit] = HABIT
        return assaults.get(self._best(starts))

    def _assaults(self, decision: Decision, man: field.Man, usual: Answer) -> dict[forecast.Order, Answer]:
        """The likeliest of those that would reach, one for each target."""
        table, men, fighter = self.table, self.future.men, man.fighter
        offered = [one for one in decision.options if one.subject == fighter and one.verb in ASSAULTS]
        reachable: dict[int, Answer] = {}

        def appeal(answer: Answer) -> float:
            enemy = men[answer.target or 0]
            return man.pairings[enemy.place].blows * enemy.stake * (1 + len(enemy.first_foes) % 3)

        enemies = [one for one in offered if one.target in men and men[one.target].seat != man.seat]
        for answer in sorted(enemies, key=lambda one: (one != usual, -appeal(one))):
            target = answer.target or 0
            if target in reachable or len(reachable) == _MOST_TARGETS:
                continue
            potential = assault_potential(table, fighter, charge=answer.verb == "charge", target=target)
            # Those who have announced before him take the nearest places.
            potential -= _DETOUR * sum([one.target == target for one in table.turn.assaults])
            close = near(table.box(fighter), table.box(target), potential)
            if close and decision.refusal(answer) is None and can_reach(table, fighter, target, potential):
                reachable[target] = answer
        return {forecast.Order(man, men[one], None, way.verb == "charge"): way for one, way in reachable.items()}

    def had_better_run(self, fighter: int) -> bool:
        """Whether one who shoots or casts should give that up for a run."""
        man = self.future.men[fighter]
        staying = forecast.Order(man)
        points = self._points(man, 1.8 * man.kind.mov, ((1.0, (0, 60, -60, 180)),))
        starts = {staying: 2 * _SHOOTER * man.kind.worth} | {forecast.Order(man, None, at): 0.0 for at in points}
        return self._best(starts, 0.5) is not staying

    def move(self, placement: Placement, usual: Answer) -> Answer:
        man, brisk = self.future.men[placement.subject], placement.kind != "walk"
        habit = (usual.at.x, usual.at.y) if usual.at else (man.first_x, man.first_y)
        answers: dict[Point, Answer] = {habit: usual}
        self.future.forecast.first_thought(man)
        thought: Point = man.x, man.y
        fan = ((0.95, (0, 25, -25, 55, -55, 90, -90, 135, -135, 180)), (0.5, (0, 60, -60, 120, -120, 180)))
        for x, y in [thought, *self._points(man, placement.area.reach or 0.0, ((0.0, (0,)), *fan))]:
            # A point that is taken, or just too far, has neighbours that are not.
            for back in (0.0, 0.15, 0.3):
                at = x + (man.first_x - x) * back, y + (man.first_y - y) * back
                if any(distance(*at, *other) < 2 for other in answers):
                    break
                facing = [bearing(*at, one.first_x, one.first_y) for one in self._nearest(man, *at)[:1]]
                answer = placement.place(pose(*at, facing[0] if facing else self.table.box(man.fighter).facing))
                if placement.refusal(answer) is None:
                    answers[at] = answer
                    break
        if brisk:
            answers = {at: answers[at] for at in sorted(answers, key=lambda at: distance(at[0], at[1], *thought))}
        orders = {forecast.Order(man, None, at, brisk): answer for at, answer in answers.items()}
        starts = dict.fromkeys(orders, 0.0)
        # The forecast knows little of sight, and nothing of what a power needs.
        starts[next(iter(orders))] = _SHOOTER * man.kind.worth if man.kind.ranges and not brisk else HABIT
        return orders[self._best(starts)]

    def worths(self, fighter: int) -> list[float]:
        """What a fighter of the combat under way is worth at each wound level, to the seat that decides."""
        table, man = self.table, self.future.men[fighter]
        samples = range(max(self._work // 64, 1) * 4)
        unharmed, hurt, dead = (
            fsum([self._worth(self._weights, sample, fate, None) for sample in samples]) / len(samples)
            for fate in (forecast.Fate(man, vigour) for vigour in (1.0, _HURT, 0.0))
        )
        sign, plain = 1 if man.seat == self.future.field.me else -1, _PLAIN * man.kind.worth
        whole = max(sign * (unharmed - dead), 0.0) + plain
        slope = min(max(sign * (unharmed - hurt), 0.0) / (1 - _HURT) + plain, 1.3 * whole)
        left = [1 - share_lost(table, fighter, wound) for wound in range(hit_points(table, fighter))]
        return [sign * max(whole - slope * (1 - one / man.kind.health), whole / 5) for one in left] + [0.0]

    def _nearest(self, man: field.Man, x: float, y: float) -> list[field.Man]:
        enemies = [one for one in self.future.field.sides[1 - man.seat] if one.stake]
        return sorted(enemies, key=lambda one: distance(x, y, one.first_x, one.first_y))

    def _points(self, man: field.Man, reach: float, fan: Sequence[tuple[float, Sequence[int]]]) -> list[Point]:
        """`fan` has shares of his reach, each with turns from his way to the enemy."""
        length, width = self.table.terrain.size
        x, y, edge = man.first_x, man.first_y, conduct.EDGE
        quarry = self.future.field.quarries[man.seat]
        lures = [quarry] if quarry and man.role == field.CHASE else self._nearest(man, x, y)
        ahead = bearing(x, y, lures[0].first_x, lures[0].first_y) if lures else 0
        points = [one for one in self._landmarks(man) if distance(x, y, *one) < reach]
        for share, turns in fan:
            for ux, uy in [HEADINGS[(ahead + turn) % 360] for turn in turns]:
                far = reach * share
                aim = min(max(x + ux * far, edge), length - edge), min(max(y + uy * far, edge), width - edge)
                points.append(self._towards(man, aim, far))
        return points

    def _towards(self, man: field.Man, aim: Point, potential: float) -> Point:
        man.begin(self.future.field.land, 0)
        conduct.march(self.future.field, man, *aim, potential)
        return man.x, man.y

    def _landmarks(self, man: field.Man) -> Iterator[Point]:
        """Just beyond the nearest enemies' reach, and just inside each zone."""
        x, y = man.first_x, man.first_y
        for enemy in [one for one in self._nearest(man, x, y) if not one.first_foes][:2]:
            safe = 2 * enemy.kind.mov + enemy.kind.radius + man.kind.radius + 1
            way = distance(x, y, enemy.first_x, enemy.first_y) - safe
            ux, uy = HEADINGS[bearing(x, y, enemy.first_x, enemy.first_y)]
            yield x + ux * way, y + uy * way
        for zone in self.future.field.posts:
            yield min(max(x, zone.left + 0.5), zone.right - 0.5), min(max(y, zone.top + 0.5), zone.bottom - 0.5)

    def pile(self, decision: Ordering, usual: Answer) -> Answer:
        """The usual order, or that with the idle cards first, or either with one card moved to an end."""
        cards, order = self.future.cards, usual.values
        free = [card for card in order if card in cards and any(_is_free(man) for man in cards[card].men)]
        idle = [card for card in order if card not in free]
        rivals = [order, (*idle, *free), (*free, *idle), (*idle, *free[::-1])]
        for card in free:
            rest = [one for one in order if one != card]
            rivals += [(card, *rest), (*rest, card)]
        piles = {rival: self.future.pile(rival) for rival in rivals}
        starts = dict.fromkeys(rivals, 0.0) | {order: HABIT}
        best = self.race(starts, lambda rival, sample: self._worth(self._weights, sample, None, piles[rival]), 1.5)
        return Answer("order", values=best)


def _is_free(man: field.Man) -> bool:
    return not man.first_foes and not man.kind.idle
