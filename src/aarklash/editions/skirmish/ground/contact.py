"""Sliding a base into legal contact with an enemy's."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.ground.gaits import FRONT_ONLY, gait_of, helm_of, landing_bans, landing_refusal
from aarklash.editions.skirmish.ground.layout import Layout, Touch, touching
from aarklash.editions.skirmish.ground.movement import Move, ground_for, obstruction
from aarklash.editions.skirmish.ground.zoning import solid_zones, warily
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.compiled import rects
from aarklash.geometry.paths import Route
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Box, Pose, against, along, distance, pose
from aarklash.geometry.steering import find_drive
from aarklash.kernel.readings import varies

_MOST_KEPT = 512
_reachable: dict[tuple[object, ...], bool] = {}


class Berth(NamedTuple):
    """A place in contact with the target. To make room, `slide` may move one fighter along that edge."""

    move: Move
    edge: int
    foes: tuple[int, ...]
    slide: tuple[int, Pose] | None = None


def edge_size(box: Box, edge: int) -> int:
    """The book's figure for an edge: 1 for that of an infantry base, 2 for any longer one."""
    return 1 if box.half_edge(edge) < 1.5 else 2


def _far_beyond(own: Box, base: Box, potential: float) -> bool:
    return distance(own.x, own.y, base.x, base.y) > potential + 2 * own.radius + base.radius


def _front_only(table: Table, fighter: int, target: int) -> bool:
    return table.listens(FRONT_ONLY, target) and table.modify(FRONT_ONLY, target, False, About(fighter))


def berths(table: Table, fighter: int, target: int, potential: float) -> Iterator[Berth]:
    """Every different way for a fighter to reach the target, edge by edge from the nearest."""
    own, base = table.box(fighter), table.box(target)
    if _far_beyond(own, base, potential):
        return
    middles = [against(base, edge, 0, 2 * own.half_depth) for edge in range(4)]
    edges = range(1 if _front_only(table, fighter, target) else 4)
    for edge in sorted(edges, key=lambda edge: distance(own.x, own.y, middles[edge].x, middles[edge].y)):
        # A base wider than the edge may stand with its centre past that edge's end.
        aside = max(base.half_edge(edge), own.half_width)
        if distance(own.x, own.y, middles[edge].x, middles[edge].y) <= potential + aside:
            yield from _on_edge(table, fighter, target, edge, potential)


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


def _on_edge(table: Table, fighter: int, target: int, edge: int, potential: float) -> Iterator[Berth]:
    own, base = table.box(fighter), table.box(target)
    neighbours = table.layout.around(base, 3 * own.radius, fighter, table[target].level)
    # Within `slack` of the middle, as much of the base as possible is in contact.
    slack = abs(base.half_edge(edge) - own.half_width)
    nearest = max(-slack, min(slack, along(base, edge, own.x, own.y)))
    found: set[tuple[int, ...]] = set()
    tried: set[Pose] = set()

    def attempt(offsets: Sequence[float]) -> Iterator[Berth]:
        for offset in offsets:
            at = against(base, edge, offset, 2 * own.half_depth)
            touches = None if at in tried else _fit(table, table.layout, fighter, target, at, neighbours)
            tried.add(at)
            if touches is None or _foes(table, fighter, touches) in found:
                continue
            if berth := _reach(table, table.layout, fighter, target, at, edge, touches, potential):
                found.add(berth.foes)
                yield berth

    if helm_of(table, fighter):
        yield from attempt(_dead_ahead(own, base, edge))
    yield from attempt([nearest, 0.0, -slack, slack] if slack else [0.0])
    if edge_size(own, 0) == 2:
        yield from attempt([along(base, edge, *seam) for seam in _seams(table, target, edge)])
    if not found and (berth := _after_slide(table, fighter, target, edge, potential)):
        yield berth
    elif not found:
        yield from attempt(beside_obstacles(table, own, base, edge, neighbours))


def _dead_ahead(own: Box, base: Box, edge: int) -> list[float]:
    """The offset at which a base that goes straight on comes against an edge, if it is heading for that edge."""
    middle = against(base, edge, 0, 2 * own.half_depth)
    nx, ny = HEADINGS[middle.facing]
    closing = own.ux * nx + own.uy * ny
    if closing < TOLERANCE:
        return []
    far = ((middle.x - own.x) * nx + (middle.y - own.y) * ny) / closing
    return [along(base, edge, own.x + own.ux * far, own.y + own.uy * far)]


def _foes(table: Table, fighter: int, touches: Sequence[Touch]) -> tuple[int, ...]:
    return tuple([one.other for one in touches if table[one.other].seat != table[fighter].seat])


def _fit(
    table: Table, layout: Layout, fighter: int, target: int, at: Pose, neighbours: Sequence[tuple[int, Box]]
) -> list[Touch] | None:
    """The contacts that a base would have here, or None if it may not stand here in contact with the target."""
    box = box_at(at, table[fighter].profile.base)
    if obstruction(table, box, neighbours, table[target].level, fighter):
        return None
    touches = [one for one in touching(box, neighbours, table.edition.half_is_contact) if one.contact]
    if all(one.other != target for one in touches):
        return None
    for one in touches:
        beside = [other for other in touches if other.edge == one.edge]
        facing = [
            other
            for other in layout.touches(one.other)
            if other.contact and other.edge == one.other_edge and other.other != fighter
        ]
        if len(beside) > 1 and _load(layout, beside) > edge_size(box, one.edge):
            return None
        if facing and _load(layout, facing) + edge_size(box, one.edge) > edge_size(
            layout.box(one.other), one.other_edge
        ):
            return None
    return touches


def _load(layout: Layout, touches: Sequence[Touch]) -> int:
    return sum(edge_size(layout.box(one.other), one.other_edge) for one in touches)


def _reach(
    table: Table,
    layout: Layout,
    fighter: int,
    target: int,
    at: Pose,
    edge: int,
    touches: Sequence[Touch],
    potential: float,
) -> Berth | None:
    own, level = layout.box(fighter), table[target].level
    if table[fighter].level and not level and landing_refusal(table, fighter, box_at(at, table[fighter].profile.base)):
        return None
    ground = ground_for(table, fighter, potential, layout=layout, level=level)
    # Searched from the berth, since one that is hemmed in is then found out at once.
    back = warily(table, ground, (at.x, at.y), (own.x, own.y), potential)
    if back is None:
        return None
    route = Route(back.points[::-1], back.cost)
    if helm := helm_of(table, fighter):
        drive = find_drive(ground, table.pose(fighter), helm, (at.x, at.y), potential, at.facing, squares_up=True)
        if drive is None:
            return None
        route = drive.route
    move = Move(at, route, None if level == table[fighter].level else level)
    return Berth(move, edge, _foes(table, fighter, touches))


def _seams(table: Table, target: int, edge: int) -> Iterator[tuple[float, float]]:
    """The middle of the target and each comrade lined up with him, where a wide base meets both."""
    base = table.box(target)
    for other, box in table.layout.around(base, 1.25, target):
        if table[other].seat == table[target].seat and (box.facing - base.facing) % 90 == 0:
            yield (base.x + box.x) / 2, (base.y + box.y) / 2


def _after_slide(table: Table, fighter: int, target: int, edge: int, potential: float) -> Berth | None:
    """Move the one fighter on a long edge to one half of it, keeping his contacts, and take the other half."""
    own, base, layout = table.box(fighter), table.box(target), table.layout
    there = [one for one in layout.touches(target) if one.contact and one.edge == edge and one.other != fighter]
    if len(there) != 1 or _load(layout, there) + edge_size(own, 0) > edge_size(base, edge):
        return None
    other, box = there[0].other, layout.box(there[0].other)
    for side in (1, -1) if along(base, edge, box.x, box.y) > 0 else (-1, 1):
        aside = against(base, edge, side * own.half_width, 2 * box.half_edge(there[0].other_edge + 1))
        slid = pose(aside.x, aside.y, box.facing)
        # The newcomer has left his place by the time that room is made.
        around = [one for one in layout.around(base, 3 * box.radius, other) if one[0] != fighter]
        kept = _fit(table, layout, other, target, slid, around)
        if kept is None or set(_foes(table, other, kept)) != set(table.foes(other)) - {fighter}:
            continue
        moved = layout.moved(other, box_at(slid, table[other].profile.base))
        at = against(base, edge, -side * own.half_width, 2 * own.half_depth)
        touches = _fit(
            table, moved, fighter, target, at, moved.around(base, 3 * own.radius, fighter, table[target].level)
        )
        if touches is not None and (berth := _reach(table, moved, fighter, target, at, edge, touches, potential)):
            return berth._replace(slide=(other, slid))
    return None


@varies
def beside_obstacles(
    table: Table, own: Box, base: Box, edge: int, neighbours: Sequence[tuple[int, Box]]
) -> list[float]:
    """Offsets that just clear something in the way and may still be in contact, the fullest contact first."""
    most = max(base.half_edge(edge), own.half_width) - 2 * TOLERANCE
    offsets = [-most, most]
    others = [box for _, box in neighbours if box is not base] + table.terrain.solid
    for box in rects.near_point(others, base.x, base.y, base.radius + 2 * own.radius):
        ends = [along(base, edge, x, y) for x, y in box.corners]
        offsets += [min(ends) - own.half_width, max(ends) + own.half_width]
    return sorted((offset for offset in offsets if abs(offset) <= most), key=abs)
