"""Whom a Unit can charge or engage, and by which way (6.2.6, 8.1.1)."""

from collections.abc import Sequence

from aarklash.editions.ragnarok.contact import Approach, close_in, fray_of, willing
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground import passage, turn_between
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.marching import MANOEUVRED, MANOEUVRES, QUARTER_TURN
from aarklash.editions.ragnarok.measures import between, mov, pace
from aarklash.editions.ragnarok.sight import faces, in_view
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.skirmish.hooks import About
from aarklash.geometry.shapes import bearing, distance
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


def charge_reach(field: Field, unit: int) -> float:
    return mov(field, unit) * pace(field, unit, Order.CHARGE, 2)


def targets(field: Field, unit: int, reach: float) -> list[int]:
    """The enemy Units at its altitude that may be within reach, nearest first."""
    me, at = field.unit(unit), field.pose(unit)
    found = [
        one for one in field.around(me.bounds or (0, 0, 0, 0), reach) if one.seat != me.seat and one.level == me.level
    ]
    return [
        one.id
        for one in sorted(found, key=lambda one: distance(at.x, at.y, field.pose(one.id).x, field.pose(one.id).y))
    ]


def heading_to(field: Field, unit: int, target: int) -> int:
    at = field.pose(unit)
    nearest = min(field.boxes(target), key=lambda box: (box.x - at.x) ** 2 + (box.y - at.y) ** 2)
    return bearing(at.x, at.y, nearest.x, nearest.y)


def _check_facing(field: Field, unit: int, target: int, style: str) -> None:
    me, voice = field.unit(unit), field.voice(target)
    if not field.all(MAY_ASSAIL, unit, True, About(voice, style=style)) or all(
        field[one].profile.role for one in me.members
    ):
        raise Refused("refusal.cannot-assail", subject=unit)
    if not field.modify(ASSAILABLE, voice, True, About(field.voice(unit), style=style)):
        raise Refused("refusal.unassailable", target=target)
    if me.order is Order.DISENGAGE or faces(field, unit, target):
        return
    facing = field.pose(unit).facing
    turn = min(max(turn_between(facing, heading_to(field, unit, target)), -90), 90)
    may_turn = MANOEUVRED not in me.did and field.modify(MANOEUVRES, me.members[0], (QUARTER_TURN,), About(style=style))
    if not (may_turn and faces(field, unit, target, (facing + turn) % 360)):
        raise Refused("refusal.not-in-front", target=target)


def approach(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> Approach | None:
    """It may come into contact with any enemy in its target's fray."""
    me, stops = field.unit(unit), passage(field, unit, headlong=charging or field.unit(unit).order is Order.RUN)
    leaving = me.order is Order.DISENGAGE
    enemies = [target] if leaving else [one for one in fray_of(field, target) if field.unit(one).seat != me.seat]
    left = {field[foe].unit for one in me.members for foe in field[one].foes} if leaving else set()
    if not (movers := list(me.members) if leaving else willing(field, unit)):
        return None
    foes = [one for enemy in enemies for one in field.unit(enemy).members]
    return Approach(
        field,
        movers,
        foes,
        reach,
        lambda one: (
            (one.unit is not None and one.unit.id in enemies) or (stops(one) and not (one.unit and one.unit.id in left))
        ),
    )


def reaches(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> bool:
    if field.unit(target).pose is None or between(field, unit, target) > reach:
        return False
    return (found := approach(field, unit, target, reach, charging=charging)) is not None and found.possible()


def check_engagement(field: Field, unit: int, target: int, reach: float) -> None:
    me = field.unit(unit)
    if any(field[foe].unit == target for one in me.members for foe in field[one].foes):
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
    charges = [Answer("charge", unit, one) for one in targets(field, unit, _IN_MIND * reach) if one != but]
    decision = Decision(field.unit(unit).seat, "charge", [*charges, *more], {"subject": unit, "reach": reach}, bar)
    return decision if any(decision.refusal(one) is None for one in charges) else None


def assail(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> None:
    field.emit("event.charges" if charging else "event.engages", subject=unit, target=target)
    field.then(*(step(f"assault.{name}", unit, target, reach, int(charging)) for name in ("dare", "alarm")))


def press(field: Field, unit: int, enemies: Sequence[int]) -> None:
    """Its free members move up to their MOV into contact, as in a charge reception or a thrust."""
    foes = [one for enemy in enemies for one in field.unit(enemy).members]
    stops, movers = passage(field, unit), willing(field, unit)
    ways = Approach(field, movers, foes, mov(field, unit), stops) if movers and foes else None
    places = ways.places() if ways and ways.possible() else {}
    close_in(field, unit, places, follow=False)
    if places:
        field.emit("event.presses", subject=unit, count=len(places))
