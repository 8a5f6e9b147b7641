"""The end of a fray: who has the advantage, the loser's Courage, and the thrust (8.4)."""

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.charges import press
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.room import centre_of, fall_in
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.frays import FOUGHT, fray, members
from aarklash.editions.ragnarok.rules import fear
from aarklash.editions.ragnarok.rules.moments import moments
from aarklash.editions.ragnarok.rules.wounds import bury
from aarklash.editions.ragnarok.state import Morale, Unit
from aarklash.editions.ragnarok.units.measures import able, domination
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

steps = Steps()
_SHAKEN, _OVERWHELMED, _OVERWHELMING = 6, 8, 10
# A deed of a Unit that may make no thrust. And a moment for a Unit's members, after all the thrusts.
CHECKED, AFTER_THRUST = "checked", "after-thrust"
# A moment for whoever speaks for a Unit, with the enemy Units as the detail: true makes its thrust in another way.
THRUSTS = "thrusts"


def _camp(field: Field, seat: int) -> list[Unit]:
    return [field.unit(one) for one in fray(field).units if field.unit(one).seat == seat]


@steps("fray.outcome")
def outcome(field: Field) -> None:
    field.then(*moments(field, Hook.BEFORE_OUTCOME, members(field)), step("fray.judge"))


@steps("fray.judge")
def judge(field: Field) -> Rule[None]:
    yield from bury(field, members(field))
    camps = [_camp(field, seat) for seat in (0, 1)]
    dealt = [sum([one.bled for one in camps[1 - seat]]) for seat in (0, 1)]
    steady = [any(one.morale is not Morale.ROUT for one in camp) for camp in camps]
    merit = [(steady[seat], dealt[seat] * steady[seat]) for seat in (0, 1)]
    winner = None if merit[0] == merit[1] else int(merit[1] > merit[0])
    field.emit("event.even" if winner is None else "event.advantage", seat=winner, wounds=tuple(dealt))
    field.then(step("fray.thrusts", field.state.tactician if winner is None else winner))
    if winner is not None:
        factors = [domination(field, *(one.id for one in camp)) for camp in camps]
        if (lead := factors[winner] - factors[1 - winner]) > 0:
            field.then(*(step("fray.courage", one.id, lead) for one in camps[1 - winner] if one.members))


def outcome_terms(field: Field, unit: int, lead: int) -> list[Term]:
    """`lead` is how much greater the winner's Domination Factor is."""
    me = field.unit(unit)
    enemies = [one for other in _camp(field, 1 - me.seat) for one in other.members]
    dread = [field.explain(Hook.DREAD, group[0], 0) for group in field.groups(enemies)]
    terms = [("source.overwhelmed", _OVERWHELMED) if lead >= _OVERWHELMING else ("source.outfought", _SHAKEN)]
    terms += [("effect.scattered", 1)] * me.shape.scattered
    terms += [(f"effect.{me.morale}", 1)] * (me.morale in (Morale.DISORGANISED, Morale.CONTROL))
    return terms + max(dread, key=len, default=[])


@steps("fray.courage")
def courage(field: Field, unit: int, lead: int) -> Rule[None]:
    if not field.inert(field.unit(unit)) and not (
        yield from fear.stands(field, unit, "outcome", outcome_terms(field, unit, lead))
    ):
        field.note(unit, CHECKED)


def _may_thrust(field: Field, unit: Unit) -> bool:
    free = any(able(field, one) and not field[one].foes for one in unit.members)
    return free and unit.morale is not Morale.ROUT and CHECKED not in unit.did and not field.inert(unit)


@steps("fray.thrusts")
def thrusts(field: Field, seat: int) -> Rule[None]:
    ready = [[one.id for one in _camp(field, camp) if _may_thrust(field, one)] for camp in (seat, 1 - seat)]
    options = [Answer("me-first"), Answer("you-first")]
    if all(ready) and (yield from choose_routinely(seat, "thrust-first", options)) != options[0]:
        ready.reverse()
    field.then(*(step("fray.reshape", one) for one in fray(field).units), step("fray.end"))
    field.then(*(step("fray.thrust", one) for units in ready for one in units))


@steps("fray.thrust")
def thrust(field: Field, unit: int) -> Rule[None]:
    me = field.unit(unit)
    enemies = [one.id for one in _camp(field, 1 - me.seat) if one.members]
    if me.pose is None or (yield from field.trigger(THRUSTS, field.voice(unit), About(detail=enemies))):
        return
    options = [Answer("thrust", unit)] * bool(enemies) + [Answer("stand" if me.engaged else "regroup", unit)]
    answer = yield from choose_routinely(me.seat, "thrust", options, subject=unit)
    if answer.verb != "regroup":
        press(field, unit, enemies if answer.verb == "thrust" else [], thrusting=True)


@steps("fray.end")
def end(field: Field) -> None:
    """Those with no opponent left fall back into their ranks, and a Unit that could not thrust gathers its strays."""
    for unit in map(field.unit, fray(field).units):
        if unit.pose is None or field.inert(unit):
            continue
        if not unit.engaged:
            fall_in(field, unit.id, centre_of(field, unit.id))
        elif unit.morale is Morale.ROUT or CHECKED in unit.did:
            press(field, unit.id, [])
    field.then(*moments(field, AFTER_THRUST, members(field)))
    field.state.fray = None


@steps("fray.aftermath")
def aftermath(field: Field) -> None:
    """Units outside any fray have their moment too, for the Wounds of shots and spells."""
    apart = [unit for unit in field.state.units if unit.pose and FOUGHT not in unit.did]
    hurt = [one for unit in apart if any(field[one].wounds for one in unit.members) for one in unit.members]
    field.then(*moments(field, Hook.BEFORE_OUTCOME, hurt), step("fray.bury", *hurt))


@steps("fray.bury")
def bury_the_slain(field: Field, *fighters: int) -> Rule[None]:
    return bury(field, fighters)
