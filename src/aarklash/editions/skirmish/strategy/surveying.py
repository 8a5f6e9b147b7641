"""A table's scenery as a forecast knows it, from square to square."""

from functools import lru_cache
from math import sqrt

from aarklash.editions.common.battlefield import Terrain
from aarklash.editions.skirmish.strategy.compiled import land
from aarklash.geometry.paths import Ground
from aarklash.geometry.shapes import Point, clip, distance

# A square's side, unless that would make more than so many.
_SIDE, _MOST_SQUARES = 4.0, 500
# An infantry base's.
_RADIUS = 1.25
_MEDIUM = 2
_OPEN, _BARRED = land.Way(1.0, []), land.Way(3.0, [])
_SHARES = (0.0, 0.5, 0.8, 1.0)


class _Survey:
    def __init__(self, terrain: Terrain) -> None:
        length, width = terrain.size
        side = max(_SIDE, sqrt(length * width / _MOST_SQUARES))
        self.columns, self.rows = round(length / side), round(width / side)
        self._ground = Ground(_RADIUS, terrain.solid, terrain.slow, terrain.size)
        self._screens = [box for box, stature in terrain.standing if stature >= _MEDIUM]
        self._spots = [
            self._footing((column + 0.5) * length / self.columns, (row + 0.5) * width / self.rows)
            for row in range(self.rows)
            for column in range(self.columns)
        ]

    def _footing(self, x: float, y: float) -> Point:
        """The nearest place to a square's centre where a base fits."""
        for far in (0.0, 1.0, 2.0, 3.5, 5.0, 8.0):
            for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                spot = x + dx * far, y + dy * far
                if self._ground.on_table(*spot) and all(box.distance_to(*spot) > _RADIUS for box in self._ground.solid):
                    return spot
        return x, y

    def find(self, start: int, goal: int) -> land.Way:
        here, there = self._spots[start], self._spots[goal]
        if (far := distance(*here, *there)) < 1:
            return _OPEN
        if (route := self._ground.route(here, there, 2 * far + 20)) is None:
            return _BARRED
        if route.cost < far + 0.3:
            return _OPEN
        return land.Way(route.cost / far, list(route.points[1:-1]))

    def look(self, source: int, target: int) -> float:
        """By three lines, to the middle of a base and its sides."""
        (ax, ay), (bx, by) = self._spots[source], self._spots[target]
        aside = 1.5 * _RADIUS / max(distance(ax, ay, bx, by), 1)
        screens = [box for box in self._screens if box.distance_to(ax, ay) and box.distance_to(bx, by)]
        ends = [(bx + (ay - by) * aside * side, by + (bx - ax) * aside * side) for side in (-1, 0, 1)]
        return _SHARES[sum([not any(clip(box, ax, ay, *end) for box in screens) for end in ends])]

    def measure(self, x: float, y: float) -> float:
        return min([_SIDE, *(box.distance_to(x, y) for box in self._ground.solid)])


@lru_cache(maxsize=3)
def land_of(terrain: Terrain) -> land.Land:
    survey = _Survey(terrain)
    return land.Land(*terrain.size, survey.columns, survey.rows, survey.find, survey.look, survey.measure)
