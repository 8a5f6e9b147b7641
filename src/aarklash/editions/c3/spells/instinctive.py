"""The spells of the orcs' instinctive magic, which are paid for with neutral gems."""

from functools import partial

from aarklash.editions.c3.abilities import toughness
from aarklash.editions.common.conditions import All, Friend, Not, OtherHas
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Chosen
from aarklash.editions.common.mystic.reserves import Bill, can_pay, pay
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.conditions import Holds, OtherWithin
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Healable, Then
from aarklash.editions.skirmish.pieces import lends
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.rules.wounds import heal, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Instinctive magic", paths=("instinctive",))

_SAP = 2
_SURVIVAL_INSTINCT = next(one for one in toughness.EFFECTS if one.id == "survival-instinct")


def _has_gems_to_heal(table: Table, caster: int, about: About) -> bool:
    return about.other is not None and can_pay(table, caster, Bill(any=_SAP + table[about.other].wound))


def _pay_to_heal(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    bill = Bill(any=table[fighter].wound)
    if not can_pay(table, cast.caster, bill):
        table.emit("event.lacks-sap", subject=cast.caster, target=fighter, count=bill.any)
    elif may_heal(table, fighter):
        yield from pay(table, cast.caster, bill)
        heal(table, fighter)


EFFECTS = (
    _spell(
        N_("Gift of the Rhinoceros"),
        N_("For the round, a friend has X more RES. The player picks X, up to 5, and the difficulty is twice that."),
        Adds(VALUE[Stat.RES], X()),
        price={"neutral": 2},
        difficulty=Chosen(times=2),
        reach=10,
        aim=Aim.FRIEND,
        choices=(3, 1, 2, 4, 5),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=14,
        texts={"difficulty": N_("Free")},
    ),
    _spell(
        N_("Gift of the Boar"),
        N_("For the round, a friend has Brutish charge."),
        grants=("brutish-charge",),
        price={"neutral": 2},
        difficulty=8,
        reach=10,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("brutish-charge")),
        until=Until.ROUND,
        intensity=2,
        cost=7,
    ),
    _spell(
        N_("Gift of the Snake"),
        N_("For the round, a friend has Counter-attack."),
        grants=("counter-attack",),
        price={"neutral": 2},
        difficulty=8,
        reach=10,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("counter-attack")),
        until=Until.ROUND,
        intensity=2,
        cost=10,
    ),
    _spell(
        N_("Gift of the Mongoose"),
        N_("For the round, a friend has +2 on Initiative tests."),
        Bonus(2, on=(Stat.INI,)),
        price={"neutral": 2},
        difficulty=5,
        reach=10,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=10,
    ),
    _spell(
        N_("Mystic Sap"),
        N_("Heals a friend by one degree, for 1, 2 or 3 more gems as his wound is Light, Serious or Critical."),
        price={"neutral": _SAP},
        difficulty=7,
        reach=10,
        aim=Aim.FRIEND,
        needs=All((Healable(), Holds(_has_gems_to_heal))),
        outcomes=(Then(_pay_to_heal),),
        intensity=2,
        cost=14,
    ),
    _spell(
        N_("Gift of Preservation"),
        N_("For the round, the magician and his friends within 5 cm of him have Survival instinct."),
        *lends(_SURVIVAL_INSTINCT, All((Friend(), OtherWithin(5)))),
        price={"neutral": 2},
        difficulty=6,
        until=Until.ROUND,
        intensity=2,
        cost=7,
    ),
)
