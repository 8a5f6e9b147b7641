"""The spells of the Familiar of Darkness."""

from typing import Any

from msgspec.structs import replace

from aarklash.editions.c3.named.elements.cards import FAMILIARS
from aarklash.editions.c3.named.elements.resisting import ResistedBy
from aarklash.editions.c3.spells.targets import lacks_dis
from aarklash.editions.common.conditions import All, Has, Not, Other
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Casters, School
from aarklash.editions.common.mystic.reserves import DARKNESS, Bill, gems_of, only, pay
from aarklash.editions.common.pieces import Denies, Sets
from aarklash.editions.skirmish.conditions import Free, Holds
from aarklash.editions.skirmish.ground.spots import CASTS_FROM, origin_of
from aarklash.editions.skirmish.ground.zones import Tie, Zone, lift, place, zone, zones_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.incantation import OPPOSES
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Harms, Then
from aarklash.editions.skirmish.pieces import Changes, Radiates, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.deeds import Does
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.geometry.shapes import Box, within_reach
from aarklash.geometry.sight import Sight
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_FLIGHT, _RANGE, _AWARE_WITHIN = "flight-of-the-soul", 10, 20
_MASTER_STRIKE, _MOST_SACRIFICED = "master-strike", 3


def _send_forth(table: Table, cast: Cast, magician: int) -> Rule[None]:
    if table[magician].pose is None:
        return
    base = table.box(magician)
    soul = Zone(_SOUL.id, magician, size=(2 * base.half_width, 2 * base.half_depth), tie=Tie.LIFE)
    if (yield from place(table, soul, _RANGE, sight=False)) is None:
        table.lose(magician, _FLIGHT)


def _where_the_soul_is(table: Table, magician: int, borne: Borne, usual: Box | None) -> Box | None:
    return next((one.patch.box for one in zones_of(table, _SOUL.id, magician)), usual)


def _senses(table: Table, magician: int, about: About) -> bool:
    if about.other is None or table[magician].pose is None or table[about.other].pose is None:
        return False
    return about.style == School.SPELL and within_reach(
        origin_of(table, magician), table.box(about.other), _AWARE_WITHIN
    )


def _come_back(table: Table, magician: int, *_: Any) -> Rule[None]:
    yield from ()
    table.lose(magician, _FLIGHT)
    for soul in zones_of(table, _SOUL.id, magician):
        lift(table, soul)


def _sacrifice(table: Table, magician: int, borne: Borne, about: About) -> Rule[None]:
    most = min(gems_of(table, magician)[DARKNESS], _MOST_SACRIFICED)
    options = [Answer("abyssal-force", magician, values=(gems, 2 * gems)) for gems in range(1, most + 1)]
    options.insert(0, Answer("decline", magician))
    answer = yield from choose(table[magician].seat, "abyssal-force", options, subject=magician)
    if answer.values:
        yield from pay(table, magician, Bill(only(DARKNESS, answer.values[0])))
        table.gain(magician, _BLOW.id, Until.COMBAT, answer.values[1])


def _heavier(table: Table, magician: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    """It is the ability's own X that rises, which matters to one who is immune to it."""
    return replace(roll, terms=(*roll.terms, (f"effect.{_MASTER_STRIKE}", int(borne.x))))


def _has_a_will(table: Table, magician: int, about: About) -> bool:
    if about.other is None:
        return False
    card = table[about.other].profile
    return card.cou is not None or card.fear is not None or not lacks_dis(table, about.other)


def _spend_all(odds: object, decision: Decision) -> Answer:
    return decision.options[-1]


TACTICS = {"abyssal-force": _spend_all}
_SOUL = zone(N_("Wandering soul"), N_("Its magician casts his spells as if he stood here."), look="gem")
_BLOW = mark(
    N_("Abyssal blow/X"),
    N_("This master strike has X more STR."),
    Changes(Hook.DAMAGE_DEALT, _heavier, when=Styled(_MASTER_STRIKE)),
    Lapses((Hook.ATTACK_OVER,)),
)
_SENSES = Holds(_senses)

EFFECTS = (
    FAMILIARS.spell(
        N_("Dhalilia's Dance"),
        N_("For the round, an enemy has -1 on Initiative, Attack, Defence, Courage, Discipline, Power and divination."),
        Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.COU, Stat.DIS, Stat.POW, Stat.FAITH)),
        price={"darkness": 2},
        difficulty=8,
        reach=25,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=None,
        aliases=("Danse de Dhalilia",),
        intensity=4,
        cost=12,
    ),
    FAMILIARS.spell(
        N_("Flight of the Soul"),
        N_(
            "If free, for the round he casts his spells from a point within 10 cm, as if with Consciousness. It ends "
            "when he likes, when an enemy is in contact, and when he works counter-magic."
        ),
        Changes(CASTS_FROM, _where_the_soul_is, when=Free()),
        Sets(Hook.SIGHT, Sight.CLEAR, when=_SENSES),
        Radiates(Denies(Hook.UNTARGETABLE, when=All((Has("hidden"), Other(All((Has(_FLIGHT), _SENSES)))))), Free()),
        Does(_come_back),
        Script(OPPOSES, _come_back),
        *(Script(moment, _come_back, when=Not(Free())) for moment in (Hook.MOVED, Hook.ENEMY_ARRIVED)),
        price={"darkness": 2},
        difficulty=6,
        needs=Free(),
        until=Until.ROUND,
        outcomes=(Then(_send_forth),),
        aliases=("Envol de l'âme",),
        intensity=4,
        cost=8,
    ),
    FAMILIARS.spell(
        N_("Abyssal Force"),
        N_(
            "For the round, the magician has Master strike/0, or 2 more to its X. Before each master strike he may "
            "spend up to 3 gems of Darkness, for 2 more each."
        ),
        Script(Hook.ATTACKING, _sacrifice, when=Styled(_MASTER_STRIKE)),
        grants=(Grant(_MASTER_STRIKE, raises=2),),
        price={"darkness": 3},
        difficulty=9,
        reach=5,
        until=Until.ROUND,
        aliases=("Force abyssale",),
        intensity=3,
        cost=16,
    ),
    FAMILIARS.spell(
        N_("Putrescence"),
        N_(
            "An enemy suffers a Damage roll whose STR is the magician's POW, and resists it with the higher of his "
            "COU or FEAR and his DIS. All are the printed values."
        ),
        price={"darkness": 1},
        difficulty=Casters(Stat.POW, 5, printed=True),
        reach=25,
        aim=Aim.ENEMY,
        needs=Holds(_has_a_will),
        outcomes=(Harms(Casters(Stat.POW, printed=True)),),
        ready=(Invokes(), ResistedBy((Stat.COU, Stat.DIS))),
        frequency=2,
        texts={"difficulty": N_("The magician's printed POW + 5")},
        intensity=4,
        cost=15,
    ),
    _SOUL,
    _BLOW,
)
