"""Where there is room: for a Unit's ranks, for its way across the table, and for one base (6.5.1)."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.hooks import About
from aarklash.editions.common.offers import passes
from aarklash.editions.ragnarok.activation.altitudes import bound_for
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.ground.ranks import Ranks, ranks_of
from aarklash.editions.ragnarok.state import Rect, Unit
from aarklash.editions.ragnarok.units.measures import is_detachment, is_loose
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Box, Pose, bearing, gap, overlap, pose
from aarklash.kernel.errors import Refused

# An obstacle no wider than this is not in anyone's way.
NARROW = 5.0
# A Unit that does not engage an enemy keeps this far from him.
CLEARANCE = 1.0
# A hook, for all its members: whether a Unit can leap over the `Obstacle` in `About.detail`.
LEAPS = "leaps"
_MOST_LEAPS = 2
# A hook, for those who radiate on it: each (fighter, cm) within which he may not come down to the ground.
NO_LANDING = "no-landing"
# A deed of a Unit, and of those who have just left it: they are not in each other's way.
PARTED = "parted"
# Whole ranks try so many places around the one that they want, which is about 15 cm.
_MOST_TRIED = 170


class Obstacle(NamedTuple):
    box: Box
    # None for scenery.
    unit: Unit | None = None


def obstacles(field: Field, area: Rect, level: int, but: Iterable[int] = ()) -> list[Obstacle]:
    """The solid scenery and the bases that may be in an area, without those of some Units."""
    left, top, right, bottom = area
    skipped = set(but)
    found = [Obstacle(box) for box in field.terrain.solid_at(level)]
    for unit in field.around(area):
        if unit.level == level and unit.id not in skipped:
            found += [Obstacle(box, unit) for box in field.boxes(unit.id)]
    return [
        one
        for one in found
        if left - (r := one.box.radius) <= one.box.x <= right + r and top - r <= one.box.y <= bottom + r
    ]


def on_table(field: Field, box: Box) -> bool:
    return box.within(0, 0, *field.terrain.size)


def check_landing(field: Field, unit: int, place: Box) -> None:
    for first, *_ in field.groups(field.unit(unit).members):
        barred: tuple[tuple[int, float], ...] = field.modify(NO_LANDING, first, ())
        for other, reach in barred:
            if gap(field.box(other), place) < reach:
                raise Refused("refusal.no-landing", target=other, reach=reach)


def check_room(field: Field, unit: int, ranks: Ranks, at: Pose, level: int | None = None) -> None:
    """Raise `Refused` unless a Unit's ranks can stand here."""
    me, footprint, wary = field.unit(unit), ranks.footprint(at), ranks.footprint(at, CLEARANCE)
    if not on_table(field, footprint):
        raise Refused("refusal.unit-off-table")
    if me.level and me.pose and not (bound_for(field, unit) if level is None else level):
        check_landing(field, unit, footprint)
    for box, other in obstacles(field, bounds_of([wary]), bound_for(field, unit) if level is None else level, (unit,)):
        if other is None and overlap(footprint, box):
            raise Refused("refusal.on-scenery", name=field.terrain.names[box])
        if other and overlap(footprint if other.seat == me.seat else wary, box):
            raise Refused("refusal.on-unit" if other.seat == me.seat else "refusal.too-near", target=other.id)


def has_room(field: Field, unit: int, ranks: Ranks, at: Pose) -> bool:
    return passes(check_room, field, unit, ranks, at)


def leaps_of(field: Field, unit: int) -> Callable[[Obstacle], bool] | None:
    """What a Unit can leap over. None if it never leaps."""
    if not field.listens(LEAPS, field.unit(unit).members[0]):
        return None
    return lambda obstacle: field.all(LEAPS, unit, about=About(detail=obstacle))


def _is_narrow(box: Box) -> bool:
    return 2 * max(box.half_width, box.half_depth) <= NARROW


def _width_across(field: Field, unit: Unit, other: Unit) -> float:
    """How wide another Unit is on the ground, as this one sees it."""
    at, there = field.pose(unit.id), field.pose(other.id)
    ux, uy = HEADINGS[bearing(at.x, at.y, there.x, there.y)]
    across = [y * ux - x * uy for box in field.boxes(other.id) for x, y in box.corners]
    return max(across) - min(across) - TOLERANCE


def passage(
    field: Field, unit: int, *, headlong: bool = False, charging: bool = False, level: int = 0, leaping: bool = True
) -> Callable[[Obstacle], bool]:
    """What stops a Unit on its way to a `level`.

    `headlong` is a run or a charge, which ignores detachments (6.5.2). A charge also goes round narrow friends (6.2.6).
    """
    me, loose, known = field.unit(unit), is_loose(field, unit), dict[int, bool]()
    aloft, leaps = max(me.level, bound_for(field, unit), level), leaps_of(field, unit) if leaping else None

    def bars(other: Unit) -> bool:
        if PARTED in me.did and PARTED in other.did and other.seat == me.seat:
            return False
        if field.inert(other) and not field.crewed(other.members[0]) and _is_narrow(field.box(other.members[0])):
            return other.engaged
        ignored = headlong and is_detachment(field, other.id)
        ignored = ignored or (charging and other.seat == me.seat and _width_across(field, me, other) <= NARROW)
        mingles = loose and other.seat == me.seat and is_loose(field, other.id) and not charging
        return other.engaged or not (ignored or mingles)

    def stops(obstacle: Obstacle) -> bool:
        box, other = obstacle
        if leaps and leaps(obstacle):
            return False
        if other is None:
            return not _is_narrow(box) and box in field.terrain.solid_at(aloft)
        if other.id not in known:
            known[other.id] = not aloft and bars(other)
        return known[other.id]

    return stops


class Way(NamedTuple):
    """How far a Unit can go in a straight line, what stops it there, and the enemy Units that it goes through."""

    length: float
    stopped_by: Obstacle | None
    crossed: tuple[tuple[float, int], ...] = ()


def way(
    field: Field,
    unit: int,
    footprint: Box,
    heading: int,
    reach: float,
    stops: Callable[[Obstacle], bool],
    leaps: Callable[[Obstacle], bool] | None = None,
) -> Way:
    """`heading` is a multiple of a right angle from the footprint's facing. It `leaps` some of what `stops` it."""
    me, (ux, uy) = field.unit(unit), HEADINGS[heading]
    sideways = (heading - footprint.facing) % 180
    half, lead = (footprint.half_depth, footprint.half_width)[:: 1 if sideways else -1]

    def corridor(first: float, last: float) -> Box:
        middle = (first + last) / 2
        return Box(Pose(footprint.x + ux * middle, footprint.y + uy * middle, heading), 2 * half, last - first)

    # Friends beside its ranks do not hinder a turn; enemies do.
    lanes = {True: lead, False: 0.0}
    whole = {friend: corridor(first, lead + reach) for friend, first in lanes.items()}
    length, stopper, crossed = reach, None, dict[int, float]()
    level, hurdles = max(me.level, bound_for(field, unit)), []
    for obstacle in obstacles(field, bounds_of([whole[False]]), level, (unit,)):
        box, other = obstacle
        friend = other is None or other.seat == me.seat
        if reach <= 0 or not overlap(whole[friend], box):
            continue
        free = max(_first_touch(box, footprint.x, footprint.y, ux, uy, half) - lead, 0.0)
        if not stops(obstacle):
            if other and not friend and not level:
                crossed[other.id] = min(free, crossed.get(other.id, free))
        elif leaps and leaps(obstacle):
            hurdles.append((free, -_first_touch(box, footprint.x, footprint.y, -ux, -uy, half) - lead, obstacle))
        elif free < length:
            length, stopper = free, obstacle
    if (balk := _balks_at(hurdles, reach / 2)) and balk[0] < length:
        length, stopper = balk
    return Way(length, stopper, tuple(sorted((far, other) for other, far in crossed.items() if far < length)))


def _balks_at(hurdles: list[tuple[float, float, Obstacle]], longest: float) -> tuple[float, Obstacle] | None:
    """The first hurdle that its leaps do not clear. Each is given by where it begins and ends along the way."""
    made, landing = 0, -1.0
    for begins, ends, obstacle in sorted(hurdles, key=lambda hurdle: hurdle[:2]):
        if ends > landing:
            made, landing = made + 1, begins + longest + TOLERANCE
            if made > _MOST_LEAPS or ends > landing:
                return begins, obstacle
    return None


def _first_touch(box: Box, x: float, y: float, ux: float, uy: float, half: float) -> float:
    """How far ahead of a point the nearest part of a box lies, within a lane."""
    local = [((cx - x) * ux + (cy - y) * uy, (cy - y) * ux - (cx - x) * uy) for cx, cy in box.corners]
    ahead = [u for u, v in local if abs(v) <= half]
    for (u0, v0), (u1, v1) in zip(local, local[1:] + local[:1], strict=True):
        ahead += [u0 + (u1 - u0) * (side - v0) / (v1 - v0) for side in (-half, half) if (v0 - side) * (v1 - side) < 0]
    return min(ahead, default=0.0)


def ahead_of(at: Pose, heading: int, length: float, facing: int | None = None) -> Pose:
    ux, uy = HEADINGS[heading % 360]
    return pose(at.x + ux * length, at.y + uy * length, at.facing if facing is None else facing)


def turn_between(facing: int, other: int) -> int:
    """From -179 to 180."""
    return 180 - (facing - other + 180) % 360


def spiral(at: Pose, step: float = 1.25) -> Iterator[Pose]:
    """A place, and then those around it, ever further."""
    yield at
    for ring in range(1, 400):
        count = min(8 * ring, 120)
        for number in range(count):
            yield ahead_of(at, at.facing + 180 + (number + 1) // 2 * (-1) ** number * 360 // count, step * ring)


def settle(field: Field, unit: int, wanted: Mapping[int, Pose], at: Pose | None = None) -> None:
    """Put members where they should stand, or else on the nearest free ground. It never fails."""
    me = field.unit(unit)
    if me.level and len(wanted) == len(me.members) and len(goals := {*wanted.values()}) == 1:
        # A counter moves as one.
        counter = ranks_of(field, unit)
        spot = next(one for one in spiral(goals.pop()) if is_free(field, me, counter.footprint(one), ()))
        field.place(unit, counter.at(spot), spot)
        return
    placed = [field.box(one) for one in me.members if one not in wanted and field[one].pose]
    places: dict[int, Pose] = {}
    # Those whose place is free go first, so that nobody is pushed into another's.
    for tries in (1, None):
        for fighter, goal in wanted.items():
            if fighter not in places and (found := _free_near(field, me, fighter, goal, placed, tries)):
                places[fighter] = found
                placed.append(box_at(found, field[fighter].profile.base))
    field.place(unit, places, at)


def _free_near(field: Field, unit: Unit, fighter: int, goal: Pose, placed: list[Box], tries: int | None) -> Pose | None:
    for number, spot in enumerate(spiral(goal)):
        if number == tries:
            break
        if is_free(field, unit, box_at(spot, field[fighter].profile.base), placed):
            return spot
    return None


def is_free(field: Field, unit: Unit, box: Box, own: Iterable[Box]) -> bool:
    """Whether a member's base fits, and touches no enemy. `own` are his Unit's bases."""
    if not on_table(field, box) or any(overlap(box, other) for other in own):
        return False
    wary = Box(Pose(box.x, box.y, box.facing), 2 * box.half_width + 0.2, 2 * box.half_depth + 0.2)
    area = (box.x - wary.radius, box.y - wary.radius, box.x + wary.radius, box.y + wary.radius)
    return not any(
        overlap(wary if other and other.seat != unit.seat else box, base)
        for base, other in obstacles(field, area, unit.level, (unit.id,))
    )


def form_up(field: Field, unit: int, at: Pose) -> None:
    """Put a Unit in its ranks about a point, as nearly as the ground allows."""
    ranks = ranks_of(field, unit)
    if has_room(field, unit, ranks, at):
        field.place(unit, ranks.at(at), at)
    else:
        settle(field, unit, ranks.at(at), at)


def fall_in(field: Field, unit: int, at: Pose) -> None:
    """Like `form_up`, but the Unit keeps its ranks whole if there is room for them nearby."""
    ranks = ranks_of(field, unit)
    places = islice(spiral(at, 2.5), _MOST_TRIED)
    near = (ahead_of(at, at.facing + 180, back / 2) for back in range(5))
    form_up(
        field, unit, next((one for some in (near, places) for one in some if has_room(field, unit, ranks, one)), at)
    )


def centre_of(field: Field, unit: int, facing: int | None = None) -> Pose:
    """The middle of its members as they stand."""
    left, top, right, bottom = bounds_of(field.boxes(unit))
    return pose((left + right) / 2, (top + bottom) / 2, field.pose(unit).facing if facing is None else facing)
