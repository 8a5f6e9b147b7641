"""Attacks, defences, counter-attacks and master strikes, and who earns a devastating attack (8.2.3.4 to 8.3.3)."""

from collections import Counter
from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.combat import SWUNG, against, lead, side, standing, update_side, wanted_later
from aarklash.editions.ragnarok.melee.frays import fray, opponents
from aarklash.editions.ragnarok.rules.dice import Die, Pool, Test, readied, successes, test_of
from aarklash.editions.ragnarok.rules.wound_table import Harm
from aarklash.editions.ragnarok.rules.wounds import Hit, damage_of, harms_of, share_out
from aarklash.editions.ragnarok.units.measures import able, combat_dice, levels_left
from aarklash.editions.ragnarok.units.states import MASTER_STRIKES
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

steps = Steps()
DEVASTATING = "devastating"
# A hook: 0 added to the STR of his master strikes. An `Amends` hook: whether his overkill gives a devastating attack.
MASTER_BONUS, DEVASTATES = "master-bonus", "devastates"
# A hook: 0 rows lower on the Wound Table, for a hit that has beaten its difficulty by the figure.
FINE_BLOW = "fine-blow"
# The natural results that an attack may be announced for.
_AIMS = range(2, 13)
# With more ways than this to share defence dice, all parry or all counter-attack.
_MOST_SPLITS = 5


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


def difficulties(test: Test, style: Style = PLAIN) -> list[int]:
    """Those worth announcing: a lower one would hit no oftener, and be easier to parry."""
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


def _wielders(field: Field, seat: int, dice: int) -> Counter[int]:
    """The attack dice by who rolls them, since Wounds can change a roll. The slain strike only with what is left."""
    own = side(field, seat)
    held = [one for one, hand in zip(own.fighters, own.hands, strict=True) for _ in range(hand)]
    held += [lead(field, seat)] * own.counters
    held.sort(key=lambda one: (not able(field, one), -field[one].wounds))
    alike: dict[tuple[bool, int], int] = {}
    return Counter(alike.setdefault((able(field, one), field[one].wounds), one) for one in held[:dice])


@steps("combat.attack")
def attack(field: Field, seat: int) -> Rule[None]:
    """The sides strike in turn for as long as either has attack dice."""
    dice, who, about = attack_dice(field, seat), lead(field, seat), against(field, seat)
    wielders, enemy = _wielders(field, seat, dice), side(field, 1 - seat)
    update_side(field, seat, attack=0, counters=0)
    if dice or enemy.attack or enemy.counters:
        field.then(step("combat.attack", 1 - seat))
    if not dice:
        return
    ways = {style.name: style for style in styles(field, who, dice)}
    options = [
        Answer("attack", who, values=(difficulty,), name=name)
        for name, way in ways.items()
        for difficulty in sorted(
            {each for one in wielders for each in difficulties(attack_test(field, one, about, 0, way), way)}
        )
    ]
    # With nobody to parry, the lowest difficulty is plainly best.
    ask = choose if enemy.defence or len(ways) > 1 else choose_routinely
    answer = yield from ask(seat, "attack", options, subject=who, target=about.other, dice=dice)
    style, difficulty = ways[answer.name], answer.values[0]
    about = replace(about, style=style.name)
    swing(field, standing(field, seat))
    rolled = yield from _roll(field, Counter([who]) if style.merges else wielders, about, difficulty, style)
    hits = yield from field.amend(Hook.HITS, who, successes(rolled), about)
    hits -= yield from _defend(field, 1 - seat, who, hits, difficulty)
    # The defender parries the best hits first.
    margins = (sorted([die.by for die in rolled if die.by >= 0]) + [0] * hits)[:hits]
    bonus, blows = difficulty + field.modify(MASTER_BONUS, who, 0), Counter[Blow]()
    for by in sorted(margins, reverse=True):
        masterly = style.margin is not None and by >= style.margin
        blows[Blow(difficulty, bonus * masterly, rows=finesse(field, who, by))] += 1
    for blow, count in blows.items():
        yield from strike(field, side(field, seat).fighters, standing(field, 1 - seat), blow, count, about)


def finesse(field: Field, attacker: int, by: int) -> tuple[Term, ...]:
    return tuple(field.explain(FINE_BLOW, attacker, 0, About(figure=by)))


def _roll(field: Field, wielders: Counter[int], about: About, difficulty: int, style: Style) -> Rule[tuple[Die, ...]]:
    """Dice that are read alike are rolled together."""
    pools: dict[Hashable, Pool] = {}
    for one, count in wielders.items():
        test = attack_test(field, one, about, difficulty, style)
        pool = pools.get(test.key(), Pool(test, 0))
        pools[test.key()] = Pool(pool.test, pool.count + count)
    rolled: tuple[Die, ...] = ()
    for pool in pools.values():
        rolled += yield Pool((yield from readied(field, pool.test.subject, pool.test, about)), pool.count)
    return rolled


def swing(field: Field, fighters: Sequence[int]) -> None:
    field.update_each({one: {"did": (*field[one].did, SWUNG)} for one in fighters if SWUNG not in field[one].did})


def counter_penalty(field: Field, defender: int, attacker: int) -> int | None:
    if not field.modify(Hook.MAY_ATTACK, defender, True) or not field.modify(Hook.COUNTERABLE, attacker, True):
        return None
    return field.modify(Hook.COUNTER_ATTACK, defender, None)


def defence_test(field: Field, defender: int, about: About, difficulty: int, penalty: int = 0) -> Test:
    harder: tuple[Term, ...] = (("source.counter-attack", penalty),) * bool(penalty)
    return test_of(field, defender, Stat.DEF, ("source.announced", difficulty), *harder, about=about)


def parries(
    field: Field, defender: int, about: About, difficulty: int, dice: int, penalty: int = 0, hits: int = 1
) -> Rule[int]:
    if not dice:
        return 0
    test = yield from readied(field, defender, defence_test(field, defender, about, difficulty, penalty), about)
    won = successes((yield Pool(test, dice)))
    about = replace(about, figure=max(min(dice, hits) - won, 0), detail=test)
    return (yield from field.amend(Hook.PARRIED, defender, won, about))


def defences(field: Field, defender: int, attacker: int, difficulty: int, totals: Sequence[int]) -> list[Answer]:
    """`values` are the dice that parry plainly and those that counter-attack. Countering comes first if it is free."""
    penalty, options = counter_penalty(field, defender, attacker), []
    test = defence_test(field, defender, About(attacker, melee=True), difficulty, penalty or 0)
    free = total_of(test.terms) + total_of(test.on_die) + _AIMS[0] >= test.difficulty
    for total in totals:
        counters = [0] if penalty is None else [total] if penalty == 0 else range(total + 1)
        few = counters if len(counters) <= _MOST_SPLITS else (0, total)
        options += [Answer("defend", defender, values=(total - one, one)) for one in sorted(few, reverse=free)]
    return options


def _defend(field: Field, seat: int, attacker: int, hits: int, difficulty: int) -> Rule[int]:
    """How many of the hits are parried. The slain take their defence dice with them."""
    own, fighters, about = side(field, seat), standing(field, seat), About(attacker, melee=True)
    dice = min(own.defence, sum([combat_dice(field, one) for one in fighters]))
    if not hits or not dice:
        return 0
    who = fighters[0]
    penalty = counter_penalty(field, who, attacker)
    riposte = side(field, 1 - seat).defence and own.attack and counter_penalty(field, attacker, who) is not None
    sparing = riposte or any(wanted_later(field, one) for one in fighters)
    options = defences(field, who, attacker, difficulty, range(dice, -1, -1) if sparing else [dice])
    ask = choose if penalty and not options[0].values[1] else choose_routinely
    answer = yield from ask(seat, "defend", options, subject=who, target=attacker, hits=hits, difficulty=difficulty)
    plain, counters = answer.values
    if plain or counters:
        swing(field, fighters)
    won = min((yield from parries(field, who, about, difficulty, counters, penalty or 0, hits)), hits)
    parried = yield from parries(field, who, about, difficulty, plain, hits=hits - won)
    update_side(field, seat, defence=dice - plain - counters, counters=own.counters + won)
    if won:
        field.emit("event.counters", subject=who, count=won)
    return min(won + parried, hits)


class Blow(NamedTuple):
    """What a devastating attack takes over from the attack that caused it, and how many it has led to."""

    difficulty: int
    bonus: int = 0
    chain: int = 0
    # The rows that this one hit has earned.
    rows: tuple[Term, ...] = ()


def strike(
    field: Field, attackers: Sequence[int], enemies: Sequence[int], blow: Blow, count: int, about: About
) -> Rule[None]:
    """Damage Rolls against those who are in contact with the attackers, and any devastating attacks."""
    seat, rivals = field[attackers[0]].seat, dict[int, list[int]]()
    for pair in fray(field).pairs:
        if pair[seat] in attackers and pair[1 - seat] in enemies and able(field, pair[1 - seat]):
            rivals.setdefault(pair[1 - seat], []).append(pair[seat])
    if not (levels := {one: levels_left(field, one) for one in sorted(rivals)}):
        return
    who, victims = next((one for one in attackers if able(field, one)), attackers[0]), list(levels)

    def heirs(victim: int) -> list[int]:
        """Those who would have another opponent for a devastating attack."""
        return [one for one in rivals[victim] if able(field, one) and set(opponents(field, one)) - {victim}]

    relentless = blow.chain < field.modify(Hook.RELENTLESS, who, 0)
    strength = field.terms(who, Stat.STR, about) + (("source.master-strike", blow.bonus),) * bool(blow.bonus)
    overkill = not relentless and any(map(heirs, victims))
    enough = max(levels.values()) + overkill
    damage = damage_of(field, who, victims[0], strength, about, count=count, enough=enough, overkill=overkill)
    if blow.rows:
        sources = (*damage.sources, *dict(blow.rows))
        damage = replace(damage, rows=damage.rows + total_of(blow.rows), sources=sources)
    harms = yield from harms_of(field, damage, about)
    hits = yield from share_out(field, damage, harms, victims, about, lambda victim: len(heirs(victim)))
    earned: list[int] = []
    for victim in _crushed(hits, harms, levels if len(attackers) == 1 else None, relentless=relentless):
        heir = min(heirs(victim), key=earned.count, default=None)
        if heir is not None and (yield from field.amend(DEVASTATES, heir, True, about)):
            earned.append(heir)
    field.then(*(step("combat.devastate", heir, blow.difficulty, blow.bonus, blow.chain + 1) for heir in earned))


def _crushed(hits: list[Hit], harms: Sequence[Harm], levels: dict[int, int] | None, *, relentless: bool) -> list[int]:
    """The victim of each roll that earns a devastating attack.

    A lone fighter's rolls are each judged against the `levels` that his victim had before them all.
    """
    found = [
        hit.victim
        for hit in hits
        if hit.kills and (relentless or hit.wounds > (levels[hit.victim] if levels else hit.left))
    ]
    if levels and hits:
        found += [hits[-1].victim for harm in harms[len(hits) :] if harm.wounds > levels[hits[-1].victim]]
    return found
