"""The spells of the Daïkinees' Fayery."""

from functools import partial

from aarklash.editions.common.conditions import All, AnyOf, Friend, InMelee, Not, OfPeople, Other, OtherHas
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Boost, Cast, Chosen, Targets
from aarklash.editions.common.pieces import Adds, AtMost, Raises
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Around, Healable, Heals, OnRoll, SharesOut, Then
from aarklash.editions.skirmish.pieces import Changes, Gains
from aarklash.editions.skirmish.rules.pieces import DamageBonus
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Fayery", paths=("fayery",))

# Roots of Wrath, by X: the MOV lost, and the STR of any Damage roll.
_ROOTS = ((2, None), (3, None), (5, None), (5, 3), (5, 6))


def _entangle(table: Table, bearer: int, borne: Borne, mov: float) -> float:
    return mov - _ROOTS[int(borne.x)][0]


def _crush(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    if (strength := _ROOTS[cast.x][1]) is not None:
        yield from inflict(table, cast.power, fighter, strength, cast.caster)


def _himself(table: Table, caster: int, about: About) -> bool:
    return about.other == caster


_SOOTHED = All((Friend(), Healable(), AnyOf((Holds(_himself), Other(OfPeople(("daikinee",)))))))


def _anyone_to_soothe(table: Table, caster: int, about: About) -> bool:
    return any(_SOOTHED.holds(table, caster, About(one)) for one in table.standing(table[caster].seat))


EFFECTS = (
    _spell(
        N_("Deadly Resolution"),
        N_("For the round, a friend has DEF 0. Its points are shared between his ATT and STR, 2 at most to each."),
        Raises(Stat.ATT),
        Raises(Stat.STR),
        AtMost(VALUE[Stat.DEF], 0),
        price={"water": 2},
        difficulty=9,
        reach=15,
        aim=Aim.FRIEND,
        x=Targets(Stat.DEF),
        outcomes=(SharesOut(Chosen(), (Stat.ATT, Stat.STR), 2),),
        until=Until.ROUND,
        intensity=2,
        cost=12,
    ),
    _spell(
        N_("Roots of Wrath"),
        N_(
            "For the activation phase, an enemy has 2 less MOV. Once it is cast, X more gems make that 3 less (1 "
            "Water) or 5 less (2 Water), and then add a Damage roll of STR 3 (and 1 Earth) or STR 6 (and 2 Earth)."
        ),
        Changes(VALUE[Stat.MOV], _entangle),
        price={"water": 1},
        difficulty=7,
        reach=25,
        aim=Aim.ENEMY,
        boosts=(
            Boost(1, {"water": 1}),
            Boost(2, {"water": 2}),
            Boost(3, {"water": 2, "earth": 1}),
            Boost(4, {"water": 2, "earth": 2}),
        ),
        outcomes=(Then(_crush),),
        until=Until.PHASE,
        intensity=2,
        cost=14,
    ),
    _spell(
        N_("Vigour of the Wave"),
        N_("For the round, a friend is Brutal."),
        paths=("fayery", "symbiosis"),
        grants=("brutal",),
        price={"water": 1},
        difficulty=7,
        reach=10,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("brutal")),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=6,
    ),
    _spell(
        N_("Weakening"),
        N_("For the round, an enemy has -4 on the Damage rolls of his blows in hand-to-hand combat."),
        DamageBonus(-4, when=InMelee()),
        price={"water": 2},
        difficulty=8,
        reach=20,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=11,
    ),
    _spell(
        N_("Calming Flow"),
        N_("The magician and each Daïkinee friend within 10 cm of him heal one degree on a roll of 4 or more."),
        price={"water": 4},
        difficulty=9,
        needs=Holds(_anyone_to_soothe),
        outcomes=(Around(10, (OnRoll(4, (Heals(),)),), _SOOTHED, target_too=True),),
        intensity=3,
        cost=16,
    ),
    _spell(
        N_("Force of Nature"),
        N_("If a friend goes on to charge in this round, he has 4 more STR for the rest of it."),
        Gains(Hook.CHARGED_HOME, "nature-unleashed", Until.ROUND),
        paths=("fayery", "symbiosis"),
        price={"water": 2},
        difficulty=8,
        reach=10,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=14,
    ),
    mark(
        N_("Nature unleashed"),
        N_("Charged under Force of Nature: 4 more STR for the round."),
        Adds(VALUE[Stat.STR], 4),
        tags=("magic",),
    ),
)
