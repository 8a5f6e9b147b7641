"""A line of battle: the strongest foot in the middle, marksmen between them, and the fast on the wings."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import cast

from aarklash.editions.ragnarok.deployment.approach import rows_in
from aarklash.editions.ragnarok.deployment.battlefields import zones
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.placing import UnitPlacement, placed
from aarklash.editions.ragnarok.ground.ranks import Ranks, ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of
from aarklash.editions.ragnarok.tactics.plans import Plans, ranges
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.geometry.shapes import Box, Pose, distance, overlap
from aarklash.kernel.decisions import Answer, Decision

# In cm: the MOV of those who take the wings, the room left between Units, and the open ground wanted ahead.
_FAST, _ELBOW_ROOM, _CLEAR_AHEAD = 15, 2.0, 20
_MOST_REFUSED = 60


def _next_unit(field: Field, seat: int, units: tuple[int, ...]) -> int:
    """The line grows outwards by one Unit on each side, so the arms alternate in pairs."""
    laid = len(field.state.camps[seat].packs)
    wanted = "marksmen" if laid % 4 in (1, 2) and laid > 2 else "foot"

    def rank(unit: int) -> tuple[bool, bool, int]:
        arm = "marksmen" if ranges(field, unit) else "horse" if mov(field, unit) >= _FAST else "foot"
        return arm != wanted, arm == "horse", -field.worth(unit)

    return min(units[:12], key=rank)


def _rows(plans: Plans, ranks: Ranks) -> Iterator[Pose]:
    """Row by row, from the middle outwards; or if there are spoils to be had, from as near to them as may be."""
    spoils = [plans.field.pose(one.id) for one in plans.spoils]
    for rows in zip_longest(*[rows_in(zone, ranks) for zone in zones(plans.field.setup, plans.seat)], fillvalue=()):
        row = (at for abreast in zip_longest(*rows) for at in abreast if at)
        yield from sorted(row, key=lambda at: min(distance(at.x, at.y, to.x, to.y) for to in spoils)) if spoils else row


def _places(plans: Plans, unit: int) -> Iterator[Pose]:
    """Those with nobody too near, and no wall in the way."""
    field = plans.field
    ranks, packs = ranks_of(field, unit), field.state.camps[plans.seat].packs
    laid = [ranks_of(field, one.unit, one.shape).footprint(one.pose, _ELBOW_ROOM) for one in packs if one.pose]
    for at in _rows(plans, ranks):
        own = ranks.footprint(at)
        if (taken := next((box for box in laid if overlap(own, box)), None)) is not None:
            # The next place is most often taken by the same Unit.
            laid.insert(0, laid.pop(laid.index(taken)))
            continue
        lane = Box(ahead_of(at, at.facing, _CLEAR_AHEAD / 2), ranks.width, ranks.depth + _CLEAR_AHEAD)
        if not any(overlap(lane, box) for box in field.terrain.solid_at(0)):
            yield at


def deploy(plans: Plans, decision: Decision) -> Answer | None:
    unit = _next_unit(plans.field, plans.seat, cast(UnitPlacement, decision).subjects)
    for number, at in enumerate(_places(plans, unit)):
        if decision.refusal(answer := placed(unit, at)) is None:
            return answer
        if number > _MOST_REFUSED:
            break
    return None
