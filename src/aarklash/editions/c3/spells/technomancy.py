"""The spells of Technomancy."""

from functools import partial

from aarklash.editions.c3.spells.targets import x_of
from aarklash.editions.common.conditions import All, Not, Other, OtherBelow, OtherHas
from aarklash.editions.common.hooks import NOTHING, About
from aarklash.editions.common.mystic.powers import Aim, Cast
from aarklash.editions.common.pieces import Adds, Denies
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.invoking import Invokes
from aarklash.editions.skirmish.mystic.outcomes import Healable, Then, Worked
from aarklash.editions.skirmish.mystic.targeting import affordable, may_try
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.wounds import heal, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.mutagen import (
    HAS_ROLLED,
    HOLDS_DIE,
    MOST_IN_ONE,
    ONE_FAILS,
    assign_die,
    keep_points,
    offer_roll,
    points_of,
)
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Technomancy", paths=("technomancy",))
_MUTANT = OtherHas("mutagenic")
_POINTS_TO_HEAL, _MOST_SEQUENCE = 3, 3


def _dose(table: Table, cast: Cast) -> int:
    return 8 + max(x_of(table, cast.target, "mutagenic"), 0)


def _intoxicate(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    yield from assign_die(table, fighter)


def _can_spend_the_points(table: Table, fighter: int, about: About) -> bool:
    return points_of(table, fighter) >= _POINTS_TO_HEAL and not routed(table, fighter)


def _roll_for_the_wounded(table: Table, caster: int, borne: Borne, about: About) -> Rule[None]:
    """A Mutagenic die may be rolled at any time, and this spell needs it rolled."""
    if may_try(table, caster, borne.effect) and affordable(table, Cast(caster, borne.effect, (caster,))):
        for friend in table.standing(table[caster].seat):
            # Those activated with him are asked in their own right.
            if friend not in table.turn.fighters and may_heal(table, friend) and not routed(table, friend):
                yield from offer_roll(table, friend)


def _reconstitute(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    yield from ()
    if _can_spend_the_points(table, fighter, NOTHING) and may_heal(table, fighter):
        keep_points(table, fighter, points_of(table, fighter) - _POINTS_TO_HEAL)
        table.emit("event.reconstitutes", subject=fighter, points=_POINTS_TO_HEAL)
        heal(table, fighter)


EFFECTS = (
    _spell(
        N_("Genetic Reliability"),
        N_("A 1 is no failure on the Mutagenic die that a friend has yet to roll this round."),
        Denies(ONE_FAILS),
        paths=("technomancy", "biopsy"),
        price={"darkness": 1},
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        needs=Other(HOLDS_DIE),
        until=Until.ROUND,
        intensity=1,
        cost=6,
    ),
    _spell(
        N_("Intoxication of Darkness"),
        N_("A Mutagenic friend who has had no Mutagenic die this round gets one."),
        price={"darkness": 2},
        difficulty=Worked(_dose),
        reach=5,
        aim=Aim.FRIEND,
        needs=All((_MUTANT, Not(Other(HOLDS_DIE)), Not(Other(HAS_ROLLED)))),
        outcomes=(Then(_intoxicate),),
        intensity=3,
        cost=12,
        texts={"difficulty": N_("8, plus the target's Mutagenic X if it is positive")},
    ),
    _spell(
        N_("Starving Blades"),
        N_("For the round, a friend has Sequence/1, or 1 more in the Sequence that he has, up to 3."),
        grants=(Grant("sequence", 1, raises=1, cap=_MOST_SEQUENCE),),
        paths=("technomancy", "cabala"),
        price={"darkness": 2},
        difficulty=9,
        reach=15,
        aim=Aim.FRIEND,
        needs=OtherBelow("sequence", _MOST_SEQUENCE),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=10,
    ),
    _spell(
        N_("Genetic Reconstitution"),
        N_("A friend who has rolled his Mutagenic die gives up 3 of its points, and heals one degree."),
        ready=(Invokes(), Script(Hook.ACTIVATED, _roll_for_the_wounded)),
        paths=("technomancy", "biopsy"),
        price={"darkness": 1},
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        needs=All((Healable(), Other(Holds(_can_spend_the_points)))),
        outcomes=(Then(_reconstitute),),
        frequency=2,
        intensity=2,
        cost=11,
    ),
    _spell(
        N_("Genetic Alteration"),
        N_("For the round, a Mutagenic friend may put 1 more point into each characteristic."),
        Adds(MOST_IN_ONE, 1),
        paths=("technomancy", "biopsy"),
        price={"darkness": 1},
        difficulty=6,
        reach=15,
        aim=Aim.FRIEND,
        needs=_MUTANT,
        until=Until.ROUND,
        frequency=3,
        intensity=1,
        cost=6,
    ),
    _spell(
        N_("Assimilation Serum"),
        N_("For the round, the Mutagenic X of a friend who has not rolled his die is 1 higher."),
        grants=(Grant("mutagenic", raises=1),),
        paths=("technomancy", "biopsy"),
        price={"darkness": 1},
        difficulty=7,
        reach=10,
        aim=Aim.FRIEND,
        needs=All((_MUTANT, Not(Other(HAS_ROLLED)))),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=8,
    ),
)
