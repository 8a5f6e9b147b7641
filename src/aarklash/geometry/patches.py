"""A patch of ground: a disc, the half of one that lies ahead, or a rectangle."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import sqrt

from aarklash.geometry.paths import crosses
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Box, Point, Pose, clip, distance, overlap, pose, within_reach

# For routes, a disc is a polygon of 24 sides, which is within 1% of it.
_SECTOR, _TAN_7_5 = 15, 0.131652497587


class Patch:
    """With a `radius` it is a disc. `box` is the rectangle itself, or the one that the disc just fits in."""

    __slots__ = ("at", "box", "boxes", "radius")

    def __init__(self, at: Pose, radius: float, size: tuple[float, float], half: bool) -> None:
        self.at, self.radius = at, radius
        if half:
            ux, uy = HEADINGS[at.facing]
            self.box = Box(pose(at.x + ux * radius / 2, at.y + uy * radius / 2, at.facing), 2 * radius, radius)
        else:
            self.box = Box(at, *((2 * radius, 2 * radius) if radius else size))
        # The rectangles that make it up for a route. Half a disc is its `box`.
        self.boxes: tuple[Box, ...] = (self.box,)
        if radius and not half:
            side = 2 * radius * _TAN_7_5
            self.boxes = tuple(Box(Pose(at.x, at.y, turn), side, 2 * radius) for turn in range(0, 180, _SECTOR))

    def touches(self, base: Box, margin: float = 0.0) -> bool:
        """Whether any of a base is inside it, or with a `margin` that near."""
        if self.radius and base.distance_to(self.at.x, self.at.y) > self.radius + (margin or -TOLERANCE):
            return False
        return within_reach(self.box, base, margin) if margin else overlap(self.box, base)

    def depth(self, start: Point, end: Point) -> float:
        """How much of a straight line lies inside it."""
        length, span = distance(*start, *end), clip(self.box, *start, *end)
        if span is None or not length:
            return 0.0
        enter, leave = span[0] * length, span[1] * length
        if self.radius:
            dx, dy = self.at.x - start[0], self.at.y - start[1]
            ahead = (dx * (end[0] - start[0]) + dy * (end[1] - start[1])) / length
            chord = sqrt(max(self.radius * self.radius - (dx * dx + dy * dy - ahead * ahead), 0.0))
            enter, leave = max(enter, ahead - chord), min(leave, ahead + chord)
        return max(leave - enter, 0.0)

    def swept(self, way: Sequence[Point], radius: float) -> bool:
        """Whether a disc that slides along a way enters it."""
        return any(crosses(box, *a, *b, radius - 2 * TOLERANCE) for a, b in pairwise(way) for box in self.boxes)


@lru_cache(maxsize=512)
def patch(at: Pose, radius: float = 0.0, size: tuple[float, float] = (0.0, 0.0), half: bool = False) -> Patch:
    """The same object for the same ground, since caches of routes know a rectangle by its identity."""
    return Patch(at, radius, size, half)
