"""Attacks, defences, counter-attacks, master strikes and devastating attacks (8.2.3.4 to 8.3.3)."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.editions.ragnarok.combat import SWUNG, against, lead, side, standing, unplaced, update_side, wanted_later
from aarklash.editions.ragnarok.dice import Die, Pool, Test, readied, successes, test_of
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.frays import fray, opponents
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.measures import able, levels_left
from aarklash.editions.ragnarok.states import MASTER_STRIKES
from aarklash.editions.ragnarok.wounds import Hit, damage_of, harms_of, share_out
from aarklash.editions.skirmish.hooks import About, Stat
from aarklash.editions.skirmish.table import total_of
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

steps = Steps()
DEVASTATING = "devastating"
# A hook: 0 added to the STR of his master strikes. An `Amends` hook: whether his overkill gives a devastating attack.
MASTER_BONUS, DEVASTATES = "master-bonus", "devastates"
# The natural results that an attack may be announced for.
_AIMS = range(2, 13)


class Style(NamedTuple):
    """A way to attack. If it succeeds by `margin`, its difficulty is added to STR. With None, it never is."""

    name: str = ""
    # All the attack dice become one.
    merges: bool = False
    penalty: int = 0
    margin: int | None = None


PLAIN, MASTER_STRIKE = Style(), Style("master-strike", merges=True, margin=0)


def styles(field: Field, fighter: int, dice: int) -> tuple[Style, ...]:
    usual = (PLAIN, MASTER_STRIKE) if dice > 1 and field.modify(MASTER_STRIKES, fighter, False) else (PLAIN,)
    return field.modify(Hook.STYLES, fighter, usual, About(figure=dice))


def attack_test(field: Field, fighter: int, about: About, difficulty: int, style: Style = PLAIN) -> Test:
    terms = field.terms(fighter, Stat.ATT, about) + (("source.master-strike", -style.penalty),) * bool(style.penalty)
    return test_of(
        field, fighter, Stat.ATT, ("source.announced", difficulty), about=about, terms=terms, margin=style.margin or 0
    )


def _difficulties(test: Test, style: Style) -> list[int]:
    base = total_of(test.terms) + total_of(test.on_die)
    least = _AIMS[0] - test.one_is_safe - (style.margin or 0)
    return sorted({max(base + natural, 0) for natural in range(least, _AIMS[-1] + 1)})


def attack_dice(field: Field, seat: int) -> int:
    """Those placed, as far as the fighters who still have an opponent can supply them, and those won since."""
    own, enemies = side(field, seat), set(standing(field, 1 - seat))
    if not enemies or not field.modify(Hook.MAY_ATTACK, lead(field, seat), True):
        return 0
    hands = dict(zip(own.fighters, own.hands, strict=True))
    fighting = [one for one in own.fighters if enemies.intersection(opponents(field, one))]
    supplied = sum([hands[one] for one in fighting if able(field, one)])
    lost = max(own.attack - supplied, 0)
    lost = field.modify(Hook.DICE_LOST, lead(field, seat), lost) if lost else 0
    return min(own.attack - lost, sum([hands[one] for one in fighting])) + own.counters * bool(standing(field, seat))


@steps("combat.attack")
def attack(field: Field, seat: int) -> Rule[None]:
    """The sides strike in turn for as long as either has attack dice."""
    dice, who, about = attack_dice(field, seat), lead(field, seat), against(field, seat)
    update_side(field, seat, attack=0, counters=0)
    if dice or side(field, 1 - seat).attack or side(field, 1 - seat).counters:
        field.then(step("combat.attack", 1 - seat))
    if not dice:
        return
    ways = {style.name: style for style in styles(field, who, dice)}
    options = [
        Answer("attack", who, values=(difficulty,), name=name)
        for name, style in ways.items()
        for difficulty in _difficulties(attack_test(field, who, about, 0, style), style)
    ]
    # With nobody to parry, the lowest difficulty is plainly best.
    ask = choose if side(field, 1 - seat).defence or len(ways) > 1 else choose_routinely
    answer = yield from ask(seat, "attack", options, subject=who, target=about.other, dice=dice)
    style, difficulty = ways[answer.name], answer.values[0]
    about = replace(about, style=style.name)
    _swing(field, standing(field, seat))
    test = yield from readied(field, who, attack_test(field, who, about, difficulty, style), about)
    rolled: tuple[Die, ...] = yield Pool(test, 1 if style.merges else dice)
    hits = yield from field.amend(Hook.HITS, who, successes(rolled), about)
    hits -= yield from _defend(field, 1 - seat, who, hits, difficulty)
    # The defender parries the worst blows first.
    plain = min(hits, sum([0 <= die.by < style.margin for die in rolled]) if style.margin is not None else hits)
    bonus = difficulty + field.modify(MASTER_BONUS, who, 0) if style.margin is not None else 0
    for count, more in ((hits - plain, bonus), (plain, 0)):
        if count > 0:
            yield from _strike(
                field, side(field, seat).fighters, standing(field, 1 - seat), Blow(difficulty, more), count, about
            )


def _swing(field: Field, fighters: Sequence[int]) -> None:
    field.update_each({one: {"did": (*field[one].did, SWUNG)} for one in fighters if SWUNG not in field[one].did})


def counter_penalty(field: Field, defender: int, attacker: int) -> int | None:
    if not field.modify(Hook.MAY_ATTACK, defender, True) or not field.modify(Hook.COUNTERABLE, attacker, True):
        return None
    return field.modify(Hook.COUNTER_ATTACK, defender, None)


def defence_test(field: Field, defender: int, about: About, difficulty: int, penalty: int = 0) -> Test:
    harder: tuple[Term, ...] = (("source.counter-attack", penalty),) * bool(penalty)
    return test_of(field, defender, Stat.DEF, ("source.announced", difficulty), *harder, about=about)


def _parries(field: Field, defender: int, about: About, difficulty: int, dice: int, penalty: int = 0) -> Rule[int]:
    if not dice:
        return 0
    test = yield from readied(field, defender, defence_test(field, defender, about, difficulty, penalty), about)
    return successes((yield Pool(test, dice)))


def _defend(field: Field, seat: int, attacker: int, hits: int, difficulty: int) -> Rule[int]:
    """How many of the hits are parried. `values` are the dice that parry plainly and those that counter-attack."""
    own, who, about = side(field, seat), lead(field, seat), About(attacker, melee=True)
    if not hits or not own.defence or not standing(field, seat):
        return 0
    penalty, fighters = counter_penalty(field, who, attacker), standing(field, seat)
    sparing = any(wanted_later(field, one) for one in fighters) or counter_penalty(field, attacker, who) is not None
    totals = range(own.defence, -1 if sparing else own.defence - 1, -1)
    splits = [(total - counters, counters) for total in totals for counters in _counters(total, penalty)]
    ask = choose if penalty else choose_routinely
    facts = {"subject": who, "target": attacker, "hits": hits, "difficulty": difficulty}
    plain, counters = (
        yield from ask(seat, "defend", [Answer("defend", who, values=one) for one in splits], **facts)
    ).values
    _swing(field, fighters)
    won = min((yield from _parries(field, who, about, difficulty, counters, penalty or 0)), hits)
    parried = yield from _parries(field, who, about, difficulty, plain)
    update_side(field, seat, defence=own.defence - plain - counters, counters=own.counters + won)
    if won:
        field.emit("event.counters", subject=who, count=won)
    return min(won + parried, hits)


def _counters(dice: int, penalty: int | None) -> Sequence[int]:
    if penalty is None:
        return (0,)
    return (dice,) if penalty == 0 else range(dice + 1) if dice <= 4 else (0, dice)


class Blow(NamedTuple):
    """What a devastating attack takes over from the attack that caused it, and how many it has led to."""

    difficulty: int
    bonus: int = 0
    chain: int = 0


def _strike(
    field: Field, attackers: Sequence[int], enemies: Sequence[int], blow: Blow, count: int, about: About
) -> Rule[None]:
    """Damage Rolls against those who are in contact with the attackers, and any devastating attacks."""
    seat = field[attackers[0]].seat
    rivals = {
        one: [pair[seat] for pair in fray(field).pairs if pair[1 - seat] == one and pair[seat] in attackers]
        for one in enemies
    }
    if not (victims := [one for one in enemies if rivals[one] and able(field, one)]):
        return
    who = next((one for one in attackers if able(field, one)), attackers[0])

    def heirs(victim: int) -> list[int]:
        """Those who would have another opponent for a devastating attack."""
        return [one for one in rivals[victim] if able(field, one) and set(opponents(field, one)) - {victim}]

    strength = field.terms(who, Stat.STR, about) + (("source.master-strike", blow.bonus),) * bool(blow.bonus)
    enough = levels_left(field, victims[0]) + any(map(heirs, victims))
    damage = damage_of(field, who, victims[0], strength, about, count=count, enough=enough)
    harms = yield from harms_of(field, damage, about)
    hits = yield from share_out(field, damage, harms, victims, about, lambda victim: len(heirs(victim)))
    if len(attackers) == 1 and hits:
        # Each roll of one fighter is judged against what his victim had before them all.
        hits += [
            Hit(hits[-1].victim, harm.wounds, hits[-1].left)
            for harm in harms[len(hits) :]
            if harm.wounds > hits[-1].left
        ]
    relentless, more = blow.chain < field.modify(Hook.RELENTLESS, who, 0), list[Step]()
    for hit in hits:
        if hit.kills and (hit.wounds > hit.left or relentless) and (able_heirs := heirs(hit.victim)):
            heir = min(able_heirs, key=lambda one: sum([later.args[0] == one for later in more]))
            if (yield from field.amend(DEVASTATES, heir, True, about)):
                more.append(step("combat.devastate", heir, blow.difficulty, blow.bonus, blow.chain + 1))
    field.then(*more)


@steps("combat.devastate")
def devastate(field: Field, attacker: int, difficulty: int, bonus: int, chain: int) -> Rule[None]:
    if not able(field, attacker) or not (targets := opponents(field, attacker)):
        return
    seat, options = field[attacker].seat, [Answer("devastate", attacker, group[0]) for group in field.groups(targets)]
    answer = yield from choose_routinely(seat, "devastate", options, subject=attacker)
    target = targets[0] if answer.target is None else answer.target
    about = About(target, melee=True, style=DEVASTATING)
    field.emit("event.devastates", subject=attacker, target=target)
    test = yield from readied(field, attacker, attack_test(field, attacker, about, difficulty), about)
    if successes((yield Pool(test, 1))) and not (yield from _wards_off(field, target, attacker, difficulty)):
        yield from _strike(field, [attacker], [target], Blow(difficulty, bonus, chain), 1, about)


def _wards_off(field: Field, target: int, attacker: int, difficulty: int) -> Rule[bool]:
    """Against a devastating attack he may use a defence die that is left, or one that he has not placed."""
    me, own = field[target], side(field, field[target].seat)
    pooled = target in own.fighters and own.defence > 0
    if not (pooled or me.guard or unplaced(field, target)):
        return False
    options = [Answer("defend", target, values=(1, 0)), Answer("defend", target, values=(0, 0))]
    facts = {"subject": target, "target": attacker, "hits": 1, "difficulty": difficulty}
    if not (yield from choose_routinely(me.seat, "defend", options, **facts)).values[0]:
        return False
    if pooled:
        update_side(field, me.seat, defence=own.defence - 1)
    else:
        field.update(target, **({"guard": me.guard - 1} if me.guard else {"spent": me.spent + 1}))
    _swing(field, [target])
    return bool((yield from _parries(field, target, About(attacker, melee=True, style=DEVASTATING), difficulty, 1)))
