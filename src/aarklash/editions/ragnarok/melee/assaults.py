"""A charge or an engagement, from the assailant's Courage to the shock of contact (8.1)."""

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.altitudes import DIVE, bound_for, level_off
from aarklash.editions.ragnarok.activation.charges import ASSAILED, approach, heading_to, ignored, press, reaches
from aarklash.editions.ragnarok.activation.counters import spread_out
from aarklash.editions.ragnarok.activation.marching import MOVED, RAN
from aarklash.editions.ragnarok.activation.moving import fall_short, make, straight
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import FORMATION_DISTANCE, close_in, close_ranks, fray_of
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules import fear
from aarklash.editions.ragnarok.state import REACTIONS, Morale, Order
from aarklash.editions.ragnarok.units.measures import between, domination, mov
from aarklash.editions.ragnarok.units.states import CHARGED
from aarklash.kernel.edition import Steps
from aarklash.kernel.effects import Until
from aarklash.kernel.requests import Rule

steps = Steps()
# A deed of a Unit that has made its Courage test for a charge or a counter-charge of its own.
DARED = "dared"
# How far the rear ranks step aside to engage a detachment that the charge has ignored.
_ASIDE = 5.0
# An `Amends` hook: the reach that his Unit has left once it has made its own way towards `About.detail`, its target.
RUN_UP = "run-up"


def enemies_around(field: Field, unit: int, target: int) -> list[int]:
    return [one for one in fray_of(field, target) if field.unit(one).seat != field.unit(unit).seat]


def _passed(field: Field, unit: int, target: int, charging: int) -> list[int]:
    return ignored(field, unit, target) if charging or field.unit(unit).order is Order.RUN else []


def _call_off(field: Field) -> None:
    field.state.agenda = field.state.agenda[1:]


@steps("assault.dare")
def dare(field: Field, unit: int, target: int, reach: float, charging: int) -> Rule[None]:
    """The assailant's Courage test, which he makes only if he can reach."""
    if reaches(field, unit, target, reach, charging=bool(charging)):
        field.note(unit, DARED)
        for enemies in (enemies_around(field, unit, target), _passed(field, unit, target, charging)):
            if not (yield from fear.face(field, unit, fear.worst(field, enemies, unit, "charged" * charging))):
                _call_off(field)
                yield from field.witness(fear.BALKS, field.unit(unit).members, About(detail=(target, reach, charging)))
                return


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
        spread_out(field, target)
    reach = yield from field.amend(RUN_UP, field.voice(unit), reach, About(detail=target))
    if field.unit(unit).pose is None:
        return
    found = approach(field, unit, target, reach, charging=bool(charging)) if field.unit(target).pose else None
    if not (places := found.places() if found and found.possible() else {}):
        heading = heading_to(field, unit, target) if field.unit(target).pose else max(fled, 0)
        if charging and fled < 0:
            yield from fall_short(field, unit, heading, reach)
        else:
            yield from make(field, straight(field, unit, heading, reach))
        return
    start, far = field.pose(unit), between(field, unit, target)
    passed, level = _passed(field, unit, target, charging), bound_for(field, unit)
    if charging and level < field.unit(unit).level:
        field.gain(unit, DIVE, Until.ROUND)
    level_off(field, unit, level)
    close_in(field, unit, places, leaving=field.unit(unit).order is Order.DISENGAGE)
    if overrun := [one for one in passed if between(field, unit, one) <= FORMATION_DISTANCE]:
        press(field, unit, overrun, _ASIDE)
    for deed in (MOVED, *[RAN] * (bool(charging) or far > mov(field, unit))):
        field.note(unit, deed)
    yield from strike_home(field, unit, target, bool(charging), bool(mutual), passed)
    members = field.unit(unit).members
    yield from field.witness(Hook.MOVED, members, About(style=Order.CHARGE, detail=(start, field.pose(unit))))
    about = About(target, style="charge" if charging else "engage", figure=round(far))
    yield from field.witness(Hook.CHARGED_HOME, field.unit(unit).members, about)
    if mutual:
        yield from field.witness(Hook.CHARGED_HOME, field.unit(target).members, About(unit, style="charge"))
    if receives and field.unit(target).engaged and field.unit(target).morale not in (Morale.CONTROL, Morale.ROUT):
        press(field, target, [unit])


def strike_home(field: Field, unit: int, target: int, charging: bool, mutual: bool, passed: list[int]) -> Rule[None]:
    """A detachment that it has `passed` and now touches is engaged, and not charged."""
    met = field.engaged_with(unit)
    field.emit("event.contact", subject=unit, units=tuple(met))
    if charging:
        field.update_unit(unit, charged=tuple(one for one in met if one not in passed))
    if mutual:
        field.update_unit(target, charged=(unit,))
    shaken = charging and not mutual and domination(field, unit) >= domination(field, *met)
    for one in met:
        it = field.unit(one)
        field.note(one, ASSAILED)
        kept = tuple(order for order in it.shown if order in REACTIONS)
        field.update_unit(one, orders=(), shown=kept, activated=True)
        if shaken and one not in passed and not field.inert(it):
            field.confer(one, CHARGED, Until.ROUND)
    clashed = Order.COUNTER_CHARGE in (field.unit(unit).order, field.unit(target).order)
    for one in dict.fromkeys([*enemies_around(field, unit, unit), *passed]):
        tested = clashed and one == target and DARED in field.unit(one).did
        if not tested and not field.inert(field.unit(one)):
            yield from fear.face(field, one, fear.dread(field, unit, one, "charge" * charging))
