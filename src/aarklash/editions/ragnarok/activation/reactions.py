"""What a Unit may do when it is charged or engaged (6.3)."""

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.offers import passes
from aarklash.editions.ragnarok.activation.charges import (
    assail,
    charge_decision,
    charge_reach,
    check_assailant,
    heading_to,
    reaches,
)
from aarklash.editions.ragnarok.activation.fleeing import flee
from aarklash.editions.ragnarok.activation.marching import HALTED, MANOEUVRED, TURNED, Move
from aarklash.editions.ragnarok.activation.moving import make, straight
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.room import PARTED
from aarklash.editions.ragnarok.ground.sight import faces
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.assaults import DARED
from aarklash.editions.ragnarok.rules import fear
from aarklash.editions.ragnarok.rules.dice import Opposed, test_of, unit_passes
from aarklash.editions.ragnarok.rules.orders import spend, turn_up
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.command import obeys
from aarklash.editions.ragnarok.units.measures import between, is_loose, mov
from aarklash.editions.ragnarok.units.parting import go_own_way, parties
from aarklash.editions.ragnarok.units.states import set_morale, worsen
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
_RETREAT, _RECEPTION, _COUNTER_CHARGE, _INSIDE_REACH = 6, 6, 6, 5
_REORGANISE = 6
# A deed of a Unit.
REDIRECTED = "redirected"
# A hook: whether his Unit counter-charges an assault from the front, with no Order and no test.
MEETS_HEAD_ON = "meets-head-on"
# A hook: how his Unit closes with an enemy when it moves first in a counter-charge. That is a function of the field,
# the two Units and a length, which gives a `Move`.
CLOSES = "closes"


def _reactions(field: Field, unit: int, target: int) -> list[Order]:
    """A Unit that has turned in this round can no longer retreat or counter-charge (6.4.2)."""
    it = field.unit(target)
    if it.engaged or it.morale in (Morale.ROUT, Morale.CONTROL) or HALTED in it.did:
        return []
    if TURNED in it.did or not faces(field, target, unit):
        return [Order.CHARGE_RECEPTION, Order.FLEE]
    counters = [Order.COUNTER_CHARGE] * _may_counter_charge(field, unit, target)
    return [Order.CHARGE_RECEPTION, *counters, Order.RETREAT, Order.FLEE]


def _may_counter_charge(field: Field, unit: int, target: int) -> bool:
    may = passes(check_assailant, field, target, unit, "charge")
    return may and field.unit(unit).level == field.unit(target).level


def reorganises(field: Field, unit: int) -> Rule[bool]:
    """Whether a Unit is fit to carry out an Order. One that stays Disorganised loses them all (1.3.6.2)."""
    if field.unit(unit).morale is Morale.DISORGANISED:
        if not (yield from obeys(field, unit, "reorganisation", _REORGANISE)):
            spend(field, unit)
            return False
        set_morale(field, unit, Morale.VALOUR)
    return True


@steps("assault.alarm")
def alarm(field: Field, unit: int, target: int, reach: float, charging: int) -> None:
    field.then(step("assault.react", unit, target, reach, charging))
    turn_up(field, target, _reactions(field, unit, target))


@steps("assault.react")
def react(field: Field, unit: int, target: int, reach: float, charging: int, parted: int = 0) -> Rule[None]:
    """Once Independents have `parted` from it, the Unit must counter-charge, unless they have stopped the enemy."""
    it, assailant = field.unit(target), field.unit(unit)
    met = parted and any(PARTED in field.unit(one).did for one in field.engaged_with(unit))
    if met or (parted and (assailant.pose is None or assailant.morale is Morale.ROUT)):
        return
    if field.modify(MEETS_HEAD_ON, field.voice(target), False) and Order.COUNTER_CHARGE in _reactions(
        field, unit, target
    ):
        spend(field, target, Order.COUNTER_CHARGE)
        field.emit("event.order", subject=target, name=Order.COUNTER_CHARGE.value)
        yield from clash(field, unit, target, reach, charging=bool(charging))
        return
    options = [Answer("react", target, name=one.value) for one in _reactions(field, unit, target) if one in it.shown]
    counter = [one for one in options if one.name == Order.COUNTER_CHARGE]
    options = counter if parted and counter else [*options, Answer("no-reaction", target)]
    if counter and it.morale is Morale.VALOUR:
        options += [Answer("counter-without", target, values=party) for party in parties(field, target)]
    answer = yield from choose(it.seat, "react", options, subject=target, target=unit)
    if answer.values:
        field.then(step("assault.react", unit, target, reach, charging, 1))
        yield from go_own_way(field, target, answer.values)
        return
    reaction, away = Order(answer.name) if answer.name else None, (heading_to(field, target, unit) + 180) % 360
    if reaction and not (yield from reorganises(field, target)):
        reaction = None
    if reaction:
        spend(field, target, reaction)
        field.emit("event.order", subject=target, name=reaction.value)
        yield from field.witness(Hook.REACTS, it.members, About(style=reaction))
        if field.unit(unit).pose is None:
            return
        reaction = reaction if field.unit(target).pose else None
    if reaction is Order.FLEE:
        if (yield from worsen(field, target, Morale.ROUT, "flee")) is not Morale.ROUT:
            reaction = None
        else:
            yield from flee(field, target, away)
            if charging and (yield from _redirects(field, unit, target)):
                return
    elif reaction is Order.RETREAT and (yield from obeys(field, target, "retreat", _RETREAT)):
        at = field.pose(target)
        yield from make(field, straight(field, target, (at.facing + 180) % 360, mov(field, target) / 2, at.facing))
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


def _counter_charges(field: Field, unit: int, target: int, reach: float, charging: bool) -> Rule[bool]:
    """Whoever loses the Initiative, or only meant to engage, moves first, and is charged (6.3.5)."""
    field.note(target, DARED)
    if not (yield from fear.face(field, target, fear.dread(field, unit, target, "charge" * charging))):
        return False
    if not (yield from unit_passes(field, target, Stat.INI, ("source.counter-charge", _COUNTER_CHARGE))):
        return False
    yield from clash(field, unit, target, reach, charging=charging)
    return True


def _straight_at(field: Field, unit: int, enemy: int, length: float) -> Move:
    return straight(field, unit, heading_to(field, unit, enemy), length)


def clash(field: Field, unit: int, target: int, reach: float, *, charging: bool) -> Rule[None]:
    """A counter-charge that has succeeded."""
    first, second, reaches_of = unit, target, {unit: reach, target: charge_reach(field, target)}
    if charging:
        tests = [test_of(field, field.voice(one), Stat.INI, subject=one) for one in (unit, target)]
        first, second = (unit, target) if (yield Opposed((tests[0], tests[1]))) else (target, unit)
    short = between(field, unit, target) - reaches_of[second] + _INSIDE_REACH
    if short > 0:
        closes = field.modify(CLOSES, field.voice(first), _straight_at)
        yield from make(field, closes(field, first, second, min(short, reaches_of[first])))
    if field.unit(first).pose is None:
        return
    if not reaches(field, second, first, reaches_of[second], charging=True) and charging:
        yield from worsen(field, first, Morale.DISORGANISED, "charge")
    field.then(step("assault.close", second, first, reaches_of[second], 1, -1, 0, int(charging)))
    if DARED not in field.unit(second).did:
        # It was out of reach until the other came to meet it.
        field.then(step("assault.dare", second, first, reaches_of[second], 1))
