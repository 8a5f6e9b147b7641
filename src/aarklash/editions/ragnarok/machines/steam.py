"""Pressure and Injection Rolls (10-3.2.1). A fighter bears his boiler once for each thing that it raises."""

from typing import NamedTuple

from msgspec.structs import replace

from aarklash.cards.profiles import Weapon
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.labels import read_boiler
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines.common import near_box
from aarklash.editions.ragnarok.pieces import Changes, Script
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.firing import at_random
from aarklash.editions.ragnarok.rules.shots import WEAPON
from aarklash.editions.ragnarok.rules.wounds import inflict, mishap
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STEAM, NAPHTHA, PRESSURISED = "dwarven-steam-machines", "goblin-naphtha-machines", "under-pressure"
# A hook: his `Pressure`. The style is what the roll raises: a `Stat`, or `SHOT` for the STR of his weapon.
PRESSURE, SHOT = "pressure", "shot"
STANDING_ORDERS = {"pressure": ("pressure",)}
_IN_COMBAT = (Stat.INI, Stat.ATT, Stat.STR, Stat.DEF)
_UNDER_ORDERS: dict[str, tuple[str, ...]] = {
    Order.MARCH: (Stat.MOV,),
    Order.RUN: (Stat.MOV,),
    Order.MOVE_AND_FIRE: (Stat.MOV,),
    Order.CHARGE: (Stat.MOV, Stat.FEAR),
    Order.DISENGAGE: (Stat.MOV, Stat.INI, Stat.STR),
    Order.COUNTER_CHARGE: (Stat.MOV, Stat.INI, Stat.FEAR),
    Order.PURSUIT: (Stat.MOV, Stat.INI),
    **dict.fromkeys((Order.RETREAT, Order.FLEE, Order.CHARGE_RECEPTION), (Stat.MOV,)),
}
# The highest faces of an incident's die that mean a chain reaction and a leak.
_CHAIN, _LEAK = 1, 4
# The STR against the victim, and against those who are within so many cm of him and roll so much.
_BLAST, _SPRAY, _REACH, _CAUGHT = (10, 6), (5, 3), 2.5, 4


class Pressure(NamedTuple):
    """The dice are added up. With none, the equipment cannot be used."""

    dice: int
    incidents: tuple[int, ...] = (1,)
    # It may be rolled again, once, and the second result stands.
    retries: bool = False
    bonus: int = 0
    # An incident is never worse than a breakdown.
    safe: bool = False


def boilers(field: Field, fighter: int) -> list[Borne]:
    """His pieces of equipment. The label of each is what it raises, and X its dice."""
    return [one for one in field.kit(fighter).held if one.effect in (STEAM, NAPHTHA)]


def rolled_for(field: Field, fighter: int) -> set[str]:
    """What he has made a Pressure Roll for in this round."""
    return {deed.split(":")[1] for deed in field[fighter].did if deed.startswith(f"{PRESSURE}:")}


def steam_bonus(field: Field, fighter: int, raised: str) -> int:
    return sum([int(one.x) for one in field[fighter].effects if one.effect == PRESSURISED and one.label == raised])


def _concerned(field: Field, bearer: int, borne: Borne) -> list[int]:
    """One roll serves all the troops of a Unit who have the equipment."""
    if field[bearer].independent:
        return [bearer]
    troops = [one for one in field.troops(field[bearer].unit) if able(field, one)]
    return [one for one in troops if any(own.effect == borne.effect for own in field.kit(one).held)]


def build_pressure(field: Field, bearer: int, borne: Borne, raised: str, *, advised: bool) -> Rule[None]:
    """Offer the roll, once in a phase. Its bonus replaces that of an earlier phase."""
    seat, fighters, moment = field[bearer].seat, _concerned(field, bearer, borne), f"{raised}:{field.state.phase}"
    pressure = field.modify(PRESSURE, bearer, Pressure(max(int(borne.x), 1)), About(style=raised))
    if not able(field, bearer) or pressure.dice <= 0 or f"offered:{moment}" in field[bearer].did:
        return
    field.update_each({one: {"did": (*field[one].did, f"offered:{moment}")} for one in fighters})
    subject = bearer if field[bearer].independent else field[bearer].unit
    options = [Answer("build-pressure", subject, values=(pressure.dice,)), Answer("spare-boiler", subject)]
    first = options if advised and not steam_bonus(field, bearer, raised) else options[::-1]
    if (yield from choose(seat, "pressure", first, subject=subject, raised=raised)) == options[1]:
        return
    field.update_each({one: {"did": (*field[one].did, f"{PRESSURE}:{moment}")} for one in fighters})
    bonus = yield from _roll(field, seat, subject, raised, pressure)
    for one in fighters:
        kept = [own for own in field[one].effects if (own.effect, own.label) != (PRESSURISED, raised)]
        field.bear(one, (*kept, *[Borne(PRESSURISED, bonus, Until.ROUND, label=raised)] * bool(bonus)))
    if not bonus:
        yield from _incident(field, seat, subject, fighters, safe=pressure.safe)


def _roll(field: Field, seat: int, subject: int, raised: str, pressure: Pressure) -> Rule[int]:
    """The bonus, or 0 for an incident."""
    faces = yield from roll(PRESSURE, seat, pressure.dice)
    bonus = 0 if set(faces) & set(pressure.incidents) else sum(faces) + pressure.bonus
    event = "event.pressure" if bonus else "event.pressure-incident"
    field.emit(event, subject=subject, raised=raised, rolls=(faces,), points=bonus)
    if pressure.retries:
        options = [Answer("pressure-again", subject), Answer("pressure-stands", subject)]
        first = options[::-1] if bonus else options
        if (yield from choose_routinely(seat, "pressure-again", first, subject=subject, points=bonus)) == options[0]:
            return (yield from _roll(field, seat, subject, raised, pressure._replace(retries=False)))
    return bonus


def _incident(field: Field, seat: int, subject: int, fighters: list[int], *, safe: bool) -> Rule[None]:
    face = 6 if safe else (yield from roll("incident", seat, 1))[0]
    if face > _LEAK:
        field.emit("event.breakdown", subject=subject)
        return
    bursting = [fighters[(yield from at_random(seat, len(fighters)))]]
    places = {bursting[0]: (field.box(bursting[0]), field[bursting[0]].level)}
    own, nearby = _BLAST if face <= _CHAIN else _SPRAY
    about = About(style="incident")
    for victim in bursting:  # grows as it goes
        field.emit("event.tank-explodes" if face <= _CHAIN else "event.leak", subject=victim)
        neighbours = [one for one in near_box(field, places[victim][0], _REACH, places[victim][1]) if one != victim]
        yield from inflict(field, None, [victim], [("source.incident", own)], about, **mishap(field, seat, victim))
        faces = yield from roll("caught", seat, len(neighbours), ordered=True)
        for one in [one for one, shown in zip(neighbours, faces, strict=True) if shown >= _CAUGHT and able(field, one)]:
            place, tank = (field.box(one), field[one].level), bool(boilers(field, one)) and one not in bursting
            yield from inflict(field, None, [one], [("source.incident", nearby)], about, **mishap(field, seat, one))
            if face <= _CHAIN and tank and (yield from roll("tank", seat, 1))[0] <= _CHAIN:
                places[one] = place
                bursting.append(one)


def before_moving(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if borne.label in _UNDER_ORDERS.get(about.style, ()):
        yield from build_pressure(field, bearer, borne, borne.label, advised=about.style == Order.CHARGE)


def _when_assailed(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if borne.label == Stat.FEAR:
        yield from build_pressure(field, bearer, borne, borne.label, advised=False)


def _before_firing(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if borne.label in (Stat.AIM, SHOT):
        yield from build_pressure(field, bearer, borne, borne.label, advised=True)


def _before_fighting(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if borne.label in _IN_COMBAT and any(field[one].foes for one in _concerned(field, bearer, borne)):
        yield from build_pressure(field, bearer, borne, borne.label, advised=borne.label != Stat.INI)


def _raises(stat: Stat, by: Stat) -> Changes:
    return Changes(VALUE[stat], lambda field, bearer, borne, value: value + borne.x * (borne.label == by))


def _stronger_shot(field: Field, bearer: int, borne: Borne, weapon: Weapon | None) -> Weapon | None:
    return replace(weapon, strength=weapon.strength + int(borne.x)) if weapon and borne.label == SHOT else weapon


_ROLLS = (
    Script(Hook.ORDER_REVEALED, before_moving),
    Script(Hook.REACTS, before_moving),
    Script(Hook.ASSAILED, _when_assailed),
    Script(Hook.VOLLEY, _before_firing),
    Script(Hook.BEFORE_SPLITTING, _before_fighting),
)
_PRINTED = {"takes_word": True, "several": True, "card": read_boiler, "chapter": 10}

EFFECTS = (
    effect(
        "equipment",
        "steam and naphtha",
        N_("Dwarven steam machines"),
        N_(
            "In each phase in which the characteristic that it is bound to matters, the Unit may make one Pressure "
            "Roll, and each Independent his own. The dice are added to it for the round. Any 1 is an incident instead."
        ),
        *_ROLLS,
        aliases=("steam", "boiler", "thermal"),
        **_PRINTED,
    ),
    effect(
        "equipment",
        "steam and naphtha",
        N_("Goblin naphtha machines"),
        N_(
            "In each phase in which the characteristic that it is bound to matters, the Unit may make one Injection "
            "Roll, and each Independent his own. It works just as a Pressure Roll does."
        ),
        *_ROLLS,
        aliases=("naphtha", "carburettor"),
        **_PRINTED,
    ),
    mark(
        N_("Under pressure/X"),
        N_("X more in what he made the Pressure Roll for, until the end of the round."),
        *(_raises(stat, stat) for stat in (Stat.MOV, *_IN_COMBAT, Stat.AIM, Stat.FEAR)),
        _raises(Stat.COU, Stat.FEAR),
        Changes(WEAPON, _stronger_shot),
        several=True,
    ),
)
