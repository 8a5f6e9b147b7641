"""A fighter's figures as they stand, and the tests made of them (chapter 2)."""

from collections.abc import Sequence

from msgspec.structs import replace

from aarklash.cards.profiles import STATURE, Size
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import NOTHING, TEST, About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import structure_penalty
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.wounds import wound_penalty
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies

_FORCE = {Size.SMALL: 1, Size.MEDIUM: 1, Size.LARGE: 2, Size.VERY_LARGE: 3}
_UNHINDERED_BY_WOUNDS = (Stat.COU, Stat.DIS, Stat.POW, Stat.FAITH)
_HINDERED_BY_BREACHES = (Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM)
routed = Table.routed


@varies
def force(table: Table, fighter: int) -> int:
    return max(table.modify(Hook.FORCE, fighter, _FORCE[table[fighter].profile.size]), 0)


def stature(table: Table, fighter: int) -> int:
    return STATURE[table[fighter].profile.size]


def running_move(table: Table, fighter: int) -> float:
    """How far he runs or charges."""
    return table.mov(fighter) * table.modify(Hook.PACE, fighter, 2)


@varies
def roll_of(
    table: Table,
    fighter: int,
    stat: Stat,
    against: Sequence[Term] = (),
    *,
    value: Sequence[Term] | None = None,
    bonus: Sequence[Term] = (),
    dice: int = 1,
    about: About = NOTHING,
) -> Test:
    """The test that a fighter would make now. `value` stands in for his own characteristic."""
    penalty = [] if stat in _UNHINDERED_BY_WOUNDS else wound_penalty(table, fighter, stat)
    me = table.state.fighters[fighter]
    if me.breaches and stat in _HINDERED_BY_BREACHES:
        penalty += structure_penalty(table, fighter)
    value = value or table.terms(fighter, stat)
    test = table.edition.test(
        stat=stat,
        fighter=fighter,
        seat=me.seat,
        terms=(*value, *bonus, *penalty),
        against=tuple(against),
        characteristic=total_of(value),
        dice=dice,
        about=about,
    )
    if (hook := TEST[stat]) in table.heard:
        test = table.modify(hook, fighter, test, about)
    if about.other is not None and table.listens(Hook.TESTED_AGAINST, about.other):
        test = table.modify(Hook.TESTED_AGAINST, about.other, test, replace(about, other=fighter))
    if Hook.MAY_REROLL in table.heard and not table.modify(Hook.MAY_REROLL, fighter, True):
        return replace(test, rerolls=())
    return test
