"""Ways that go over some of the obstacles."""

from collections.abc import Collection, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from aarklash.geometry.paths import Ground, Route, crosses
from aarklash.geometry.shapes import TOLERANCE, Box, Point, Pose, clip, distance

_MOST_HURDLES = 5


class Jump(NamedTuple):
    """A stretch of a route with no room to come down on, and what lies under it."""

    begins: float
    ends: float
    over: tuple[Box, ...]


class Hurdles(Ground):
    """Ground on which a route may make so many `jumps` over what is `low`.

    A jump clears less than `span`, or any length of `footholds`.
    """

    __slots__ = ("footholds", "jumps", "low", "span")

    def __init__(self, ground: Ground, low: Sequence[Box], footholds: Collection[Box], jumps: int, span: float) -> None:
        super().__init__(ground.radius, ground.solid, ground.slow, ground.bounds)
        self.low, self.footholds, self.jumps, self.span = low, footholds, jumps, span

    def route(self, start: Point, goal: Point, limit: float) -> Route | None:
        """The way over everything low if that is allowed, and otherwise the best over a few of the things on it."""
        low = self._between(start, goal)
        boldest = self._without(low).route(start, goal, limit)
        if boldest is None or self._allows(jumps := self._jumps(boldest, low)):
            return boldest
        met = list(dict.fromkeys(box for jump in jumps for box in jump.over))[:_MOST_HURDLES]
        choices = [*((box,) for box in met), *(jump.over for jump in jumps), *combinations(met, 2)]
        best = super().route(start, goal, limit)
        for chosen in dict.fromkeys(choices):
            route = self._without(chosen).route(start, goal, best.cost - 2 * TOLERANCE if best else limit)
            if route and self._allows(self._jumps(route, chosen)):
                best = route
        return best

    def jumps_on(self, route: Route) -> list[Jump]:
        """The jumps that a route of this ground makes. Slow ground that it paid for was walked."""
        low = self._between(route.points[0], route.points[-1])
        if route.cost >= self.cut(route.points, float("inf")).cost - TOLERANCE:
            low = [box for box in low if box not in self.slow]
        return self._jumps(route, low)

    def _between(self, start: Point, goal: Point) -> list[Box]:
        return [box for box in self.low if box.distance_to(*start) > 0 and box.distance_to(*goal) > 0]

    def _without(self, boxes: Collection[Box]) -> Ground:
        solid, slow = ([box for box in kind if box not in boxes] for kind in (self.solid, self.slow))
        return Ground(self.radius, solid, slow, self.bounds)

    def _allows(self, jumps: Sequence[Jump]) -> bool:
        return len(jumps) <= self.jumps and all(
            jump.ends - jump.begins - 2 * self.radius < self.span - TOLERANCE
            or all(box in self.footholds for box in jump.over)
            for jump in jumps
        )

    def _jumps(self, route: Route, boxes: Sequence[Box]) -> list[Jump]:
        stretches, gone = [], 0.0
        for a, b in pairwise(route.points):
            length = distance(*a, *b)
            for box in boxes:
                over = clip(box, *a, *b) if box in self.slow else crosses(box, *a, *b, self.radius - 2 * TOLERANCE)
                if over and (part := clip(self._grown(box), *a, *b)):
                    stretches.append(Jump(gone + part[0] * length, gone + part[1] * length, (box,)))
            gone += length
        jumps: list[Jump] = []
        for one in sorted(stretches, key=lambda one: one.begins):
            if jumps and one.begins <= jumps[-1].ends + TOLERANCE:
                jumps[-1] = Jump(jumps[-1].begins, max(one.ends, jumps[-1].ends), jumps[-1].over + one.over)
            else:
                jumps.append(one)
        return jumps

    def _grown(self, box: Box) -> Box:
        at = Pose(box.x, box.y, box.facing)
        return Box(at, 2 * (box.half_width + self.radius), 2 * (box.half_depth + self.radius))


class RunUp(Hurdles):
    """Hurdles on which a route that costs more than `run_up` may jump what is `higher` too."""

    __slots__ = ("run_up", "standing")

    def __init__(self, standing: Hurdles, higher: Sequence[Box], run_up: float) -> None:
        super().__init__(standing, higher, standing.footholds, standing.jumps, standing.span)
        self.standing, self.run_up = standing, run_up

    def route(self, start: Point, goal: Point, limit: float) -> Route | None:
        route = super().route(start, goal, limit)
        if route is None or route.cost > self.run_up + TOLERANCE:
            return route
        self.standing.bounds = self.bounds
        return self.standing.route(start, goal, limit)
