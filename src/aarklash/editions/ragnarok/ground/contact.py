"""Placing a Unit's miniatures against an enemy's, for a charge, an engagement, a reception or a thrust (8.1.3)."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE, Base
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import (
    Obstacle,
    ahead_of,
    centre_of,
    is_free,
    obstacles,
    on_table,
    settle,
    turn_between,
)
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import (
    HEADINGS,
    TOLERANCE,
    Box,
    Point,
    Pose,
    against,
    bearing,
    clip,
    distance,
    near,
    overlap,
    within_reach,
)

FORMATION_DISTANCE = 2.5
# A hook: whether he goes into contact with his Unit. For a magician or a faithful it starts at no.
KEEN = "keen"
_SLACK, _BERTH = 0.05, 1.1


class Spot(NamedTuple):
    """A place in contact with an enemy. The way there leads through `via`, and is `rest` long from that point."""

    pose: Pose
    box: Box
    via: Point
    rest: float

    def cost(self, start: Box) -> float:
        return distance(start.x, start.y, *self.via) + self.rest


def _places(target: Box, base: Base) -> Iterator[Pose]:
    width, depth = BASE_SIZE[base]
    for edge in range(4):
        spare = abs(target.half_edge(edge) - width / 2)
        for offset in dict.fromkeys((-spare, spare)):
            yield against(target, edge, offset, depth)


def _grown(box: Box) -> Box:
    """Ways are tried as lines, so what is in the way grows until only a gap as wide as a base is left open."""
    return Box(Pose(box.x, box.y, box.facing), 2 * (box.half_width + _BERTH), 2 * (box.half_depth + _BERTH))


def _around(boxes: Sequence[Box]) -> list[Point]:
    """The corners of the way round some bases."""
    frame = boxes[0]
    us, vs = zip(*[frame.local(*corner) for box in boxes for corner in box.corners], strict=True)
    back, front, left, right = min(us) - 1.25, max(us) + 1.25, min(vs) - 1.25, max(vs) + 1.25
    return [
        (frame.x + frame.ux * u - frame.uy * v, frame.y + frame.uy * u + frame.ux * v)
        for u, v in ((front, left), (front, right), (back, right), (back, left))
    ]


class Approach:
    """The ways from some fighters to the free places around their enemies."""

    def __init__(
        self,
        field: Field,
        movers: Sequence[int],
        enemies: Sequence[int],
        reach: float,
        stops: Callable[[Obstacle], bool],
        skirted: Sequence[Sequence[Box]] = (),
    ) -> None:
        """They go round their enemies, or round one of the groups of bases that may be `skirted`."""
        self._skirted = skirted
        self._field, self._movers, self._reach = field, movers, reach + _SLACK
        self._starts = {one: field.box(one) for one in movers}
        unit = field.unit_of(movers[0])
        area = bounds_of(self._starts.values(), reach + 3)
        self._enemies = [
            box
            for one in enemies
            if able(field, one) and area[0] <= (box := field.box(one)).x <= area[2] and area[1] <= box.y <= area[3]
        ]
        level = field[enemies[0]].level if enemies else unit.level
        found = obstacles(field, area, level, (unit.id,)) if self._enemies else []
        staying = [field.box(one) for one in unit.members if one not in self._starts and field[one].pose]
        self._solid = [one.box for one in found] + staying
        self._walls = [_grown(one.box) for one in found if stops(one)]
        self._spots: dict[Base, list[Spot]] = {}
        self._corners: list[list[Point]] | None = None

    def spots(self, base: Base) -> Iterator[Spot]:
        """Found one by one, nearest enemy first, so that asking whether there is any costs little."""
        if base in self._spots:
            yield from self._spots[base]
            return
        starts = [box for one, box in self._starts.items() if self._field[one].profile.base is base]
        found, first = [], starts[0]
        for enemy in sorted(self._enemies, key=lambda box: (box.x - first.x) ** 2 + (box.y - first.y) ** 2):
            neighbours = [other for other in self._solid if near(enemy, other, 6)]
            for at in _places(enemy, base):
                box = box_at(at, base)
                if any(overlap(box, other) for other in neighbours) or not on_table(self._field, box):
                    continue
                if spot := self._way_to(at, box, starts):
                    found.append(spot)
                    yield spot
        self._spots[base] = found

    def _open(self, a: Point, b: Point) -> bool:
        x, y, reach = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, distance(*a, *b) / 2
        return not any(
            clip(wall, *a, *b) for wall in self._walls if distance(x, y, wall.x, wall.y) <= reach + wall.radius
        )

    def _way_to(self, at: Pose, box: Box, starts: Sequence[Box]) -> Spot | None:
        goal = (at.x, at.y)
        nearest = min(starts, key=lambda one: (one.x - at.x) ** 2 + (one.y - at.y) ** 2)
        start = (nearest.x, nearest.y)
        if distance(*start, *goal) > self._reach:
            return None
        others = ((one.x, one.y) for one in starts if distance(one.x, one.y, *goal) <= self._reach)
        if self._open(start, goal) or any(self._open(other, goal) for other in others):
            return Spot(at, box, goal, 0.0)
        # Round one corner, or two.
        if self._corners is None:
            self._corners = [_around(boxes) for boxes in (self._enemies, *self._skirted)]
        ways: list[tuple[float, tuple[Point, ...]]] = [
            (distance(*corner, *goal), (corner,)) for corners in self._corners for corner in corners
        ]
        ways += [
            (distance(*corner, *onward) + distance(*onward, *goal), (corner, onward))
            for corners in self._corners
            for number, corner in enumerate(corners)
            for onward in (corners[number - 1], corners[number - 3])
        ]
        for length, rest, points in sorted([(distance(*start, *via[0]) + rest, rest, via) for rest, via in ways]):
            if length > self._reach:
                break
            if all(map(self._open, (start, *points), (*points, goal))):
                return Spot(at, box, points[0], rest)
        return None

    def possible(self) -> bool:
        bases = dict.fromkeys(self._field[one].profile.base for one in self._movers)
        return bool(self._enemies) and any(next(self.spots(base), None) for base in bases)

    def places(self) -> dict[int, Pose]:
        """As many as possible in contact, Independents first."""
        field, taken, places = self._field, list[Box](), dict[int, Pose]()
        for group in sorted(field.groups(self._movers), key=lambda group: not field[group[0]].independent):
            spots = list(self.spots(field[group[0]].profile.base))
            spots.sort(key=lambda spot: min(spot.cost(self._starts[one]) for one in group))
            # Giving each place to the nearest keeps the ranks in order; giving it to the farthest may fill more.
            best = max((self._fill(group, spots, taken, pick) for pick in (min, max)), key=len)
            places |= {one: spot.pose for one, spot in best.items()}
            taken += [spot.box for spot in best.values()]
        return places

    def _fill(
        self, group: Sequence[int], spots: Sequence[Spot], taken: Sequence[Box], pick: Callable[..., tuple[float, int]]
    ) -> dict[int, Spot]:
        chosen: dict[int, Spot] = {}
        for spot in spots:
            if len(chosen) == len(group):
                break
            if any(overlap(spot.box, box) for box in (*taken, *(one.box for one in chosen.values()))):
                continue
            costs = [(spot.cost(self._starts[one]), one) for one in group if one not in chosen]
            if within := [pair for pair in costs if pair[0] <= self._reach]:
                chosen[pick(within)[1]] = spot
        return chosen


def willing(field: Field, unit: int) -> list[int]:
    """Its free members who must go into contact. Of the Independents, those who fight well do, unless sheltered."""
    me = field.unit(unit)
    free = [one for one in me.members if able(field, one) and not field[one].foes and not field.crewed(one)]
    bold = [one for one in free if not field[one].independent or (not me.shape.sheltered and keen(field, one))]
    return bold if field.troops(unit) else free


def keen(field: Field, fighter: int) -> bool:
    card = field[fighter].profile
    return card.role is None and field.modify(KEEN, fighter, not is_mystic(card))


def close_ranks(field: Field, unit: int) -> None:
    """A scattered Unit draws together, about the middle of its front, before an enemy reaches it (6.L)."""
    me, at = field.unit(unit), field.pose(unit)
    if me.shape.scattered and not (me.engaged or me.level) and len(me.members) > 1:
        close = ranks_of(field, unit, replace(me.shape, scattered=False))
        centre = ahead_of(at, at.facing, (ranks_of(field, unit).depth - close.depth) / 2)
        settle(field, unit, close.at(centre), centre)


def close_in(field: Field, unit: int, places: dict[int, Pose], *, follow: bool = True, leaving: bool = False) -> None:
    """Put these in contact. The rest form up behind them; or, without `follow`, only those left too far away.

    Members who are in contact already stay there, unless the Unit is `leaving` its fray.
    """
    me = field.unit(unit)
    rest = [one for one in me.members if one not in places and field[one].pose and (leaving or not field[one].foes)]
    fixed = [box_at(at, field[one].profile.base) for one, at in places.items()]
    fixed += [field.box(one) for one in me.members if field[one].foes and one not in (*places, *rest)]
    if not follow:
        rest = _strays(field, rest, fixed)
    at, places = field.pose(unit), dict(places)
    facing = at.facing
    if fixed:
        wanted = bearing(at.x, at.y, fixed[0].x, fixed[0].y) if follow and (leaving or not me.engaged) else at.facing
        facing = _line_of(fixed, wanted)
        places |= _form_behind(field, unit, rest, fixed, facing)
    stuck = {one: was for one in rest if one not in places and (was := field[one].pose)}
    field.place(unit, {**places, **dict.fromkeys(stuck)})
    if stuck:
        settle(field, unit, stuck, me.pose)
    field.update_unit(unit, pose=centre_of(field, unit, facing))


def _strays(field: Field, free: Sequence[int], fixed: list[Box]) -> list[int]:
    """Those who are not within formation distance of the main body, or are in the way. The rest join `fixed`."""
    clear = [one for one in free if not any(overlap(field.box(one), box) for box in fixed)]
    if not fixed and clear:
        fixed.append(field.box(clear.pop(0)))
        free = free[1:]
    kept = set()
    for box in fixed:  # grows as it goes
        for one in clear:
            if one not in kept and within_reach(box, field.box(one), FORMATION_DISTANCE + TOLERANCE):
                kept.add(one)
                fixed.append(field.box(one))
    return [one for one in free if one not in kept]


def _line_of(fixed: Sequence[Box], wanted: int) -> int:
    """The facing of the Unit's main line: the commonest of those that are about the one wanted."""
    facings = [box.facing for box in fixed]
    return max(dict.fromkeys(facings), key=lambda one: (abs(turn_between(wanted, one)) <= 60, facings.count(one)))


def _form_behind(field: Field, unit: int, rest: Sequence[int], fixed: Sequence[Box], facing: int) -> dict[int, Pose]:
    """Ranks behind the main line, as wide as it or as the Unit's front. Those who have no place are left out."""
    me, (ux, uy), taken = field.unit(unit), HEADINGS[facing], list(fixed)
    line = [box for box in fixed if box.facing == facing]
    across = [box.y * ux - box.x * uy for box in line]
    middle, foremost = (min(across) + max(across)) / 2, max(box.x * ux + box.y * uy for box in line)
    half = max(max(across) - middle, (me.shape.front - 1) * line[0].half_width) + _SLACK

    def rank(at: Pose) -> tuple[float, float]:
        behind, beside = foremost - at.x * ux - at.y * uy, abs(at.y * ux - at.x * uy - middle)
        return round(abs(behind) + 4 * max(beside - half, 0) + 20 * (behind < -_SLACK), 1), round(beside, 1)

    places: dict[int, Pose] = {}
    spoilt: set[tuple[Pose, Base]] = set()
    for one in sorted(rest, key=lambda one: (field[one].independent, -field.box(one).x * ux - field.box(one).y * uy)):
        base = field[one].profile.base
        spots = [at for box in line for at in _next_to(box, base) if (at, base) not in spoilt]
        for at in sorted(spots, key=rank):
            spoilt.add((at, base))
            if is_free(field, me, box := box_at(at, base), taken):
                places[one] = at
                line.append(box)
                taken.append(box)
                break
    return places


@lru_cache(maxsize=512)
def _next_to(box: Box, base: Base) -> tuple[Pose, ...]:
    """Behind a friend, and at each side of him."""
    at, (width, depth) = Pose(box.x, box.y, box.facing), BASE_SIZE[base]
    sides = [ahead_of(at, box.facing + side, box.half_width + width / 2) for side in (90, 270)]
    return (ahead_of(at, box.facing + 180, box.half_depth + depth / 2), *sides)


def fray_of(field: Field, unit: int) -> list[int]:
    """The Units that are joined to this one by contact, itself first."""
    found = [unit]
    for one in found:  # grows as it goes
        if field.unit(one).engaged:
            found += [other for other in field.engaged_with(one) if other not in found]
    return found
