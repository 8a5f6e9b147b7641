"""The shortest way round obstacles for a disc, where slow ground counts double."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from itertools import pairwise
from math import sqrt
from typing import NamedTuple

from aarklash.geometry.shapes import TOLERANCE, Box, Point, clip, distance

_TAN_22_5 = 0.41421356
_OCTAGON_RADIUS = 1.083
# A point to turn at, then its two neighbours on the outline that it belongs to.
_Corner = tuple[float, float, float, float, float, float]


class Route(NamedTuple):
    points: tuple[Point, ...]
    cost: float


def crosses(box: Box, ax: float, ay: float, bx: float, by: float, radius: float) -> bool:
    """Whether a disc that slides from a to b enters the rectangle."""
    ux, uy, depth, width = box.ux, box.uy, box.half_depth, box.half_width
    x0, y0, x1, y1 = ax - box.x, ay - box.y, bx - box.x, by - box.y
    u0, u1, limit = x0 * ux + y0 * uy, x1 * ux + y1 * uy, depth + radius
    if (u0 >= limit and u1 >= limit) or (u0 <= -limit and u1 <= -limit):
        return False
    v0, v1, limit = y0 * ux - x0 * uy, y1 * ux - x1 * uy, width + radius
    if (v0 >= limit and v1 >= limit) or (v0 <= -limit and v1 <= -limit):
        return False
    du, dv = u1 - u0, v1 - v0
    if abs(u0 * dv - v0 * du) > abs(dv) * depth + abs(du) * width + radius * sqrt(du * du + dv * dv):
        return False
    # The line meets the rectangle's rounded outline, so the segment misses only by stopping short of it.
    for u, v, sign in ((u0, v0, 1), (u1, v1, -1)):
        out_u = u - depth if u > depth else u + depth if u < -depth else 0.0
        out_v = v - width if v > width else v + width if v < -width else 0.0
        if out_u * out_u + out_v * out_v < radius * radius:
            return True
        if (out_u * du + out_v * dv) * sign >= 0:
            return False
    return True


def _first_crossed(boxes: list[Box], ax: float, ay: float, bx: float, by: float, radius: float) -> Box | None:
    """What is in the way once often is again, so it moves to the front of the list."""
    for index, box in enumerate(boxes):
        if crosses(box, ax, ay, bx, by, radius):
            boxes[0], boxes[index] = box, boxes[0]
            return box
    return None


def slow_spans(slow: Sequence[Box], ax: float, ay: float, bx: float, by: float) -> list[tuple[float, float]]:
    """The stretches of a segment on slow ground, in order and without counting any twice."""
    spans: list[tuple[float, float]] = []
    for enter, leave in sorted(span for box in slow if (span := clip(box, ax, ay, bx, by))):
        if spans and enter <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(leave, spans[-1][1]))
        else:
            spans.append((enter, leave))
    return spans


@lru_cache(maxsize=2048)
def _outline(box: Box, radius: float) -> tuple[_Corner, ...]:
    """The octagon on which a disc passes the rectangle."""
    d, w, bevel = box.half_depth, box.half_width, radius * _TAN_22_5
    half = ((d + radius, w + bevel), (d + bevel, w + radius), (-d - bevel, w + radius), (-d - radius, w + bevel))
    ring = [
        (box.x + sign * (u * box.ux - v * box.uy), box.y + sign * (u * box.uy + v * box.ux))
        for sign in (1, -1)
        for u, v in half
    ]
    return tuple((*ring[n], *ring[n - 1], *ring[(n + 1) % 8]) for n in range(8))


class Ground:
    """What lies in the way of one disc. With `bounds`, it also stays on a table of that size."""

    __slots__ = ("bounds", "radius", "slow", "solid")

    def __init__(self, radius: float, solid: Sequence[Box], slow: Sequence[Box], bounds: Point | None) -> None:
        self.radius, self.solid, self.slow, self.bounds = radius, solid, slow, bounds

    def route(self, start: Point, goal: Point, limit: float) -> Route | None:
        """The cheapest route, if one costs at most `limit`.

        A* over the corners of the obstacles. An obstacle's corners join the graph only once it has been in the way,
        and a leg is tested only when it is the best one left.
        """
        (sx, sy), (gx, gy) = start, goal
        limit += TOLERANCE
        direct = distance(sx, sy, gx, gy)
        if direct > limit:
            return None
        clearance = self.radius - 2 * TOLERANCE
        solid = self._on_the_way(self.solid, start, goal, limit)
        slow = self._on_the_way(self.slow, start, goal, limit)
        corners: list[_Corner] = [(sx, sy, sx, sy, sx, sy), (gx, gy, gx, gy, gx, gy)]
        to_goal = [direct, 0.0]
        reached: dict[int, tuple[float, int]] = {0: (0.0, 0)}
        met: list[Box] = []
        buried: set[int] = set()  # corners that lie inside another obstacle
        legs = [(direct, 1, 0, direct, False)]

        def link(origin: int, first: int, *, grazing: bool = True) -> None:
            """A taut path only grazes an outline, both where it leaves one and where it meets one."""
            (ox, oy, opx, opy, onx, ony), spent = corners[origin], reached[origin][0]
            for index in range(first, len(corners)):
                if index in reached or index in buried:
                    continue
                x, y, px, py, nx, ny = corners[index]
                dx, dy = x - ox, y - oy
                if grazing and (dx * (py - y) - dy * (px - x)) * (dx * (ny - y) - dy * (nx - x)) < -1e-6:
                    continue
                # The goal may stand inside an outline, at a corner, and is then reached by turning in.
                if index > 1 and (dx * (opy - oy) - dy * (opx - ox)) * (dx * (ony - oy) - dy * (onx - ox)) < -1e-6:
                    continue
                cost = spent + sqrt(dx * dx + dy * dy)
                if cost + to_goal[index] <= limit:
                    heappush(legs, (cost + to_goal[index], index, origin, cost, False))

        def meet(box: Box, radius: float) -> None:
            met.append(box)
            first = len(corners)
            for corner in _outline(box, radius):
                if self.on_table(corner[0], corner[1]):
                    corners.append(corner)
                    to_goal.append(distance(corner[0], corner[1], gx, gy))
            # So may the start.
            link(0, first, grazing=box.distance_to(sx, sy) > radius * _OCTAGON_RADIUS)
            for origin in reached:
                if origin:
                    link(origin, first)

        while legs:
            _, index, origin, cost, tested = heappop(legs)
            if index in reached or index in buried:
                continue
            ax, ay, bx, by = corners[origin][0], corners[origin][1], corners[index][0], corners[index][1]
            if not tested:
                if blocker := _first_crossed(solid, ax, ay, bx, by, clearance):
                    if blocker.distance_to(bx, by) < clearance:
                        buried.add(index)
                    if blocker not in met:
                        meet(blocker, self.radius)
                    continue
                if slow and (spans := slow_spans(slow, ax, ay, bx, by)):
                    for box in slow:
                        if box not in met and clip(box, ax, ay, bx, by):
                            meet(box, TOLERANCE)
                    for enter, leave in spans:
                        cost += (leave - enter) * distance(ax, ay, bx, by)
                    if cost + to_goal[index] <= limit:
                        heappush(legs, (cost + to_goal[index], index, origin, cost, True))
                    continue
            reached[index] = (cost, origin)
            if index == 1:
                points = [goal]
                while index:
                    index = reached[index][1]
                    points.append((corners[index][0], corners[index][1]))
                return Route(tuple(reversed(points)), cost)
            link(index, 1)
        return None

    def straight(self, start: Point, goal: Point) -> Route:
        """The straight line towards a goal, as far as the first obstacle."""
        (sx, sy), (gx, gy) = start, goal
        clearance = self.radius - 2 * TOLERANCE
        ahead = [box for box in self.solid if crosses(box, sx, sy, gx, gy, clearance)]
        clear, blocked, share = 0.0 if ahead else 1.0, 1.0, 0.5
        for _ in range(11 if ahead else 0):
            x, y = sx + (gx - sx) * share, sy + (gy - sy) * share
            if _first_crossed(ahead, sx, sy, x, y, clearance):
                blocked = share
            else:
                clear = share
            share = (clear + blocked) / 2
        return self.cut((start, (sx + (gx - sx) * clear, sy + (gy - sy) * clear)), float("inf"))

    def cut(self, points: Sequence[Point], budget: float) -> Route:
        """As much of a route as a budget pays for."""
        kept, spent = [points[0]], 0.0
        for (ax, ay), (bx, by) in pairwise(points):
            length, done = distance(ax, ay, bx, by), 0.0
            for enter, leave in (*slow_spans(self.slow, ax, ay, bx, by), (1.0, 1.0)):
                for until, rate in ((enter, length), (leave, 2 * length)):
                    if spent + (until - done) * rate > budget:
                        done += (budget - spent) / rate
                        return Route((*kept, (ax + (bx - ax) * done, ay + (by - ay) * done)), budget)
                    spent, done = spent + (until - done) * rate, until
            kept.append((bx, by))
        return Route(tuple(kept), spent)

    def on_table(self, x: float, y: float) -> bool:
        if self.bounds is None:
            return True
        margin = self.radius - TOLERANCE
        return margin <= x <= self.bounds[0] - margin and margin <= y <= self.bounds[1] - margin

    def _on_the_way(self, boxes: Sequence[Box], start: Point, goal: Point, limit: float) -> list[Box]:
        (sx, sy), (gx, gy) = start, goal
        return [
            box
            for box in boxes
            if distance(sx, sy, box.x, box.y) + distance(gx, gy, box.x, box.y) <= limit + 2 * (box.radius + self.radius)
        ]


def length_of(route: Route) -> float:
    """The distance travelled, whatever it cost."""
    length = 0.0
    for a, b in pairwise(route.points):
        length += distance(*a, *b)
    return length
