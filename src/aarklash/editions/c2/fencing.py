"""How `veteran` chooses difficulties, targets and parries."""

from msgspec.structs import replace

from aarklash.editions.c2.attacks import ANY_DIFFICULTY, attack_test, difficulties, minimum, next_targets
from aarklash.editions.c2.parries import may_sustain, parry_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.exchanges import Parry, blow_strength, strikes
from aarklash.editions.skirmish.rules.wounds import damage_roll
from aarklash.editions.skirmish.state import Swing
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import melee, prospects
from aarklash.editions.skirmish.tactics.prospects import Blow, Prospects
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.readings import Readings

readings = Readings()


def _chance(odds: Prospects, test: Test, difficulty: int, dice: int = 1) -> float:
    return odds.success(replace(test, against=(("", difficulty),), dice=dice)) if dice else 0.0


@readings(melee.goes_by_figures)
def goes_by_figures(table: Table, decision: Decision) -> bool:
    """The table's figures take each difficulty at its default, which misleads more than the estimate does."""
    return False


@readings(melee.repays_figures)
def repays_figures(table: Table) -> bool:
    return False


@readings(prospects.blow_of)
def blow_of(table: Table, odds: Prospects, attacker: int, target: int, loss: float) -> Blow:
    """The attacker picks the difficulty that suits the guard."""
    attack, defence = odds.tests(attacker, target)
    least = 0 if table.modify(ANY_DIFFICULTY, attacker, False) else defence.characteristic
    hits = {one: _chance(odds, attack, one) for one in difficulties(attack, least)[:5]}
    one, two = (max([hits[at] * (1 - _chance(odds, defence, at, dice)) for at in hits]) for dice in (1, 2))
    return Blow((_chance(odds, attack, difficulties(attack, 0)[0]), one, two), one, loss, only_outnumbered=True)


def _stake(odds: Prospects, swing: Swing, target: int) -> float:
    strength = blow_strength(odds.table, swing.attacker, swing.style, swing.strength)
    roll = damage_roll(odds.table, swing.attacker, target, strength, melee=True, style=swing.style)
    return odds.loss(roll) * odds.worth(target)


def _parried(odds: Prospects, swing: Swing, target: int, dice: float, parry: Parry | None = None) -> float:
    """A fraction of a die is the chance that one is left for this blow."""
    if not dice:
        return 0.0
    parry = parry or parry_of(odds.table, target)
    return min(dice, 1) * odds.parries(target, swing.attacker, swing.difficulty, parry, min(max(int(dice), 1), 3))


def attack(odds: Prospects, decision: Decision) -> Answer:
    table, me = odds.table, decision.prompt.params["subject"]
    test, opponents = attack_test(table, me), next_targets(table, me)
    blows = len(table.combat.swings) + sum([table.hand(one).attack for one in table.fighting(odds.seat)])

    def gain(answer: Answer) -> float:
        way, difficulty = strikes(table, me)[answer.name], answer.values[0]
        swing = Swing(me, difficulty, way.style, way.strength + difficulty * (way.dice > 1))
        # About two attacks in three succeed, and call for a parry.
        rivals = 1 + (blows - way.dice) * 2 / 3 / len(opponents)
        gains = [
            _stake(odds, swing, one) * (1 - _parried(odds, swing, one, table.hand(one).defence / rivals))
            for one in opponents
            if minimum(table, me, one) <= difficulty
        ]
        return _chance(odds, test, difficulty) * max(gains, default=0.0) / way.dice

    return max(decision.proposals(), key=gain)


def blow(odds: Prospects, decision: Decision) -> Answer:
    swings = odds.table.combat.swings
    swing = next(one for one in swings if one.target is None)

    def gain(answer: Answer) -> float:
        target = answer.target or 0
        earlier = sum([one.target == target for one in swings])
        dice = odds.table.hand(target).defence / (1 + earlier)
        return _stake(odds, swing, target) * (1 - _parried(odds, swing, target, dice)) * 0.8**earlier

    return max(decision.options, key=gain)


def parry(odds: Prospects, decision: Decision) -> Answer:
    """Share the dice so as to stop the most, and give a sustained defence its chance."""
    table, me = odds.table, decision.prompt.params["subject"]
    blows = [one for one in table.combat.swings if one.guard is None and one.target == me]
    stakes, dice = [_stake(odds, one, me) for one in blows], table.hand(me).defence

    def stopped(index: int, spent: int, left: int) -> float:
        saved = stakes[index] * _parried(odds, blows[index], me, spent)
        if not spent and may_sustain(table, me):
            saved = stakes[index] * _parried(odds, blows[index], me, 0.5, Parry(harder=2))
        if index + 1 == min(len(blows), 5):
            return saved
        return saved + max([stopped(index + 1, more, left - more) for more in range(min(left, 2) + 1)])

    return max(decision.options, key=lambda answer: stopped(0, answer.values[0], dice - answer.values[0]))


def counter(odds: Prospects, decision: Decision) -> Answer:
    """Counter-attack when the blows to be earned outweigh the parries to be lost."""
    table, me = odds.table, decision.prompt.params["subject"]
    swings, gain = [one for one in table.combat.swings if one.target in (None, me)], 0.0
    for swing in swings:
        dice = table.hand(me).defence / len(swings)
        plain, hard = (_parried(odds, swing, me, dice, Parry(harder=harder)) for harder in (0, 2))
        back = odds.blow(me, swing.attacker)
        earned = back.through[min(table.hand(swing.attacker).defence, 2)] * back.loss * odds.worth(swing.attacker)
        gain += hard * earned - (plain - hard) * _stake(odds, swing, me)
    return decision.options[gain > 0]


TACTICS = {"attack": attack, "blow": blow, "parry": parry, "counter": counter}
STANDING_ORDERS = {"attack": ("blow",), "parry": ("sustain", "counter")}
