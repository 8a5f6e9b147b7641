"""Units of one type that become one (6.4.6), and Independents who join a Unit (6.4.9)."""

from msgspec.structs import replace

from aarklash.editions.ragnarok.activation.altitudes import bound_for
from aarklash.editions.ragnarok.activation.charges import can_face
from aarklash.editions.ragnarok.activation.marching import HALTED, JOINED, RAN, March
from aarklash.editions.ragnarok.building.composition import may_accompany
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import FORMATION_DISTANCE, Approach, fray_of
from aarklash.editions.ragnarok.ground.ranks import ranks_of, usual_front
from aarklash.editions.ragnarok.ground.room import PARTED, ahead_of, centre_of, fall_in, passage
from aarklash.editions.ragnarok.mystic.familiars import is_familiar
from aarklash.editions.ragnarok.state import Morale, Order, Unit
from aarklash.editions.ragnarok.units.measures import between, is_loose, mov
from aarklash.editions.ragnarok.units.parting import has_machine
from aarklash.editions.ragnarok.units.states import set_shape
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Steps

steps = Steps()
_ORDERS = (Order.MARCH, Order.RUN, Order.DISENGAGE)


def merge(field: Field, unit: int, host: int) -> None:
    """The host keeps its state, its formation, and the line of its first rank."""
    me, it, at, depth = field.unit(unit), field.unit(host), field.pose(host), ranks_of(field, host).depth
    field.emit("event.joins-unit", subject=unit, target=host)
    field.transfer(me.members, host)
    field.update_unit(unit, orders=(), shown=(), order=None)
    field.update_unit(host, numbers=it.numbers + me.numbers)
    if it.shape.front >= len(it.members):
        front = max(it.shape.front, usual_front(len(it.members) + len(me.members)))
        set_shape(field, host, replace(it.shape, front=front))
    if it.engaged:
        field.update_unit(host, pose=centre_of(field, host))
    else:
        fall_in(field, host, ahead_of(at, at.facing, (depth - ranks_of(field, host).depth) / 2))


def _alike(field: Field, me: Unit, other: Unit) -> bool:
    own, theirs = field[me.members[0]], field[other.members[0]]
    return not (own.independent or theirs.independent) and own.profile == theirs.profile


def _is_open(field: Field, me: Unit, host: Unit) -> bool:
    fit = host.seat == me.seat and host.id != me.id and host.morale is not Morale.ROUT and not host.home
    return fit and not field.inert(host) and not has_machine(field, host.id)


def partners_in_a_fray(field: Field, unit: int) -> list[int]:
    me = field.unit(unit)
    alike = [
        one.id for one in map(field.unit, fray_of(field, unit)) if _is_open(field, me, one) and _alike(field, me, one)
    ]
    return [one for one in alike if between(field, unit, one) <= FORMATION_DISTANCE]


def gets_to(field: Field, unit: int, host: int, reach: float) -> bool:
    """Whether a member can come into contact with a friendly Unit that is in no fray."""
    me, it = field.unit(unit), field.unit(host)
    if it.engaged or not it.level == me.level == bound_for(field, unit) or between(field, unit, host) > reach:
        return False
    stops = passage(field, unit, headlong=me.order is Order.RUN)
    return Approach(field, me.members, it.members, reach, stops).possible()


def _welcomes(field: Field, me: Unit, host: Unit) -> bool:
    """Troops join their like, once known to be Immobile. Independents join their people, if their rank allows."""
    if not _is_open(field, me, host) or (PARTED in me.did and PARTED in host.did):
        return False
    if field.troops(me.id):
        return _alike(field, me, host) and Order.IMMOBILE in (host.order, *host.shown)
    cards, hosts = ([field[one].profile for one in unit.members] for unit in (me, host))
    suited = not field.troops(host.id) or all(may_accompany(one, hosts[0]) for one in cards)
    return suited and len({one.people for one in (*cards, *hosts) if not is_familiar(one)}) <= 1


def _offers(field: Field, unit: int) -> list[Answer]:
    me = field.unit(unit)
    if me.order is None or me.order not in _ORDERS or me.bounds is None or has_machine(field, unit):
        return []
    reach = March(field, unit, me.order).span()[1]
    hosts = [one.id for one in field.around(me.bounds, reach) if _welcomes(field, me, one)]
    return [
        Answer("regroup-with" if field.troops(unit) else "join-unit", unit, host)
        for host in hosts
        if (is_loose(field, unit) or can_face(field, unit, host)) and gets_to(field, unit, host, reach)
    ]


OFFERS = (_offers,)


@steps("instead.regroup-with")
def join(field: Field, unit: int, host: int) -> None:
    """The Unit that is joined moves no more in this round."""
    ran = between(field, unit, host) > mov(field, unit) + 0.05
    for one in field.unit(unit).members:
        if field[one].independent:
            field.update(one, did=(*field[one].did, JOINED, *[RAN] * ran))
    merge(field, unit, host)
    field.note(host, HALTED)


steps("instead.join-unit")(join)
