"""Ways for a vehicle: forwards only, in straight runs, with a curve after each that is long enough."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from aarklash.geometry.paths import Ground, Route, crosses
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Point, Pose, bearing, distance

CURVE = 45
# A place this far beside the line ahead still counts as on it, since no hand is steadier.
_DRIFT, _DRIFT_PER_CM = 0.3, 0.08
_SHORTEST_RUN = 2.5
_PATIENCE = 120


class Helm(NamedTuple):
    """The straight run that earns a curve, and whether the vehicle may turn on the spot before it sets off."""

    run: float
    pivots: bool


class Drive(NamedTuple):
    """A way, the heading that it ends on, and by how much the vehicle may still turn there."""

    route: Route
    heading: int
    swing: int

    def facing(self, wish: int) -> int:
        return turned(self.heading, wish, self.swing)


def turn(heading: int, to: int) -> int:
    return (to - heading + 180) % 360 - 180


def turned(heading: int, wish: int, swing: int) -> int:
    """The heading nearest to a wish, within so many degrees."""
    return (heading + max(-swing, min(swing, turn(heading, wish)))) % 360


def _at_rest(start: Pose, helm: Helm) -> Drive:
    return Drive(Route(((start.x, start.y),), 0.0), start.facing, 180 * helm.pivots)


def find_drive(
    ground: Ground,
    start: Pose,
    helm: Helm,
    goal: Point,
    limit: float,
    facing: int | None = None,
    *,
    squares_up: bool = False,
    patience: int = _PATIENCE,
) -> Drive | None:
    """A short way to a goal, ending with this `facing` if one is given. With `squares_up`, the last curve is free.

    It tries runs of the least length and runs to the corners of the way on foot, the most promising first, and from
    the end of each looks for a straight finish or one with a single curve.
    """
    on_foot = ground.route((start.x, start.y), goal, limit)
    if on_foot is None:
        return None
    near = [box for box in ground.solid if box.distance_to(start.x, start.y) <= limit + ground.radius]
    search = _Search(Ground(ground.radius, near, ground.slow, ground.bounds), helm, goal, limit, facing, squares_up)
    queue, seen, run = [(0.0, _at_rest(start, helm))], set(), max(helm.run, _SHORTEST_RUN)
    for _ in range(patience):
        if not queue:
            break
        so_far = heappop(queue)[1]
        headings = search.headings(so_far)
        if found := next(search.finishes(so_far, headings), None):
            return found
        x, y = so_far.route.points[-1]
        runs = [((x + HEADINGS[one][0] * run, y + HEADINGS[one][1] * run), one) for one in headings]
        for corner in on_foot.points[1:-1]:
            heading = bearing(x, y, *corner)
            if distance(x, y, *corner) >= helm.run and abs(turn(so_far.heading, heading)) <= so_far.swing:
                runs.append((corner, heading))
        for end, heading in runs:
            cell = (round(3 * end[0] / run), round(3 * end[1] / run), heading // 15)
            if cell not in seen and (route := search.extended(so_far.route, end)):
                seen.add(cell)
                heappush(queue, (route.cost + distance(*end, *goal), Drive(route, heading, CURVE)))
    return None


class _Search(NamedTuple):
    ground: Ground
    helm: Helm
    goal: Point
    limit: float
    facing: int | None
    squares_up: bool

    def headings(self, so_far: Drive) -> Sequence[int]:
        """Those worth trying for the next run."""
        direct = bearing(*so_far.route.points[-1], *self.goal)
        if so_far.swing > CURVE:
            wishes = [direct + swerve for swerve in (0, 15, -15, 30, -30, 45, -45, 70, -70, 100, -100)]
        else:
            wishes = [direct, so_far.heading, so_far.heading + CURVE, so_far.heading - CURVE]
        return list(dict.fromkeys(turned(so_far.heading, wish, so_far.swing) for wish in wishes))

    def extended(self, route: Route, end: Point) -> Route | None:
        """A route with one more run, if that is clear and leaves enough to reach the goal."""
        ground, last = self.ground, route.points[-1]
        spare = self.limit + TOLERANCE - route.cost - distance(*end, *self.goal)
        if distance(*last, *end) > spare or not ground.on_table(*end):
            return None
        if any(crosses(box, *last, *end, ground.radius - 2 * TOLERANCE) for box in ground.solid):
            return None
        cost = ground.cut((last, end), float("inf")).cost
        return Route((*route.points, end), route.cost + cost) if cost <= spare else None

    def finishes(self, so_far: Drive, headings: Sequence[int]) -> Iterator[Drive]:
        (x, y), (gx, gy), (ux, uy) = so_far.route.points[-1], self.goal, HEADINGS[so_far.heading]
        far, direct = distance(x, y, gx, gy), bearing(x, y, gx, gy)
        earned = CURVE if self.squares_up or far >= self.helm.run - TOLERANCE else 0
        ends = []
        if far <= TOLERANCE:
            ends.append((so_far.heading, so_far.swing))
        elif abs(turn(so_far.heading, direct)) <= so_far.swing:
            ends.append((direct, earned))
        if abs((gy - y) * ux - (gx - x) * uy) < min(_DRIFT, ((gx - x) * ux + (gy - y) * uy) * _DRIFT_PER_CM):
            ends.append((so_far.heading, CURVE if so_far.swing == CURVE else earned))
        for heading, swing in ends:
            fits = self.facing is None or abs(turn(heading, self.facing)) <= swing
            if fits and (route := self.extended(so_far.route, self.goal)):
                yield Drive(route, heading, swing)
        if self.facing is not None:
            yield from self._with_a_curve(so_far.route, headings, self.facing)

    def _with_a_curve(self, route: Route, headings: Sequence[int], facing: int) -> Iterator[Drive]:
        """Run as far as the line that leads into the goal, and curve onto it."""
        (x, y), (fx, fy) = route.points[-1], HEADINGS[facing]
        dx, dy = self.goal[0] - x, self.goal[1] - y
        for heading in headings:
            if 0 < abs(turn(heading, facing)) <= CURVE:
                ux, uy = HEADINGS[heading]
                cross = ux * fy - uy * fx
                first, last = (dx * fy - dy * fx) / cross, (ux * dy - uy * dx) / cross
                if first >= self.helm.run and last >= 0:
                    bent = self.extended(route, (x + ux * first, y + uy * first))
                    if bent and (whole := self.extended(bent, self.goal)):
                        yield Drive(whole, facing, 0)


def drive_towards(ground: Ground, start: Pose, helm: Helm, goal: Point, limit: float) -> Route:
    """Curve towards a goal whenever that is allowed, until it is reached or something is in the way."""
    points, heading, swing = [(start.x, start.y)], start.facing, 180 * helm.pivots
    run, gone = max(helm.run, _SHORTEST_RUN), 0.0
    while gone < limit:
        (x, y), direct = points[-1], bearing(*points[-1], *goal)
        heading, swing = turned(heading, direct, swing), CURVE
        length = min(distance(x, y, *goal), limit) if heading == direct else run
        end = (x + HEADINGS[heading][0] * length, y + HEADINGS[heading][1] * length)
        points.append(ground.straight((x, y), end).points[-1])
        gone += length
        if heading == direct or distance(*points[-1], *end) > TOLERANCE or not ground.on_table(*end):
            break
    return ground.cut(points, limit)
