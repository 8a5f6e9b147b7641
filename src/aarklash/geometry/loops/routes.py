"""The search for a route, and its tests of a segment."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Final

from mypy_extensions import i64, mypyc_attr

from aarklash.geometry.loops.rects import TOLERANCE, B, Box, Point, Rect, against, distance, distance_to, inside

_TAN_22_5: Final = 0.41421356
_OCTAGON_RADIUS: Final = 1.083
# The number of the first corner: the start is 0, and the goal 1.
_AFTER_THE_GOAL: Final = 2


def crosses(box: Box, ax: float, ay: float, bx: float, by: float, radius: float) -> bool:
    """Whether a disc that slides from a to b enters the rectangle."""
    return _crosses(box.rect, ax, ay, bx, by, radius)


def crossed(boxes: Iterable[B], ax: float, ay: float, bx: float, by: float, radius: float) -> list[B]:
    return [box for box in boxes if _crosses(box.rect, ax, ay, bx, by, radius)]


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


def edges_behind(target: Rect, own: Rect, radius: float) -> list[int]:
    """The edges that a base comes into contact with only where a disc that slid straight there `crosses` the target."""
    behind: list[int] = []
    for edge in range(4):
        # The shadow of a rectangle is convex, so what holds at both ends holds between them.
        most = max(target.half_edge(edge), own.half_width) + 2 * TOLERANCE
        ends = [against(target, edge, -most, own), against(target, edge, most, own)]
        if all(_crosses(target, own.x, own.y, end.x, end.y, radius - TOLERANCE) for end in ends):
            behind.append(edge)
    return behind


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
    for number, box in enumerate(boxes):
        if (
            abs(box.y * ux - box.x * uy - aside) < wide + box.radius
            and abs(box.x * ux + box.y * uy - middle) < long + box.radius
            and _crosses(box, ax, ay, bx, by, radius)
        ):
            boxes[number] = boxes[0]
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


def cut(slow: Sequence[Box], points: tuple[Point, ...], budget: float) -> tuple[int, Point | None, float]:
    """How many of a route's points a budget pays for, where it runs out if it does, and what is spent."""
    mire, spent = [box.rect for box in slow], 0.0
    kept = 1
    ax, ay = points[0]
    while kept < len(points):
        bx, by = points[kept]
        length, done = distance(ax, ay, bx, by), 0.0
        spans = _spans(mire, ax, ay, bx, by)
        # Stretches of open and of slow ground take turns, and the last is open.
        for stretch in range(2 * len(spans) + 1):
            until, rate = 1.0, length
            if stretch < 2 * len(spans):
                enter, leave = spans[stretch >> 1]
                until, rate = (leave, 2 * length) if stretch & 1 else (enter, length)
            if spent + (until - done) * rate > budget:
                done += (budget - spent) / rate
                return kept, (ax + (bx - ax) * done, ay + (by - ay) * done), budget
            spent, done = spent + (until - done) * rate, until
        kept += 1
        ax, ay = bx, by
    return kept, None, spent


@mypyc_attr(acyclic=True)
class _Corner:
    """A point to turn at, with the steps from it to its two neighbours on the outline that it belongs to."""

    __slots__ = ("came_from", "number", "nx", "ny", "px", "py", "spent", "to_goal", "waiting", "x", "y")

    def __init__(self, x: float, y: float, number: int = 0, to_goal: float = 0.0) -> None:
        self.number, self.x, self.y = number, x, y
        self.px = self.py = self.nx = self.ny = self.spent = 0.0
        self.to_goal, self.came_from = to_goal, 0
        # It is neither reached nor known to lie inside another obstacle.
        self.waiting = True


@mypyc_attr(acyclic=True)
class _Leg:
    """From one corner to another. Its `cost` counts from the start, and its `total` adds the line to the goal."""

    __slots__ = ("cost", "origin", "tested", "to", "total")

    def __init__(self, origin: _Corner, to: _Corner, cost: float, tested: bool) -> None:
        self.origin, self.to, self.tested = origin, to, tested
        self.cost, self.total = cost, cost + to.to_goal


def _before(a: _Leg, b: _Leg) -> bool:
    if a.total != b.total:
        return a.total < b.total
    if a.to is not b.to:
        return a.to.number < b.to.number
    return a.origin.number < b.origin.number


def _push(heap: list[_Leg], leg: _Leg) -> None:
    """Compiled, this and `_pop` take a fifth of the time of `heapq` on tuples."""
    heap.append(leg)
    place: i64 = len(heap) - 1
    while place and _before(leg, above := heap[(place - 1) >> 1]):
        heap[place] = above
        place = (place - 1) >> 1
    heap[place] = leg


def _pop(heap: list[_Leg]) -> _Leg:
    best, last = heap[0], heap.pop()
    place: i64 = 0
    size: i64 = len(heap)
    while (below := 2 * place + 1) < size:
        leg = heap[below]
        if below + 1 < size and _before(other := heap[below + 1], leg):
            below, leg = below + 1, other
        if not _before(leg, last):
            break
        heap[place] = leg
        place = below
    if size:
        heap[place] = last
    return best


def _corner(box: Rect, ahead: float, aside: float) -> _Corner:
    return _Corner(box.x + (ahead * box.ux - aside * box.uy), box.y + (ahead * box.uy + aside * box.ux))


def _outline(box: Rect, radius: float) -> list[_Corner]:
    """The octagon on which a disc passes the rectangle."""
    bevel = radius * _TAN_22_5
    long, short = box.half_depth + radius, box.half_depth + bevel
    wide, narrow = box.half_width + radius, box.half_width + bevel
    ring = [
        _corner(box, long, narrow),
        _corner(box, short, wide),
        _corner(box, -short, wide),
        _corner(box, -long, narrow),
        _corner(box, -long, -narrow),
        _corner(box, -short, -wide),
        _corner(box, short, -wide),
        _corner(box, long, -narrow),
    ]
    last = ring[7]
    for corner in ring:
        corner.px, corner.py = last.x - corner.x, last.y - corner.y
        last.nx, last.ny = -corner.px, -corner.py
        last = corner
    return ring


def _on_the_way(boxes: Sequence[Box], start: _Corner, goal: _Corner, limit: float, radius: float) -> list[Rect]:
    near: list[Rect] = []
    for box in boxes:
        rect = box.rect
        ax, ay = rect.x - start.x, rect.y - start.y
        bx, by = rect.x - goal.x, rect.y - goal.y
        if sqrt(ax * ax + ay * ay) + sqrt(bx * bx + by * by) <= limit + 2.0 * (rect.radius + radius):
            near.append(rect)
    return near


@mypyc_attr(acyclic=True)
class _Search:
    """A* over the corners of the obstacles.

    An obstacle's corners join the graph only once it has been in the way, and a leg is tested only when it is the best
    one left.
    """

    def __init__(self, start: _Corner, goal: _Corner, limit: float, margin: float, bounds: Point | None) -> None:
        self.start, self.goal, self.limit = start, goal, limit
        self.left, self.right, self.bottom = -1e9, 1e9, 1e9
        if bounds is not None:
            self.left, self.right, self.bottom = margin, bounds[0] - margin, bounds[1] - margin
        self.corners: list[_Corner] = []
        self.reached = [start]
        self.met: list[Rect] = []
        self.legs = [_Leg(start, goal, start.to_goal, False)]

    def run(self, radius: float, obstacles: list[Rect], mire: list[Rect]) -> float | None:
        """The cost of the way to the goal, which then knows where it came from."""
        clearance, goal = radius - 2 * TOLERANCE, self.goal
        while self.legs:
            leg = _pop(self.legs)
            a, b = leg.origin, leg.to
            if not b.waiting:
                continue
            if not leg.tested:
                if (blocker := _first_crossed(obstacles, a.x, a.y, b.x, b.y, clearance)) is not None:
                    if distance_to(blocker, b.x, b.y) < clearance:
                        if b is goal:
                            return None
                        b.waiting = False
                    self.meet(blocker, radius)
                    continue
                if self.wade(leg, mire):
                    continue
            b.spent, b.came_from, b.waiting = leg.cost, a.number, False
            if b is goal:
                return leg.cost
            self.reached.append(b)
            # The goal may stand inside an outline, at a corner, and is then reached by turning in.
            self.add(b, goal, leg.cost + b.to_goal, False)
            self.link(b, self.corners, True)
        return None

    def wade(self, leg: _Leg, mire: list[Rect]) -> bool:
        """Whether a leg crosses slow ground. It then waits for its turn at its true cost."""
        a, b, slowed = leg.origin, leg.to, False
        for box in mire:
            if inside(box, a.x, a.y, b.x, b.y) is not None:
                self.meet(box, TOLERANCE)
                slowed = True
        if slowed:
            cost, length = leg.cost, distance(a.x, a.y, b.x, b.y)
            for enter, leave in _spans(mire, a.x, a.y, b.x, b.y):
                cost += (leave - enter) * length
            self.add(a, b, cost, True)
        return slowed

    def meet(self, box: Rect, berth: float) -> None:
        """An obstacle's corners join the graph."""
        for other in self.met:
            if other is box:
                return
        self.met.append(box)
        fresh: list[_Corner] = []
        for corner in _outline(box, berth):
            if self.left <= corner.x <= self.right and self.left <= corner.y <= self.bottom:
                corner.number = _AFTER_THE_GOAL + len(self.corners)
                corner.to_goal = distance(corner.x, corner.y, self.goal.x, self.goal.y)
                self.corners.append(corner)
                fresh.append(corner)
        # The start may stand inside an outline too.
        grazing = distance_to(box, self.start.x, self.start.y) > berth * _OCTAGON_RADIUS
        for corner in self.reached:
            self.link(corner, fresh, grazing or corner.number > 0)

    def link(self, origin: _Corner, corners: list[_Corner], grazing: bool) -> None:
        """To each of these. A taut path only grazes an outline, where it leaves one or meets one."""
        x, y, px = origin.x, origin.y, origin.px
        py, nx, ny = origin.py, origin.nx, origin.ny
        for to in corners:
            dx, dy = to.x - x, to.y - y
            if not to.waiting or (dx * py - dy * px) * (dx * ny - dy * nx) < -1e-6:
                continue
            if not grazing or (dx * to.py - dy * to.px) * (dx * to.ny - dy * to.nx) >= -1e-6:
                self.add(origin, to, origin.spent + sqrt(dx * dx + dy * dy), False)

    def add(self, origin: _Corner, to: _Corner, cost: float, tested: bool) -> None:
        if cost + to.to_goal <= self.limit:
            _push(self.legs, _Leg(origin, to, cost, tested))


def search(
    radius: float,
    solid: Sequence[Box],
    slow: Sequence[Box],
    bounds: Point | None,
    start: Point,
    goal: Point,
    limit: float,
) -> tuple[list[Point], float] | None:
    """The corners of the cheapest route and its cost, if that is at most `limit`."""
    (sx, sy), (gx, gy) = start, goal
    limit += TOLERANCE
    direct = distance(sx, sy, gx, gy)
    if direct > limit:
        return None
    first, last = _Corner(sx, sy, 0, direct), _Corner(gx, gy, 1)
    obstacles, mire = _on_the_way(solid, first, last, limit, radius), _on_the_way(slow, first, last, limit, radius)
    graph = _Search(first, last, limit, radius - TOLERANCE, bounds)
    if (cost := graph.run(radius, obstacles, mire)) is None:
        return None
    points: list[Point] = []
    while last.came_from:
        last = graph.corners[last.came_from - _AFTER_THE_GOAL]
        points.append((last.x, last.y))
    points.reverse()
    return points, cost
