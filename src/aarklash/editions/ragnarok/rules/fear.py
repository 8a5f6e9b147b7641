"""Courage tests between Units that meet, and after Losses (1.3.5, 1.4.1.2, 8.1.3.4)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.state import Morale
from aarklash.editions.ragnarok.units.command import holds, led_terms
from aarklash.editions.ragnarok.units.measures import able, domination, domination_of
from aarklash.editions.ragnarok.units.states import worsen
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

# A hook: whether the Unit that he speaks for makes no test against the other, whoever is with it.
UNDAUNTED = "undaunted"
# An `Amends` hook: the `Morale` that a failed test gives a Unit that he leads. The other speaks for that Unit.
STEADIES = "steadies"
# A moment for friends within earshot of a Unit, which is the `detail`. True spares it its Courage test.
FRIEND_FEARS = "friend-fears"
# A moment for a Unit's members: fear has stopped its assault. The `detail` is the target, the reach and if it charged.
BALKS = "balks"
EARSHOT = 30


class Dread(NamedTuple):
    """What one Unit makes another fear: the FEAR, and the Domination Factor of those who cause it."""

    unit: int
    fear: int
    domination: int


def dread(field: Field, unit: int, victim: int, style: str = "") -> Dread | None:
    """The style is "charge" if `unit` charges, and "charged" if the victim does. None if the victim need not test."""
    about, causes = About(field.voice(victim), style=style), {}
    for group in field.groups([one for one in field.unit(unit).members if able(field, one)]):
        printed = None if field[group[0]].profile.fear is None else field.value(group[0], Stat.FEAR)
        caused = field.modify(Hook.FEAR_CAUSED, group[0], printed, about)
        if caused is not None and _liable(field, victim, group[0], style):
            causes[group[0]] = (caused, group)
    if not causes:
        return None
    voice = field.voice(unit, Stat.FEAR)
    source = voice if voice in causes else max(causes, key=lambda one: causes[one][0])
    fear = causes[source][0]
    if source == voice and field[voice].profile.fear is not None:
        fear += total_of(led_terms(field, unit, Stat.FEAR)[0]) - field.value(voice, Stat.FEAR)
    if fear <= field.unit(victim).resisted:
        return None
    return Dread(unit, fear, domination_of(field, [one for _, group in causes.values() for one in group]))


def _liable(field: Field, unit: int, source: int, style: str) -> bool:
    """A Unit tests unless those who fear nothing dominate the rest of it."""
    if field.modify(UNDAUNTED, field.voice(unit), False, About(source, style=style)):
        return False
    immune, liable = list[int](), list[int]()
    for group in field.groups(field.unit(unit).members):
        hardened = field[group[0]].profile.fear is not None
        hardened = hardened and not field.modify(Hook.FEARED_BY_ALL, source, False, About(group[0], style=style))
        fearless = field.modify(Hook.FEARLESS, group[0], hardened, About(source, style=style))
        (immune if fearless else liable).extend(group)
    return bool(liable) and domination_of(field, liable) >= domination_of(field, immune)


def worst(field: Field, units: Iterable[int], victim: int, style: str = "") -> Dread | None:
    """Of several Units in a fray, the one with the highest Domination Factor is feared."""
    found = [one for unit in units if (one := dread(field, unit, victim, style))]
    return max(found, key=lambda one: (one.domination, one.fear), default=None)


def face(field: Field, unit: int, feared: Dread | None) -> Rule[bool]:
    """Make the Courage test, if there is one. Returns whether the Unit is free to go on."""
    if feared is None or field.unit(unit).morale is Morale.ROUT:
        return field.unit(unit).morale is not Morale.ROUT
    field.emit("event.fears", subject=unit, target=feared.unit, fear=feared.fear)
    if (yield from _heartened(field, unit)):
        return True
    if (yield from holds(field, unit, Stat.COU, ("stat.fear", feared.fear), ("source.strictly", 1), style="fear")):
        if field.unit(unit).morale is not Morale.CONTROL:
            field.update_unit(unit, resisted=feared.fear)
        return True
    courage, own = total_of(led_terms(field, unit, Stat.COU)[0]), domination(field, unit)
    if courage > feared.fear and own > feared.domination:
        field.emit("event.valour", subject=unit)
        return True
    morale = Morale.ROUT if courage < feared.fear and own < feared.domination else Morale.CONTROL
    return (yield from _falters(field, unit, morale, "fear", feared.fear + 1)) is Morale.VALOUR


def _heartened(field: Field, unit: int) -> Rule[bool]:
    me = field.unit(unit)
    friends = [one for one in field.around(me.bounds, EARSHOT) if one.seat == me.seat] if me.bounds else []
    for group in field.groups([one for friend in friends for one in friend.members]):
        if (yield from field.trigger(FRIEND_FEARS, group[0], About(detail=unit))):
            return True
    return False


def _falters(field: Field, unit: int, morale: Morale, style: str, difficulty: int) -> Rule[Morale]:
    voice, commander = field.voice(unit), led_terms(field, unit, Stat.COU)[1]
    if commander is not None and commander != voice:
        morale = yield from field.amend(STEADIES, commander, morale, About(voice, style=style, figure=difficulty))
    return (yield from worsen(field, unit, morale, style, difficulty))


def stands(field: Field, unit: int, style: str, against: Sequence[Term]) -> Rule[bool]:
    """The Courage test after firing or at a fray's outcome. Failing it is a rout, and making none is no pass."""
    if field.modify(Hook.STEADFAST, field.voice(unit), False) or field.unit(unit).morale is Morale.ROUT:
        return False
    if (yield from holds(field, unit, Stat.COU, *against, style=style)):
        return True
    yield from _falters(field, unit, Morale.ROUT, style, total_of(against))
    return False
