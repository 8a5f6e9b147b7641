"""The search for a route, and its tests of a segment: the inner loops of a game, written out flat for speed."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import sqrt

from aarklash.geometry.shapes import TOLERANCE, Box, Point, clip

_TAN_22_5 = 0.41421356
_OCTAGON_RADIUS = 1.083
# A point to turn at, then the steps from it to its two neighbours on the outline that it belongs to.
_Corner = tuple[float, float, float, float, float, float]
# A corner of one search, with its number before and its distance from the goal after.
_Node = tuple[int, float, float, float, float, float, float, float]


def crosses(box: Box, ax: float, ay: float, bx: float, by: float, radius: float) -> bool:
    """Whether a disc that slides from a to b enters the rectangle."""
    x, y, ux = box.x, box.y, box.ux
    uy, depth, width = box.uy, box.half_depth, box.half_width
    x0, y0 = ax - x, ay - y
    x1, y1 = bx - x, by - y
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
    u = u0 - depth if u0 > depth else u0 + depth if u0 < -depth else 0.0
    v = v0 - width if v0 > width else v0 + width if v0 < -width else 0.0
    if u * u + v * v < radius * radius:
        return True
    if u * du + v * dv >= 0.0:
        return False
    u = u1 - depth if u1 > depth else u1 + depth if u1 < -depth else 0.0
    v = v1 - width if v1 > width else v1 + width if v1 < -width else 0.0
    return u * u + v * v < radius * radius or u * du + v * dv > 0.0


def first_crossed(boxes: list[Box], ax: float, ay: float, bx: float, by: float, radius: float) -> Box | None:
    """What is in the way once often is again, so it moves to the front of the list."""
    dx, dy = bx - ax, by - ay
    length = sqrt(dx * dx + dy * dy)
    ux, uy = (dx / length, dy / length) if length else (1.0, 0.0)
    aside, middle = ay * ux - ax * uy, ax * ux + ay * uy + length / 2
    wide = abs(radius) + TOLERANCE
    long = length / 2 + wide
    for box in boxes:
        if (
            abs(box.y * ux - box.x * uy - aside) < wide + box.radius
            and abs(box.x * ux + box.y * uy - middle) < long + box.radius
            and crosses(box, ax, ay, bx, by, radius)
        ):
            boxes[boxes.index(box)] = boxes[0]
            boxes[0] = box
            return box
    return None


def slow_spans(slow: Sequence[Box], ax: float, ay: float, bx: float, by: float) -> list[tuple[float, float]]:
    """The stretches of a segment on slow ground, in order and without counting any twice."""
    found: list[tuple[float, float]] = []
    for box in slow:
        if (span := clip(box, ax, ay, bx, by)) is not None:
            found.append(span)
    if len(found) < 2:
        return found
    spans: list[tuple[float, float]] = []
    for enter, leave in sorted(found):
        if spans and enter <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(leave, spans[-1][1]))
        else:
            spans.append((enter, leave))
    return spans


@lru_cache(maxsize=256)
def _outline(box: Box, radius: float) -> list[_Corner]:
    """The octagon on which a disc passes the rectangle."""
    d, w, bevel = box.half_depth, box.half_width, radius * _TAN_22_5
    x, y, ux, uy = box.x, box.y, box.ux, box.uy
    ahead: list[Point] = []
    behind: list[Point] = []
    for u, v in [(d + radius, w + bevel), (d + bevel, w + radius), (-d - bevel, w + radius), (-d - radius, w + bevel)]:
        dx, dy = u * ux - v * uy, u * uy + v * ux
        ahead.append((x + dx, y + dy))
        behind.append((x - dx, y - dy))
    ring = ahead + behind
    corners: list[_Corner] = []
    (px, py), (x, y) = ring[7], ring[0]
    for nx, ny in [*ring[1:], ring[0]]:
        corners.append((x, y, px - x, py - y, nx - x, ny - y))
        px, py = x, y
        x, y = nx, ny
    return corners


def _on_the_way(
    boxes: Sequence[Box], sx: float, sy: float, gx: float, gy: float, far: float, radius: float
) -> list[Box]:
    near: list[Box] = []
    for box in boxes:
        x, y = box.x, box.y
        ax, ay = x - sx, y - sy
        bx, by = x - gx, y - gy
        if sqrt(ax * ax + ay * ay) + sqrt(bx * bx + by * by) <= far + 2.0 * (box.radius + radius):
            near.append(box)
    return near


def search(
    radius: float,
    solid: Sequence[Box],
    slow: Sequence[Box],
    bounds: Point | None,
    start: Point,
    goal: Point,
    limit: float,
) -> tuple[list[Point], float] | None:
    """The corners of the cheapest route and its cost, if that is at most `limit`.

    A* over the corners of the obstacles. An obstacle's corners join the graph only once it has been in the way,
    and a leg is tested only when it is the best one left.
    """
    (sx, sy), (gx, gy) = start, goal
    limit += TOLERANCE
    dx, dy = gx - sx, gy - sy
    direct = sqrt(dx * dx + dy * dy)
    if direct > limit:
        return None
    clearance, margin = radius - 2 * TOLERANCE, radius - TOLERANCE
    left, right, bottom = (-1e9, 1e9, 1e9) if bounds is None else (margin, bounds[0] - margin, bounds[1] - margin)
    obstacles = _on_the_way(solid, sx, sy, gx, gy, limit, radius)
    mire = _on_the_way(slow, sx, sy, gx, gy, limit, radius)
    nodes: list[_Node] = [(0, sx, sy, 0.0, 0.0, 0.0, 0.0, direct), (1, gx, gy, 0.0, 0.0, 0.0, 0.0, 0.0)]
    # The corners that are neither reached nor known to lie inside another obstacle. The goal is not among them.
    waiting: dict[int, _Node] = {}
    reached: dict[int, tuple[float, int]] = {0: (0.0, 0)}
    met: set[Box] = set()
    legs = [(direct, 1, 0, direct, False)]
    while legs:
        _, index, origin, cost, tested = heappop(legs)
        if index != 1 and index not in waiting:
            continue
        _n, ax, ay, _a, _b, _c, _d, _e = nodes[origin]
        _n, bx, by, _a, _b, _c, _d, to_goal = nodes[index]
        if not tested:
            meeting: list[Box] = []
            berth = radius
            if (blocker := first_crossed(obstacles, ax, ay, bx, by, clearance)) is not None:
                if blocker.distance_to(bx, by) < clearance:
                    if index == 1:
                        return None
                    del waiting[index]
                if blocker in met:
                    continue
                meeting.append(blocker)
            elif spans := slow_spans(mire, ax, ay, bx, by):
                berth = TOLERANCE
                meeting = [box for box in mire if box not in met and clip(box, ax, ay, bx, by) is not None]
                dx, dy = bx - ax, by - ay
                for enter, leave in spans:
                    cost += (leave - enter) * sqrt(dx * dx + dy * dy)
                if cost + to_goal <= limit:
                    heappush(legs, (cost + to_goal, index, origin, cost, True))
                if not meeting:
                    continue
            for box in meeting:
                met.add(box)
                fresh: list[_Node] = []
                for x, y, px, py, nx, ny in _outline(box, berth):
                    if left <= x <= right and left <= y <= bottom:
                        dx, dy = gx - x, gy - y
                        node = waiting[len(nodes)] = (len(nodes), x, y, px, py, nx, ny, sqrt(dx * dx + dy * dy))
                        nodes.append(node)
                        fresh.append(node)
                # The start may stand inside an outline, at a corner, and then leaves by turning out.
                grazing = box.distance_to(sx, sy) > berth * _OCTAGON_RADIUS
                for number, (spent, _n) in reached.items():
                    _link(legs, nodes[number], spent, fresh, limit, grazing or number > 0)
            if meeting:
                continue
        if index == 1:
            points: list[Point] = []
            while origin:
                points.append((nodes[origin][1], nodes[origin][2]))
                origin = reached[origin][1]
            return points[::-1], cost
        reached[index] = (cost, origin)
        # So may the goal, which is then reached by turning in.
        if (total := cost + to_goal) <= limit:
            heappush(legs, (total, 1, index, total, False))
        _link(legs, waiting.pop(index), cost, list(waiting.values()), limit, True)
    return None


def _link(
    legs: list[tuple[float, int, int, float, bool]],
    origin: _Node,
    spent: float,
    nodes: list[_Node],
    limit: float,
    grazing: bool,
) -> None:
    """A taut path only grazes an outline, both where it leaves one and where it meets one."""
    number, ox, oy, opx, opy, onx, ony, _ = origin
    for index, x, y, px, py, nx, ny, to_goal in nodes:
        dx, dy = x - ox, y - oy
        if (dx * opy - dy * opx) * (dx * ony - dy * onx) < -1e-6:
            continue
        if grazing and (dx * py - dy * px) * (dx * ny - dy * nx) < -1e-6:
            continue
        cost = spent + sqrt(dx * dx + dy * dy)
        if cost + to_goal <= limit:
            heappush(legs, (cost + to_goal, index, number, cost, False))
