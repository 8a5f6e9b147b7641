"""What the zones on the table do to sight and to movement. `zones.py` is where cards make them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import pairwise
from math import fsum
from operator import itemgetter
from typing import Any

from msgspec import Struct

from aarklash.editions.common.battlefield import Footing
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.state import Zone
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.paths import Ground, Route
from aarklash.geometry.shapes import TOLERANCE, Box, Point, clip, distance, overlap
from aarklash.geometry.sight import Sight, eye
from aarklash.kernel.requests import Rule

# A moment, for a zone's own pieces: he has come into it or crossed it. The detail is the `Zone`.
ENTERED = "entered"
# A `margin` for a thing that fighters must be in contact with, which a hand can place a base within.
TOUCHING = 0.5


class Nature(Struct, frozen=True, kw_only=True):
    """What a kind of zone does, besides lending its pieces."""

    # How it is drawn: "smoke", "fog", "fire", "earth", "mire", "growth", "ward", "wind" or "gem".
    look: str = "ward"
    # It cuts a line of sight that goes further than this through it: 0 for smoke, and None for no line at all.
    hides: float | None = None
    ground: Footing = Footing.OPEN
    # Those of whom this holds can neither enter it nor appear in it, however they move. One who is inside may leave.
    bars: Condition | None = None
    # Whether it hides and lends at every altitude, and not only on the ground.
    aloft: bool = False
    # Its pieces also go to those who are this near. A thing that must be touched takes `TOUCHING`.
    margin: float = 0.0
    # With structure points it can be attacked as an immobile machine is, and ends when they are gone.
    res: int = 0
    structure: int = 0
    # What its owner pays to keep it in each maintenance phase, and whether he must then see it, or be this near it.
    upkeep: Mapping[str, Any] | None = None
    upkeep_in_sight: bool = False
    upkeep_within: float | None = None
    # Its own rules, by a moment that comes to everyone, such as `Hook.MANA`. They outlive its owner.
    moments: Mapping[str, Callable[[Table, Zone], Rule[object]]] = {}
    # For bots: 1 if its pieces are good for those inside, and -1 if they are bad.
    favours: int = 0


def nature_of(table: Table, zone: Zone) -> Nature:
    nature: Nature = table.ruleset.edition_effects[zone.effect].card
    return nature


def _closed(table: Table, zone: Zone, fighter: int | None, *, any_ground: bool = False) -> bool:
    nature = nature_of(table, zone)
    uncrossable = nature.ground is Footing.UNCROSSABLE and not any_ground
    if fighter is None or not (uncrossable or nature.bars is not None):
        return uncrossable
    base = table.layout.boxes[fighter]
    if base is not None and not table[fighter].level and any(overlap(base, box) for box in zone.patch.boxes):
        return False
    return uncrossable or (nature.bars is not None and nature.bars.holds(table, fighter, About(zone.owner)))


def solid_zones(table: Table, fighter: int, *, any_ground: bool = False) -> list[Box]:
    """What a fighter on the ground must go round. With `any_ground`, he is one who crosses uncrossable ground."""
    zones = [one for one in table.state.zones if _closed(table, one, fighter, any_ground=any_ground)]
    return [box for one in zones for box in one.patch.boxes]


def slow_zones(table: Table) -> list[Box]:
    zones = [one for one in table.state.zones if nature_of(table, one).ground is Footing.ENCUMBERED]
    return [box for one in zones for box in one.patch.boxes]


def warily(table: Table, ground: Ground, start: Point, goal: Point, limit: float) -> Route | None:
    """The way round the zones that something befalls him in, if he has the movement for it, or else the shortest."""
    shortest = ground.route(start, goal, limit)
    if shortest is None or not table.state.zones or type(ground) is not Ground:
        return shortest
    perils = [one.patch for one in table.state.zones if ENTERED in table.kit_of(one).hooks]
    if not any(one.swept(shortest.points, ground.radius) for one in perils):
        return shortest
    solid = [*ground.solid, *(box for one in perils for box in one.boxes)]
    return Ground(ground.radius, solid, ground.slow, ground.bounds).route(start, goal, limit) or shortest


def zone_in_the_way(table: Table, base: Box, fighter: int | None) -> Zone | None:
    """A zone that keeps this base from standing on the ground here."""
    return next((one for one in table.state.zones if one.patch.touches(base) and _closed(table, one, fighter)), None)


def cuts(table: Table, zone: Zone, start: Point, end: Point, level: int = 0) -> bool:
    """Whether a zone cuts this line of sight."""
    nature = nature_of(table, zone)
    if nature.hides is None or (level and not nature.aloft):
        return False
    return zone.patch.depth(start, end) > max(nature.hides - TOLERANCE, 4 * TOLERANCE)


def veiled(table: Table, base: Box, seen: Box, level: int = 0) -> tuple[Sight, Zone | None]:
    """What the zones leave of the view from one base to another, and one that is in the way."""
    start, corners = eye(base), seen.corners
    middles = [((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in zip(corners, corners[1:] + corners[:1], strict=True)]
    # Each line ends where it meets the base, so that a cloud behind him hides nothing.
    ends = [_short_of(seen, start, point) for point in (*corners, *middles)]
    veils = [next((one for one in table.state.zones if cuts(table, one, start, end, level)), None) for end in ends]
    veil = next(filter(None, veils), None)
    if veil is None or (None in veils and nature_of(table, veil).hides):
        return Sight.CLEAR, None
    return Sight.PARTIAL if None in veils else Sight.NONE, veil


def _short_of(box: Box, start: Point, end: Point) -> Point:
    share = span[0] if (span := clip(box, *start, *end)) else 1.0
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def perils_on(table: Table, fighter: int, way: Sequence[Point]) -> list[tuple[float, Zone]]:
    """The zones that something befalls him in and that this way takes him into, each after how far along it that is."""
    base, ground = table.box(fighter), Ground(0.0, [], (), None)
    met = []
    for zone in table.state.zones:
        if ENTERED not in table.kit_of(zone).hooks or zone.patch.touches(base):
            continue
        if zone.patch.swept(way, base.half_width):
            short, far = 0.0, fsum([distance(*start, *end) for start, end in pairwise(way)])
            while far - short > TOLERANCE:
                middle = (short + far) / 2
                inside = zone.patch.swept(ground.cut(way, middle).points, base.half_width)
                short, far = (short, middle) if inside else (middle, far)
            met.append((short, zone))
    return sorted(met, key=itemgetter(0))


def enter_zones(table: Table, fighter: int, before: Box | None, but: Collection[int] = ()) -> Rule[None]:
    """Play `ENTERED` for each zone that he is in and was not in `before`, `but` for those of these ids."""
    for zone in table.state.zones:
        if ENTERED not in table.kit_of(zone).hooks or zone.id in but or table[fighter].pose is None:
            continue
        if table.is_in(zone, fighter) and (before is None or not zone.patch.touches(before)):
            yield from befall(table, fighter, zone)


def befall(table: Table, fighter: int, zone: Zone) -> Rule[None]:
    about = About(zone.owner, detail=zone)
    for piece, borne in table.kit_of(zone).hooks[ENTERED]:
        if not table[fighter].out and (piece.when is None or piece.when.holds(table, fighter, about)):
            yield from piece.fire(table, fighter, borne, about)
