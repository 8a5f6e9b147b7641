"""Leaving a fray, and pursuing those who do (6.2.7, 6.3.3, 8.M)."""

from collections.abc import Sequence

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.activation.charges import ASSAILED
from aarklash.editions.ragnarok.activation.fleeing import FLED, flee
from aarklash.editions.ragnarok.activation.marching import MOVED
from aarklash.editions.ragnarok.activation.phase import BOUND, instead
from aarklash.editions.ragnarok.activation.reactions import reorganises
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import fray_of
from aarklash.editions.ragnarok.ground.room import fall_in
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.dice import passes, test_of, unit_passes
from aarklash.editions.ragnarok.rules.orders import spend, turn_up
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.measures import stature
from aarklash.editions.ragnarok.units.parting import parties, walk_out
from aarklash.editions.ragnarok.units.states import ON_THE_DEFENSIVE
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

steps = Steps()
_DIFFICULTY, _PURSUIT = 4, 4
EVADE, FORCE = "evade", "force"
# A hook: the ways in which his Unit may disengage.
WAYS_OUT = "ways-out"


def _force(field: Field, unit: int, voice: int) -> tuple[Term, ...] | None:
    """His STR less the best RES against him, if he is bigger than every enemy in the fray."""
    others = [field.unit(one) for one in fray_of(field, unit) if field.unit(one).seat != field[voice].seat]
    enemies = [group[0] for other in others for group in field.groups(other.members)]
    terms = (*field.terms(voice, Stat.STR), ("source.enemy-res", -max(field.value(one, Stat.RES) for one in enemies)))
    bigger = stature(field, voice) > max(stature(field, one) for one in enemies)
    return terms if bigger and total_of(terms) >= 0 else None


def _voice(field: Field, unit: int, party: Sequence[int], way: str) -> int:
    stat = Stat.STR if way == FORCE else Stat.INI
    return min(party, key=lambda one: field.value(one, stat)) if party else field.voice(unit, stat)


def _ways_out(field: Field, unit: int, party: Sequence[int] = ()) -> tuple[str, ...]:
    """The likeliest first, for the Unit or for a party of its Independents. A Unit in rout has no choice."""
    voice, strongest = _voice(field, unit, party, EVADE), _voice(field, unit, party, FORCE)
    force, ini = _force(field, unit, strongest), field.value(voice, Stat.INI)
    ways: tuple[str, ...] = field.modify(WAYS_OUT, voice, (EVADE, FORCE) if force else (EVADE,))
    if field.unit(unit).morale is Morale.ROUT and len(ways) > 1:
        return (EVADE if ini >= field.value(strongest, Stat.STR) else FORCE,)
    return ways[::-1] if force and total_of(force) > ini else ways


def breaks_free(field: Field, unit: int, way: str, party: Sequence[int] = ()) -> Rule[bool]:
    voice = _voice(field, unit, party, way)
    opponents = len({foe for one in party or field.unit(unit).members for foe in field[one].foes})
    if not opponents:
        return True
    against = (("source.disengagement", _DIFFICULTY), ("source.opponents", opponents))
    about, subject = About(style=Order.DISENGAGE), voice if party else unit
    if way == FORCE and (force := _force(field, unit, voice)):
        test = test_of(field, voice, Stat.STR, *against, about=about, subject=subject, terms=force)
    else:
        test = test_of(field, voice, Stat.STR if way == FORCE else Stat.INI, *against, about=about, subject=subject)
    return (yield from passes(field, voice, test, about))


def _attempts(field: Field, unit: int) -> list[Answer]:
    me = field.unit(unit)
    if ASSAILED in me.did:
        return []
    found = [Answer("break-free", unit, name=way) for way in _ways_out(field, unit)]
    for party in parties(field, unit) if me.morale is not Morale.ROUT else ():
        found += [Answer("slip-away", unit, values=party, name=way) for way in _ways_out(field, unit, party)[:1]]
    return found


@steps("disengage.test")
def disengage(field: Field, unit: int) -> Rule[None]:
    me = field.unit(unit)
    opponents = field.engaged_with(unit)
    party: tuple[int, ...] = ()
    if me.engaged:
        attempts = _attempts(field, unit)
        cancel = [Answer("cancel", unit)] * (me.morale is not Morale.ROUT and BOUND not in me.did)
        ask = choose if len(attempts) > 1 else choose_routinely
        answer = (yield from ask(me.seat, "disengage", attempts + cancel, subject=unit)) if attempts else None
        if answer and answer in cancel:
            instead(field, answer)
            return
        party = answer.values if answer else ()
        if answer is None or not (yield from breaks_free(field, unit, answer.name, party)):
            for held in party or (unit,):
                field.gain(held, ON_THE_DEFENSIVE, Until.ROUND)
                field.emit("event.held", subject=held)
            return
    if party:
        field.update_unit(unit, shown=())
        unit = walk_out(field, unit, party)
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
        fall_in(field, unit, me.pose)
    if Order.MOVE_AND_FIRE in me.shown:
        spend(field, unit, Order.MOVE_AND_FIRE)


@steps("pursuit.alarm")
def alarm(field: Field, unit: int) -> None:
    me = field.unit(unit)
    if me.pose is not None and not me.engaged and me.morale is not Morale.CONTROL:
        field.then(step("pursuit.begin", unit))
        turn_up(field, unit, [Order.PURSUIT])


@steps("pursuit.begin")
def pursue(field: Field, unit: int) -> Rule[None]:
    me = field.unit(unit)
    if Order.PURSUIT not in me.shown:
        return
    options = [Answer("react", unit, name=Order.PURSUIT.value), Answer("no-reaction", unit)]
    if (yield from choose(me.seat, "pursue", options, subject=unit)).name and (yield from reorganises(field, unit)):
        spend(field, unit, Order.PURSUIT)
        yield from field.witness(Hook.REACTS, me.members, About(style=Order.PURSUIT))
        if field.unit(unit).pose and (yield from unit_passes(field, unit, Stat.INI, ("source.pursuit", _PURSUIT))):
            field.then(step("unit.move", unit))
