"""Rectangles with a facing: every base and every piece of scenery is one."""

from msgspec import Struct

from aarklash.geometry.compiled import rects

TOLERANCE = rects.TOLERANCE
Point = tuple[float, float]
clip, distance, overlap, touch = rects.clip, rects.distance, rects.overlap, rects.touch
HEADINGS, bearing = rects.HEADINGS, rects.bearing


class Pose(Struct, frozen=True, array_like=True, gc=False):
    """The centre of a base, and its facing in whole degrees: 0 looks along x, 90 along y."""

    x: float
    y: float
    facing: int = 0


def pose(x: float, y: float, facing: int = 0) -> Pose:
    """A pose on the hundredths of a millimetre that records keep."""
    return Pose(round(x * 1000) / 1000, round(y * 1000) / 1000, facing % 360)


class Box:
    """A rectangle on the table. Its edges are numbered from the front: edge n looks along facing + 90 n."""

    __slots__ = ("facing", "half_depth", "half_width", "radius", "rect", "ux", "uy", "x", "y")

    def __init__(self, at: Pose, width: float, depth: float) -> None:
        self.x, self.y, self.facing = x, y, facing = at.x, at.y, at.facing
        self.ux, self.uy = HEADINGS[facing]
        self.half_width = w = width / 2
        self.half_depth = d = depth / 2
        self.rect = rect = rects.Rect(x, y, facing, w, d)
        self.radius = rect.radius

    @property
    def corners(self) -> tuple[Point, ...]:
        return self.rect.corners()

    def local(self, x: float, y: float) -> Point:
        """A point as (ahead of the centre, beside it)."""
        dx, dy = x - self.x, y - self.y
        return dx * self.ux + dy * self.uy, dy * self.ux - dx * self.uy

    def distance_to(self, x: float, y: float) -> float:
        return rects.distance_to(self.rect, x, y)

    def half_edge(self, edge: int) -> float:
        return self.half_depth if edge % 2 else self.half_width

    def within(self, left: float, top: float, right: float, bottom: float) -> bool:
        return self.rect.within(left, top, right, bottom)


def near(a: Box, b: Box, margin: float) -> bool:
    """A quick test that is true whenever the two are within `margin`, and often otherwise."""
    dx, dy, reach = a.x - b.x, a.y - b.y, a.radius + b.radius + margin
    return dx * dx + dy * dy <= reach * reach


def gap(a: Box, b: Box) -> float:
    """The distance from edge to edge."""
    if type(a) is type(b) is Box:
        return rects.gap(a, b)
    if overlap(a, b):
        return 0.0
    return min([a.distance_to(x, y) for x, y in b.corners] + [b.distance_to(x, y) for x, y in a.corners])


def within_reach(a: Box, b: Box, reach: float) -> bool:
    # A subclass may measure in its own way.
    if type(a) is type(b) is Box:
        return rects.within_reach(a, b, reach)
    if not near(a, b, reach + TOLERANCE):
        return False
    return a.distance_to(b.x, b.y) <= reach or gap(a, b) <= reach + TOLERANCE


def outward(target: Box, edge: int) -> Point:
    """The way that an edge looks."""
    return HEADINGS[(target.facing + 90 * edge) % 360]


def against(target: Box, edge: int, offset: float, depth: float) -> Pose:
    """Where a base of this depth stands with its front on an edge of the target, `offset` from that edge's middle."""
    heading = (target.facing + 90 * edge) % 360
    nx, ny = HEADINGS[heading]
    out = (target.half_width if edge % 2 else target.half_depth) + depth / 2
    return pose(target.x + nx * out - ny * offset, target.y + ny * out + nx * offset, heading + 180)


def along(target: Box, edge: int, x: float, y: float) -> float:
    """A point's offset along an edge of the target, as `against` takes it."""
    nx, ny = outward(target, edge)
    return (y - target.y) * nx - (x - target.x) * ny
