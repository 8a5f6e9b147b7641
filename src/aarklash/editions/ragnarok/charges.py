"""Charges and engagements, and the reactions to them (6.2.6, 6.3, 8.1)."""

from collections.abc import Sequence

from aarklash.editions.ragnarok import activation, fear
from aarklash.editions.ragnarok.command import obeys
from aarklash.editions.ragnarok.contact import Approach, close_in, close_ranks, fray_of, willing
from aarklash.editions.ragnarok.dice import Opposed, test_of, unit_passes
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.fleeing import flee
from aarklash.editions.ragnarok.ground import ahead_of, has_room, passage, turn_between, way
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.marching import MANOEUVRED, MANOEUVRES, MOVED, QUARTER_TURN, RAN, Move
from aarklash.editions.ragnarok.measures import between, domination, is_loose, mov, pace
from aarklash.editions.ragnarok.orders import spend, turn_up
from aarklash.editions.ragnarok.ranks import ranks_of
from aarklash.editions.ragnarok.sight import faces, in_view
from aarklash.editions.ragnarok.state import REACTIONS, Morale, Order
from aarklash.editions.ragnarok.states import CHARGED, worsen
from aarklash.editions.skirmish.hooks import About, Stat
from aarklash.geometry.shapes import Pose, bearing, distance
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

steps = Steps()
_RETREAT, _RECEPTION, _COUNTER_CHARGE, _INSIDE_REACH = 6, 6, 6, 5
# Deeds of a Unit.
ASSAILED, REDIRECTED = "assailed", "redirected"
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


@steps("charge.declare")
def declare(field: Field, unit: int) -> Rule[None]:
    """With no target in sight, the Unit rushes straight on and is Disorganised."""
    more = activation.other_ways(field, unit)
    if decision := charge_decision(field, unit, more):
        answer = yield decision
    else:
        answer = yield from choose(field.unit(unit).seat, "rush", [Answer("rush", unit), *more], subject=unit)
    if answer.verb == "charge":
        assail(field, unit, answer.target, charge_reach(field, unit), charging=True)
    elif answer.verb == "rush":
        yield from fall_short(field, unit, field.pose(unit).facing, charge_reach(field, unit))
    else:
        activation.instead(field, answer)


def assail(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> None:
    field.emit("event.charges" if charging else "event.engages", subject=unit, target=target)
    field.then(*(step(f"assault.{name}", unit, target, reach, int(charging)) for name in ("dare", "alarm")))


def _enemies_around(field: Field, unit: int, target: int) -> list[int]:
    return [one for one in fray_of(field, target) if field.unit(one).seat != field.unit(unit).seat]


def _call_off(field: Field) -> None:
    field.state.agenda = field.state.agenda[1:]


@steps("assault.dare")
def dare(field: Field, unit: int, target: int, reach: float, charging: int) -> Rule[None]:
    """The assailant's Courage test, which he makes only if he can reach."""
    if reaches(field, unit, target, reach, charging=bool(charging)):
        feared = fear.worst(field, _enemies_around(field, unit, target), unit, "charged" * charging)
        if not (yield from fear.face(field, unit, feared)):
            _call_off(field)


def _reactions(field: Field, unit: int, target: int) -> list[Order]:
    it = field.unit(target)
    if it.engaged or it.morale in (Morale.ROUT, Morale.CONTROL):
        return []
    frontal = [Order.COUNTER_CHARGE, Order.RETREAT] if faces(field, target, unit) else []
    return [Order.CHARGE_RECEPTION, *frontal, Order.FLEE]


@steps("assault.alarm")
def alarm(field: Field, unit: int, target: int, reach: float, charging: int) -> None:
    field.then(step("assault.react", unit, target, reach, charging))
    turn_up(field, target, _reactions(field, unit, target))


@steps("assault.react")
def react(field: Field, unit: int, target: int, reach: float, charging: int) -> Rule[None]:
    it = field.unit(target)
    options = [Answer("react", target, name=one.value) for one in _reactions(field, unit, target) if one in it.shown]
    answer = yield from choose(it.seat, "react", [*options, Answer("no-reaction", target)], subject=target, target=unit)
    reaction, away = Order(answer.name) if answer.name else None, (heading_to(field, target, unit) + 180) % 360
    if reaction:
        spend(field, target, reaction)
        field.emit("event.order", subject=target, name=reaction.value)
    if reaction is Order.FLEE:
        if (yield from worsen(field, target, Morale.ROUT, "flee")) is Morale.ROUT:
            yield from flee(field, target, away)
        if charging and (yield from _redirects(field, unit, target)):
            return
    elif reaction is Order.RETREAT and (yield from obeys(field, target, "retreat", _RETREAT)):
        at = field.pose(target)
        yield from activation.make(
            field, straight(field, target, (at.facing + 180) % 360, mov(field, target) / 2, at.facing)
        )
    elif reaction is Order.COUNTER_CHARGE and (yield from _counter_charges(field, unit, target, reach, bool(charging))):
        return
    receives = reaction is Order.CHARGE_RECEPTION and (yield from obeys(field, target, "reception", _RECEPTION))
    heading = (away if reaction is Order.FLEE else -1, int(receives))
    field.then(step("assault.close", unit, target, reach, charging, *heading))


def _redirects(field: Field, unit: int, target: int) -> Rule[bool]:
    """A scattered Unit or a detachment may turn on another enemy in front of it, once (6.H)."""
    if not is_loose(field, unit) or REDIRECTED in field.unit(unit).did:
        return False
    field.note(unit, REDIRECTED)
    field.note(unit, MANOEUVRED)
    decision = charge_decision(field, unit, [Answer("follow", unit, target)], but=target)
    if decision is None or (answer := (yield decision)).verb == "follow":
        return False
    assail(field, unit, answer.target, charge_reach(field, unit), charging=True)
    return True


def straight(field: Field, unit: int, heading: int, reach: float, facing: int | None = None) -> Move:
    """As far as it can go on a heading, with no choice and no test."""
    me, at, ranks = field.unit(unit), field.pose(unit), ranks_of(field, unit)
    facing = heading if facing is None else facing
    stops = passage(field, unit, headlong=facing == heading)
    length = way(field, unit, ranks.footprint(Pose(at.x, at.y, facing)), heading, reach, stops).length
    while length > 0:
        if has_room(field, unit, ranks, goal := ahead_of(at, heading, length, facing)):
            return Move(unit, goal, me.shape, length=length)
        length -= 1
    return Move(unit, at, me.shape)


def fall_short(field: Field, unit: int, heading: int, reach: float) -> Rule[None]:
    field.emit("event.falls-short", subject=unit)
    yield from activation.make(field, straight(field, unit, heading, reach))
    if field.unit(unit).pose:
        yield from worsen(field, unit, Morale.DISORGANISED, "charge")


def _counter_charges(field: Field, unit: int, target: int, reach: float, charging: bool) -> Rule[bool]:
    """Whoever loses the Initiative, or only meant to engage, moves first, and is charged (6.3.5)."""
    if not (yield from fear.face(field, target, fear.dread(field, unit, target, "charge" * charging))):
        return False
    if not (yield from unit_passes(field, target, Stat.INI, ("source.counter-charge", _COUNTER_CHARGE))):
        return False
    yield from clash(field, unit, target, reach, charging=charging)
    return True


def clash(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> Rule[None]:
    """A counter-charge that has succeeded."""
    first, second, reaches_of = unit, target, {unit: reach, target: charge_reach(field, target)}
    if charging:
        tests = [test_of(field, field.voice(one), Stat.INI, subject=one) for one in (unit, target)]
        first, second = (unit, target) if (yield Opposed((tests[0], tests[1]))) else (target, unit)
    short = between(field, unit, target) - reaches_of[second] + _INSIDE_REACH
    if short > 0:
        heading = heading_to(field, first, second)
        yield from activation.make(field, straight(field, first, heading, min(short, reaches_of[first])))
    if field.unit(first).pose is None:
        return
    if not reaches(field, second, first, reaches_of[second], charging=True) and first == target:
        yield from worsen(field, target, Morale.DISORGANISED, "charge")
    field.then(step("assault.close", second, first, reaches_of[second], 1, -1, 0, int(charging)))


@steps("assault.close")
def close(
    field: Field, unit: int, target: int, reach: float, charging: int, fled: int, receives: int, mutual: int = 0
) -> Rule[None]:
    """`fled` is the heading that its target fled on, or -1. A `mutual` charge gives neither Unit penalties."""
    if field.unit(unit).pose is None:
        return
    if reaches(field, unit, target, reach, charging=bool(charging)):
        about = About(field.voice(unit), style="charge" if charging else "engage")
        yield from field.witness(Hook.ASSAILED, field.unit(target).members, about)
    if field.unit(unit).pose is None:
        return
    if reaches(field, unit, target, reach, charging=bool(charging)):
        close_ranks(field, target)
    found = approach(field, unit, target, reach, charging=bool(charging)) if field.unit(target).pose else None
    if not (places := found.places() if found and found.possible() else {}):
        heading = heading_to(field, unit, target) if field.unit(target).pose else max(fled, 0)
        if charging and fled < 0:
            yield from fall_short(field, unit, heading, reach)
        else:
            yield from activation.make(field, straight(field, unit, heading, reach))
        return
    start, far = field.pose(unit), between(field, unit, target)
    close_in(field, unit, places, leaving=field.unit(unit).order is Order.DISENGAGE)
    for deed in (MOVED, *[RAN] * (bool(charging) or far > mov(field, unit))):
        field.note(unit, deed)
    yield from _strike_home(field, unit, target, bool(charging), bool(mutual))
    members = field.unit(unit).members
    yield from field.witness(Hook.MOVED, members, About(style=Order.CHARGE, detail=(start, field.pose(unit))))
    about = About(target, style="charge" if charging else "engage", figure=round(far))
    yield from field.witness(Hook.CHARGED_HOME, field.unit(unit).members, about)
    if receives and field.unit(target).engaged:
        press(field, target, [unit])


def _strike_home(field: Field, unit: int, target: int, charging: bool, mutual: bool) -> Rule[None]:
    met = sorted({field[foe].unit for one in field.unit(unit).members for foe in field[one].foes})
    field.emit("event.contact", subject=unit, units=tuple(met))
    if charging:
        field.update_unit(unit, charged=tuple(met))
    if mutual:
        field.update_unit(target, charged=(unit,))
    shaken = charging and not mutual and domination(field, unit) >= domination(field, *met)
    for one in met:
        it = field.unit(one)
        field.note(one, ASSAILED)
        kept = tuple(order for order in it.shown if order in REACTIONS)
        field.update_unit(one, orders=(), shown=kept, activated=True)
        if shaken and not field.inert(it):
            field.gain(one, CHARGED, Until.ROUND)
            field.emit("event.gains", subject=one, name=CHARGED)
    for one in _enemies_around(field, unit, unit):
        if field.unit(one).order is not Order.COUNTER_CHARGE and not field.inert(field.unit(one)):
            yield from fear.face(field, one, fear.dread(field, unit, one, "charge" * charging))


def press(field: Field, unit: int, enemies: Sequence[int]) -> None:
    """Its free members move up to their MOV into contact, as in a charge reception or a thrust."""
    foes = [one for enemy in enemies for one in field.unit(enemy).members]
    stops, movers = passage(field, unit), willing(field, unit)
    ways = Approach(field, movers, foes, mov(field, unit), stops) if movers and foes else None
    places = ways.places() if ways and ways.possible() else {}
    close_in(field, unit, places, follow=False)
    if places:
        field.emit("event.presses", subject=unit, count=len(places))
