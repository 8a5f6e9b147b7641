"""The search for a route, and its tests of a segment."""

from collections.abc import Sequence
from heapq import heappop, heappush
from math import sqrt
from typing import Final

from aarklash.geometry.loops.rects import TOLERANCE, Box, Point, Rect, distance, distance_to, inside

_TAN_22_5: Final = 0.41421356
_OCTAGON_RADIUS: Final = 1.083
# Its cost with the rest of the way, the corners that it goes to and from, its cost, and whether it was tested.
_Leg = tuple[float, int, int, float, bool]


def crosses(box: Box, ax: float, ay: float, bx: float, by: float, radius: float) -> bool:
    """Whether a disc that slides from a to b enters the rectangle."""
    return _crosses(box.rect, ax, ay, bx, by, radius)


def _crosses(box: Rect, ax: float, ay: float, bx: float, by: float, radius: float) -> bool:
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


def clear_share(boxes: Sequence[Box], ax: float, ay: float, bx: float, by: float, radius: float) -> float:
    """How much of the way from a to b a disc slides before it meets a rectangle."""
    ahead = [box.rect for box in boxes if _crosses(box.rect, ax, ay, bx, by, radius)]
    if not ahead:
        return 1.0
    clear, blocked, share = 0.0, 1.0, 0.5
    for _ in range(11):
        if _first_crossed(ahead, ax, ay, ax + (bx - ax) * share, ay + (by - ay) * share, radius) is None:
            clear = share
        else:
            blocked = share
        share = (clear + blocked) / 2
    return clear


def _first_crossed(boxes: list[Rect], ax: float, ay: float, bx: float, by: float, radius: float) -> Rect | None:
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
            and _crosses(box, ax, ay, bx, by, radius)
        ):
            boxes[boxes.index(box)] = boxes[0]
            boxes[0] = box
            return box
    return None


def slow_spans(slow: Sequence[Box], ax: float, ay: float, bx: float, by: float) -> list[tuple[float, float]]:
    """The stretches of a segment on slow ground, in order and without counting any twice."""
    return _spans([box.rect for box in slow], ax, ay, bx, by)


def _spans(slow: list[Rect], ax: float, ay: float, bx: float, by: float) -> list[tuple[float, float]]:
    found: list[tuple[float, float]] = []
    for box in slow:
        if (span := inside(box, ax, ay, bx, by)) is not None:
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


def cut(slow: Sequence[Box], points: Sequence[Point], budget: float) -> tuple[int, Point | None, float]:
    """How many of a route's points a budget pays for, where it runs out if it does, and what is spent."""
    mire, spent = [box.rect for box in slow], 0.0
    kept = 1
    ax, ay = points[0]
    for bx, by in points[1:]:
        length, done = distance(ax, ay, bx, by), 0.0
        for enter, leave in [*_spans(mire, ax, ay, bx, by), (1.0, 1.0)]:
            for until, rate in [(enter, length), (leave, 2 * length)]:
                if spent + (until - done) * rate > budget:
                    done += (budget - spent) / rate
                    return kept, (ax + (bx - ax) * done, ay + (by - ay) * done), budget
                spent, done = spent + (until - done) * rate, until
        kept += 1
        ax, ay = bx, by
    return kept, None, spent


class _Corner:
    """A point to turn at, with the steps from it to its two neighbours on the outline that it belongs to."""

    __slots__ = ("came_from", "number", "nx", "ny", "px", "py", "spent", "to_goal", "waiting", "x", "y")

    def __init__(self, number: int, x: float, y: float, to_goal: float) -> None:
        self.number, self.x, self.y = number, x, y
        self.px = self.py = self.nx = self.ny = self.spent = 0.0
        self.to_goal, self.came_from = to_goal, 0
        # It is neither reached nor known to lie inside another obstacle.
        self.waiting = True


def _outline(box: Rect, radius: float) -> list[Point]:
    """The octagon on which a disc passes the rectangle."""
    d, w, bevel = box.half_depth, box.half_width, radius * _TAN_22_5
    ahead: list[Point] = []
    behind: list[Point] = []
    for u, v in [(d + radius, w + bevel), (d + bevel, w + radius), (-d - bevel, w + radius), (-d - radius, w + bevel)]:
        dx, dy = u * box.ux - v * box.uy, u * box.uy + v * box.ux
        ahead.append((box.x + dx, box.y + dy))
        behind.append((box.x - dx, box.y - dy))
    return ahead + behind


def _on_the_way(boxes: Sequence[Box], start: Point, goal: Point, limit: float, radius: float) -> list[Rect]:
    (sx, sy), (gx, gy) = start, goal
    near: list[Rect] = []
    for box in boxes:
        rect = box.rect
        ax, ay = rect.x - sx, rect.y - sy
        bx, by = rect.x - gx, rect.y - gy
        if sqrt(ax * ax + ay * ay) + sqrt(bx * bx + by * by) <= limit + 2.0 * (rect.radius + radius):
            near.append(rect)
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
    obstacles, mire = _on_the_way(solid, start, goal, limit, radius), _on_the_way(slow, start, goal, limit, radius)
    corners = [_Corner(0, sx, sy, direct), _Corner(1, gx, gy, 0.0)]
    reached = [corners[0]]
    waiting: list[_Corner] = []
    met: list[Rect] = []
    legs = [(direct, 1, 0, direct, False)]
    while legs:
        _, index, origin, cost, tested = heappop(legs)
        a, b = corners[origin], corners[index]
        if not b.waiting:
            continue
        meeting: list[Rect] = []
        berth = radius
        if not tested and (blocker := _first_crossed(obstacles, a.x, a.y, b.x, b.y, clearance)) is not None:
            if distance_to(blocker, b.x, b.y) < clearance:
                if index == 1:
                    return None
                b.waiting = False
                waiting.remove(b)
            if blocker not in met:
                meeting.append(blocker)
        elif not tested and mire and (spans := _spans(mire, a.x, a.y, b.x, b.y)):
            berth = TOLERANCE
            meeting = [box for box in mire if box not in met and inside(box, a.x, a.y, b.x, b.y) is not None]
            dx, dy = b.x - a.x, b.y - a.y
            for enter, leave in spans:
                cost += (leave - enter) * sqrt(dx * dx + dy * dy)
            if cost + b.to_goal <= limit:
                heappush(legs, (cost + b.to_goal, index, origin, cost, True))
        elif index == 1:
            points: list[Point] = []
            while a.number:
                points.append((a.x, a.y))
                a = corners[a.came_from]
            return points[::-1], cost
        else:
            b.spent, b.came_from, b.waiting = cost, origin, False
            waiting.remove(b)
            reached.append(b)
            # The goal may stand inside an outline, at a corner, and is then reached by turning in.
            if (total := cost + b.to_goal) <= limit:
                heappush(legs, (total, 1, index, total, False))
            _link(legs, b, waiting, limit, True)
        for box in meeting:
            met.append(box)
            ring, known = _outline(box, berth), len(corners)
            for n, (x, y) in enumerate(ring):
                if left <= x <= right and left <= y <= bottom:
                    corner = _Corner(len(corners), x, y, sqrt((gx - x) * (gx - x) + (gy - y) * (gy - y)))
                    (px, py), (nx, ny) = ring[n - 1], ring[n - 7]
                    corner.px, corner.py = px - x, py - y
                    corner.nx, corner.ny = nx - x, ny - y
                    corners.append(corner)
            fresh = corners[known:]
            waiting.extend(fresh)
            # So may the start.
            grazing = distance_to(box, sx, sy) > berth * _OCTAGON_RADIUS
            for corner in reached:
                _link(legs, corner, fresh, limit, grazing or corner.number > 0)
    return None


def _link(legs: list[_Leg], origin: _Corner, corners: list[_Corner], limit: float, grazing: bool) -> None:
    """A taut path only grazes an outline, both where it leaves one and where it meets one."""
    x, y, px = origin.x, origin.y, origin.px
    py, nx, ny = origin.py, origin.nx, origin.ny
    for to in corners:
        dx, dy = to.x - x, to.y - y
        if (dx * py - dy * px) * (dx * ny - dy * nx) < -1e-6:
            continue
        if grazing and (dx * to.py - dy * to.px) * (dx * to.ny - dy * to.nx) < -1e-6:
            continue
        cost = origin.spent + sqrt(dx * dx + dy * dy)
        if cost + to.to_goal <= limit:
            heappush(legs, (cost + to.to_goal, to.number, origin.number, cost, False))
