"""Independents who leave their Unit (3.3.3.1, 6.4.9), and how any fighters become a Unit of their own."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.ragnarok.activation.altitudes import SHIFTED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of, usual_front
from aarklash.editions.ragnarok.ground.room import PARTED, centre_of, fall_in
from aarklash.editions.ragnarok.rules.orders import orders_for
from aarklash.editions.ragnarok.state import Order, Shape
from aarklash.editions.ragnarok.units.command import staffs
from aarklash.editions.ragnarok.units.measures import able
from aarklash.editions.ragnarok.units.states import set_shape
from aarklash.geometry.shapes import overlap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
# A hook: himself and those who leave a Unit with him, or nobody if he must stay.
PARTY = "party"
_OWN_ORDERS = (Order.MARCH, Order.RUN, Order.CHARGE, Order.COUNTER_CHARGE, Order.IMMOBILE)


def has_machine(field: Field, unit: int) -> bool:
    return any(field[group[0]].profile.machine for group in field.groups(field.unit(unit).members))


def _unused(field: Field, name: str) -> str:
    taken = {one.name for one in field.state.units if one.members}
    return next(one for number in count(1) if (one := f"{name} ({number})" if number > 1 else name) not in taken)


def split_off(field: Field, unit: int, fighters: Sequence[int]) -> int:
    """Make a Unit of some members, where they stand. It shares their Unit's state, and has had its activation."""
    me, first = field.unit(unit), field[fighters[0]]
    name = _unused(field, first.name if first.independent else me.name)
    new = field.enlist(
        replace(me, name=name, orders=(), shown=(), volleys=(), activated=True, numbers=len(fighters), lost=0, bled=0)
    )
    field.transfer(fighters, new)
    field.update_unit(new, pose=centre_of(field, new))
    field.update_unit(unit, numbers=max(me.numbers - len(fighters), 1))
    front = usual_front(len(fighters), marksmen=first.profile.marksman)
    set_shape(field, new, Shape(front, me.shape.scattered and not first.independent))
    field.emit("event.parts", subject=new, target=unit)
    return new


def walk_out(field: Field, unit: int, fighters: Sequence[int]) -> int:
    """Like `split_off`, for those who leave through the ranks. The two Units are set apart after the steps to come."""
    field.note(unit, PARTED)
    new = split_off(field, unit, fighters)
    field.update_unit(new, did=(PARTED,))
    return new


def parties(field: Field, unit: int) -> list[tuple[int, ...]]:
    """Those who may leave together: each war-staff, and each Independent but a trooper who was made Leader."""
    members = field.unit(unit).members
    if not field[members[-1]].independent or has_machine(field, unit):
        return []
    found = [tuple(dict.fromkeys(one for one in staff if one is not None)) for staff in staffs(field, unit)]
    found = [staff for staff in found if len(staff) > 1]
    found += [(one,) for one in members if field[one].independent and able(field, one)]
    escorts = [[field.modify(PARTY, one, (one,)) for one in party] for party in found]
    found = [tuple(one for own in party for one in own) for party in escorts if all(party)]
    return [party for party in found if len(party) < len(members) and _is_free_to_go(field, party[0])]


def _is_free_to_go(field: Field, fighter: int) -> bool:
    me = field[fighter]
    return not me.leader or me.profile.character or is_mystic(me.profile)


def _offers(field: Field, unit: int) -> list[Answer]:
    me = field.unit(unit)
    if me.order not in _OWN_ORDERS or me.engaged or SHIFTED in me.did:
        return []
    return [Answer("leave-unit", unit, values=party) for party in parties(field, unit)]


OFFERS = (_offers,)


@steps("instead.leave-unit")
def leave(field: Field, unit: int, *party: int) -> Rule[None]:
    """They carry out an Order of their own, and then the Unit carries out its."""
    field.then(step("unit.act", unit))
    return go_own_way(field, unit, party)


def go_own_way(field: Field, unit: int, party: Sequence[int]) -> Rule[None]:
    new = walk_out(field, unit, party)
    allowed = orders_for(field, field.unit(new))
    options = [
        Answer("carry-out", new, name=one.value) for one in _OWN_ORDERS if one in allowed or one is Order.IMMOBILE
    ]
    order = Order((yield from choose(field.unit(new).seat, "order", options, subject=new)).name)
    field.then(step("parting.done", new, unit))
    if order is Order.COUNTER_CHARGE:
        field.update_unit(new, order=Order.IMMOBILE, shown=(order,))
    else:
        field.update_unit(new, order=order)
        field.then(step("unit.order", new))


@steps("parting.done")
def set_apart(field: Field, new: int, unit: int) -> None:
    """Those who are still among the ranks that they have left step out of them."""
    own, other = field.unit(new), field.unit(unit)
    if own.pose is None or other.pose is None or own.engaged or other.engaged or own.level != other.level:
        return
    if overlap(ranks_of(field, new).footprint(own.pose), ranks_of(field, unit).footprint(other.pose)):
        field.place(new, dict.fromkeys(own.members))
        fall_in(field, unit, other.pose)
        fall_in(field, new, own.pose)
