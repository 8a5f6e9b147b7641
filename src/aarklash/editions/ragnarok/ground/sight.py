"""Lines of sight: the front arc, what stands between, and who is hidden by his own ranks (1.3.3)."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import copysign
from typing import NamedTuple

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import SPACING, ranks_of
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.state import Unit
from aarklash.editions.ragnarok.units.measures import able, stature
from aarklash.geometry.shapes import HEADINGS, Box, Point, Pose, clip, distance, gap, near
from aarklash.geometry.sight import Sight

# The space that a line needs between two miniatures.
FOR_MARKSMEN, FOR_MYSTICS = 10.0, 2.5
# Taller than anyone.
OPAQUE = 9
# A hook, for those who radiate on it: the `Screen`s that effects have put on the table.
SCREENS = "screens"
# A hook, for all its members: whether a Unit has every other in its front arc.
SEES_ALL_ROUND = "sees-all-round"


class Screen(NamedTuple):
    box: Box
    stature: int
    # Scenery leaves gaps of any width open.
    miniature: bool = True


def in_arc(x: float, y: float, facing: int, half_width: float, target: Box) -> bool:
    """Whether any of a base is within 45 degrees of a front edge, whose middle is given."""
    ux, uy = HEADINGS[facing]
    for cx, cy in target.corners:
        ahead = (cx - x) * ux + (cy - y) * uy
        if ahead > 0 and abs((cy - y) * ux - (cx - x) * uy) <= ahead + half_width:
            return True
    return False


def faces(field: Field, unit: int, other: int, facing: int | None = None) -> bool:
    """Whether another Unit is in a Unit's front arc, as it stands or once it has turned to `facing`."""
    if field.listens(SEES_ALL_ROUND, field.unit(unit).members[0]) and field.all(SEES_ALL_ROUND, unit):
        return True
    at, ranks = field.pose(unit), ranks_of(field, unit)
    facing = at.facing if facing is None else facing
    ux, uy = HEADINGS[facing]
    x, y = at.x + ux * (ranks.depth / 2 - 0.1), at.y + uy * (ranks.depth / 2 - 0.1)
    return any(in_arc(x, y, facing, ranks.width / 2, box) for box in field.boxes(other))


def screens(field: Field, unit: Unit, other: Unit) -> list[Screen]:
    """What may stand between two Units. One in ranks is a single screen, since its gaps are too narrow."""
    a, b = unit.bounds, other.bounds
    if a is None or b is None:
        return []
    found: list[Screen] = list(field.modify(SCREENS, unit.members[0], ()))
    if unit.level or other.level:
        return found
    found += [Screen(box, height, False) for box, height in field.terrain.standing]
    memo = field.memo()
    for one in field.around((min(a[0], b[0]), min(a[1], b[1]), max(a[2], b[2]), max(a[3], b[3])), FOR_MARKSMEN / 2):
        if not one.level and one.id not in (unit.id, other.id):
            if (key := ("screens", one.id)) not in memo:
                memo[key] = _screens_of(field, one)
            found += memo[key]
    return found


def _screens_of(field: Field, unit: Unit) -> list[Screen]:
    if unit.engaged or len(unit.members) == 1 or unit.pose is None:
        return [Screen(field.box(one), stature(field, one)) for one in unit.members if field[one].pose]
    return [Screen(ranks_of(field, unit.id).footprint(unit.pose), stature(field, unit.members[0]))]


def line(eye: Point, goal: Box, tallest: int, between: Sequence[Screen], space: float) -> Sight:
    """`tallest` is the greater Size of the two at its ends, who see each other over anything smaller."""
    (x, y), seen = eye, Sight.CLEAR
    far = distance(x, y, goal.x, goal.y) or 1.0
    ux, uy = (goal.x - x) / far, (goal.y - y) / far
    sides: tuple[list[Box], list[Box]] = ([], [])
    for box, height, miniature in between:
        ahead, beside = (box.x - x) * ux + (box.y - y) * uy, (box.y - y) * ux - (box.x - x) * uy
        if abs(beside) > box.radius + space or not -box.radius < ahead < far + box.radius:
            continue
        # Whoever stands in a wood sees out of it, and is seen.
        if clip(box, x, y, goal.x, goal.y) and box.distance_to(x, y) > 0:
            if height >= tallest and box.distance_to(goal.x, goal.y) > 0:
                return Sight.NONE
            seen = Sight.PARTIAL
        elif miniature and height >= tallest and 0 < ahead < far - goal.radius:
            sides[beside > 0].append(box)
    return Sight.NONE if _narrow(*sides, space) else seen


def _narrow(lefts: Sequence[Box], rights: Sequence[Box], space: float) -> bool:
    return any(near(left, right, space) and gap(left, right) < space for left in lefts for right in rights)


def _sides_to(box: Box, x: float, y: float) -> Iterator[Point]:
    """Just outside the middle of each edge that is turned to a point, so that no line slips between touching bases."""
    ahead, beside = box.local(x, y)
    for far, half, dx, dy in ((ahead, box.half_depth, box.ux, box.uy), (beside, box.half_width, -box.uy, box.ux)):
        if abs(far) > half + 0.1:
            out = copysign(half + 0.1, far)
            yield box.x + dx * out, box.y + dy * out


def _cover(bases: Sequence[tuple[Box, int]], eye: Point, end: Point) -> int:
    """The Size of the tallest base on a line."""
    (x, y), tallest = eye, 0
    dx, dy, far = end[0] - x, end[1] - y, distance(*eye, *end)
    for base, tall in bases:
        if (
            tall > tallest
            and abs((base.x - x) * dy - (base.y - y) * dx) <= base.radius * far
            and clip(base, x, y, *end)
        ):
            tallest = tall
    return tallest


def exposed(field: Field, unit: int, eye: Point, viewer: int) -> dict[int, Sight]:
    """The members that their own ranks do not hide from a point, nearest first."""
    me, (x, y) = field.unit(unit), eye
    members = [(one, field.box(one), stature(field, one)) for one in me.members if able(field, one)]
    members.sort(key=lambda member: (member[1].x - x) ** 2 + (member[1].y - y) ** 2)
    if me.level or field[viewer].level:
        return {one: Sight.CLEAR for one, _, _ in members}
    grown = SPACING * (me.shape.scattered and not me.engaged)
    own, found, nearer = stature(field, viewer), {}, list[tuple[Box, int]]()
    for one, box, height in members:
        hidden = min([_cover(nearer, eye, end) for end in _sides_to(box, x, y)], default=0)
        if hidden < max(own, height):
            found[one] = Sight.PARTIAL if hidden else Sight.CLEAR
        size = (2 * box.half_width + grown - 0.1, 2 * box.half_depth - 0.1)
        nearer.append((Box(Pose(box.x, box.y, box.facing), *size), height))
    return found


class Lookout:
    """What the members of one Unit see of another."""

    def __init__(self, field: Field, unit: int, other: int, space: float, style: str = "") -> None:
        self._field, self._space, self._style = field, space, style
        self._unit, self._other = field.unit(unit), field.unit(other)
        self._front = ranks_of(field, unit).footprint(field.pose(unit))
        self._exposed: dict[int, dict[int, Sight]] = {}
        self._lines: dict[tuple[Point, int, int], Sight] = {}
        depths = {one: round(self._ahead(one), 1) for one in self._unit.members if field[one].pose}
        rows = sorted(set(depths.values()), reverse=True)
        self._foremost, self.rank = rows[0], {one: rows.index(depth) for one, depth in depths.items()}

    @cached_property
    def _screens(self) -> list[Screen]:
        return screens(self._field, self._unit, self._other)

    def _ahead(self, fighter: int) -> float:
        box = self._field.box(fighter)
        return self._front.local(box.x, box.y)[0] + box.half_depth

    def exposed(self, viewer: int) -> dict[int, Sight]:
        height = stature(self._field, viewer)
        if height not in self._exposed:
            self._exposed[height] = exposed(self._field, self._other.id, (self._front.x, self._front.y), viewer)
        return self._exposed[height]

    def sees(self, viewer: int, target: int) -> Sight:
        field, me = self._field, self._unit
        about = About(target, style=self._style)
        if target in field[viewer].foes:
            return Sight.CLEAR
        if abs(me.level - self._other.level) > 1 or field.modify(Hook.UNTARGETABLE, target, False, About(viewer)):
            return Sight.NONE
        senses = field.modify(Hook.SENSES, viewer, False, about)
        if senses and self._style != "shot":
            return Sight.CLEAR
        shown = Sight.CLEAR
        box, rank = field.box(viewer), 0 if me.level or me.engaged else self.rank[viewer]
        tallest = max(stature(field, viewer), stature(field, target))
        if field[viewer].independent and rank:
            over = tallest > stature(field, me.members[0])
            shown = Sight.PARTIAL if over else Sight.NONE
        elif rank > 1 + me.shape.scattered:
            return Sight.NONE
        # The ranks behind use the eyes of the first.
        forward = box.half_depth + (self._foremost - self._ahead(viewer) if rank else 0.0)
        eye, goal = (round(box.x + box.ux * forward, 1), round(box.y + box.uy * forward, 1)), field.box(target)
        if not shown or not (senses or in_arc(*eye, box.facing, box.half_width, goal)):
            return Sight.NONE
        if not (shown := min(shown, self.exposed(viewer).get(target, Sight.NONE))):
            return Sight.NONE
        if (key := (eye, target, tallest)) not in self._lines:
            self._lines[key] = line(eye, goal, tallest, self._screens, self._space)
        return min(shown, self._lines[key])

    def best(self, viewer: int, targets: Sequence[int]) -> Sight:
        found = Sight.NONE
        for target in targets:
            if (found := max(found, self.sees(viewer, target))) is Sight.CLEAR:
                break
        return found


def in_view(field: Field, unit: int, other: int, style: str) -> bool:
    """Whether a Unit that turned towards another would see any of it."""
    me, it, at = field.unit(unit), field.unit(other), field.pose(unit)
    viewer = field.voice(unit)
    targets = [one for one in it.members if able(field, one)]
    targets = [one for one in targets if not field.modify(Hook.UNTARGETABLE, one, False, About(viewer))]
    if not targets or abs(me.level - it.level) > 1:
        return False
    if field.modify(Hook.SENSES, viewer, False, About(targets[0], style=style)):
        return True
    between, own = screens(field, me, it), stature(field, viewer)
    eyes = [(at.x, at.y), *((box.x, box.y) for box in field.boxes(unit)[::3])]
    return any(
        line(eye, field.box(one), max(own, stature(field, one)), between, FOR_MYSTICS)
        for eye in eyes
        for one in targets
    )
