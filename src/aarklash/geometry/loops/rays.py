"""What lies between an eye and a base."""

from collections.abc import Iterable
from math import atan2, cos, inf, pi, sin, sqrt
from typing import Final

from aarklash.geometry.loops.rects import TOLERANCE, Box, Point, Rect, corner, inside

# Slivers narrower than this angle (1 mm at a metre) neither show nor hide anything.
_SLIVER: Final = 0.001


def in_front(one: Box, target: Box) -> bool:
    """Whether any of the target is beyond the line of the other's front edge."""
    source = one.rect
    line = source.x * source.ux + source.y * source.uy + source.half_depth + TOLERANCE
    seen = target.rect
    for number in range(4):
        x, y = corner(seen, number)
        if x * source.ux + y * source.uy > line:
            return True
    return False


def between(one: Box, other: Box, rects: list[Rect | None]) -> list[int]:
    """The numbers of those that are near enough to the line from one base to another to hide anything."""
    source, target = one.rect, other.rect
    x, y = source.x, source.y
    dx, dy = target.x - x, target.y - y
    far = sqrt(dx * dx + dy * dy) or TOLERANCE
    ux, uy, margin = dx / far, dy / far, max(source.radius, target.radius) + TOLERANCE
    aside, middle, half = y * ux - x * uy, x * ux + y * uy + far / 2, far / 2 + margin
    near: list[int] = []
    for number, rect in enumerate(rects):
        if rect is not None:
            beside = abs(rect.y * ux - rect.x * uy - aside) <= margin + rect.radius
            if beside and abs(rect.x * ux + rect.y * uy - middle) <= half + rect.radius:
                near.append(number)
    return near


def shadows(
    source: Rect, ex: float, ey: float, seen: Box, obstacles: Iterable[tuple[Box, object]]
) -> tuple[bool, bool]:
    """From an eye of the source: whether anything is in the way of the target, and whether any of it still shows."""
    target = seen.rect
    dx, dy = target.x - ex, target.y - ey
    far = sqrt(dx * dx + dy * dy)
    ux, uy = dx / far, dy / far
    near: list[tuple[Rect, object]] = []
    for obstacle, hides in obstacles:
        box = obstacle.rect
        dx, dy = box.x - ex, box.y - ey
        ahead, reach = dx * ux + dy * uy, box.radius + target.radius
        if abs(dy * ux - dx * uy) <= reach and -reach <= ahead <= far + reach:
            near.append((box, hides))
    if not near:
        return False, True
    facing = atan2(source.uy * ux - source.ux * uy, source.ux * ux + source.uy * uy)
    low, high = _spread(target, ex, ey, ux, uy, -inf, inf)
    low, high = max(low, facing - pi / 2), min(high, facing + pi / 2)
    screened = False
    hidden: list[Point] = []
    for box, hides in near:
        reach = box.radius + target.radius
        for first, last in _covered(box, ex, ey, ux, uy):
            first, last = max(first, low), min(last, high)
            if last - first <= _SLIVER:
                continue
            # For two rectangles apart, one ray tells which is the nearer for all.
            c, s = cos((first + last) / 2) * (far + reach), sin((first + last) / 2) * (far + reach)
            x, y = ex + ux * c - uy * s, ey + uy * c + ux * s
            at_box, at_target = inside(box, ex, ey, x, y), inside(target, ex, ey, x, y)
            if at_box is not None and at_target is not None and at_box[0] < at_target[0]:
                screened = True
                if hides:
                    hidden.append((first, last))
    for first, last in sorted(hidden):
        if first - low > _SLIVER:
            return True, True
        low = max(low, last)
    return screened, high - low > _SLIVER


def _spread(box: Rect, ex: float, ey: float, ux: float, uy: float, least: float, below: float) -> Point:
    """Of its corners' angles within these limits, from an eye that looks along (ux, uy), the lowest and the highest."""
    low, high = inf, -inf
    for number in range(4):
        x, y = corner(box, number)
        x, y = x - ex, y - ey
        if least <= (angle := atan2(y * ux - x * uy, x * ux + y * uy)) < below:
            low, high = min(low, angle), max(high, angle)
    return low, high


def _covered(box: Rect, ex: float, ey: float, ux: float, uy: float) -> list[tuple[float, float]]:
    low, high = _spread(box, ex, ey, ux, uy, -inf, inf)
    if high - low <= pi:
        return [(low, high)]
    # The obstacle reaches round behind the eye.
    return [(-pi, _spread(box, ex, ey, ux, uy, -inf, 0.0)[1]), (_spread(box, ex, ey, ux, uy, 0.0, inf)[0], pi)]
