"""Placing dice, announcing a difficulty and choosing a defence, by the Wounds that each is expected to give."""

from functools import lru_cache
from math import fsum

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.melee.attacks import PLAIN, Style, attack_test, defence_test, difficulties, styles
from aarklash.editions.ragnarok.melee.attacks import counter_penalty as countering
from aarklash.editions.ragnarok.melee.combat import against, combat, lead, placings, side, standing
from aarklash.editions.ragnarok.tactics.prospects import Prospects
from aarklash.editions.ragnarok.units.measures import levels_left
from aarklash.editions.ragnarok.units.states import EXTRA_DIE
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.effects import Until

# A difficulty that needs more than a natural 6 is never worth announcing.
_AIMS = 5
# Wounds decide a fray's outcome, so dealing one is worth a little more than sparing one. And what a die kept for a
# later combat is worth, as a share of one attack die now.
_ZEAL, _KEPT = 1.15, 0.7


@lru_cache(maxsize=4096)
def _spread(dice: int, chance: float) -> tuple[float, ...]:
    """The chance of each number of successes."""
    spread = [1.0]
    for _ in range(dice):
        spread = [a * (1 - chance) + b * chance for a, b in zip([*spread, 0.0], [0.0, *spread], strict=True)]
    return tuple(spread)


@lru_cache(maxsize=4096)
def _wounds(hits: int, chance: float, mean: float, levels: int) -> float:
    return fsum([share * min(count * mean, levels) for count, share in enumerate(_spread(hits, chance))])


@lru_cache(maxsize=8192)
def _unparried(hits: int, guards: int, parry: float, harm: tuple[float, float, int]) -> float:
    return fsum([share * _wounds(hits - count, *harm) for count, share in enumerate(_spread(guards, parry)[:hits])])


@lru_cache(maxsize=8192)
def _usable(attack: int, defence: int, fighters: int, survival: float) -> float:
    """The share of a side's attack dice that are left to strike with, since the slain take defence dice first."""
    if not attack or not fighters:
        return 0.0
    each = (attack + defence) / fighters / attack
    return fsum([share * min(left * each, 1) for left, share in enumerate(_spread(fighters, survival))])


class Offence:
    """One side's attacks on the other, in the combat under way."""

    def __init__(self, odds: Prospects, seat: int) -> None:
        field = self._field = odds.field
        self._odds, self._who, self._victim = odds, lead(field, seat), lead(field, 1 - seat)
        self._about, self._back = against(field, seat), against(field, 1 - seat)
        self.levels = max(sum([levels_left(field, one) for one in standing(field, 1 - seat)]), 1)
        self.victims, self.price = len(standing(field, 1 - seat)), odds.price(self._victim)
        self._aims = difficulties(attack_test(field, self._who, self._about, 0))[:_AIMS]
        self._armed = field.modify(Hook.MAY_ATTACK, self._who, True)
        self._harms: dict[int, tuple[float, float, int]] = {}
        self._chances: dict[tuple[int, Style], tuple[float, float]] = {}
        self._best: dict[tuple[int, int], float] = {}

    def harm(self, bonus: int = 0) -> tuple[float, float, int]:
        if bonus not in self._harms:
            strength = (*self._field.terms(self._who, Stat.STR, self._about), ("source.master-strike", bonus))
            self._harms[bonus] = (*self._odds.wounding(self._who, self._victim, strength, self._about), self.levels)
        return self._harms[bonus]

    def parry(self, difficulty: int, penalty: int = 0) -> float:
        return self._odds.passes(defence_test(self._field, self._victim, self._back, difficulty, penalty))

    def wounds(self, dice: int, guards: int, difficulty: int, style: Style = PLAIN) -> float:
        if (difficulty, style) not in self._chances:
            test = attack_test(self._field, self._who, self._about, difficulty + (style.margin or 0), style)
            self._chances[difficulty, style] = (self._odds.passes(test), self.parry(difficulty))
        (hit, parry), harm = self._chances[difficulty, style], self.harm(0 if style.margin is None else difficulty)
        spread = _spread(1 if style.merges else dice, hit)
        return fsum([share * _unparried(hits, guards, parry, harm) for hits, share in enumerate(spread)])

    def best(self, dice: int, guards: int) -> float:
        """The Wounds of plain attacks at the best difficulty."""
        if not dice or not self._armed:
            return 0.0
        if (dice, guards) not in self._best:
            self._best[dice, guards] = max(self.wounds(dice, guards, one) for one in self._aims[: 1 + 4 * bool(guards)])
        return self._best[dice, guards]


def _few(options: list[tuple[int, int]], most: int) -> list[tuple[int, int]]:
    """So many at most, evenly spread, with the first and the last."""
    if len(options) <= most:
        return options
    return [options[(len(options) - 1) * place // (most - 1)] for place in range(most)]


def _best_placing(odds: Prospects, seat: int) -> tuple[float, tuple[int, int]]:
    """Whoever places first expects the enemy's best reply."""
    field, first = odds.field, combat(odds.field).first
    own, enemy, theirs = Offence(odds, seat), Offence(odds, 1 - seat), side(field, 1 - seat)
    replies = [(theirs.attack, theirs.defence)] if first == seat else _few(placings(field, 1 - seat), 3)
    options = placings(field, seat)

    def survives(placing: tuple[int, int], wounds: float, offence: Offence) -> float:
        return _usable(*placing, offence.victims, round(1 - wounds / offence.levels, 2))

    def worth(mine: tuple[int, int], reply: tuple[int, int]) -> float:
        dealt, taken = own.best(mine[0], reply[1]), enemy.best(reply[0], mine[1])
        if first == seat:
            taken *= survives(reply, dealt, own)
        else:
            dealt *= survives(mine, taken, enemy)
        kept = sum(options[0]) - sum(mine)
        return (_ZEAL * dealt + (kept and kept * _KEPT * own.best(1, 0))) * own.price - taken * enemy.price

    return max((min(worth(mine, reply) for reply in replies), mine) for mine in _few(options, 12))


def place_dice(odds: Prospects, decision: Decision) -> Answer:
    field, seat = odds.field, decision.seat
    worth, placing = _best_placing(odds, seat)
    if (last := decision.options[-1]).verb == "extra-die":
        for one in standing(field, seat):
            field.gain(one, EXTRA_DIE, Until.ROUND, last.values[0])
        if _best_placing(odds, seat)[0] > worth:
            return last
    return Answer("dice", last.subject, values=placing)


def attack(odds: Prospects, decision: Decision) -> Answer:
    field, seat, dice = odds.field, decision.seat, decision.prompt.params["dice"]
    own, guards = Offence(odds, seat), side(field, 1 - seat).defence
    ways = {style.name: style for style in styles(field, lead(field, seat), dice)}
    options = [one for name in ways for one in [one for one in decision.options if one.name == name][: _AIMS + 1]]
    return max(options, key=lambda one: own.wounds(dice, guards, one.values[0], ways[one.name]))


def defend(odds: Prospects, decision: Decision) -> Answer:
    """A counter-attack is harder than a parry, and wins an attack die. Dice are spared once they add little."""
    field, seat, facts = odds.field, decision.seat, decision.prompt.params
    own, enemy, hits = Offence(odds, seat), Offence(odds, 1 - seat), facts["hits"]
    parry = enemy.parry(facts["difficulty"])
    counter = enemy.parry(facts["difficulty"], countering(field, facts["subject"], facts["target"]) or 0)
    riposte = own.best(1, side(field, 1 - seat).defence) * own.price

    def worth(answer: Answer) -> float:
        plain, counters = answer.values
        outcomes = [
            share
            * (min(won, hits) * riposte - _unparried(max(hits - won, 0), plain, parry, enemy.harm()) * enemy.price)
            for won, share in enumerate(_spread(counters, counter))
        ]
        return fsum(outcomes) - 0.05 * enemy.price * (plain + counters)

    return max(decision.options, key=worth)
