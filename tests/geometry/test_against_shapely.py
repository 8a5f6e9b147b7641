"""The hand-written hot paths, with shapely as the oracle."""

from heapq import heappop, heappush
from itertools import pairwise
from math import dist
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from shapely import LineString, Point, Polygon, unary_union

from aarklash.geometry.paths import Ground, crosses
from aarklash.geometry.shapes import Box, against, gap, overlap, pose, touch
from aarklash.geometry.sight import Sight, eye, sight

coordinates = st.floats(0, 20)
sides = st.floats(1, 8)
boxes = st.builds(Box, st.builds(pose, coordinates, coordinates, st.integers(0, 359)), sides, sides)


def shape(box):
    return Polygon(box.corners)


def scatter(rng, count, size=40):
    """Rectangles that do not overlap."""
    placed = []
    while len(placed) < count:
        box = Box(
            pose(rng.uniform(0, size), rng.uniform(0, size), rng.randrange(360)), rng.uniform(2, 5), rng.uniform(2, 12)
        )
        if all(gap(box, other) > 0.1 for other in placed):
            placed.append(box)
    return placed


@settings(max_examples=300)
@given(boxes, boxes)
def test_gaps_and_overlaps(a, b):
    assert gap(a, b) == pytest.approx(shape(a).distance(shape(b)), abs=0.02)
    if shape(a).distance(shape(b)) > 1e-6:
        assert not overlap(a, b)
    if shape(a).buffer(-0.02).intersects(shape(b)):
        assert overlap(a, b)


@settings(max_examples=500)
@given(boxes, coordinates, coordinates, coordinates, coordinates, st.floats(0.5, 3))
def test_a_sliding_disc(box, ax, ay, bx, by, radius):
    clearance = shape(box).distance(
        LineString([(ax, ay), (bx, by)]) if dist((ax, ay), (bx, by)) > 1e-9 else Point(ax, ay)
    )
    assume(abs(clearance - radius) > 1e-6)
    assert crosses(box, ax, ay, bx, by, radius) == (clearance < radius)


@given(boxes, st.integers(0, 3), st.floats(-0.4, 0.4))
def test_a_base_put_against_an_edge_touches_it_with_its_front(target, edge, offset):
    base = Box(against(target, edge, offset, 2.5), 2.5, 2.5)
    assert touch(target, base)[:2] == (edge, 0)
    assert not overlap(target, base)


def shortest(blocked, start, goal):
    """Dijkstra over every corner of the obstacles, grown by the disc."""
    points = [goal, *(point for part in getattr(blocked, "geoms", [blocked]) for point in part.exterior.coords)]
    inside, best, queue = blocked.buffer(-0.01), {}, [(0.0, start)]
    while queue and goal not in best:
        cost, here = heappop(queue)
        if here not in best:
            best[here] = cost
            ahead = [point for point in points if point not in best]
            for point, hit in zip(
                ahead, inside.intersects([LineString([here, one]) for one in ahead]) if ahead else (), strict=True
            ):
                if not hit:
                    heappush(queue, (cost + dist(here, point), point))
    return best.get(goal)


@pytest.mark.parametrize("seed", range(15))
def test_routes_are_clear_and_short(seed):
    rng, radius = Random(seed), 1.25
    solid = scatter(rng, 8, 30)
    start, goal = (-10, rng.uniform(5, 25)), (40, rng.uniform(5, 25))
    route = Ground(radius, solid, [], None).route(start, goal, 200)
    assert all(shape(box).distance(LineString(route.points)) > radius - 0.03 for box in solid)
    assert route.cost == pytest.approx(sum(dist(a, b) for a, b in pairwise(route.points)))
    blocked = unary_union([shape(box).buffer(radius, quad_segs=3) for box in solid])
    assert route.cost == pytest.approx(shortest(blocked, start, goal), rel=0.01)


def test_slow_ground_counts_double_and_is_skirted_when_that_is_cheaper():
    wide, narrow = Box(pose(10, 0), 60, 4), Box(pose(10, 0), 2, 10)
    assert Ground(1, [], [wide, wide], None).route((0, 0), (20, 0), 99).cost == pytest.approx(24, abs=0.03)
    assert Ground(1, [], [narrow], None).route((0, 0), (20, 0), 99).cost == pytest.approx(
        10 + 2 * dist((0, 0), (5, 1)), abs=0.03
    )
    assert Ground(1, [], [wide], None).cut([(0, 0), (20, 0)], 12).points[-1] == pytest.approx((10, 0))


def test_a_route_stays_on_the_table():
    wall = Box(pose(10, 9), 16, 1)
    assert Ground(1.25, [wall], [], None).route((5, 2), (15, 2), 20)
    assert Ground(1.25, [wall], [], (40, 40)).route((5, 2), (15, 2), 20) is None


@pytest.mark.parametrize("seed", range(8))
def test_sight_agrees_with_rays(seed):
    rng, seen = Random(seed), set()
    for _ in range(60):
        source, target, *obstacles = scatter(rng, 9)
        walls, origin, outline = unary_union([shape(box) for box in obstacles]), eye(source), shape(target).exterior
        points = [outline.interpolate(n / 200, normalized=True).coords[0] for n in range(200)] + list(target.corners)
        ahead = [point for point in points if source.local(*point)[0] > source.half_depth]
        blocked = list(walls.intersects([LineString([origin, point]) for point in ahead])) if ahead else [True]
        if 0 < min(blocked.count(True), blocked.count(False)) < 3 or 0 < len(ahead) < 20:
            continue  # a sliver, which either may miss
        expected = Sight.NONE if all(blocked) else Sight.PARTIAL if any(blocked) else Sight.CLEAR
        assert sight(source, target, [(box, True) for box in obstacles]) == expected
        seen.add(expected)
    assert seen == set(Sight)
