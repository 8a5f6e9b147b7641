"""Defence dice, shared out among the blows before any is rolled, and sustained defence (sections 10.3.3 and 10.4)."""

from aarklash.editions.c2.attacks import comes_to_nothing, revise
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.exchanges import SUSTAINED, Parry, defence_test, opponents_of, parries
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
_HARDER_EACH_TIME = 2


def parry_of(table: Table, fighter: int) -> Parry:
    """A way that he has announced replaces the plain one."""
    return list(parries(table, fighter).values())[-1]


@steps("combat.guard")
def guard(table: Table) -> Rule[None]:
    swings = table.combat.swings
    waiting = [index for index, one in enumerate(swings) if one.guard is None]
    if not waiting:
        return
    table.then(step("combat.guard"))
    swing, fighter = swings[waiting[0]], swings[waiting[0]].target or 0
    dice = 0 if table[fighter].out else table.hand(fighter).defence
    blows = sum([swings[index].target == fighter for index in waiting])
    fair = -(-dice // blows)
    counts = sorted(range(dice + 1), key=lambda count: (count != fair, -count))
    options = [Answer("parry" if count else "no-parry", fighter, values=(count,)) for count in counts]
    # Only by a parry of their own could his opponents earn another attack.
    last = blows == 1 and not any(table.hand(one).defence for one in opponents_of(table, fighter))
    facts = {"subject": fighter, "target": swing.attacker, "difficulty": swing.difficulty, "more": blows - 1}
    answer = yield from (choose_routinely if last else choose)(table[fighter].seat, "parry", options, **facts)
    if spent := answer.values[0]:
        table.emit("event.guards", values=answer.values, **facts)
        table.update_hand(fighter, defence=dice - spent)
    revise(table, waiting[0], guard=spent)


@steps("combat.roll-parries")
def roll_parry(table: Table, successful: int = -1) -> Rule[None]:
    """`successful` is a fighter who has parried, and may go on with that die once all are rolled."""
    index = next((index for index, one in enumerate(table.combat.swings) if one.guard and not one.tried), None)
    if index is None:
        if successful >= 0:
            table.then(step("combat.sustain", successful, _HARDER_EACH_TIME))
        return
    swing = table.combat.swings[index]
    fighter = swing.target or 0
    parried = yield from _parries(table, index, parry_of(table, fighter), swing.guard or 0)
    table.then(step("combat.roll-parries", fighter if parried and may_sustain(table, fighter) else successful))


def _parries(table: Table, index: int, parry: Parry, dice: int) -> Rule[bool]:
    swing = table.combat.swings[index]
    fighter = swing.target or 0
    if not (yield from passes(table, defence_test(table, fighter, swing.attacker, swing.difficulty, parry, dice))):
        revise(table, index, difficulty=0, guard=0, tried=True)
        return False
    table.emit("event.parried", subject=fighter)
    yield from table.trigger(Hook.PARRIED, fighter, About(swing.attacker, True, parry.style))
    yield from comes_to_nothing(table, index)
    return True


def may_sustain(table: Table, fighter: int) -> bool:
    """He is outnumbered, placed no more dice in attack than in defence, and has not sustained a die in this combat."""
    hand = table.hand(fighter)
    attack, defence, _ = hand.placed or (0, 0, 0)
    able = len(opponents_of(table, fighter)) > 1 and not hand.sustaining
    return able and table.modify(Hook.MAY_SUSTAIN, fighter, defence >= attack)


@steps("combat.sustain")
def sustain(table: Table, fighter: int, harder: int) -> Rule[None]:
    swings = table.combat.swings
    open_blows = {
        Answer("sustain", fighter, one.attacker, (one.difficulty + harder,), one.style): index
        for index, one in sorted(enumerate(swings), key=lambda pair: pair[1].difficulty)
        if one.target == fighter and not one.tried
    }
    if not open_blows or table[fighter].out:
        return
    answer = yield from choose(table[fighter].seat, "sustain", list(open_blows), subject=fighter, harder=harder)
    table.emit("event.sustain", subject=fighter)
    table.update_hand(fighter, sustaining=True)
    if (yield from _parries(table, open_blows[answer], Parry(SUSTAINED, harder), 1)):
        table.then(step("combat.sustain", fighter, harder + _HARDER_EACH_TIME))
