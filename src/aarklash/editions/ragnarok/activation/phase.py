"""The movement phase: Units are activated in turn, and carry out one of their Orders (6.1)."""

from collections.abc import Sequence

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation import charges
from aarklash.editions.ragnarok.activation.altitudes import level_off, shift
from aarklash.editions.ragnarok.activation.counters import gather
from aarklash.editions.ragnarok.activation.marching import (
    HALTED,
    MANOEUVRED,
    REFORMATION,
    REFORMED,
    STILL,
    STUMBLED,
    March,
    Move,
)
from aarklash.editions.ragnarok.activation.moving import attempt, fall_short, make
from aarklash.editions.ragnarok.activation.reactions import reorganises
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import close_ranks, keen
from aarklash.editions.ragnarok.ground.placing import UnitPlacement
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.lead import REFUSE, puts_off, take_the_lead, whose_turn
from aarklash.editions.ragnarok.rules.moments import announce, moments
from aarklash.editions.ragnarok.rules.orders import spend, turn_up
from aarklash.editions.ragnarok.state import FIRING_ORDERS, REACTIONS, Morale, Order
from aarklash.editions.ragnarok.units.command import obeys
from aarklash.editions.ragnarok.units.measures import is_detachment
from aarklash.editions.ragnarok.units.states import set_shape
from aarklash.kernel.decisions import Answer, Area, Decision, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
STANDING_ORDERS = {"activations": ("activate",), "manoeuvres": ("manoeuvre",)}
_CANCEL, _RUN = 10, 4
# Deeds: it has failed to cancel its Order; it has said where its Independents go.
BOUND, _ARRAYED = "bound", "arrayed"
# A hook for the effects on a Unit: 0, or less if it must act before all others, or more if after them.
PLACE = "place-in-turn"
_MAY_ENGAGE = (Order.MARCH, Order.RUN, Order.PURSUIT, Order.DISENGAGE)


@steps("movement.phase")
def phase(field: Field) -> None:
    take_the_lead(field)
    field.then(step("movement.turn"))


def awaiting(field: Field, seat: int) -> list[int]:
    units = field.state.units
    return [one.id for one in units if one.seat == seat and not one.activated and (one.orders or one.shown)]


def due(field: Field) -> list[list[int]]:
    """Each seat's Units that may act now: those that await, unless some must act first or last."""
    waiting = [[field.unit(one) for one in awaiting(field, seat)] for seat in (0, 1)]
    places = {one.id: field.modify(PLACE, one.members[0], 0) for units in waiting for one in units if one.effects}
    next_up = min([places.get(one.id, 0) for units in waiting for one in units], default=0)
    return [[one.id for one in units if places.get(one.id, 0) == next_up] for units in waiting]


@steps("movement.turn")
def turn(field: Field) -> Rule[None]:
    waiting = due(field)
    if not any(waiting):
        return
    seat, delays = whose_turn(field, list(map(bool, waiting)))
    answer = yield from choose(seat, "activate", [*(Answer("activate", one) for one in waiting[seat]), *delays])
    field.then(step("movement.turn"))
    if not puts_off(field, seat, answer) and answer.subject:
        field.then(step("movement.named", seat, answer.subject))
    elif answer == REFUSE:
        field.then(step("moment.announce", Hook.REFUSED.value, seat))


@steps("movement.named")
def named(field: Field, seat: int, unit: int) -> Rule[None]:
    if not (yield from announce(field, Hook.UNIT_NAMED, About(figure=seat, detail=unit))):
        field.then(step("unit.reveal", unit), step("moment.announce", Hook.UNIT_ACTED.value, seat, unit))


@steps("unit.reveal")
def reveal(field: Field, unit: int) -> None:
    field.update_unit(unit, activated=True)
    field.then(step("unit.choose", unit))
    turn_up(field, unit)


@steps("unit.choose")
def pick_order(field: Field, unit: int) -> Rule[None]:
    """A Unit that waits with a reaction keeps it for the rest of the round."""
    me = field.unit(unit)
    if not (yield from reorganises(field, unit)):
        return
    actions = [one for one in me.shown if one not in REACTIONS and one is not Order.RAPID_FIRE]
    actions = [one for one in actions if (one is Order.DISENGAGE or not me.engaged) and me.morale is not Morale.CONTROL]
    reactions = tuple(one for one in me.shown if one in REACTIONS)
    if HALTED in me.did:
        actions = [one for one in actions if one in FIRING_ORDERS]
    if reactions:
        actions = [one for one in actions if one is not Order.IMMOBILE]
    options = [Answer("carry-out", unit, name=one.value) for one in actions]
    if reactions or not actions or (me.engaged and Order.IMMOBILE in me.shown):
        options.append(Answer("wait", unit))
    answer = yield from choose(me.seat, "order", options, subject=unit)
    if not answer.name:
        field.update_unit(unit, shown=reactions, order=Order.IMMOBILE)
        # With reactions alone it is Immobile, and so may still turn.
        if not me.engaged and me.morale is not Morale.CONTROL:
            field.then(step("unit.order", unit))
        else:
            field.emit("event.waits", subject=unit)
        return
    order = Order(answer.name)
    spend(field, unit, order)
    if order is Order.DISENGAGE and Order.MOVE_AND_FIRE in me.shown:
        field.update_unit(unit, shown=(Order.MOVE_AND_FIRE,))
    field.then(step("unit.order", unit))


@steps("unit.order")
def carry_out(field: Field, unit: int) -> Rule[None]:
    order = field.unit(unit).order or Order.IMMOBILE
    field.emit("event.order", subject=unit, name=order.value)
    cancelled = yield from field.witness(Hook.ORDER_REVEALED, field.unit(unit).members, About(style=order))
    if cancelled or field.unit(unit).pose is None:
        return
    field.then(step("unit.act", unit), step("unit.done", unit))
    excused = is_detachment(field, unit) or field.unit(unit).home
    if order is Order.RUN and not excused and not (yield from obeys(field, unit, "run", _RUN)):
        field.note(unit, STUMBLED)


@steps("unit.act")
def act(field: Field, unit: int) -> None:
    me = field.unit(unit)
    if me.pose is not None and me.home and me.order is Order.RUN:
        field.then(step("stragglers.run", unit, me.home))
    elif me.pose is not None and me.order is not None:
        name = {Order.CHARGE: "charge.declare", Order.DISENGAGE: "disengage.test"}.get(me.order, "unit.move")
        field.then(step(name, unit))


@steps("unit.done")
def done(field: Field, unit: int) -> None:
    level_off(field, unit, field.unit(unit).level)
    gather(field)
    field.then(*moments(field, Hook.ORDER_DONE, field.unit(unit).members))


def other_ways(field: Field, unit: int) -> list[Answer]:
    """Cancelling the Order, and whatever other chapters offer. The step `instead.VERB` plays each."""
    me = field.unit(unit)
    ways = [answer for offers in field.edition.offers for answer in offers(field, unit)]
    binding = me.order in (Order.MARCH, Order.RUN, Order.CHARGE, Order.MOVE_AND_FIRE)
    return ways + [Answer("cancel", unit)] * (binding and BOUND not in me.did and MANOEUVRED not in me.did)


def instead(field: Field, answer: Answer) -> None:
    """The step is given the answer's subject, then any target, values and name. `unit.act` resumes the Order."""
    given = [one for one in (answer.subject, answer.target) if one is not None]
    field.then(step(f"instead.{answer.verb}", *given, *answer.values, *filter(None, [answer.name])))


@steps("instead.cancel")
def cancel(field: Field, unit: int) -> Rule[None]:
    """Marksmen who hold their fire must still march, unless that is cancelled in its turn."""
    if field.unit(unit).order in FIRING_ORDERS:
        field.update_unit(unit, order=Order.MARCH)
    elif (yield from obeys(field, unit, "cancel", _CANCEL)):
        field.update_unit(unit, order=Order.IMMOBILE)
        field.emit("event.cancels", subject=unit)
        return
    else:
        field.note(unit, BOUND)
    field.then(step("unit.act", unit))


def move_decision(field: Field, unit: int, march: March, more: Sequence[Answer]) -> Decision:
    me, reach = field.unit(unit), march.span()[1]
    options = [Answer("hold" if march.order in STILL else "withdraw" if me.engaged else "advance", unit)]
    options += [Answer("hold", unit)] * (march.order is Order.MOVE_AND_FIRE)
    if march.order in _MAY_ENGAGE:
        options += [Answer("engage", unit, one) for one in charges.targets(field, unit, reach)]

    def bar(answer: Answer) -> None:
        if answer.verb == "engage" and answer.target:
            charges.check_engagement(field, unit, answer.target, reach)

    area = Area((0, 0, *field.terrain.size), reach)
    checks = (march.check, march.suggest, [*options, *more], bar)
    return UnitPlacement(
        me.seat, "manoeuvre" if march.order in STILL else "move", [unit], area, *checks, name=march.order.value
    )


@steps("unit.move")
def move(field: Field, unit: int) -> Rule[None]:
    march = March(field, unit, field.unit(unit).order or Order.IMMOBILE)
    more = other_ways(field, unit)
    if not (more or march.span()[1] or march.manoeuvres - {""}):
        return
    reply = yield move_decision(field, unit, march, more)
    if isinstance(reply, Move):
        yield from attempt(field, reply)
    elif reply.verb in ("advance", "withdraw"):
        yield from attempt(field, march.ahead())
    elif reply.verb == "engage":
        charges.assail(field, unit, reply.target, march.span()[1], charging=False)
    elif reply.verb == "hold":
        yield from make(field, Move(unit, march.start, march.me.shape))
    else:
        instead(field, reply)


@steps("charge.declare")
def declare(field: Field, unit: int) -> Rule[None]:
    """With no target in sight, the Unit rushes straight on and is Disorganised."""
    more = [*_preparations(field, unit), *other_ways(field, unit)]
    if decision := charges.charge_decision(field, unit, more):
        answer = yield decision
    else:
        answer = yield from choose(field.unit(unit).seat, "rush", [Answer("rush", unit), *more], subject=unit)
    if answer.verb == "charge":
        level = field.unit(answer.target).level
        if level != field.unit(unit).level and not (yield from shift(field, unit, level)):
            yield from fall_short(
                field, unit, charges.heading_to(field, unit, answer.target), charges.charge_reach(field, unit)
            )
            return
        charges.assail(field, unit, answer.target, charges.charge_reach(field, unit), charging=True)
    elif answer.verb == "rush":
        yield from fall_short(field, unit, field.pose(unit).facing, charges.charge_reach(field, unit))
    else:
        instead(field, answer)


def _preparations(field: Field, unit: int) -> list[Answer]:
    """Before it charges, a scattered Unit may close its ranks, and Independents may hang back or come forward."""
    me, found = field.unit(unit), []
    if me.shape.scattered and REFORMATION in March(field, unit, Order.CHARGE).manoeuvres:
        found.append(Answer("close-ranks", unit))
    if (
        _ARRAYED not in me.did
        and field.troops(unit)
        and any(keen(field, one) for one in me.members if field[one].independent)
    ):
        found.append(Answer("lead-charge" if me.shape.sheltered else "hang-back", unit))
    return found


@steps("instead.close-ranks")
def reform(field: Field, unit: int) -> Rule[None]:
    field.note(unit, MANOEUVRED)
    field.then(step("unit.act", unit))
    if (yield from obeys(field, unit, REFORMATION, March(field, unit, Order.CHARGE).test(REFORMATION))):
        close_ranks(field, unit)
        set_shape(field, unit, replace(field.unit(unit).shape, scattered=False))
        field.note(unit, REFORMED)


@steps("instead.hang-back")
def array(field: Field, unit: int) -> None:
    shape = field.unit(unit).shape
    field.note(unit, _ARRAYED)
    set_shape(field, unit, replace(shape, sheltered=not shape.sheltered))
    field.then(step("unit.act", unit))


steps("instead.lead-charge")(array)
