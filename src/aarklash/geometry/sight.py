"""How much of a base can be seen from the front of another."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from aarklash.geometry.compiled import rays
from aarklash.geometry.shapes import TOLERANCE, Box, Point

between, in_front = rays.between, rays.in_front


class Sight(IntEnum):
    NONE = 0
    PARTIAL = 1
    CLEAR = 2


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
    screened, shows = rays.shadows(source.rect, *eye(source), target, obstacles)
    return Sight.CLEAR if not screened else Sight.PARTIAL if shows else Sight.NONE
