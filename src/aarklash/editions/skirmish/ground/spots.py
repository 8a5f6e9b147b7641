"""Picking a point of the battlefield, with the most useful ones proposed first."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from math import fsum

from msgspec.structs import replace

from aarklash.editions.common.battlefield import Footing
from aarklash.editions.common.hooks import About
from aarklash.editions.common.offers import passes
from aarklash.editions.skirmish.ground.zoning import ENTERED, Nature, cuts, nature_of
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.state import Zone
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Box, Pose, bearing, distance, overlap, pose
from aarklash.geometry.sight import between, eye, sight
from aarklash.kernel.decisions import Area, Placement, Ring, rings
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

# A hook: the base that he casts his spells from, or None for his own.
CASTS_FROM = "casts-from"
_MOST_SPOTS, _NEAREST = 12, 4
# What it is worth to spoil a fighter's shot or his way, or to have him inside, as a share of his A.P.
_SHARE = 0.08


def origin_of(table: Table, fighter: int) -> Box:
    """The base that he casts his spells from."""
    return table.modify(CASTS_FROM, fighter, None) or table.box(fighter)


def sees_spot(table: Table, fighter: int, x: float, y: float, despite: Zone | None = None) -> bool:
    """Whether a point of the ground is in his field of vision, and hidden by no scenery and no zone."""
    base, spot = origin_of(table, fighter), Box(pose(x, y), 0.2, 0.2)
    if base.local(x, y)[0] < base.half_depth - TOLERANCE:
        return False
    if distance(*eye(base), x, y) < 1:
        return True
    level = table[fighter].level
    tall = [box for box, stature in table.terrain.standing if stature > 1 and not level and box.distance_to(*eye(base))]
    screens = [
        (tall[one], True) for one in between(base, spot, [box.rect for box in tall]) if not overlap(tall[one], spot)
    ]
    others = [one for one in table.state.zones if one != despite]
    return bool(sight(base, spot, screens)) and not any(cuts(table, one, eye(base), (x, y), level) for one in others)


def sees_zone(table: Table, fighter: int, zone: Zone) -> bool:
    corners = () if zone.radius else zone.patch.box.corners
    return any(sees_spot(table, fighter, x, y, zone) for x, y in ((zone.at.x, zone.at.y), *corners))


def nearest_spot(zone: Zone, base: Box) -> Box:
    """The point of a zone that is nearest to a base, as a tiny base."""
    box = zone.patch.box
    if zone.radius:
        far = distance(base.x, base.y, zone.at.x, zone.at.y)
        return Box(_along(base, bearing(base.x, base.y, zone.at.x, zone.at.y), max(far - zone.radius, 0)), 0.02, 0.02)
    dx, dy = base.x - box.x, base.y - box.y
    ahead = max(-box.half_depth, min(box.half_depth, dx * box.ux + dy * box.uy))
    aside = max(-box.half_width, min(box.half_width, dy * box.ux - dx * box.uy))
    return Box(pose(box.x + ahead * box.ux - aside * box.uy, box.y + ahead * box.uy + aside * box.ux), 0.02, 0.02)


def choose_spot(
    table: Table,
    zone: Zone,
    reach: float,
    *,
    sight: bool = True,
    clear: float | None = None,
    also: Callable[[Pose], None] | None = None,
    origin: Box | None = None,
    nature: Nature | None = None,
    kind: str = "place-zone",
    spots: Iterable[Pose] | None = None,
    ring: tuple[Pose, float] | None = None,
) -> Rule[Pose | None]:
    """Ask a zone's owner where its middle goes: within `reach` of his base or of `origin`, and in his `sight`.

    No base may be within `clear` of it, and `also` may refuse a place. None means that there is no room. The proposals
    are `spots`, or else those of most `merit`. For an area that is no zone, name the card's effect and give a `nature`.
    A `ring` is a further point, and a distance round it, for the page to draw.
    """
    owner = zone.owner
    if table[owner].pose is None:
        return None
    base = origin or origin_of(table, owner)

    def check(at: Pose) -> Pose:
        if not (0 <= at.x <= table.terrain.size[0] and 0 <= at.y <= table.terrain.size[1]):
            raise Refused("refusal.off-table")
        if base.distance_to(at.x, at.y) > reach + TOLERANCE:
            raise Refused("refusal.spot-too-far", reach=reach)
        if sight and not sees_spot(table, owner, at.x, at.y):
            raise Refused("refusal.spot-unseen", subject=owner)
        if clear is not None:
            keep_clear(table, replace(zone, at=at), clear)
        if also is not None:
            also(at)
        return at

    def fits(at: Pose) -> bool:
        return passes(check, at)

    if spots is None:
        tried = dict.fromkeys(spots_for(table, owner, base, reach))
        spots = sorted(tried, key=lambda at: -merit(table, replace(zone, at=at), nature))
    if not (places := list(islice(filter(fits, spots), _MOST_SPOTS))):
        table.emit("event.zone-no-room", name=zone.effect)
        return None
    drawn = (*rings([base], reach), *([Ring(ring[0], (0.0, 0.0), ring[1])] if ring else ()))
    area = Area((0, 0, *table.terrain.size), rings=drawn, shape=(zone.radius, *zone.size))
    facts = {"name": zone.effect, "reach": reach}
    at: Pose = yield Placement(table[owner].seat, kind, owner, area, check, places.__iter__, params=facts)
    return at


def keep_clear(table: Table, zone: Zone, margin: float = 0.0) -> None:
    """Refuse a zone that has a base on the ground under it, or this near."""
    for one in table.everyone():
        if not table[one].level and zone.patch.touches(table.box(one), margin):
            raise Refused("refusal.spot-taken", target=one)


def spots_for(table: Table, owner: int, base: Box, reach: float) -> Iterator[Pose]:
    """On the nearest fighters, on the way to each, and all round. Each faces away from the base."""
    for seat in (1 - table[owner].seat, table[owner].seat):
        others = [table.box(one) for one in table.standing(seat) if one != owner]
        for other in sorted(others, key=lambda box: distance(base.x, base.y, box.x, box.y))[:_NEAREST]:
            ahead, far = bearing(base.x, base.y, other.x, other.y), distance(base.x, base.y, other.x, other.y)
            for length in (far, far / 2, far - 7):
                yield _along(base, ahead, max(min(length, reach + base.half_width - TOLERANCE), 0))
    for share in (0.99, 0.6):
        for swerve in (0, 40, -40, 70, -70, 90, -90, 135, -135, 180):
            yield _along(base, (base.facing + swerve) % 360, base.half_width + reach * share)


def _along(base: Box, heading: int, length: float) -> Pose:
    ux, uy = HEADINGS[heading]
    return pose(base.x + ux * length, base.y + uy * length, heading)


def merit(table: Table, zone: Zone, nature: Nature | None = None) -> float:
    """A rough worth in A.P. for its owner's camp: whom it holds, and whose line to his nearest enemy it lies across."""
    traps = nature is None and ENTERED in table.kit_of(zone).hooks
    nature, seat, worth = nature or nature_of(table, zone), table[zone.owner].seat, []
    for side, sign in ((seat, -1), (1 - seat, 1)):
        enemies = [table.box(one) for one in table.standing(1 - side) if not is_obstacle(table, one)]
        for one in table.standing(side):
            base, card = table.box(one), table[one].profile
            hindered = -nature.favours * zone.patch.touches(base, nature.margin)
            if enemies and not table.foes(one):
                foe = min(enemies, key=lambda box: distance(base.x, base.y, box.x, box.y))
                depth = zone.patch.depth((base.x, base.y), (foe.x, foe.y))
                closing = distance(base.x, base.y, foe.x, foe.y) < 4 * card.mov and not card.marksman
                barred = nature.bars is not None and nature.bars.holds(table, one, About(zone.owner))
                hindered += card.marksman and nature.hides is not None and depth > nature.hides
                hindered += closing and depth > 0 and (traps or barred or nature.ground is not Footing.OPEN)
            worth.append(sign * hindered * card.cost * _SHARE)
    return fsum(worth)
