"""Devastating attacks: single blows outside the turn of a combat, and the counter-attacks that they draw (8.2.3.7)."""

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.melee.attacks import (
    DEVASTATING,
    Blow,
    attack_test,
    counter_penalty,
    defences,
    difficulties,
    finesse,
    parries,
    strike,
    swing,
)
from aarklash.editions.ragnarok.melee.combat import side, unplaced, update_side
from aarklash.editions.ragnarok.melee.frays import opponents
from aarklash.editions.ragnarok.rules.dice import Pool, readied
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
# A deed of a fighter: he has parried a devastating attack with a die that he had not placed.
CAUGHT_OFF_GUARD = "caught-off-guard"


@steps("combat.devastate")
def devastate(field: Field, attacker: int, difficulty: int, bonus: int, chain: int) -> Rule[None]:
    if not able(field, attacker) or not (targets := opponents(field, attacker)):
        return
    groups = {Answer("devastate", attacker, group[0]): group for group in field.groups(targets)}
    group = groups[(yield from choose_routinely(field[attacker].seat, "devastate", list(groups), subject=attacker))]
    target = max(group, key=lambda one: field[one].wounds)
    field.emit("event.devastates", subject=attacker, target=target)
    yield from _blow(field, attacker, target, Blow(difficulty, bonus, chain), DEVASTATING)


@steps("combat.riposte")
def riposte(field: Field, attacker: int, target: int, style: str = "") -> Rule[None]:
    """A single attack die, such as is won by countering a single blow."""
    if able(field, attacker) and able(field, target):
        test = attack_test(field, attacker, About(target, melee=True), 0)
        options = [Answer("attack", attacker, values=(one,)) for one in difficulties(test)]
        ask = choose if _can_parry(field, target) else choose_routinely
        answer = yield from ask(test.seat, "attack", options, subject=attacker, target=target, dice=1)
        yield from _blow(field, attacker, target, Blow(answer.values[0]), style)


def _blow(field: Field, attacker: int, target: int, blow: Blow, style: str) -> Rule[None]:
    about = About(target, melee=True, style=style)
    test = yield from readied(field, attacker, attack_test(field, attacker, about, blow.difficulty), about)
    (die,) = yield Pool(test, 1)
    if die.by >= 0 and not (yield from _wards_off(field, target, attacker, blow, style)):
        blow = blow._replace(rows=finesse(field, attacker, die.by))
        yield from strike(field, [attacker], [target], blow, 1, about)


def _pooled(field: Field, fighter: int) -> bool:
    own = side(field, field[fighter].seat)
    return fighter in own.fighters and own.defence > 0


def _can_parry(field: Field, fighter: int) -> bool:
    return _pooled(field, fighter) or field[fighter].guard > 0 or unplaced(field, fighter) > 0


def _wards_off(field: Field, target: int, attacker: int, blow: Blow, style: str) -> Rule[bool]:
    """He may use a defence die that is left, or one that he has not placed."""
    if not _can_parry(field, target):
        return False
    seat, options = field[target].seat, defences(field, target, attacker, blow.difficulty, (1, 0))
    facts = {"subject": target, "target": attacker, "hits": 1, "difficulty": blow.difficulty}
    plain, counters = (yield from choose_routinely(seat, "defend", options, **facts)).values
    if not (plain or counters):
        return False
    if _pooled(field, target):
        update_side(field, seat, defence=side(field, seat).defence - 1)
    elif field[target].guard:
        field.update(target, guard=field[target].guard - 1)
    else:
        field.update(target, spent=field[target].spent + 1)
        field.note(target, CAUGHT_OFF_GUARD)
    swing(field, [target])
    penalty = counters * (counter_penalty(field, target, attacker) or 0)
    parried = yield from parries(field, target, About(attacker, melee=True, style=style), blow.difficulty, 1, penalty)
    if parried and counters:
        field.emit("event.counters", subject=target, count=1)
        field.then(step("combat.riposte", target, attacker))
    return bool(parried)
