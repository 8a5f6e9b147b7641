"""Choices within the combat phase."""

from copy import copy

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.exchanges import Parry, blow_strength, parries, strikes
from aarklash.editions.skirmish.rules.wounds import damage_roll
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Dice, Prospects
from aarklash.editions.skirmish.tactics.trying import nearest_enemy
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.effects import Until
from aarklash.kernel.readings import varies

# The most combat dice, of both fighters, in a duel whose figures are worth their time.
_MOST_DICE = 4


def _fighters(table: Table) -> list[int]:
    return table.fighting(0) + table.fighting(1)


def _in_hand(table: Table) -> Dice:
    hands = [hand for hand in table.combat.hands if hand.placed and not table[hand.fighter].out]
    return {hand.fighter: (hand.attack + hand.spare, hand.defence) for hand in hands}


def _outlook(odds: Prospects) -> float:
    table, first = odds.table, odds.table.combat.first
    gain = 0.0
    for winner, chance in odds.initiative(_fighters(table)) if first is None else [(first, 1.0)]:
        gain += chance * odds.best_play(_fighters(table), _in_hand(table), winner)
    return gain


def split(odds: Prospects, decision: Decision) -> Answer:
    return max(decision.options, key=lambda answer: odds.combat(answer.values))


@varies
def goes_by_figures(table: Table, decision: Decision) -> bool:
    """Whether dice are placed by the figures that the table shows, and not by `place_dice`.

    So they are by the last to place in a small duel. Those figures suppose nothing of what his opponent is after.
    """
    placed = [hand.placed for hand in table.combat.hands if hand.placed]
    return len(table.combat.hands) == 2 and bool(placed) and sum(placed[0] + decision.default.values) <= _MOST_DICE


@varies
def repays_figures(table: Table) -> bool:
    """Whether `champion` goes by them: in any duel, whoever places first."""
    return len(table.combat.hands) == 2


def place_dice(odds: Prospects, decision: Decision) -> Answer:
    table = odds.table

    def gain(answer: Answer) -> float:
        attack, defence, spare = answer.values
        hands = dict.fromkeys([(attack + spare, defence), (attack, defence + spare)])
        placed = [{**_in_hand(table), answer.subject or 0: hand} for hand in hands]
        return max(odds.best_play(_fighters(table), dice, table.combat.first or 0) for dice in placed) + spare / 100

    return max(decision.options, key=gain)


def attack(odds: Prospects, decision: Decision) -> Answer:
    table = odds.table

    def gain(answer: Answer) -> float:
        if answer.subject is None or answer.target is None:
            # A spare die is kept only while it may be needed to parry.
            threatened = any(table.hand(foe).attack for foe in table.fighting(1 - odds.seat))
            guarded = any(table.hand(one).defence for one in table.fighting(odds.seat))
            return 1e9 if threatened and not guarded else -1.0
        way, guard = strikes(table, answer.subject)[answer.name], table.hand(answer.target).defence
        strength = blow_strength(table, answer.subject, way.style, way.strength)
        loss = odds.loss(damage_roll(table, answer.subject, answer.target, strength, melee=True))
        through = odds.blow(answer.subject, answer.target).through
        # Two dice on one attack let the target put all his guard against it.
        hits = (
            through[min(guard, 2)]
            if way.dice > 1
            else (through[min(guard, 1)] + through[min(max(guard - 1, 0), 1)]) / 2
        )
        return hits * loss * odds.worth(answer.target) / max(way.dice, 1)

    return max(decision.options, key=gain)


def parry(odds: Prospects, decision: Decision) -> Answer:
    table, me, attacker = odds.table, decision.prompt.params["subject"], decision.prompt.params["target"]
    hand, blow, back = table.hand(me), odds.blow(attacker, me), odds.blow(me, attacker)

    def gain(answer: Answer) -> float:
        dice, kept, riposte = answer.values[0], 0.0, 0.0
        if answer.verb == "sustain":
            hits, kept = blow.sustained, 1 - blow.sustained
        elif answer.name:
            hits = odds.through(*odds.tests(attacker, me), parries(table, me)[answer.name].harder, min(dice, 3))
            riposte = (1 - hits) * back.through[min(table.hand(attacker).defence, 1)] * back.loss * odds.worth(attacker)
        else:
            hits = blow.through[min(dice, 2)]

        def later(spent: int) -> float:
            spent = max(spent - hand.ward, 0) if answer.verb == "parry-ward" else spent
            left = (hand.attack + hand.spare - max(spent - hand.defence, 0), max(hand.defence - spent, 0))
            return odds.play_out({**_in_hand(table), me: left}, odds.seat)

        rest = kept * later(0) + (1 - kept) * later(dice) if kept else later(dice)
        return riposte - hits * blow.loss * (odds.worth(me) + max(rest, 0)) + rest

    return max(decision.options, key=gain)


def reroll(odds: Prospects, decision: Decision) -> Answer:
    """Push an attack that is likely to be parried as it stands."""
    table, facts = odds.table, decision.prompt.params
    attacking = facts["stat"] == "att" and table.state.combat is not None
    guards = [one for one in table.fighting(1 - odds.seat) if table.hand(one).defence] if attacking else []
    if not guards:
        return decision.default
    through = [1 - odds.parries(guards[0], facts["subject"], facts["total"] + more, Parry(), 1) for more in (0, 4)]
    return Answer("reroll" if through[1] * 5 / 6 > through[0] else "keep")


def try_on(odds: Prospects, decision: Decision) -> Answer:
    """Weigh options that would give a fighter the effect in their `name`, by giving it to him on a copy."""
    table = odds.table
    if table.state.combat is None:
        return decision.default

    def gain(answer: Answer) -> float:
        trial = Table(table.ruleset, table.setup, copy(table.state))
        if answer.name and answer.subject is not None:
            trial.gain(answer.subject, answer.name, Until.ROUND, sum(answer.values))
        odds.look_at(trial, odds.seat)
        return _outlook(odds) - sum(answer.values) / 4

    return max(decision.options, key=gain)


def mutate(odds: Prospects, decision: Decision) -> Answer:
    """Points are surest in the Damage roll at hand."""
    at_hand = decision.prompt.params["stat"] in ("str", "res") and odds.table.state.turn is None
    return decision.options[-1] if at_hand else try_on(odds, decision)


def feint(odds: Prospects, decision: Decision) -> Answer:
    """Give up a blow when taking away one of the enemy's dice brings more."""
    table, me, target = odds.table, decision.prompt.params["subject"], decision.prompt.params["target"]
    dice = _in_hand(table)

    def gain(answer: Answer) -> float:
        attack, defence = dice[target]
        left = (attack - (answer.verb == "feint-attack"), defence - (answer.verb == "feint-defence"))
        blow = odds.blow(me, target).loss * odds.worth(target) if left == dice[target] else 0.0
        return blow + odds.play_out({**dice, target: (max(left[0], 0), max(left[1], 0))}, 1 - odds.seat)

    return max(decision.options, key=gain)


def pressure(odds: Prospects, decision: Decision) -> Answer:
    """Risk the boiler for MOV only when an enemy is just out of a charge's reach."""
    facts, table = decision.prompt.params, odds.table
    if facts["stat"] != Stat.MOV or table.state.phase is not Phase.ACTIVATION or table.foes(facts["subject"]):
        return decision.default
    short = nearest_enemy(table, facts["subject"])[1] - 2 * table.mov(facts["subject"])
    return next(answer for answer in decision.options if bool(answer.values) == (0 < short < 6))
