"""Dividing a Unit, as it carries out an Order or after a thrust (6.4.7)."""

from collections.abc import Sequence
from itertools import accumulate
from math import fsum

from msgspec.structs import replace

from aarklash.editions.ragnarok.activation.altitudes import SHIFTED
from aarklash.editions.ragnarok.activation.marching import MANOEUVRED, TURNED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import SPACING, ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of, fall_in
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.command import obeys
from aarklash.editions.ragnarok.units.measures import able
from aarklash.editions.ragnarok.units.parting import has_machine, parties, split_off
from aarklash.editions.ragnarok.units.regrouping import merge, partners_in_a_fray
from aarklash.editions.ragnarok.units.states import set_shape
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
_LEAST_WORTH, _ON_THE_MOVE, _AT_A_THRUST = 50, 5, 7
_ORDERS = (Order.CHARGE, Order.IMMOBILE, Order.MARCH, Order.RUN, Order.MOVE_AND_FIRE, Order.FIRE)


def _viable(field: Field, troops: Sequence[int], more: int = 0) -> bool:
    return bool(troops) and len(troops) * field.cost(troops[0]) + more >= _LEAST_WORTH


def _leaders(field: Field, unit: int) -> int:
    """Their A.P. count among those of the troops who stay (1.5.1)."""
    return sum([field.cost(one) for one in field.unit(unit).members if field[one].leader])


def _sizes(field: Field, unit: int) -> list[int]:
    """How many troops may go, the evenest division first."""
    troops, leaders = field.troops(unit), _leaders(field, unit)
    sizes = [
        size for size in range(len(troops)) if _viable(field, troops[:size]) and _viable(field, troops[size:], leaders)
    ]
    return sorted(sizes, key=lambda size: abs(2 * size - len(troops)))


def _offers(field: Field, unit: int) -> list[Answer]:
    me = field.unit(unit)
    if me.order not in _ORDERS or me.engaged or me.home or {MANOEUVRED, SHIFTED} & {*me.did}:
        return []
    return [Answer("divide", unit)] * (bool(_sizes(field, unit)) and not has_machine(field, unit))


OFFERS = (_offers,)


def _ways(field: Field, unit: int) -> dict[Answer, list[int]]:
    """How many troops each new Unit has: one of any size, or several that are as large as what stays."""
    troops = field.troops(unit)
    ways = {Answer("detach", unit, values=(size,)): [size] for size in _sizes(field, unit)}
    for parts in range(3, len(troops) + 1):
        if _viable(field, troops[: len(troops) // parts]):
            ways[Answer("detach-evenly", unit, values=(parts,))] = [
                (len(troops) + n) // parts for n in range(parts - 1)
            ]
    return ways


@steps("instead.divide")
def divide(field: Field, unit: int) -> Rule[None]:
    """The new Units are taken from the right flank, and the Independents stay with the left."""
    ways = _ways(field, unit)
    sizes = ways[(yield from choose(field.unit(unit).seat, "detach", list(ways), subject=unit))]
    field.note(unit, MANOEUVRED)
    if not (yield from obeys(field, unit, "division", _ON_THE_MOVE)):
        field.then(step("unit.act", unit))
        return
    if field.unit(unit).order is Order.FIRE:
        # Any manoeuvre spoils the aim as a turn does (3.3.1).
        field.note(unit, TURNED)
    me, at, ranks = field.unit(unit), field.pose(unit), ranks_of(field, unit)
    beside = {one: offset[1] for one, offset in zip(ranks.members, ranks.offsets, strict=True)}
    front, files = min(me.shape.front, len(me.members)), {}
    for size in sizes:
        new = split_off(field, unit, sorted(field.troops(unit), key=lambda one: -beside[one])[:size])
        field.update_unit(new, shown=me.shown)
        files[new] = max(round(front * size / len(me.members)), 1)
    parts = {unit: max(front - sum(files.values()), 1), **dict(reversed(files.items()))}
    for part, wide in parts.items():
        set_shape(field, part, replace(me.shape, front=wide))
        field.place(part, dict.fromkeys(field.unit(part).members))
    widths = [ranks_of(field, part).width + SPACING * me.shape.scattered for part in parts]
    for part, width, right in zip(parts, widths, accumulate(widths), strict=True):
        centre = ahead_of(at, at.facing, (ranks.depth - ranks_of(field, part).depth) / 2)
        fall_in(field, part, ahead_of(centre, at.facing + 90, right - width / 2 - fsum(widths) / 2))
    field.then(step("unit.act", unit), *(step(name, new) for new in files for name in ("unit.act", "unit.done")))


@steps("fray.reshape")
def reshape(field: Field, unit: int) -> Rule[None]:
    """After the thrusts, troops or Independents who touch no enemy may form a Unit, or it may regroup with its like."""
    me = field.unit(unit)
    if me.pose is None or me.morale is Morale.ROUT or has_machine(field, unit):
        return
    troops = field.troops(unit)
    free = [one for one in troops if able(field, one) and not field[one].foes]
    divisible = _viable(field, free) and _viable(
        field, [one for one in troops if one not in free], _leaders(field, unit)
    )
    options = [Answer("stay-as-it-is", unit), *[Answer("detach-free", unit, values=(len(free),))] * divisible]
    options += [Answer("regroup-with", unit, one) for one in partners_in_a_fray(field, unit)]
    idle = [party for party in parties(field, unit) if not any(field[one].foes for one in party)]
    options += [Answer("leave-unit", unit, values=party) for party in idle]
    answer = yield from choose_routinely(me.seat, "reshape", options, subject=unit)
    if answer.target:
        merge(field, unit, answer.target)
    elif answer.verb == "leave-unit":
        new = split_off(field, unit, answer.values)
        fall_in(field, new, field.pose(new))
        field.then(step("fray.reshape", unit))
    elif answer.values and (yield from obeys(field, unit, "division", _AT_A_THRUST)):
        new = split_off(field, unit, free)
        fall_in(field, new, field.pose(new))
