"""The shortest way round obstacles for a disc, where slow ground counts double."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

from msgspec import Struct

from aarklash.geometry.compiled import routes
from aarklash.geometry.shapes import TOLERANCE, Box, Point, distance

crossed, crosses = routes.crossed, routes.crosses


class Route(Struct, frozen=True, order=True, gc=False):
    points: tuple[Point, ...]
    cost: float


class Ground:
    """What lies in the way of one disc. With `bounds`, it also stays on a table of that size."""

    __slots__ = ("bounds", "radius", "slow", "solid")

    def __init__(self, radius: float, solid: Sequence[Box], slow: Sequence[Box], bounds: Point | None) -> None:
        self.radius, self.solid, self.slow, self.bounds = radius, solid, slow, bounds

    def route(self, start: Point, goal: Point, limit: float) -> Route | None:
        """The cheapest route, if one costs at most `limit`."""
        found = routes.search(self.radius, self.solid, self.slow, self.bounds, start, goal, limit)
        return None if found is None else Route((start, *found[0], goal), found[1])

    def straight(self, start: Point, goal: Point) -> Route:
        """The straight line towards a goal, as far as the first obstacle."""
        (sx, sy), (gx, gy) = start, goal
        clear = routes.clear_share(self.solid, sx, sy, gx, gy, self.radius - 2 * TOLERANCE)
        return self.cut((start, (sx + (gx - sx) * clear, sy + (gy - sy) * clear)), inf)

    def cut(self, points: Sequence[Point], budget: float) -> Route:
        """As much of a route as a budget pays for."""
        kept, end, spent = routes.cut(self.slow, points := tuple(points), budget)
        return Route(points, spent) if end is None else Route((*points[:kept], end), budget)

    def on_table(self, x: float, y: float) -> bool:
        if self.bounds is None:
            return True
        margin = self.radius - TOLERANCE
        return margin <= x <= self.bounds[0] - margin and margin <= y <= self.bounds[1] - margin


def length_of(route: Route) -> float:
    """The distance travelled, whatever it cost."""
    length = 0.0
    for a, b in pairwise(route.points):
        length += distance(*a, *b)
    return length
