"""Leaving a fray, and pursuing those who do (6.2.7, 6.3.3, 8.M)."""

from aarklash.editions.ragnarok.charges import ASSAILED
from aarklash.editions.ragnarok.contact import fray_of
from aarklash.editions.ragnarok.dice import passes, test_of, unit_passes
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.fleeing import FLED, flee
from aarklash.editions.ragnarok.ground import form_up
from aarklash.editions.ragnarok.marching import MOVED
from aarklash.editions.ragnarok.measures import stature
from aarklash.editions.ragnarok.orders import spend, turn_up
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.states import ON_THE_DEFENSIVE
from aarklash.editions.skirmish.hooks import About, Stat
from aarklash.editions.skirmish.table import total_of
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

steps = Steps()
_DIFFICULTY, _PURSUIT = 4, 4
EVADE, FORCE = "evade", "force"
# A hook: the ways in which his Unit may disengage.
WAYS_OUT = "ways-out"


def _force(field: Field, unit: int) -> tuple[Term, ...] | None:
    """The troops' STR less the best RES against them, if they are bigger than every enemy in the fray."""
    voice, seat = field.voice(unit, Stat.STR), field.unit(unit).seat
    enemies = [
        one for other in fray_of(field, unit) if field.unit(other).seat != seat for one in field.unit(other).members
    ]
    terms = (*field.terms(voice, Stat.STR), ("source.enemy-res", -max(field.value(one, Stat.RES) for one in enemies)))
    bigger = stature(field, voice) > max(stature(field, one) for one in enemies)
    return terms if bigger and total_of(terms) >= 0 else None


def breaks_free(field: Field, unit: int) -> Rule[bool]:
    me, voice = field.unit(unit), field.voice(unit)
    force = _force(field, unit)
    ways = field.modify(WAYS_OUT, voice, (EVADE, FORCE) if force else (EVADE,))
    if me.morale is Morale.ROUT and len(ways) > 1:
        ways = (EVADE if field.value(voice, Stat.INI) >= field.value(voice, Stat.STR) else FORCE,)
    elif force and total_of(force) > field.value(voice, Stat.INI):
        ways = ways[::-1]
    if not ways:
        return False
    answer = yield from choose(
        me.seat, "disengage", [Answer("break-free", unit, name=way) for way in ways], subject=unit
    )
    opponents = len({foe for one in me.members for foe in field[one].foes})
    against, about = (
        (("source.disengagement", _DIFFICULTY), ("source.opponents", opponents)),
        About(style=Order.DISENGAGE),
    )
    if answer.name == FORCE:
        return (
            yield from passes(
                field, voice, test_of(field, voice, Stat.STR, *against, about=about, subject=unit, terms=force)
            )
        )
    return (yield from passes(field, voice, test_of(field, voice, Stat.INI, *against, about=about, subject=unit)))


@steps("disengage.test")
def disengage(field: Field, unit: int) -> Rule[None]:
    me = field.unit(unit)
    opponents = sorted({field[foe].unit for one in me.members for foe in field[one].foes})
    if me.engaged and (ASSAILED in me.did or not (yield from breaks_free(field, unit))):
        field.gain(unit, ON_THE_DEFENSIVE, Until.ROUND)
        field.emit("event.held", subject=unit)
        return
    field.then(step("disengage.clear", unit), *(step("pursuit.alarm", one) for one in opponents))
    if me.morale is Morale.ROUT:
        yield from flee(field, unit)
    else:
        field.then(step("unit.move", unit))


@steps("disengage.clear")
def clear(field: Field, unit: int) -> None:
    """A Unit that found no room to march still steps out of contact. One that has a second Order may now fire."""
    me = field.unit(unit)
    if me.pose is not None and me.engaged and not {MOVED, FLED} & set(me.did):
        form_up(field, unit, me.pose)
    if Order.MOVE_AND_FIRE in me.shown:
        spend(field, unit, Order.MOVE_AND_FIRE)


@steps("pursuit.alarm")
def alarm(field: Field, unit: int) -> None:
    me = field.unit(unit)
    if me.pose is not None and not me.engaged:
        field.then(step("pursuit.begin", unit))
        turn_up(field, unit, [Order.PURSUIT])


@steps("pursuit.begin")
def pursue(field: Field, unit: int) -> Rule[None]:
    me = field.unit(unit)
    if Order.PURSUIT not in me.shown:
        return
    options = [Answer("react", unit, name=Order.PURSUIT.value), Answer("no-reaction", unit)]
    if (yield from choose(me.seat, "pursue", options, subject=unit)).name:
        spend(field, unit, Order.PURSUIT)
        if (yield from unit_passes(field, unit, Stat.INI, ("source.pursuit", _PURSUIT))):
            field.then(step("unit.move", unit))
