"""Where a base may go, and by which way."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from aarklash.editions.common.arena import box_at
from aarklash.editions.skirmish.ground.gaits import (
    CLIMBS_LAST,
    PASSES_THROUGH,
    PERCH,
    eased_ground,
    gait_of,
    helm_of,
    landing_refusal,
    solid_for,
)
from aarklash.editions.skirmish.ground.layout import Layout
from aarklash.editions.skirmish.ground.zoning import slow_zones, solid_zones, warily, zone_in_the_way
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.compiled import rects
from aarklash.geometry.paths import Ground, Route
from aarklash.geometry.shapes import (
    HEADINGS,
    TOLERANCE,
    Box,
    Point,
    Pose,
    bearing,
    distance,
    overlap,
    pose,
    within_reach,
)
from aarklash.geometry.steering import Helm, drive_towards, find_drive
from aarklash.kernel.decisions import Answer, Area, Placement
from aarklash.kernel.errors import Refused

# A base this close to an enemy's could be taken for one in contact, so only an assault ends there.
CLEARANCE = 0.2
_BACK_OFF = 0.5
_SWERVES = (0, 45, -45, 90, -90, 135, -135, 180)


class Move(Struct, frozen=True, gc=False):
    to: Pose
    route: Route
    # The altitude that it ends at, if that is another.
    level: int | None = None


def level_ahead(table: Table, fighter: int) -> int:
    """The altitude at which a fighter's next move ends."""
    me = table.state.fighters[fighter]
    return me.level if me.bound is None else me.bound


def ground_for(
    table: Table,
    fighter: int,
    reach: float,
    ignoring: Collection[int] = (),
    layout: Layout | None = None,
    level: int | None = None,
) -> Ground:
    """What is in a fighter's way: scenery, and every base but those of the friends activated with him.

    A move to another `level` is made at the higher of the two, where no base is in the way.
    """
    layout = layout or table.layout
    box, turn, me = layout.box(fighter), table.state.turn, table.state.fighters[fighter]
    height = max(me.level, level_ahead(table, fighter) if level is None else level)
    if height and (me.level or not table.modify(CLIMBS_LAST, fighter, False)):
        solid = [] if table.modify(PASSES_THROUGH, fighter, False) else solid_for(table, fighter, height)
        return Ground(box.half_width, solid, (), table.terrain.size)
    through = turn.fighters if turn is not None and fighter in turn.fighters else ()
    if gait := gait_of(table, fighter):
        near = [one for one in layout.around(box, reach, fighter) if one[0] not in through and one[0] not in ignoring]
        return eased_ground(table, fighter, gait, near)
    solid, slow = table.terrain.solid + layout.in_the_way(fighter, reach, (*through, *ignoring)), table.terrain.slow
    if table.state.zones:
        solid, slow = solid + solid_zones(table, fighter), slow + slow_zones(table)
    return Ground(box.half_width, solid, slow, table.terrain.size)


def obstruction(
    table: Table, box: Box, neighbours: Sequence[tuple[int, Box]], level: int = 0, fighter: int | None = None
) -> Refused | None:
    """Why a base cannot stand here, if it cannot. The scenery is as it is for the `fighter`, if one is named."""
    length, width = table.terrain.size
    if not box.rect.within(0.0, 0.0, length, width):
        return Refused("refusal.off-table")
    for other, base in neighbours:
        if overlap(box, base):
            return Refused("refusal.occupied", target=other)
    scenery = table.terrain.solid_at(level) if fighter is None else solid_for(table, fighter, level)
    if (solid := rects.first_overlapped(box, scenery)) is not None:
        return Refused("refusal.scenery", name=table.terrain.names[solid])
    if table.state.zones and not level and (zone := zone_in_the_way(table, box, fighter)):
        return Refused("refusal.zone", name=zone.effect)
    if fighter is None or level or PERCH not in table.heard:
        return None
    perch: Box | None = table.modify(PERCH, fighter, None)
    if perch is not None and perch.distance_to(box.x, box.y) > 0:
        return Refused("refusal.off-the-top", name=table.terrain.names[perch])
    return None


def objection(table: Table, fighter: int, at: Pose) -> Refused | None:
    """Why a fighter cannot stop here, free of any opponent, if he cannot."""
    me = table.state.fighters[fighter]
    box, seat, level = box_at(at, me.profile.base), me.seat, me.level if me.bound is None else me.bound
    neighbours = table.layout.around(box, CLEARANCE, fighter, level)
    if refusal := obstruction(table, box, neighbours, level, fighter):
        return refusal
    for other, base in neighbours:
        if table[other].seat != seat and within_reach(box, base, CLEARANCE - 0.02):
            return Refused("refusal.contact", target=other)
    return landing_refusal(table, fighter, box) if me.level and not level else None


def may_stop(table: Table, fighter: int, at: Pose) -> bool:
    """Whether there is no `objection`. Most places that a search tries are plainly taken, which is quick to see."""
    layout = table.layout
    if not layout.airborne and table.state.fighters[fighter].bound is None and type(own := layout.box(fighter)) is Box:
        base = rects.Rect(at.x, at.y, at.facing, own.half_width, own.half_depth)
        if rects.is_blocked(base, layout.rects(), fighter, solid_for(table, fighter, 0)):
            return False
    return objection(table, fighter, at) is None


def move_decision(table: Table, fighter: int, kind: str, potential: float) -> Placement:
    """Ask where a fighter moves to. The reply is a `Move`, or the answer `stay`."""
    if helm := helm_of(table, fighter):
        return _drive_decision(table, fighter, kind, potential, ground_for(table, fighter, potential), helm)
    walk, area = _Walk(table, fighter, potential), Area((0, 0, *table.terrain.size), potential)
    return Placement(table[fighter].seat, kind, fighter, area, walk.to, walk.stops, [Answer("stay", fighter)])


class _Walk(Struct):
    """A move that is offered to one who turns freely."""

    table: Table
    fighter: int
    potential: float
    ground: Ground | None = None

    def stops(self) -> Sequence[Pose]:
        return _Stops(self.table, self.fighter, self.potential)

    def to(self, at: Pose) -> Move:
        table, fighter, potential = self.table, self.fighter, self.potential
        if refusal := objection(table, fighter, at):
            raise refusal
        start, self.ground = table.box(fighter), self.ground or ground_for(table, fighter, potential)
        route = warily(table, self.ground, (start.x, start.y), (at.x, at.y), potential)
        if route is None:
            far = distance(start.x, start.y, at.x, at.y)
            raise Refused("refusal.too-far" if far > potential else "refusal.no-way", reach=potential, far=far)
        return Move(at, route, table[fighter].bound)


def _drive_decision(table: Table, fighter: int, kind: str, potential: float, ground: Ground, helm: Helm) -> Placement:
    """A machine with Weight ends with the facing asked for if its curves allow that, and otherwise with the nearest."""
    start, level = table.pose(fighter), table[fighter].bound
    # It may spend a pursuit on turning round.
    turns_round = helm.pivots or table.state.phase is Phase.COMBAT

    def check(at: Pose) -> Move:
        goal, far = (at.x, at.y), distance(start.x, start.y, at.x, at.y)
        if refusal := objection(table, fighter, at):
            raise refusal
        if far <= TOLERANCE and turns_round:
            return Move(at, Route((goal, goal), 0.0), level)
        drive = find_drive(ground, start, helm, goal, potential)
        if drive is not None and drive.facing(at.facing) != at.facing:
            drive = find_drive(ground, start, helm, goal, potential, at.facing) or (drive if far > TOLERANCE else None)
        if drive is None:
            why = "refusal.too-far" if far > potential else "refusal.cannot-steer"
            raise Refused(why, reach=potential, far=far, weight=helm.run)
        at = Pose(at.x, at.y, drive.facing(at.facing))
        if refusal := objection(table, fighter, at):
            raise refusal
        return Move(at, drive.route, level)

    def suggest() -> Iterator[Pose]:
        *wishes, turned_round = _Stops(table, fighter, potential)
        places = []
        for wish in wishes:
            reach = distance(start.x, start.y, wish.x, wish.y)
            if move := _drive_on(table, fighter, ground, helm, (wish.x, wish.y), reach):
                places.append(move.to)
        for at in dict.fromkeys([*places, *[turned_round] * turns_round]):
            with suppress(Refused):
                check(at)
                yield at

    area = Area((0, 0, *table.terrain.size), potential)
    return Placement(table[fighter].seat, kind, fighter, area, check, suggest, [Answer("stay", fighter)])


def _drive_on(table: Table, fighter: int, ground: Ground, helm: Helm, goal: Point, potential: float) -> Move | None:
    """As far towards a point as a machine with Weight gets, and may stop."""
    route = drive_towards(ground, table.pose(fighter), helm, goal, potential)
    while route.cost > _BACK_OFF / 5:
        if distance(*route.points[-2], *route.points[-1]) > TOLERANCE:
            at = pose(*route.points[-1], bearing(*route.points[-2], *route.points[-1]))
            if objection(table, fighter, at) is None:
                return Move(at, route, table[fighter].bound)
        route = ground.cut(route.points, max(route.cost - _BACK_OFF, 0))
    return None


class _Stops(Sequence[Pose]):
    """Places all round a fighter, nearest the enemy first, each facing the nearest enemy. The last is where he is."""

    def __init__(self, table: Table, fighter: int, potential: float) -> None:
        self._table, self._fighter, self._potential = table, fighter, potential
        self._foe: Point | None = None

    def __len__(self) -> int:
        return 2 * len(_SWERVES) + 1

    def __getitem__(self, number: int) -> Pose:  # type: ignore[override]
        box = self._table.box(self._fighter)
        fx, fy = self._foe = self._foe or self._nearest_foe(box)
        ahead = bearing(box.x, box.y, fx, fy)
        if number == 2 * len(_SWERVES):
            return pose(box.x, box.y, ahead)
        ux, uy = HEADINGS[(ahead + _SWERVES[number // 2]) % 360]
        length = self._potential / 2 if number % 2 else self._potential
        x, y = box.x + ux * length, box.y + uy * length
        return pose(x, y, bearing(x, y, fx, fy))

    def _nearest_foe(self, box: Box) -> Point:
        table = self._table
        foe = rects.nearest(table.layout.rects(), table.standing(1 - table[self._fighter].seat), box.rect)
        return (table.terrain.size[0] / 2, table.terrain.size[1] / 2) if foe is None else (foe.x, foe.y)


def way_towards(ground: Ground, start: Point, goal: Point, potential: float) -> Route:
    """The first stretch of the way to a goal. With no way round, it goes straight on until it is stopped."""
    (sx, sy), (gx, gy) = start, goal
    near = rects.near_point(ground.solid, gx, gy, ground.radius)
    if on_it := near and [box for box in near if box.distance_to(gx, gy) < ground.radius]:
        solid = [box for box in ground.solid if box not in on_it]
        detour = Ground(ground.radius, solid, ground.slow, ground.bounds)
        return _clear_part(ground, way_towards(detour, start, goal, potential), potential)
    route = ground.route(start, goal, 2 * distance(sx, sy, gx, gy) + 20) or ground.straight(start, goal)
    return ground.cut(route.points, potential)


def _clear_part(ground: Ground, route: Route, potential: float) -> Route:
    points = [route.points[0]]
    for point in route.points[1:]:
        points.append(ground.straight(points[-1], point).points[-1])
        if distance(*points[-1], *point) > 1e-6:
            break
    return ground.cut(points, potential)


def last_stop(table: Table, fighter: int, ground: Ground, route: Route, goal: Point) -> Move | None:
    """The furthest place along a route where a fighter may stop, facing a goal."""
    box, budget, (gx, gy) = table.box(fighter), route.cost, goal
    while route.cost > _BACK_OFF / 5:
        for way in _with_sidesteps(ground, route, box.radius - box.half_width + CLEARANCE, budget):
            x, y = way.points[-1]
            at = pose(x, y, bearing(x, y, gx, gy))
            if may_stop(table, fighter, at):
                return Move(at, way, table[fighter].bound)
        route = ground.cut(route.points, max(route.cost - _BACK_OFF, 0))
    return None


def _with_sidesteps(ground: Ground, route: Route, aside: float, budget: float) -> Iterator[Route]:
    """A route, then the same with a last step to either side: a detour grazes obstacles too closely to stop on."""
    yield route
    if route.cost < budget:
        x, y = route.points[-1]
        ux, uy = HEADINGS[bearing(*route.points[-2], x, y)]
        for side in (aside, -aside):
            end = ground.straight((x, y), (x - uy * side, y + ux * side)).points[-1]
            yield ground.cut((*route.points, end), budget)


def approach(table: Table, fighter: int, goal: Point, potential: float, ignoring: Collection[int] = ()) -> Move | None:
    """As far towards a point as a fighter gets without coming into contact."""
    if helm := helm_of(table, fighter):
        return _drive_on(table, fighter, ground_for(table, fighter, potential), helm, goal, potential)
    box = table.box(fighter)
    ground = ground_for(table, fighter, potential, ignoring)
    return last_stop(table, fighter, ground, way_towards(ground, (box.x, box.y), goal, potential), goal)
