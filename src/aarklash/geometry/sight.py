"""How much of a base can be seen from the front of another."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache
from math import atan2, cos, pi, sin

from aarklash.geometry.shapes import TOLERANCE, Box, Point, clip, distance

# Slivers narrower than this angle (1 mm at a metre) neither show nor hide anything.
_SLIVER = 0.001


class Sight(IntEnum):
    NONE = 0
    PARTIAL = 1
    CLEAR = 2


def in_front(source: Box, target: Box) -> bool:
    """Whether any of the target is beyond the line of the source's front edge."""
    line = source.x * source.ux + source.y * source.uy + source.half_depth + TOLERANCE
    for x, y in target.corners:  # noqa: SIM110
        if x * source.ux + y * source.uy > line:
            return True
    return False


def between(source: Box, target: Box, boxes: Iterable[Box | None]) -> list[int]:
    """The numbers of the boxes that are near enough to the line from one base to another to hide anything."""
    x, y, far = source.x, source.y, distance(source.x, source.y, target.x, target.y) or TOLERANCE
    ux, uy, margin = (target.x - x) / far, (target.y - y) / far, max(source.radius, target.radius) + TOLERANCE
    aside, middle, half = y * ux - x * uy, x * ux + y * uy + far / 2, far / 2 + margin
    return [
        number
        for number, box in enumerate(boxes)
        if box is not None
        and abs(box.y * ux - box.x * uy - aside) <= margin + box.radius
        and abs(box.x * ux + box.y * uy - middle) <= half + box.radius
    ]


def eye(source: Box) -> Point:
    # Just inside the front edge, so that it never lies on an obstacle that the base touches.
    ahead = source.half_depth - 3 * TOLERANCE
    return source.x + source.ux * ahead, source.y + source.uy * ahead


def sight(source: Box, target: Box, obstacles: Iterable[tuple[Box, bool]]) -> Sight:
    """What the source sees of the target. Each obstacle says whether it hides what it covers, or only screens it."""
    return _sight(source, target, tuple(obstacles))


@lru_cache(maxsize=512)
def _sight(source: Box, target: Box, obstacles: tuple[tuple[Box, bool], ...]) -> Sight:
    """A line is looked along many times between two moves."""
    if not in_front(source, target):
        return Sight.NONE
    ex, ey = eye(source)
    far = distance(ex, ey, target.x, target.y)
    ux, uy = (target.x - ex) / far, (target.y - ey) / far

    facing = atan2(source.uy * ux - source.ux * uy, source.ux * ux + source.uy * uy)
    whole = _angles(target, ex, ey, ux, uy)
    low, high = max(whole[0], facing - pi / 2), min(whole[-1], facing + pi / 2)
    screened, hidden = False, []
    for box, hides in obstacles:
        dx, dy = box.x - ex, box.y - ey
        ahead, reach = dx * ux + dy * uy, box.radius + target.radius
        if abs(dy * ux - dx * uy) > reach or ahead < -reach or ahead > far + reach:
            continue
        for first, last in _covered(_angles(box, ex, ey, ux, uy)):
            first, last = max(first, low), min(last, high)
            if last - first > _SLIVER and _nearer(box, target, (ex, ey), (ux, uy), (first + last) / 2, far + reach):
                screened = True
                if hides:
                    hidden.append((first, last))
    if not screened:
        return Sight.CLEAR
    for first, last in sorted(hidden):
        if first - low > _SLIVER:
            return Sight.PARTIAL
        low = max(low, last)
    return Sight.PARTIAL if high - low > _SLIVER else Sight.NONE


def _angles(box: Box, ex: float, ey: float, ux: float, uy: float) -> list[float]:
    """Those of its corners, in order, from an eye that looks along (ux, uy)."""
    angles = []
    for x, y in box.corners:
        x, y = x - ex, y - ey
        angles.append(atan2(y * ux - x * uy, x * ux + y * uy))
    angles.sort()
    return angles


def _covered(angles: list[float]) -> list[tuple[float, float]]:
    if angles[-1] - angles[0] <= pi:
        return [(angles[0], angles[-1])]
    # The obstacle reaches round behind the eye.
    return [(-pi, max(a for a in angles if a < 0)), (min(a for a in angles if a >= 0), pi)]


def _nearer(box: Box, target: Box, origin: Point, axis: Point, angle: float, length: float) -> bool:
    """Whether a ray meets the obstacle before the target. For two rectangles apart, one ray answers for all."""
    (ex, ey), (ux, uy), c, s = origin, axis, cos(angle) * length, sin(angle) * length
    x, y = ex + ux * c - uy * s, ey + uy * c + ux * s
    at_box, at_target = clip(box, ex, ey, x, y), clip(target, ex, ey, x, y)
    return at_box is not None and at_target is not None and at_box[0] < at_target[0]
