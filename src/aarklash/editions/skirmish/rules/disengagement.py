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
    me = table[fighter]
    held = {one.edge for one in table.layout.touches(fighter) if table[one.other].seat != me.seat}
    if me.assaulted or stuck(table, fighter):
        return False
    if weight_of(table, fighter) and _held(table, fighter) and not ways_out(table, fighter):
        return False
    # A machine with Weight leaves only forwards.
    hemmed_in = 0 in held if weight_of(table, fighter) else len(held) == 4
    return not hemmed_in or table.modify(PASSES_THROUGH, fighter, False)


@varies
def may_force_a_way(table: Table, fighter: int) -> bool:
    return all(stature(table, fighter) > stature(table, foe) for foe in table.foes(fighter))


@varies
def held_until(table: Table) -> Until:
    """How long one who has failed must defend."""
    return Until.ROUND


def ways_out(table: Table, fighter: int) -> dict[str, Test]:
    """The tests that a fighter may disengage with, by verb."""
    foes = table.foes(fighter)
    against = [("source.disengagement", 4), ("source.opponents", 2 * len(foes))]
    against += table.explain(Hook.ENTANGLED, fighter, 0)
    eased = table.explain(Hook.DISENGAGEMENT, fighter, total_of(against))
    ways = {}
    if not weight_of(table, fighter):
        ways["by-agility"] = roll_of(table, fighter, Stat.INI, against + eased, about=_ABOUT)
    toughest = max(table.value(foe, Stat.RES) for foe in foes)
    if may_force_a_way(table, fighter) and table.value(fighter, Stat.STR) >= toughest:
        ways["by-force"] = roll_of(table, fighter, Stat.STR, against, bonus=[("stat.res", -toughest)], about=_ABOUT)
    return ways


def disengage(table: Table, fighter: int) -> Rule[bool]:
    table.emit("event.disengaging", subject=fighter)
    yield from table.trigger(Hook.DISENGAGING, fighter)
    if table[fighter].out or not _held(table, fighter):
        return not table[fighter].out
    ways = ways_out(table, fighter)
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
