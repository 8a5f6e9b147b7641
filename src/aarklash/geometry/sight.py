"""How much of a base can be seen from the front of another."""

from collections.abc import Iterable
from enum import IntEnum
from functools import lru_cache

from aarklash.geometry.compiled import loops
from aarklash.geometry.shapes import TOLERANCE, Box, Point

between = loops.between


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
    screened, shows = loops.shadows(source.rect, *eye(source), target, obstacles)
    return Sight.CLEAR if not screened else Sight.PARTIAL if shows else Sight.NONE
