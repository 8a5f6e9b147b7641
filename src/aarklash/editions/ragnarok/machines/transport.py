"""Transport (appendix 6). A Unit that is aboard is off the table, and each member is marked with his vehicle."""

from collections.abc import Iterator, Sequence

from aarklash.cards.profiles import STATURE, Access, Base, Size
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import AtMost, Denies
from aarklash.editions.ragnarok.activation.fleeing import STANDS_GROUND
from aarklash.editions.ragnarok.activation.marching import MOVED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of, form_up, has_room
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines.chariots import RUNNING
from aarklash.editions.ragnarok.machines.common import (
    BESIDE,
    ScriptFirst,
    ScriptLast,
    in_phase,
    machine_ability,
    machine_of,
    near_box,
)
from aarklash.editions.ragnarok.mystic.mystics import MAY_INVOKE
from aarklash.editions.ragnarok.pieces import Script
from aarklash.editions.ragnarok.rules.wounds import inflict
from aarklash.editions.ragnarok.state import Morale, Order, Phase, Unit
from aarklash.editions.ragnarok.units.measures import stature
from aarklash.geometry.shapes import Box, Pose, against
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
TRANSPORT, ABOARD, WRECKED = "transport", "aboard", "thrown-clear"
_LEAST_WORTH = 50
_EDGES = {Access.FRONT: (0,), Access.SIDES: (1, 3), Access.REAR: (2,)}
# A deed of a Unit.
_ALIGHTED = "alighted"


def vehicles(field: Field, unit: int) -> list[int]:
    return [one for one in field.unit(unit).members if field.has(one, TRANSPORT)]


def _vehicle_of(field: Field, fighter: int) -> int | None:
    return next((one.by for one in field[fighter].effects if one.effect == ABOARD), None)


def carried_by(field: Field, convoy: Sequence[int]) -> list[Unit]:
    return [
        one for one in field.state.units if one.aboard and any(_vehicle_of(field, m) in convoy for m in one.members)
    ]


def seats(field: Field, convoy: Sequence[int], unit: int) -> dict[int, int] | None:
    """The vehicle that each member would ride in, the biggest first. None unless they all fit."""
    room = {one: int(borne.x) for one in convoy if (borne := field.kit(one).find(TRANSPORT))}
    for one in (one for other in carried_by(field, convoy) for one in other.members):
        if (vehicle := _vehicle_of(field, one)) in room:
            room[vehicle] -= stature(field, one)
    found = {}
    for one in sorted(field.unit(unit).members, key=lambda one: -stature(field, one)):
        card, size = field[one].profile, stature(field, one)
        fits = next((vehicle for vehicle in room if room[vehicle] >= size), None)
        if fits is None or card.machine or card.base is Base.CAVALRY or size >= STATURE[Size.VERY_LARGE]:
            return None
        room[fits], found[one] = room[fits] - size, fits
    return found


def _board(field: Field, convoy: Sequence[int], unit: int) -> None:
    for one, vehicle in (seats(field, convoy, unit) or {}).items():
        field.gain(one, ABOARD, by=vehicle)
    field.place(unit, dict.fromkeys(field.unit(unit).members))
    field.update_unit(unit, aboard=True, orders=(), shown=(), order=None, volleys=())
    field.emit("event.boards", subject=unit, target=field[convoy[0]].unit)


def _convoy(field: Field, bearer: int) -> list[int]:
    """The vehicles of his Unit, if he is the first of them: a moment is played once for them all."""
    convoy = vehicles(field, field[bearer].unit)
    return convoy if convoy[:1] == [bearer] else []


def _start_aboard(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    me, convoy = field.unit_of(bearer), _convoy(field, bearer)
    while convoy:
        least = 0 if carried_by(field, convoy) else _LEAST_WORTH
        waiting = [one.id for one in field.state.units if one.seat == me.seat and one.members and not one.aboard]
        fit = [one for one in waiting if field.worth(one) >= least and seats(field, convoy, one)]
        options = [Answer("nobody-else", me.id), *(Answer("start-aboard", me.id, one) for one in fit)]
        if (unit := (yield from choose(me.seat, "start-aboard", options, subject=me.id)).target) is None:
            return
        _board(field, convoy, unit)


def _doors(field: Field, convoy: Sequence[int]) -> Iterator[tuple[Box, int]]:
    """Each access of the vehicles that are at a standstill, as an edge of a base."""
    still = [one for one in convoy if field[one].pose and not field[one].level and not field.has(one, RUNNING)]
    return ((field.box(one), edge) for one in still for edge in _EDGES[machine_of(field, one).access])


def _take_aboard(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """When everyone has moved, a Unit that has come up to an access may get in."""
    me, convoy = field.unit_of(bearer), _convoy(field, bearer)
    sills = [Box(against(base, edge, 0, BESIDE), base.half_edge(edge), BESIDE) for base, edge in _doors(field, convoy)]
    for unit in map(field.unit, sorted({field[one].unit for sill in sills for one in near_box(field, sill, 0)})):
        came = MOVED in unit.did and _ALIGHTED not in unit.did and unit.morale is not Morale.ROUT
        if came and unit.seat == me.seat and not unit.engaged and seats(field, convoy, unit.id):
            options = [Answer("stay-outside", unit.id), Answer("board", unit.id, me.id)]
            if (yield from choose(me.seat, "board", options, subject=unit.id)).target:
                _board(field, convoy, unit.id)


def _way_out(field: Field, convoy: Sequence[int], unit: int) -> Pose | None:
    """Its ranks stand against an access, facing away from it or as the vehicle does."""
    ranks = ranks_of(field, unit)
    for base, edge in _doors(field, convoy):
        inward = against(base, edge, 0, ranks.depth)
        spots = [Pose(inward.x, inward.y, (inward.facing + 180) % 360)]
        beside = against(base, edge, 0, ranks.width if edge % 2 else ranks.depth)
        spots.insert(0 if edge % 2 else 1, Pose(beside.x, beside.y, base.facing))
        if at := next((at for at in spots if has_room(field, unit, ranks, at)), None):
            return at
    return None


def _put_down(field: Field, unit: int, at: Pose) -> None:
    for one in field.unit(unit).members:
        field.lose(one, ABOARD)
    field.update_unit(unit, aboard=False, activated=True, numbers=len(field.unit(unit).members))
    field.note(unit, _ALIGHTED)
    form_up(field, unit, at)


def unloading(field: Field, unit: int) -> list[Answer]:
    """Before the vehicle moves, or after."""
    if not field.listens(Hook.ORDER_DONE, field.unit(unit).members[0]) or not (convoy := vehicles(field, unit)):
        return []
    return [Answer("unload", unit, one.id) for one in carried_by(field, convoy) if _way_out(field, convoy, one.id)]


@steps("instead.unload")
def unload_first(field: Field, unit: int, passengers: int) -> None:
    field.then(step("transport.alight", unit, passengers), step("unit.act", unit))


@steps("transport.alight")
def alight(field: Field, unit: int, passengers: int) -> Rule[None]:
    if at := _way_out(field, vehicles(field, unit), passengers):
        _put_down(field, passengers, at)
        field.emit("event.alights", subject=passengers, target=unit)
        options = [Answer("march-off", passengers), Answer("hold", passengers)]
        if (yield from choose(field.unit(unit).seat, "march-off", options, subject=passengers)) == options[0]:
            field.update_unit(passengers, order=Order.MARCH)
            field.then(step("unit.move", passengers))


def _unload_last(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if _convoy(field, bearer):
        field.then(step("transport.offer", field[bearer].unit))
    yield from ()


@steps("transport.offer")
def offer(field: Field, unit: int) -> Rule[None]:
    """The suggestion is to get out once the enemy is near enough to be charged in the next round, or to charge."""
    me = field.unit(unit)
    if me.bounds is None or not (ways := unloading(field, unit)):
        return
    close = any(one.seat != me.seat for one in field.around(me.bounds, 25))
    stay = [Answer("stay-aboard", unit)]
    answer = yield from choose(me.seat, "who-alights", ways + stay if close else stay + ways, subject=unit)
    if answer.target:
        field.then(step("transport.alight", unit, answer.target), step("transport.offer", unit))


def _when_engaged(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """A vehicle that has carried out no Order may still let them out, before the movement phase ends."""
    if field.unit_of(bearer).order in (None, Order.COUNTER_CHARGE) or field.unit_of(bearer).engaged:
        yield from _unload_last(field, bearer, borne, about)


def _spill(field: Field, vehicle: int, borne: Borne, about: About) -> Rule[None]:
    if at := field[vehicle].pose:
        strength = field.value(vehicle, Stat.RES)
        aboard = carried_by(field, [vehicle])
        field.then(*(step("transport.wreck", one.id, vehicle, strength, at.x, at.y, at.facing) for one in aboard))
    yield from ()


@steps("transport.wreck")
def wreck(field: Field, unit: int, vehicle: int, strength: int, x: float, y: float, facing: int) -> Rule[None]:
    """A Unit that rode in several vehicles gets out of them all."""
    victims = [one for one in field.unit(unit).members if _vehicle_of(field, one) == vehicle]
    if not victims:
        return
    _put_down(field, unit, Pose(x, y, facing))
    field.gain(unit, WRECKED, Until.ROUND)
    field.emit("event.thrown-out", subject=unit, target=vehicle)
    for one in victims:
        yield from inflict(field, None, [one], [("source.wreck", strength)], About(style=TRANSPORT))


def _bail_out(field: Field, vehicle: int, borne: Borne, about: About) -> Rule[None]:
    """A vehicle with no Weight is about to flee, and takes nobody with it."""
    base = field.box(vehicle)
    for unit in () if machine_of(field, vehicle).weight else carried_by(field, field.fellows(vehicle)):
        _put_down(field, unit.id, ahead_of(Pose(base.x, base.y, base.facing), base.facing, -2 * base.half_depth))
        field.emit("event.alights", subject=unit.id, target=vehicle)
    yield from ()


OFFERS = (unloading,)
EFFECTS = (
    machine_ability(
        N_("Transport/X"),
        N_(
            "It carries whole Units, up to X places: 1 for a Small fighter, 2 for a Medium one and 3 for a Large one, "
            "and none for riders. They get in and out by its access while it stands still. If it is destroyed, each "
            "suffers a Damage Roll whose STR is its RES."
        ),
        Script(Hook.MUSTERED, _start_aboard),
        in_phase(Phase.DIVINATION, _take_aboard),
        in_phase(Phase.DIVINATION, _when_engaged),
        ScriptLast(Hook.ORDER_DONE, _unload_last),
        Script(Hook.FALLING, _spill),
        ScriptFirst(STANDS_GROUND, _bail_out),
    ),
    mark(N_("Aboard"), N_("He rides in a vehicle, and can neither act nor be harmed.")),
    mark(
        N_("Thrown clear"),
        N_("He cannot move, fire or use a power in this round."),
        AtMost(VALUE[Stat.MOV], 0),
        Denies(Hook.MAY_FIRE),
        Denies(MAY_INVOKE),
    ),
)
