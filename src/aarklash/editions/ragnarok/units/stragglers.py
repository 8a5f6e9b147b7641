"""Fighters whom an effect slows, and whom their Unit leaves behind (6.5.1.3)."""

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.altitudes import SHIFTED
from aarklash.editions.ragnarok.activation.marching import March
from aarklash.editions.ragnarok.activation.moving import make
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.ragnarok.units.measures import mov_of
from aarklash.editions.ragnarok.units.parting import has_machine, walk_out
from aarklash.editions.ragnarok.units.regrouping import gets_to, merge
from aarklash.kernel.decisions import Answer
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
_PACES: dict[Order | None, int] = {Order.MARCH: 1, Order.MOVE_AND_FIRE: 1, Order.RUN: 2, Order.CHARGE: 2}


def _offers(field: Field, unit: int) -> list[Answer]:
    """A group that holds the Unit back, by an effect that the others do not suffer as much."""
    me = field.unit(unit)
    groups = field.groups(me.members)
    if me.order not in _PACES or len(groups) < 2 or SHIFTED in me.did or has_machine(field, unit):
        return []
    usual, reach, lost = _PACES[me.order], {}, {}
    for one, *_ in groups:
        card = field[one].profile
        reach[one] = mov_of(field, one) * field.modify(Hook.PACE, one, usual, About(style=me.order or ""))
        lost[one] = max(usual * ((me.level and card.mov_flying) or card.mov) - reach[one], 0)
    troops = field.troops(unit)
    return [
        Answer("leave-behind", unit, one, (1 + len(rest),))
        for one, *rest in groups
        if lost[one] > min(lost.values()) and reach[one] < max(reach.values()) and [one, *rest] != troops
    ]


OFFERS = (_offers,)


@steps("instead.leave-behind")
def leave_behind(field: Field, unit: int, fighter: int, count: int) -> None:
    """An Independent becomes a Unit, with the same Order. Troops run after theirs."""
    new = walk_out(field, unit, field.fellows(fighter))
    if not field[fighter].independent:
        field.update_unit(new, home=unit, order=Order.RUN)
    field.then(step("unit.act", unit), step("unit.act", new), step("unit.done", new), step("parting.done", new, unit))


@steps("stragglers.run")
def run(field: Field, unit: int, home: int) -> Rule[None]:
    march = March(field, unit, Order.RUN)
    if (goal := field.unit(home).pose) is None:
        return
    if gets_to(field, unit, home, march.span()[1]):
        merge(field, unit, home)
    elif move := march.towards(goal.x, goal.y):
        yield from make(field, move)
