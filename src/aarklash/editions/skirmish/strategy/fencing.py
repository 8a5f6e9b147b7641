"""Dice, attacks and parries, chosen by playing a combat's exchanges out over every wound."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import copy

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.combat import placements
from aarklash.editions.skirmish.rules.exchanges import Strike, blow_strength, parries, strikes
from aarklash.editions.skirmish.rules.wounds import damage_roll, hit_points, worsened
from aarklash.editions.skirmish.state import Hand
from aarklash.editions.skirmish.strategy.compiled import exchanges
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Chances
from aarklash.kernel.readings import varies

KINDS = ("dice", "attack", "parry")
_MOST_FIGHTERS = 5
# What another answer must gain over the usual one, in A.P. The exchanges leave most abilities out.
_HABIT = 0.02
_WAYS = {"no-parry": exchanges.PARRY, "parry": exchanges.PARRY, "sustain": exchanges.SUSTAIN}
_WAYS |= {"parry-ward": exchanges.PARRY, "parry-with": exchanges.COUNTER}


@varies
def can_fence(table: Table) -> bool:
    """Whether the combat under way is one that `loops/exchanges.py` can follow."""
    sides = [table.fighting(0), table.fighting(1)] if table.state.combat else [[]]
    fighters = sides[0] + sides[-1]
    plain = not any(is_inert(table, one) or table.has(one, "dying") for one in fighters)
    return plain and min(map(len, sides)) == 1 and len(fighters) <= _MOST_FIGHTERS


class Fencer:
    """Keeps each stroke for the game, by what both fighters are and bear."""

    def __init__(self, chances: Chances) -> None:
        self._odds = Prospects(chances)
        self._strokes: dict[Hashable, exchanges.Stroke] = {}

    def choose(
        self, table: Table, decision: Decision, usual: Answer, worths: Mapping[int, Sequence[float]], work: int
    ) -> Answer:
        """`worths` are those of each combatant to the seat that decides, by wound level."""
        self._table = table
        self._scratch = Table(table.ruleset, table.setup, copy(table.state))
        self._kinds = {one: (table[one].profile, table[one].effects, table[one].charged) for one in worths}
        gang, alone = sorted((table.fighting(0), table.fighting(1)), key=len, reverse=True)
        each = {one: self._combatant(one, decision.seat, worths[one]) for one in alone + gang}
        first = table.combat.first == table[alone[0]].seat
        combat = exchanges.Exchanges(each[alone[0]], [each[one] for one in gang], first, self._stroke)
        combat.work = work
        weigh = {"dice": self._placing, "attack": self._attacking, "parry": self._parrying}[decision.kind]
        worth_of = weigh(combat, each, decision)
        try:
            found = {one: worth for one in decision.options if (worth := worth_of(one)) is not None}
        except exchanges.TooLong:
            return usual
        if usual not in found:
            return usual
        found[usual] += _HABIT * (10 if len(each) == 2 and decision.kind == "dice" else 1)
        return max(found, key=lambda one: round(found[one], 9))

    def _combatant(self, fighter: int, seat: int, worths: Sequence[float]) -> exchanges.Combatant:
        table, hand = self._table, self._table.hand(fighter)
        one = exchanges.Combatant(fighter, table[fighter].seat == seat, int(table[fighter].wound), list(worths))
        if hand.placed:
            one.attack, one.defence, one.guard = self._in_hand(hand)
        else:
            ways = placements(table, fighter, len(table.fighting(1 - table[fighter].seat)))
            one.ways = list(dict.fromkeys(way for dice in ways for way in self._readings(fighter, *dice)))
        return one

    def _in_hand(self, hand: Hand) -> tuple[int, int, int]:
        attack, defence, _ = hand.placed or (0, 0, 0)
        allowed = self._table.modify(Hook.MAY_SUSTAIN, hand.fighter, defence >= attack)
        guard = exchanges.SUSTAINING if hand.sustaining else exchanges.ALLOWED if allowed else exchanges.BARRED
        most = exchanges.MOST_DICE
        return min(hand.attack + hand.spare, most), min(hand.defence + hand.ward, most), guard

    def _readings(self, fighter: int, attack: int, defence: int, spare: int) -> list[tuple[int, int, int]]:
        """A placement, with its spare dice all in attack or all in defence."""
        ward = self._table.modify(Hook.WARD_DICE, fighter, 0)
        ways = dict.fromkeys([(attack + spare, defence), (attack, defence + spare)])
        return [self._in_hand(Hand(fighter, a, d, ward=ward, placed=(a, d + ward, 0))) for a, d in ways]

    def _placing(
        self, combat: exchanges.Exchanges, each: Mapping[int, exchanges.Combatant], decision: Decision
    ) -> Callable[[Answer], float | None]:
        table, me = self._table, each[decision.prompt.params["subject"]]
        first = table.combat.first or 0
        later = [each[one] for one in table.fighting(1 - first) + table.fighting(first) if each[one].ways]
        order = [me, *(one for one in later if one is not me)]

        def worth(answer: Answer) -> float:
            me.ways = self._readings(me.fighter, *answer.values)
            return combat.placed(order) + answer.values[2] / 10

        return worth

    def _struck(self, combat: exchanges.Exchanges, seat: int) -> int:
        hands, loner = self._table.hand, combat.loner.fighter
        by_loner = self._table[loner].seat == seat
        done = [one.fighter in hands(loner).struck if by_loner else hands(one.fighter).struck for one in combat.gang]
        return sum([1 << place for place, struck in enumerate(done) if struck])

    def _attacking(
        self, combat: exchanges.Exchanges, each: Mapping[int, exchanges.Combatant], decision: Decision
    ) -> Callable[[Answer], float | None]:
        struck = self._struck(combat, decision.seat)

        def worth(answer: Answer) -> float | None:
            if answer.subject is None or answer.target is None:
                return None
            attacker, by_loner = each[answer.subject], each[answer.subject] is combat.loner
            if answer.name and strikes(self._table, answer.subject)[answer.name] != self._heavy(answer.subject):
                return None
            one, dice = each[answer.target] if by_loner else attacker, 2 if answer.name else 1
            attacker.attack -= dice
            found = combat.attack(one, by_loner, dice, by_loner, struck | 1 << combat.gang.index(one))
            attacker.attack += dice
            return found

        return worth

    def _parrying(
        self, combat: exchanges.Exchanges, each: Mapping[int, exchanges.Combatant], decision: Decision
    ) -> Callable[[Answer], float | None]:
        me, attacker = each[decision.prompt.params["subject"]], each[decision.prompt.params["target"]]
        by_loner, struck = attacker is combat.loner, self._struck(combat, 1 - decision.seat)
        one = me if by_loner else attacker

        def worth(answer: Answer) -> float | None:
            way, dice = _WAYS.get(answer.verb), answer.values[0]
            if way is None or dice > min(me.defence, 2) or self._table.hand(me.fighter).spare:
                return None
            return combat.met(one, by_loner, 1, way, dice, by_loner, struck)

        return worth

    def _heavy(self, fighter: int) -> Strike | None:
        """His attack with two dice, such as a Master strike."""
        ways = [way for way in strikes(self._table, fighter).values() if way.dice == 2 and way.step == Strike().step]
        return max(ways, key=lambda way: way.strength, default=None)

    def _stroke(self, attacker: int, his_wound: int, target: int, wound: int) -> exchanges.Stroke:
        heavy = self._heavy(attacker)
        key = (self._kinds[attacker], his_wound, self._kinds[target], wound, heavy)
        if key not in self._strokes:
            table, odds = self._scratch, self._odds
            table.update(attacker, wound=his_wound)
            table.update(target, wound=wound)
            odds.look_at(table, 0)
            tests = odds.tests(attacker, target)
            harder = [way.harder for way in parries(table, target, attacker).values() if way.style][:1]
            self._strokes[key] = exchanges.Stroke(
                [odds.through(*tests, 0, dice) for dice in range(3)],
                [odds.through(*tests, more, dice) for more in harder for dice in range(3)],
                odds.through(*tests, 2, 1),
                [self._wounds(attacker, target, way) for way in (Strike(), heavy) if way],
            )
        return self._strokes[key]

    def _wounds(self, attacker: int, target: int, way: Strike) -> list[float]:
        table = self._scratch
        strength = blow_strength(table, attacker, way.style, way.strength)
        chances = [0.0] * (hit_points(table, target) + 1)
        for harm, chance in self._odds.chances(damage_roll(table, attacker, target, strength, melee=True)):
            chances[min(worsened(table, target, harm), len(chances) - 1)] += chance
        return chances
