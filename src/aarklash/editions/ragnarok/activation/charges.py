"""Whom a Unit can charge or engage, and by which way (6.2.6, 8.1.1)."""

from collections.abc import Callable, Sequence

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.altitudes import bound_for, open_levels, shifting_mov, stride
from aarklash.editions.ragnarok.activation.marching import MANOEUVRED, MANOEUVRES, QUARTER_TURN, REFORMED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import Approach, close_in, fray_of, willing
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import Obstacle, check_landing, passage, turn_between, way
from aarklash.editions.ragnarok.ground.sight import faces, in_view
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.ragnarok.units.measures import between, is_detachment, mov, pace
from aarklash.geometry.shapes import Box, Pose, bearing, distance
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import step
from aarklash.kernel.errors import Refused

# A deed of a Unit.
ASSAILED = "assailed"
# A hook, for all its members: whether a Unit may assail the other. It starts at yes, and the style is how.
MAY_ASSAIL = "may-assail"
# A hook: whether the other may assail him. It starts at yes.
ASSAILABLE = "assailable"
# Enemies further than so many times a charge's reach are not offered as its target.
_IN_MIND = 2
# What a reformation takes off MOV; and, in the air, how much further than the nearest all the others get (6.A).
_REFORMING, _ON_THE_WING = 2.5, 40


def charge_reach(field: Field, unit: int, target: int | None = None) -> float:
    """A target at another altitude costs the change of altitude."""
    if target is None or (level := field.unit(target).level) == bound_for(field, unit):
        own = stride(field, unit)
    else:
        own = shifting_mov(field, unit) if level in open_levels(field, unit) else 0
    return max(own - _REFORMING * (REFORMED in field.unit(unit).did), 0) * pace(field, unit, Order.CHARGE, 2)


def targets(field: Field, unit: int, reach: float, level: int | None = None) -> list[int]:
    """The enemy Units at an altitude, by default its own, that may be within reach, nearest first."""
    me, at, level = field.unit(unit), field.pose(unit), bound_for(field, unit) if level is None else level
    found = [
        one for one in field.around(me.bounds or (0, 0, 0, 0), reach) if one.seat != me.seat and one.level == level
    ]
    return [
        one.id
        for one in sorted(found, key=lambda one: distance(at.x, at.y, field.pose(one.id).x, field.pose(one.id).y))
    ]


def heading_to(field: Field, unit: int, target: int) -> int:
    """Towards the nearest point of its bases."""
    at = field.pose(unit)
    box = min(field.boxes(target), key=lambda box: box.distance_to(at.x, at.y))
    u, v = box.local(at.x, at.y)
    u, v = min(max(u, -box.half_depth), box.half_depth), min(max(v, -box.half_width), box.half_width)
    x, y = box.x + box.ux * u - box.uy * v, box.y + box.uy * u + box.ux * v
    return bearing(at.x, at.y, x, y) if box.distance_to(at.x, at.y) else at.facing


def check_assailant(field: Field, unit: int, target: int, style: str) -> None:
    me, voice = field.unit(unit), field.voice(target)
    if not field.all(MAY_ASSAIL, unit, True, About(voice, style=style)) or all(
        field[one].profile.role for one in me.members
    ):
        raise Refused("refusal.cannot-assail", subject=unit)
    if not field.modify(ASSAILABLE, voice, True, About(field.voice(unit), style=style)):
        raise Refused("refusal.unassailable", target=target)
    if me.level and not field.unit(target).level:
        at = field.pose(unit)
        check_landing(field, unit, min(field.boxes(target), key=lambda box: distance(at.x, at.y, box.x, box.y)))


def can_face(field: Field, unit: int, target: int, style: str = "") -> bool:
    """Whether another Unit is in its front arc, if need be after a quarter-turn."""
    me = field.unit(unit)
    if me.order is Order.DISENGAGE or faces(field, unit, target):
        return True
    facing = field.pose(unit).facing
    turn = min(max(turn_between(facing, heading_to(field, unit, target)), -90), 90)
    may_turn = MANOEUVRED not in me.did and field.modify(MANOEUVRES, me.members[0], (QUARTER_TURN,), About(style=style))
    return bool(may_turn) and faces(field, unit, target, (facing + turn) % 360)


def _check_facing(field: Field, unit: int, target: int, style: str) -> None:
    check_assailant(field, unit, target, style)
    if not can_face(field, unit, target, style):
        raise Refused("refusal.not-in-front", target=target)


def _reach_to(field: Field, unit: int, target: int, reach: float, charging: bool) -> float:
    if field.unit(target).level == bound_for(field, unit):
        return reach
    return charge_reach(field, unit, target) if charging else 0


def approach(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> Approach | None:
    """It may come into contact with any enemy in its target's fray."""
    me, level = field.unit(unit), field.unit(target).level
    stops = passage(field, unit, headlong=charging or me.order is Order.RUN, charging=charging, level=level)
    reach = _reach_to(field, unit, target, reach, charging)
    if level and between(field, unit, target) <= reach:
        reach += _ON_THE_WING
    leaving = me.order is Order.DISENGAGE
    enemies = [target] if leaving else [one for one in fray_of(field, target) if field.unit(one).seat != me.seat]
    left = set(field.engaged_with(unit)) if leaving else set()
    if not (movers := list(me.members) if leaving else willing(field, unit)):
        return None
    foes = [one for enemy in enemies for one in field.unit(enemy).members]
    return Approach(
        field,
        movers,
        foes,
        reach,
        lambda one: (
            (one.unit is not None and one.unit.id in enemies and not level)
            or (stops(one) and not (one.unit and one.unit.id in left))
        ),
    )


def reaches(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> bool:
    if field.unit(target).pose is None or between(field, unit, target) > _reach_to(
        field, unit, target, reach, charging
    ):
        return False
    return (found := approach(field, unit, target, reach, charging=charging)) is not None and found.possible()


def check_engagement(field: Field, unit: int, target: int, reach: float) -> None:
    if target in field.engaged_with(unit):
        raise Refused("refusal.just-left", target=target)
    _check_facing(field, unit, target, "engage")
    if field.all(Hook.UNTARGETABLE, target, about=About(field.voice(unit))):
        raise Refused("refusal.unseen", target=target)
    if not reaches(field, unit, target, reach, charging=False):
        raise Refused("refusal.out-of-reach", target=target)


def check_charge(field: Field, unit: int, target: int) -> None:
    _check_facing(field, unit, target, "charge")
    if not in_view(field, unit, target, "charge"):
        raise Refused("refusal.unseen", target=target)


def charge_decision(field: Field, unit: int, more: Sequence[Answer], but: int | None = None) -> Decision | None:
    """None if there is nobody to charge."""

    def bar(answer: Answer) -> None:
        if answer.verb == "charge" and answer.target:
            check_charge(field, unit, answer.target)

    reach = charge_reach(field, unit)
    found = targets(field, unit, _IN_MIND * reach)
    for level in open_levels(field, unit) if but is None else ():
        found += targets(field, unit, _IN_MIND * 2 * shifting_mov(field, unit), level)
    charges = [Answer("charge", unit, one) for one in found if one != but]
    decision = Decision(field.unit(unit).seat, "charge", [*charges, *more], {"subject": unit, "reach": reach}, bar)
    return decision if any(decision.refusal(one) is None for one in charges) else None


def assail(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> None:
    field.emit("event.charges" if charging else "event.engages", subject=unit, target=target)
    field.then(*(step(f"assault.{name}", unit, target, reach, int(charging)) for name in ("dare", "alarm")))


def _thrust_ways(field: Field, unit: int, enemies: Sequence[int]) -> tuple[Callable[[Obstacle], bool], list[list[Box]]]:
    """What stops a thrust, and the Units of other frays that it may go round. Any other makes way (8.4.3)."""
    me, usual, fray = field.unit(unit), passage(field, unit), field.state.fray
    near = [one for one in field.around(me.bounds or (0, 0, 0, 0), mov(field, unit)) if one.level == me.level]
    busy = [one.id for one in near if one.engaged and fray and one.id not in fray.units]

    def stops(one: Obstacle) -> bool:
        other = one.unit
        return usual(one) and (other is None or other.id in busy or other.id in enemies or field.inert(other))

    frays = dict.fromkeys(tuple(sorted(fray_of(field, one))) for one in busy)
    return stops, [[box for one in units for box in field.boxes(one)] for units in frays]


def press(
    field: Field, unit: int, enemies: Sequence[int], reach: float | None = None, *, thrusting: bool = False
) -> None:
    """Its free members move up to their MOV into contact, as in a charge reception or a thrust."""
    foes, movers = [one for enemy in enemies for one in field.unit(enemy).members], willing(field, unit)
    stops, skirted = _thrust_ways(field, unit, enemies) if thrusting else (passage(field, unit), [])
    reach = mov(field, unit) if reach is None else reach
    ways = Approach(field, movers, foes, reach, stops, skirted) if movers and foes else None
    places = ways.places() if ways and ways.possible() else {}
    close_in(field, unit, places, follow=False)
    if places:
        field.emit("event.presses", subject=unit, count=len(places))


def ignored(field: Field, unit: int, target: int) -> list[int]:
    """The enemy detachments that a headlong Unit passes on its way to its target (6.5.2)."""
    at, heading = field.pose(unit), heading_to(field, unit, target)
    footprint = ranks_of(field, unit).footprint(Pose(at.x, at.y, heading))
    road = way(field, unit, footprint, heading, between(field, unit, target), lambda one: False)
    found = [field.unit(one) for _, one in road.crossed if one != target and is_detachment(field, one)]
    return [one.id for one in found if not one.engaged and not field.inert(one)]
