"""Rectangles, and the tests of one against another."""

from collections.abc import Sequence
from math import atan2, cos, degrees, radians, sin, sqrt
from typing import Final, Protocol, TypeVar

from mypy_extensions import mypyc_attr

TOLERANCE: Final = 0.01
Point = tuple[float, float]
# Rounded, so that machines whose sine differs in the last bit still agree.
HEADINGS: Final = tuple([(round(cos(radians(angle)), 12), round(sin(radians(angle)), 12)) for angle in range(360)])
# Another base's number, the edge of each that lies against the other, and whether they are in contact.
Touching = tuple[int, int, int, bool]


@mypyc_attr(acyclic=True)
class Rect:
    """A box's figures, which compiled code reads many times faster than a box's own."""

    __slots__ = ("_corners", "facing", "half_depth", "half_width", "radius", "ux", "uy", "x", "y")

    def __init__(self, x: float, y: float, facing: int, half_width: float, half_depth: float) -> None:
        self.x, self.y, self.facing = x, y, facing
        self.ux, self.uy = HEADINGS[facing]
        self.half_width, self.half_depth = half_width, half_depth
        self.radius = sqrt(half_width * half_width + half_depth * half_depth)
        self._corners: tuple[Point, ...] | None = None

    def corners(self) -> tuple[Point, ...]:
        if self._corners is None:
            self._corners = tuple([corner(self, number) for number in range(4)])
        return self._corners

    def half_edge(self, edge: int) -> float:
        return self.half_depth if edge % 2 else self.half_width

    def within(self, left: float, top: float, right: float, bottom: float) -> bool:
        across = abs(self.ux) * self.half_depth + abs(self.uy) * self.half_width - TOLERANCE
        down = abs(self.uy) * self.half_depth + abs(self.ux) * self.half_width - TOLERANCE
        return left <= self.x - across and self.x + across <= right and top <= self.y - down and self.y + down <= bottom


def corner(of: Rect, number: int) -> Point:
    """They are numbered clockwise, from the right end of the front edge."""
    ahead = -of.half_depth if 0 < number < 3 else of.half_depth
    aside = -of.half_width if number > 1 else of.half_width
    return of.x + of.ux * ahead - of.uy * aside, of.y + of.uy * ahead + of.ux * aside


class Box(Protocol):
    rect: Rect


B = TypeVar("B", bound=Box)
T = TypeVar("T")


def distance(ax: float, ay: float, bx: float, by: float) -> float:
    # math.hypot's last bit differs between Python versions.
    dx, dy = bx - ax, by - ay
    return sqrt(dx * dx + dy * dy)


def bearing(ax: float, ay: float, bx: float, by: float) -> int:
    return round(degrees(atan2(by - ay, bx - ax))) % 360


def distance_to(box: Rect, x: float, y: float) -> float:
    dx, dy = x - box.x, y - box.y
    u = abs(dx * box.ux + dy * box.uy) - box.half_depth
    v = abs(dy * box.ux - dx * box.uy) - box.half_width
    return (v if v > 0.0 else 0.0) if u <= 0.0 else sqrt(u * u + v * v) if v > 0.0 else u


def overlap(one: Box, other: Box) -> bool:
    """Whether two rectangles share more than their edges."""
    return _overlap(one.rect, other.rect)


def _overlap(a: Rect, b: Rect) -> bool:
    dx, dy, reach = b.x - a.x, b.y - a.y, a.radius + b.radius
    if dx * dx + dy * dy >= reach * reach:
        return False
    c, s = abs(a.ux * b.ux + a.uy * b.uy), abs(a.ux * b.uy - a.uy * b.ux)
    return (
        abs(dx * a.ux + dy * a.uy) + TOLERANCE < a.half_depth + b.half_depth * c + b.half_width * s
        and abs(dy * a.ux - dx * a.uy) + TOLERANCE < a.half_width + b.half_depth * s + b.half_width * c
        and abs(dx * b.ux + dy * b.uy) + TOLERANCE < b.half_depth + a.half_depth * c + a.half_width * s
        and abs(dy * b.ux - dx * b.uy) + TOLERANCE < b.half_width + a.half_depth * s + a.half_width * c
    )


def first_overlapped(box: Box, others: Sequence[B]) -> B | None:
    a = box.rect
    for other in others:
        if _overlap(a, other.rect):
            return other
    return None


def apart(one: Box, other: Box) -> float:
    """The distance between two rectangles that do not overlap."""
    a, b = one.rect, other.rect
    return min(_to_a_corner(a, b), _to_a_corner(b, a))


def _to_a_corner(box: Rect, of: Rect) -> float:
    least = 1e18
    for number in range(4):
        x, y = corner(of, number)
        least = min(least, distance_to(box, x, y))
    return least


def gap(one: Box, other: Box) -> float:
    return 0.0 if overlap(one, other) else apart(one, other)


def within_reach(one: Box, other: Box, reach: float) -> bool:
    a, b = one.rect, other.rect
    dx, dy, most = a.x - b.x, a.y - b.y, a.radius + b.radius + (reach + TOLERANCE)
    if dx * dx + dy * dy > most * most:
        return False
    if distance_to(a, b.x, b.y) <= reach:
        return True
    return gap(one, other) <= reach + TOLERANCE


def near_point(boxes: Sequence[B], x: float, y: float, reach: float) -> list[B]:
    """Those whose edge is no further than this from a point."""
    return [box for box in boxes if distance_to(box.rect, x, y) <= reach]


def nearest(rects: list[Rect | None], numbers: list[int], to: Rect) -> Rect | None:
    """Of those with these numbers, the first whose centre is nearest."""
    found: Rect | None = None
    least = 1e18
    for number in numbers:
        if (rect := rects[number]) is not None and (far := distance(to.x, to.y, rect.x, rect.y)) < least:
            found, least = rect, far
    return found


def nearest_first(rects: list[Rect | None], numbers: list[int], to: Rect) -> list[int]:
    """These numbers, by a rough measure."""
    found: list[tuple[float, int]] = []
    for number in numbers:
        if (rect := rects[number]) is not None:
            found.append((abs(rect.x - to.x) + abs(rect.y - to.y), number))
    found.sort()
    return [number for _, number in found]


def clearings(boxes: Sequence[Box], base: Rect, nx: float, ny: float, berth: float, most: float) -> list[float]:
    """The offsets up to `most`, along the edge of a base that looks to (nx, ny), that are `berth` clear of each box."""
    offsets: list[float] = []
    for box in boxes:
        first, last = 1e18, -1e18
        rect = box.rect
        for number in range(4):
            x, y = corner(rect, number)
            end = (y - base.y) * nx - (x - base.x) * ny
            first, last = min(first, end), max(last, end)
        if abs(first - berth) <= most:
            offsets.append(first - berth)
        if abs(last + berth) <= most:
            offsets.append(last + berth)
    return offsets


def touch(one: Box, other: Box) -> tuple[int, int, float] | None:
    """The edge of each that lies flat against the other, and the length that they share."""
    return _touch(one.rect, other.rect)


def _touch(a: Rect, b: Rect) -> tuple[int, int, float] | None:
    turn = b.facing - a.facing
    if turn % 90:
        return None
    depth, width = (b.half_width, b.half_depth) if turn % 180 else (b.half_depth, b.half_width)
    dx, dy = b.x - a.x, b.y - a.y
    u, v = dx * a.ux + dy * a.uy, dy * a.ux - dx * a.uy
    if abs(abs(u) - a.half_depth - depth) <= TOLERANCE:
        edge, shared = (0 if u > 0 else 2), min(a.half_width, v + width) - max(-a.half_width, v - width)
    elif abs(abs(v) - a.half_width - width) <= TOLERANCE:
        edge, shared = (1 if v > 0 else 3), min(a.half_depth, u + depth) - max(-a.half_depth, u - depth)
    else:
        return None
    return (edge, (edge + 2 - turn // 90) % 4, shared) if shared > TOLERANCE else None


def touching(base: Rect, others: Sequence[tuple[int, Box]], half_will_do: bool) -> list[Touching]:
    """Those that lie flat against a base. They are in contact if they share about half of the shorter edge."""
    found: list[Touching] = []
    margin = -TOLERANCE if half_will_do else TOLERANCE
    for number, other in others:
        if (flat := _touch(base, other.rect)) is not None:
            edge, other_edge, shared = flat
            half = min(base.half_edge(edge), other.rect.half_edge(other_edge))
            found.append((number, edge, other_edge, shared > half + margin))
    return found


def is_blocked(base: Rect, others: list[Rect | None], but: int, scenery: list[B]) -> bool:
    """Whether a base overlaps scenery, or any other `but` the one of this number."""
    for number, other in enumerate(others):
        if other is not None and number != but and _overlap(base, other):
            return True
    return any(_overlap(base, box.rect) for box in scenery)


def contacts(
    places: list[Rect],
    target: int,
    others: Sequence[tuple[int, Box]],
    scenery: list[B],
    size: Point,
    half_will_do: bool,
) -> list[tuple[Rect, list[Touching]]]:
    """The places where a base is on the table, overlaps nothing and meets the target, each with all that it meets."""
    found: list[tuple[Rect, list[Touching]]] = []
    taken: list[Rect | None] = [other.rect for _, other in others]
    for base in places:
        if base.within(0.0, 0.0, size[0], size[1]) and not is_blocked(base, taken, -1, scenery):
            touches = [one for one in touching(base, others, half_will_do) if one[3]]
            if any(one[0] == target for one in touches):
                found.append((base, touches))
    return found


def against(target: Rect, edge: int, offset: float, own: Rect) -> Rect:
    """A base with its front on an edge of the target, `offset` from that edge's middle, rounded as a pose is."""
    heading = (target.facing + 90 * edge) % 360
    nx, ny = HEADINGS[heading]
    out = target.half_edge(edge + 1) + own.half_depth
    x, y = target.x + nx * out - ny * offset, target.y + ny * out + nx * offset
    return Rect(round(x * 1000) / 1000, round(y * 1000) / 1000, (heading + 180) % 360, own.half_width, own.half_depth)


def edges_within(target: Rect, edges: int, own: Rect, reach: float) -> list[int]:
    """Of the target's first so many edges, those that a base may be near enough to, the nearest first."""
    found: list[tuple[float, int]] = []
    for edge in range(edges):
        middle = against(target, edge, 0.0, own)
        far = distance(own.x, own.y, middle.x, middle.y)
        # A base wider than the edge may stand with its centre past that edge's end.
        if far <= reach + max(target.half_edge(edge), own.half_width):
            found.append((far, edge))
    found.sort()
    return [edge for _, edge in found]


def places_along(target: Rect, edge: int, offsets: Sequence[float], own: Rect, reach: float) -> list[Rect]:
    """A base `against` an edge at each of these offsets, but for places that recur or are beyond its reach."""
    places: list[Rect] = []
    for offset in offsets:
        at = against(target, edge, offset, own)
        if distance(at.x, at.y, own.x, own.y) <= reach + TOLERANCE and not any(
            one.x == at.x and one.y == at.y for one in places
        ):
            places.append(at)
    return places


def _is_near(rect: Rect, to: Rect, margin: float) -> bool:
    most = to.radius + margin + rect.radius
    return -most <= rect.x - to.x <= most and -most <= rect.y - to.y <= most


def around(boxes: list[B | None], rects: list[Rect | None], to: Rect, margin: float, but: int) -> list[tuple[int, B]]:
    """The boxes that may be within a margin of a rectangle, with their numbers. `rects` are theirs, in order."""
    near: list[tuple[int, B]] = []
    for number, rect in enumerate(rects):
        if rect is not None and _is_near(rect, to, margin) and number != but and (box := boxes[number]) is not None:
            near.append((number, box))
    return near


def forget_around(kept: dict[int, T], rects: list[Rect | None], to: Rect, margin: float) -> None:
    """Drop what is kept under the number of each that may be within a margin of a rectangle."""
    for number, rect in enumerate(rects):
        if rect is not None and _is_near(rect, to, margin) and number in kept:
            del kept[number]


def boxes_around(boxes: list[B | None], rects: list[Rect | None], to: Rect, margin: float, but: set[int]) -> list[B]:
    """Likewise, without their numbers."""
    near: list[B] = []
    for number, rect in enumerate(rects):
        if rect is not None and _is_near(rect, to, margin) and number not in but and (box := boxes[number]) is not None:
            near.append(box)
    return near


def clip(box: Box, ax: float, ay: float, bx: float, by: float) -> tuple[float, float] | None:
    """The part of a segment that lies inside a rectangle, as fractions of its length."""
    return inside(box.rect, ax, ay, bx, by)


def inside(box: Rect, ax: float, ay: float, bx: float, by: float) -> tuple[float, float] | None:
    x, y, ux = box.x, box.y, box.ux
    uy, depth, width = box.uy, box.half_depth, box.half_width
    ax, ay = ax - x, ay - y
    bx, by = bx - x, by - y
    enter, leave = 0.0, 1.0
    start = ax * ux + ay * uy
    step = bx * ux + by * uy - start
    if step >= 1e-12:
        enter, leave = (-depth - start) / step, (depth - start) / step
    elif step <= -1e-12:
        enter, leave = (depth - start) / step, (-depth - start) / step
    elif abs(start) >= depth:
        return None
    if enter >= 1.0 or leave <= 0.0:
        return None
    first, last = 0.0, 1.0
    start = ay * ux - ax * uy
    step = by * ux - bx * uy - start
    if step >= 1e-12:
        first, last = (-width - start) / step, (width - start) / step
    elif step <= -1e-12:
        first, last = (width - start) / step, (-width - start) / step
    elif abs(start) >= width:
        return None
    if first >= leave or last <= enter:
        return None
    enter, leave = max(max(0.0, enter), first), min(min(1.0, leave), last)
    return None if enter >= leave else (enter, leave)
