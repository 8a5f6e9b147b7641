"""A side's attacks, all rolled against chosen difficulties before any is parried (section 10.3.3; guide, "Combat")."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.exchanges import opponents_of, strikes
from aarklash.editions.skirmish.rules.moments import moments
from aarklash.editions.skirmish.rules.trials import passes, roll
from aarklash.editions.skirmish.state import Swing
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, Decision, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
# Yes or no: whether he may choose a difficulty below his target's DEF.
ANY_DIFFICULTY = "any-difficulty"
# Moments for each defender: the difficulties are announced; the attacks have their targets; the blows are over.
BEFORE_ATTACK_ROLLS, BEFORE_DEFENCE_ROLLS, ATTACKS_OVER = "before-attack-rolls", "before-defence-rolls", "attacks-over"
# A moment for the attacker, whose attack has succeeded and is not parried yet. True cancels it.
ATTACK_SUCCEEDS = "attack-succeeds"
# A hook: the only opponent whom his next attack may go to, or None. Then the moment at which it has its difficulty.
SINGLES_OUT, ATTACK_ANNOUNCED = "singles-out", "attack-announced"
# The difficulties on offer go up to two sixes, and at least this far above the least.
_TWO_SIXES, _LEAST_SPAN = 12, 4


def revise(table: Table, index: int, **changes: Any) -> None:
    """Change one of the attacks under way, or with no changes drop it."""
    swings = table.combat.swings
    kept = (replace(swings[index], **changes),) if changes else ()
    table.state.combat = replace(table.combat, swings=(*swings[:index], *kept, *swings[index + 1 :]))


def comes_to_nothing(table: Table, index: int) -> Rule[None]:
    swing = table.combat.swings[index]
    revise(table, index)
    yield from table.trigger(Hook.ATTACK_OVER, swing.attacker, About(swing.target, True, swing.style))


def minimum(table: Table, attacker: int, target: int) -> int:
    """The least difficulty of an attack on a target: his DEF, if he placed any die in defence."""
    placed = table.hand(target).placed
    if not (placed and placed[1]) or table.modify(ANY_DIFFICULTY, attacker, False):
        return 0
    return table.value(target, Stat.DEF)


def next_targets(table: Table, attacker: int) -> list[int]:
    """Those whom his next attack may go to."""
    opponents, only = opponents_of(table, attacker), table.modify(SINGLES_OUT, attacker, None)
    return [one for one in opponents if one == only] or list(opponents)


def _targets_of(table: Table, swing: Swing) -> list[int]:
    opponents = [one for one in opponents_of(table, swing.attacker) if one not in swing.barred]
    return [one for one in opponents if minimum(table, swing.attacker, one) <= swing.difficulty]


def attack_test(table: Table, attacker: int, difficulty: int = 0, among: Sequence[int] = ()) -> Test:
    """Against several opponents, whom it is about is not known yet."""
    opponents = among or next_targets(table, attacker)
    about = About(opponents[0] if len(opponents) == 1 else None, melee=True)
    test = roll_of(table, attacker, Stat.ATT, [("source.chosen", difficulty)], about=about)
    if len(opponents) > 1 and len(_allow_one_roll(table, test, opponents)) == len(opponents):
        return replace(test, rerolls=())
    return test


def _allow_one_roll(table: Table, test: Test, opponents: Sequence[int]) -> list[int]:
    """Those against whom this test could not be rolled again."""
    about = About(test.fighter, melee=True)
    return [
        one for one in opponents if test.rerolls and not table.modify(Hook.TESTED_AGAINST, one, test, about).rerolls
    ]


def difficulties(test: Test, least: int) -> range:
    """One that the lowest successful die would pass anyway is only easier to parry, so it is left out."""
    surest = max(test.bonus, test.characteristic) + 2 if test.one_fails else test.bonus + 1
    low = max(surest, least, 1)
    return range(low, max(test.bonus + _TWO_SIXES, low + _LEAST_SPAN) + 1)


class _Difficulties(Decision):
    """Every difficulty is accepted. Bots and odds weigh only the `likely` ones."""

    likely: Sequence[Answer] = ()

    def proposals(self) -> Sequence[Answer]:
        return self.likely


def _choose_difficulty(table: Table, fighter: int) -> Rule[Answer]:
    opponents = next_targets(table, fighter)
    test, left = attack_test(table, fighter, among=opponents), table.hand(fighter).attack
    least = [minimum(table, fighter, one) for one in opponents]
    span = difficulties(test, min(least))
    guards = [(table.value(one, Stat.DEF), dice) for one in opponents if (dice := table.hand(one).defence)]
    if guards:
        # The first is halfway between a sure attack and one that only a 6 parries.
        weakest = min(guards)[0]
        fair = max(min((test.bonus + weakest + 8) // 2, test.bonus + 6, weakest + 7), span[0])
        plain = [fair, *(one for one in span if one != fair)]
    else:
        plain = sorted({max(span[0], one) for one in least})
    options = [Answer("attack-at", fighter, None, (one,)) for one in plain]
    for way in strikes(table, fighter).values():
        if way.style and way.dice <= left:
            options += [Answer("attack-at-with", fighter, values=(one,), name=way.style) for one in span]
    if len(options) == 1:
        return options[0]
    # To count on rolling again pays only against a better fencer with several dice, or if more than a 6 allows it.
    gamble = len(test.rerolls) > 1 or any(defence > test.bonus and dice > 1 for defence, dice in guards)
    most = max(test.bonus + (9 if gamble else 6), span[0], *least)
    decision = _Difficulties(test.seat, "attack", options, {"subject": fighter, "left": left})
    decision.likely = [one for one in options if one.values[0] <= most]
    answer: Answer = yield decision
    return answer


@steps("combat.strike")
def announce(table: Table, seat: int) -> Rule[None]:
    """One more difficulty, until every attack die of the side has one."""
    defenders = table.fighting(1 - seat)
    fighter = next((one for one in table.fighting(seat) if table.hand(one).attack), None)
    if fighter is None or not defenders:
        if table.combat.swings:
            table.then(
                *moments(table, BEFORE_ATTACK_ROLLS, defenders),
                step("combat.roll-attacks"),
                step("combat.share-blows"),
                *moments(table, BEFORE_DEFENCE_ROLLS, defenders),
                step("combat.guard"),
                step("combat.roll-parries"),
                step("combat.land-blows"),
                *moments(table, ATTACKS_OVER, defenders),
            )
        return
    answer = yield from _choose_difficulty(table, fighter)
    way, difficulty = strikes(table, fighter)[answer.name], answer.values[0]
    table.emit(f"event.{answer.verb}", subject=fighter, difficulty=difficulty, name=way.style)
    table.update_hand(fighter, attack=table.hand(fighter).attack - way.dice)
    # A blow that takes several dice is as much stronger as it is difficult.
    barred = tuple(filterfalse(next_targets(table, fighter).__contains__, defenders))
    swing = Swing(fighter, difficulty, way.style, way.strength + difficulty * (way.dice > 1), barred=barred)
    swings = sorted((*table.combat.swings, swing), key=lambda one: (one.attacker, one.difficulty, one.style))
    table.state.combat = replace(table.combat, swings=tuple(swings))
    table.then(*moments(table, ATTACK_ANNOUNCED, [fighter]), step("combat.strike", seat))


@steps("combat.roll-attacks")
def roll_attack(table: Table) -> Rule[None]:
    index = next((index for index, one in enumerate(table.combat.swings) if not one.hits), None)
    if index is None:
        return
    table.then(step("combat.roll-attacks"))
    swing = table.combat.swings[index]
    targets = _targets_of(table, swing)
    about = About(targets[0] if len(targets) == 1 else None, True, swing.style)
    yield from table.trigger(Hook.ATTACKING, swing.attacker, about)
    barred = None if table[swing.attacker].out else (yield from _succeeds(table, swing, targets))
    if barred is None:
        yield from comes_to_nothing(table, index)
    else:
        revise(table, index, hits=True, barred=(*swing.barred, *barred))


def _succeeds(table: Table, swing: Swing, targets: list[int]) -> Rule[list[int] | None]:
    """None if it fails, or else those whom it misses all the same, because it was rolled again."""
    test = attack_test(table, swing.attacker, swing.difficulty, targets)
    if not (wary := _allow_one_roll(table, test, targets)):
        return [] if (yield from passes(table, test)) else None
    thrown = yield from roll(table, test)
    return wary * (len(thrown.faces) > 1) if test.passed(thrown.result) else None


@steps("combat.share-blows")
def share_blow(table: Table) -> Rule[None]:
    """A successful attack goes to any opponent whose minimum it meets."""
    index = next((index for index, one in enumerate(table.combat.swings) if one.target is None), None)
    if index is None:
        return
    table.then(step("combat.share-blows"))
    swing = table.combat.swings[index]
    attacker, facts = swing.attacker, {"subject": swing.attacker, "difficulty": swing.difficulty}
    targets = _targets_of(table, swing)
    if not targets:
        table.emit("event.below-minimum", **facts)
        yield from comes_to_nothing(table, index)
        return
    options = [Answer("attack", attacker, one) for one in targets]
    target = (yield from choose(table[attacker].seat, "blow", options, **facts)).target
    table.emit("event.blow", target=target, **facts)
    revise(table, index, target=target)
    if (yield from table.trigger(ATTACK_SUCCEEDS, attacker, About(target, True, swing.style))):
        yield from comes_to_nothing(table, index)


@steps("combat.land-blows")
def land_blows(table: Table) -> None:
    swings = table.combat.swings
    table.state.combat = replace(table.combat, swings=())
    table.then(*(step("combat.hit", one.attacker, one.target or 0, one.style, one.strength) for one in swings))
