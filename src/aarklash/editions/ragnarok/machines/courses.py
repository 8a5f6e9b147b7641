"""The course of a machine with a Weight: straight legs, and a curve of up to 45 degrees after each (9.1.1)."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise
from typing import NamedTuple

from aarklash.editions.ragnarok.ground.room import ahead_of, turn_between
from aarklash.geometry.shapes import HEADINGS, Pose, bearing, distance

CURVE = 45
_MOST_CURVES = 8


class Leg(NamedTuple):
    heading: int
    length: float


def length_of(legs: Sequence[Leg]) -> float:
    return round(sum([round(leg.length * 1000) for leg in legs]) / 1000, 3)


def corners(start: Pose, legs: Sequence[Leg]) -> list[Pose]:
    """Where each leg ends, facing along it."""
    return list(accumulate(legs, lambda at, leg: ahead_of(at, leg.heading, leg.length, leg.heading), initial=start))[1:]


def cut(legs: Sequence[Leg], length: float) -> list[Leg]:
    """The first so many cm of a course."""
    kept = []
    for leg in legs:
        kept.append(Leg(leg.heading, max(min(leg.length, length), 0)))
        if (length := length - leg.length) <= 0:
            break
    return kept


def towards(start: Pose, weight: int, x: float, y: float) -> list[Leg]:
    """Curve as soon and as hard as it can, until it heads for a point. One that is too near is only circled."""
    legs, at = list[Leg](), start
    for _ in range(_MOST_CURVES):
        if abs(turn_between(at.facing, bearing(at.x, at.y, x, y))) <= 1:
            return [*legs, Leg(at.facing, distance(at.x, at.y, x, y))]
        legs.append(Leg(at.facing, weight))
        at = ahead_of(at, at.facing, weight)
        turn = turn_between(at.facing, bearing(at.x, at.y, x, y))
        at = Pose(at.x, at.y, (at.facing + min(max(turn, -CURVE), CURVE)) % 360)
    return legs


def _curves(turn: int) -> Iterator[list[int]]:
    """Ways to turn so far: hard at first, evenly, or after swinging out."""
    hard, count = CURVE if turn > 0 else -CURVE, -(-abs(turn) // CURVE)
    if count:
        yield [hard] * (count - 1) + [turn - hard * (count - 1)]
    for more in (count, count + 1) if count else ():
        yield [b - a for a, b in pairwise([turn * number // more for number in range(more + 1)])]
    yield from ([swing, turn - swing] for swing in (CURVE, -CURVE) if abs(turn - swing) <= CURVE)


def between(start: Pose, weight: int, goal: Pose) -> list[list[Leg]]:
    """Courses that end at a place, shortest first. All legs but two of each are as short as they may be."""
    found = []
    for curves in _curves(turn_between(start.facing, goal.facing)):
        headings = [heading % 360 for heading in accumulate(curves, initial=start.facing)]
        least = [Leg(heading, weight) for heading in headings[:-1]] + [Leg(headings[-1], 0)]
        end = corners(start, least)[-1]
        dx, dy = goal.x - end.x, goal.y - end.y
        for first, second in combinations(range(len(least)), 2):
            (ax, ay), (bx, by) = HEADINGS[headings[first]], HEADINGS[headings[second]]
            if abs(cross := ax * by - ay * bx) < 0.01:
                continue
            more = {first: (dx * by - dy * bx) / cross, second: (ax * dy - ay * dx) / cross}
            if min(more.values()) > -0.05:
                found.append([Leg(leg.heading, leg.length + max(more.get(n, 0), 0)) for n, leg in enumerate(least)])
    return sorted(found, key=length_of)
