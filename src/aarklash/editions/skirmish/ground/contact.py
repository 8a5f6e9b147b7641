"""Sliding a base into legal contact with an enemy's."""

from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.ground.gaits import (
    FRONT_ONLY,
    PERCH,
    gait_of,
    helm_of,
    landing_bans,
    landing_refusal,
    solid_for,
)
from aarklash.editions.skirmish.ground.layout import Layout, Touch
from aarklash.editions.skirmish.ground.movement import Move, ground_for, obstruction
from aarklash.editions.skirmish.ground.zoning import solid_zones, warily
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.compiled import rects
from aarklash.geometry.paths import Ground, Route
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Box, Pose, against, along, distance, outward, pose
from aarklash.geometry.steering import find_drive
from aarklash.kernel.readings import varies

if TYPE_CHECKING:
    from aarklash.geometry.loops.rects import Rect, Touching

_MOST_KEPT = 512
_reachable: dict[tuple[object, ...], bool] = {}


class Berth(Struct, frozen=True, gc=False):
    """A place in contact with the target. To make room, `slide` may move one fighter along that edge."""

    move: Move
    edge: int
    foes: tuple[int, ...]
    slide: tuple[int, Pose] | None = None


def edge_size(box: "Box | Rect", edge: int) -> int:
    """The book's figure for an edge: 1 for that of an infantry base, 2 for any longer one."""
    return 1 if box.half_edge(edge) < 1.5 else 2


def _far_beyond(own: Box, base: Box, potential: float) -> bool:
    return distance(own.x, own.y, base.x, base.y) > potential + 2 * own.radius + base.radius


def _front_only(table: Table, fighter: int, target: int) -> bool:
    return table.listens(FRONT_ONLY, target) and table.modify(FRONT_ONLY, target, False, About(fighter))


def berths(table: Table, fighter: int, target: int, potential: float, but: Collection[int] = ()) -> Iterator[Berth]:
    """Every different way for a fighter to reach the target, edge by edge from the nearest, `but` for these edges."""
    own, base = table.box(fighter), table.box(target)
    if _far_beyond(own, base, potential):
        return
    if edges := rects.edges_within(base.rect, 1 if _front_only(table, fighter, target) else 4, own.rect, potential):
        closing = _Closing(table, table.layout, fighter, target, potential)
        for edge in edges:
            yield from () if edge in but else closing.on_edge(edge)


def can_reach(table: Table, fighter: int, target: int, potential: float) -> bool:
    """Whether there is any berth. A turn's announcements all ask this of one layout, so the answers are kept."""
    own, base, turn = table.box(fighter), table.box(target), table.state.turn
    if _far_beyond(own, base, potential):
        return False
    seats = bytes([one.seat for one in table.state.fighters])
    mover = (fighter, table.kit(fighter), *table.layout.airborne.items())
    gait = gait_of(table, fighter)
    ways = (
        table.ruleset,
        gait and (gait, *[(one.profile.size, one.profile.rank) for one in table.state.fighters]),
        (table.state.zones, *solid_zones(table, fighter)) if table.state.zones else None,
        helm_of(table, fighter),
        _front_only(table, fighter, target),
        table[fighter].level and tuple(landing_bans(table, fighter)),
    )
    key = (*table.layout.boxes, table.terrain, seats, turn and turn.fighters, mover, ways, target, potential)
    if (known := _reachable.get(key)) is None:
        if len(_reachable) >= _MOST_KEPT:
            _reachable.clear()
        known = _reachable[key] = any(berths(table, fighter, target, potential))
    return known


class _Closing:
    """One fighter's search for berths against one target."""

    def __init__(self, table: Table, layout: Layout, fighter: int, target: int, potential: float) -> None:
        self.table, self.layout, self.fighter, self.target, self.potential = table, layout, fighter, target, potential
        self.own, self.base, self.level = layout.box(fighter), layout.box(target), table[target].level
        self.neighbours = layout.around(self.base, 3 * self.own.radius, fighter, self.level)
        self.helm, within = helm_of(table, fighter), self.base.radius + 3 * self.own.radius
        self.scenery = rects.near_point(solid_for(table, fighter, self.level), self.base.x, self.base.y, within)
        self._ground: Ground | None = None

    def on_edge(self, edge: int) -> list[Berth]:
        table, own, base = self.table, self.own, self.base
        offsets = _dead_ahead(own, base, edge) if self.helm else []
        # Within `slack` of the middle, as much of the base as possible is in contact.
        if slack := abs(base.half_edge(edge) - own.half_width):
            offsets += [max(-slack, min(slack, along(base, edge, own.x, own.y))), 0.0, -slack, slack]
        else:
            offsets.append(0.0)
        if edge_size(own, 0) == 2:
            offsets += [along(base, edge, *seam) for seam in _seams(table, self.target, edge)]
        if found := self._attempt(edge, offsets):
            return found
        if berth := self._after_slide(edge):
            return [berth]
        return self._attempt(edge, beside_obstacles(table, own, base, edge, self.neighbours))

    def _attempt(self, edge: int, offsets: list[float]) -> list[Berth]:
        """At these offsets, the first berth for each set of opponents that it meets."""
        found: dict[tuple[int, ...], Berth] = {}
        places = rects.places_along(self.base.rect, edge, offsets, self.own.rect, self.potential)
        for place, touches in self._contacts(places, self.neighbours, self.scenery):
            foes = self._foes_at(self.fighter, place, touches)
            if foes is not None and foes not in found and (move := self._reach(Pose(place.x, place.y, place.facing))):
                found[foes] = Berth(move, edge, foes)
        return [*found.values()]

    def _contacts(
        self, places: "list[Rect]", neighbours: Sequence[tuple[int, Box]], scenery: list[Box]
    ) -> "list[tuple[Rect, list[Touching]]]":
        size = self.table.terrain.size
        return rects.contacts(places, self.target, neighbours, scenery, size, self.table.edition.half_is_contact)

    def _fit(self, fighter: int, place: "Rect", neighbours: Sequence[tuple[int, Box]]) -> tuple[int, ...] | None:
        """The opponents whom a base would meet here, or None if it may not stand here in contact with the target."""
        found = self._contacts([place], neighbours, solid_for(self.table, fighter, self.level))
        return self._foes_at(fighter, *found[0]) if found else None

    def _foes_at(self, fighter: int, place: "Rect", touches: "list[Touching]") -> tuple[int, ...] | None:
        """Likewise, where it touches these."""
        table, layout = self.table, self.layout
        fighters, foes = table.state.fighters, []
        if table.state.zones or PERCH in table.heard:
            box = box_at(Pose(place.x, place.y, place.facing), fighters[fighter].profile.base)
            if obstruction(table, box, (), self.level, fighter):
                return None
        for other, edge, other_edge, _ in touches:
            if len(touches) > 1 and _crowded(layout, place, edge, touches):
                return None
            load = _load(layout, _on_edge(layout, other, other_edge, fighter))
            if load and load + edge_size(place, edge) > edge_size(layout.box(other), other_edge):
                return None
            if fighters[other].seat != fighters[fighter].seat:
                foes.append(other)
        return tuple(foes)

    def _reach(self, at: Pose) -> Move | None:
        table, fighter, own, level, me = self.table, self.fighter, self.own, self.level, self.table[self.fighter]
        if me.level and not level and landing_refusal(table, fighter, box_at(at, me.profile.base)):
            return None
        if self._ground is None:
            self._ground = table.recall(ground_for, fighter, self.potential, (), self.layout, level)
        # Searched from the berth, since one that is hemmed in is then found out at once.
        back = warily(table, self._ground, (at.x, at.y), (own.x, own.y), self.potential)
        if back is None:
            return None
        route = Route(back.points[::-1], back.cost)
        if self.helm:
            start, goal = table.pose(fighter), (at.x, at.y)
            drive = find_drive(self._ground, start, self.helm, goal, self.potential, at.facing, squares_up=True)
            if drive is None:
                return None
            route = drive.route
        return Move(at, route, None if level == me.level else level)

    def _after_slide(self, edge: int) -> Berth | None:
        """Move the one fighter on a long edge to one half of it, keeping his contacts, and take the other half."""
        table, layout, fighter, target = self.table, self.layout, self.fighter, self.target
        own, base = self.own, self.base
        there = _on_edge(layout, target, edge, fighter)
        if len(there) != 1 or _load(layout, there) + edge_size(own, 0) > edge_size(base, edge):
            return None
        other, box = there[0].other, layout.box(there[0].other)
        for side in (1, -1) if along(base, edge, box.x, box.y) > 0 else (-1, 1):
            aside = against(base, edge, side * own.half_width, 2 * box.half_edge(there[0].other_edge + 1))
            slid = pose(aside.x, aside.y, box.facing)
            # The newcomer has left his place by the time that room is made.
            around = [one for one in layout.around(base, 3 * box.radius, other) if one[0] != fighter]
            kept = self._fit(other, (shifted := box_at(slid, table[other].profile.base)).rect, around)
            if kept is None or set(kept) != set(table.foes(other)) - {fighter}:
                continue
            moved = layout.moved(other, shifted)
            then = _Closing(table, moved, fighter, target, self.potential)
            at = against(base, edge, -side * own.half_width, 2 * own.half_depth)
            foes = then._fit(fighter, box_at(at, table[fighter].profile.base).rect, then.neighbours)
            if foes is not None and (move := then._reach(at)):
                return Berth(move, edge, foes, (other, slid))
        return None


def _dead_ahead(own: Box, base: Box, edge: int) -> list[float]:
    """The offset at which a base that goes straight on comes against an edge, if it is heading for that edge."""
    middle = against(base, edge, 0, 2 * own.half_depth)
    nx, ny = HEADINGS[middle.facing]
    closing = own.ux * nx + own.uy * ny
    if closing < TOLERANCE:
        return []
    far = ((middle.x - own.x) * nx + (middle.y - own.y) * ny) / closing
    return [along(base, edge, own.x + own.ux * far, own.y + own.uy * far)]


def _on_edge(layout: Layout, fighter: int, edge: int, but: int) -> list[Touch]:
    there = []
    for one in layout.touches(fighter):
        if one.contact and one.edge == edge and one.other != but:
            there.append(one)
    return there


def _load(layout: Layout, touches: Sequence[Touch]) -> int:
    load = 0
    for one in touches:
        load += edge_size(layout.box(one.other), one.other_edge)
    return load


def _crowded(layout: Layout, place: "Rect", edge: int, touches: "Sequence[Touching]") -> bool:
    """Whether several bases are against an edge, and more than it has room for."""
    beside = [Touch(*one) for one in touches if one[1] == edge]
    return len(beside) > 1 and _load(layout, beside) > edge_size(place, edge)


def _seams(table: Table, target: int, edge: int) -> Iterator[tuple[float, float]]:
    """The middle of the target and each comrade lined up with him, where a wide base meets both."""
    base = table.box(target)
    for other, box in table.layout.around(base, 1.25, target):
        if table[other].seat == table[target].seat and (box.facing - base.facing) % 90 == 0:
            yield (base.x + box.x) / 2, (base.y + box.y) / 2


@varies
def beside_obstacles(
    table: Table, own: Box, base: Box, edge: int, neighbours: Sequence[tuple[int, Box]]
) -> list[float]:
    """Offsets that just clear something in the way and may still be in contact, the fullest contact first."""
    most = max(base.half_edge(edge), own.half_width) - 2 * TOLERANCE
    others = [box for _, box in neighbours if box is not base] + table.terrain.solid
    near = rects.near_point(others, base.x, base.y, base.radius + 2 * own.radius)
    return sorted([-most, most, *rects.clearings(near, base.rect, *outward(base, edge), own.half_width, most)], key=abs)
