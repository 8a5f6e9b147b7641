"""Placing dice, parrying with one die, and sustained defence ("Combat")."""

from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules import combat, exchanges
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.exchanges import SUSTAINED, Parry
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.state import Hand
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import prospects
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared

readings = Readings()
# Yes or no: whether he must place more dice in attack than in defence.
MORE_IN_ATTACK = "more-in-attack"

EFFECTS = (
    effect(
        "state",
        "",
        N_("Charged"),
        N_("Until the end of the round, -1 on INI, ATT, DEF and AIM tests."),
        Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM)),
        id="charge-penalty",
    ),
)


@readings(combat.allowed)
def allowed(table: Table, fighter: int, ways: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    ways = shared(combat.allowed)(table, fighter, ways)
    if table.modify(MORE_IN_ATTACK, fighter, False):
        return [way for way in ways if way[0] > way[1] + way[2]] or ways
    return ways


@readings(exchanges.parry_dice)
def parry_dice(table: Table, hand: Hand) -> int:
    return min(hand.defence + hand.spare, 1)


@readings(exchanges.may_sustain)
def may_sustain(table: Table, hand: Hand) -> bool:
    return shared(exchanges.may_sustain)(table, hand) and not routed(table, hand.fighter)


@readings(exchanges.sustained_parry)
def sustained_parry(table: Table, hand: Hand) -> Parry:
    """A die that was kept spare sustains without the penalty."""
    if hand.spare_sustains or not hand.defence:
        table.update_hand(hand.fighter, spare_sustains=True)
        return Parry(SUSTAINED)
    return Parry(SUSTAINED, 2)


@readings(prospects.blow_of)
def blow_of(table: Table, odds: prospects.Prospects, attacker: int, target: int, loss: float) -> prospects.Blow:
    tests = odds.tests(attacker, target)
    parried = odds.through(*tests, 0, 1)
    return prospects.Blow((odds.through(*tests, 0, 0), parried, parried), odds.through(*tests, 2, 1), loss)
