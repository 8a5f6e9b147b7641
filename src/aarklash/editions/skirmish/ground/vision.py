"""Who sees whom."""

from collections.abc import Collection
from functools import lru_cache

from aarklash.cards.profiles import STATURE
from aarklash.editions.common.battlefield import Terrain
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.ground.zoning import veiled
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, Pose, bearing, overlap
from aarklash.geometry.sight import Sight, between, eye, in_front, sight
from aarklash.kernel.readings import varies


def line_of_sight(
    table: Table, source: int, target: int, base: Box | None = None, ignoring: Collection[int] = (), purpose: str = ""
) -> Sight:
    """What a fighter makes out of another, to "charge", "fire", "invoke" or "oppose", from his place or another."""
    machine = table[source].profile.machine
    if machine is not None and purpose == "fire":
        # Even a foe in contact must be ahead of it.
        base = base or table.box(source)
        seen = plain_sight(
            table, source, target, _trained_on(base, table.box(target)) if machine.turret else base, ignoring, purpose
        )
    else:
        seen = plain_sight(table, source, target, base, ignoring, purpose)
    if table.listens(Hook.SIGHT, source):
        return table.modify(Hook.SIGHT, source, seen, About(target, style=purpose, detail=base))
    return seen


def _trained_on(base: Box, target: Box) -> Box:
    """A turret, turned to a target. It stays inside its machine's base."""
    side = min(base.half_width, base.half_depth)
    return Box(Pose(base.x, base.y, bearing(base.x, base.y, target.x, target.y)), side, side)


def plain_sight(
    table: Table, source: int, target: int, base: Box | None = None, ignoring: Collection[int] = (), purpose: str = ""
) -> Sight:
    if base is None:
        if target in table.foes(source):
            return Sight.CLEAR
        base = table.box(source)
    seen = table.box(target)
    fighters, airborne = table.state.fighters, table.layout.airborne
    if source in airborne or target in airborne:
        return _through_the_air(table, base, seen, max(fighters[source].level, fighters[target].level))
    base = viewpoint(table, base)
    if not in_front(base, seen):
        return Sight.NONE
    found = sight(base, seen, screens(table, source, target, base, ignoring, purpose))
    return min(found, veiled(table, base, seen)[0]) if found and table.state.zones else found


@varies
def viewpoint(table: Table, base: Box) -> Box:
    """The shape from the middle of whose front edge a fighter on this base looks."""
    return base


def bystanders(table: Table, source: int, target: int, base: Box, ignoring: Collection[int]) -> list[tuple[int, Box]]:
    """The fighters who may be in the way."""
    layout, found = table.layout, []
    for one in between(base, layout.box(target), layout.rects()):
        if one in (source, target) or one in ignoring or one in layout.airborne:
            continue
        if not table.modify(Hook.UNOBTRUSIVE, one, False):
            found.append((one, layout.box(one)))
    return found


@varies
def screens(
    table: Table, source: int, target: int, base: Box, ignoring: Collection[int] = (), purpose: str = ""
) -> list[tuple[Box, bool]]:
    """What may be in the way on the ground, and whether each hides what it covers or only screens it."""
    fighters = table.state.fighters
    tallest, found = max(STATURE[fighters[source].profile.size], STATURE[fighters[target].profile.size]), []
    for other, box in bystanders(table, source, target, base, ignoring):
        found.append((box, STATURE[fighters[other].profile.size] >= tallest))
    found += _scenery_between(table.terrain, base, table.box(target), tallest)
    return found


@lru_cache(maxsize=512)
def _scenery_between(terrain: Terrain, base: Box, seen: Box, tallest: int) -> tuple[tuple[Box, bool], ...]:
    """Scenery that can be walked into neither blinds a fighter inside it nor hides him."""
    found = []
    for one in between(base, seen, terrain.standing_rects):
        box, stature = terrain.standing[one]
        if box.distance_to(*eye(base)) > 0:
            found.append((box, stature >= tallest and not overlap(box, seen)))
    return tuple(found)


def _through_the_air(table: Table, base: Box, seen: Box, level: int) -> Sight:
    """No fighter is in the way, and of the scenery only what reaches that high."""
    if overlap(base, seen):
        return Sight.CLEAR
    found = sight(base, seen, [(box, True) for box in table.terrain.solid_at(level) if not overlap(box, seen)])
    return min(found, veiled(table, base, seen, level)[0]) if found and table.state.zones else found
