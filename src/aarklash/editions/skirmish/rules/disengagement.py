"""Leaving a fray during the activation phase (chapter 4)."""

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.ground.gaits import PASSES_THROUGH, weight_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of, stature
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.moving import stuck
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import Term
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

DISENGAGE = "disengage"
# A yes-or-no hook: whether leaving him takes a test.
HOLDS_BACK = "holds-back"
_ABOUT = About(style=DISENGAGE)


def _held(table: Table, fighter: int) -> bool:
    return any(table.modify(HOLDS_BACK, foe, True) for foe in table.foes(fighter))


@varies
def may_disengage(table: Table, fighter: int) -> bool:
    me, weight = table[fighter], weight_of(table, fighter)
    if me.assaulted or stuck(table, fighter):
        return False
    if weight and _held(table, fighter) and not ways_out(table, fighter):
        return False
    held = {one.edge for one in table.layout.touches(fighter) if table[one.other].seat != me.seat}
    # A machine with Weight leaves only forwards.
    hemmed_in = 0 in held if weight else len(held) == 4
    return not hemmed_in or table.modify(PASSES_THROUGH, fighter, False)


@varies
def may_force_a_way(table: Table, fighter: int) -> bool:
    return all(stature(table, fighter) > stature(table, foe) for foe in table.foes(fighter))


@varies
def held_until(table: Table) -> Until:
    """How long one who has failed must defend."""
    return Until.ROUND


def _difficulty(table: Table, fighter: int, opponents: int) -> list[Term]:
    against = [("source.disengagement", 4), ("source.opponents", 2 * opponents)]
    return against + table.explain(Hook.ENTANGLED, fighter, 0)


def by_agility(table: Table, fighter: int, opponents: int) -> Test:
    against = _difficulty(table, fighter, opponents)
    eased = table.explain(Hook.DISENGAGEMENT, fighter, total_of(against))
    return roll_of(table, fighter, Stat.INI, against + eased, about=_ABOUT)


def ways_out(table: Table, fighter: int) -> dict[str, Test]:
    """The tests that a fighter may disengage with, by verb."""
    foes, ways = table.foes(fighter), {}
    if not weight_of(table, fighter):
        ways["by-agility"] = by_agility(table, fighter, len(foes))
    toughest = max(table.value(foe, Stat.RES) for foe in foes)
    if may_force_a_way(table, fighter) and table.value(fighter, Stat.STR) >= toughest:
        against = _difficulty(table, fighter, len(foes))
        ways["by-force"] = roll_of(table, fighter, Stat.STR, against, bonus=[("stat.res", -toughest)], about=_ABOUT)
    return ways


def disengage(table: Table, fighter: int) -> Rule[bool]:
    table.emit("event.disengaging", subject=fighter)
    yield from table.trigger(Hook.DISENGAGING, fighter)
    if table[fighter].out or not _held(table, fighter):
        return not table[fighter].out
    ways = table.once(ways_out, fighter)
    easiest_first = sorted(ways, key=lambda verb: ways[verb].difficulty - ways[verb].bonus)
    options = [Answer(verb, fighter, values=(ways[verb].bonus, ways[verb].difficulty)) for verb in easiest_first]
    if options:
        sure = [option for option in options if ways[option.verb].sure]
        test = ways[(yield from choose(table[fighter].seat, "disengage", sure[:1] or options, subject=fighter)).verb]
        if (yield from passes(table, test)):
            return not table[fighter].out
    table.gain(fighter, "held", held_until(table))
    table.emit("event.held", subject=fighter)
    return False
