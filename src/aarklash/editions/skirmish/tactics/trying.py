"""What a rule would bring, found by playing it on a copy of the table. No effect is known by name."""

from collections.abc import Callable
from copy import copy
from itertools import zip_longest
from math import fsum
from typing import Any

from aarklash.editions.skirmish.ground.spots import merit
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.editions.skirmish.state import Fighter
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.marching import best_shot
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.geometry.shapes import distance
from aarklash.kernel.decisions import Decision
from aarklash.kernel.requests import Roll, Rule, SubRule, silence

# Tries of a rule that rolls dice. Each takes its own sixth of the first roll's outcomes.
_TRIES = 6
_MOST_REQUESTS = 200
# The chance of a fight this round for one who can reach an enemy or be reached, and for one who cannot.
_LIKELY, _UNLIKELY = 0.6, 0.03
_ROUT = 0.4
# What a cm of MOV is worth to one who has still to move, as a share of him.
_STRIDE = 0.004


def nearest_enemy(table: Table, fighter: int) -> tuple[int | None, float]:
    box, nearest, least = table.box(fighter), None, 1e9
    for enemy in table.standing(1 - table[fighter].seat):
        base = table.box(enemy)
        if (far := distance(box.x, box.y, base.x, base.y) - box.half_depth - base.half_depth) < least:
            nearest, least = enemy, far
    return nearest, least


def chance_of_a_fight(table: Table, fighter: int) -> float:
    if table[fighter].pose is None:
        return 0.0
    if table.foes(fighter):
        return 1.0
    enemy, far = nearest_enemy(table, fighter)
    able = [one for one in (fighter, enemy) if one is not None and not table[one].activated and not table.foes(one)]
    return _LIKELY if any(far <= 2 * table.mov(one) for one in able) else _UNLIKELY


def _standing(odds: Prospects, fighter: int) -> float:
    """A fighter's worth, and what he is likely to bring in this round, for the seat that is looking."""
    table = odds.table
    if fighter >= len(table.state.fighters) or table[fighter].out:
        return 0.0
    me, worth = table[fighter], odds.worth(fighter)
    sign = 1 if me.seat == odds.seat else -1
    if me.pose is None:
        return sign * worth
    own, foes = worth * (1 - _ROUT * routed(table, fighter)), table.foes(fighter)
    if not me.activated and not foes:
        own += worth * _STRIDE * table.mov(fighter)
        if sign > 0 and can_fire(table, fighter):
            own += best_shot(odds, fighter, moving=False)
    enemy = foes[0] if foes else nearest_enemy(table, fighter)[0]
    fight = [] if enemy is None else [fighter, *(foes[:3] or [enemy])]
    return sign * own + chance_of_a_fight(table, fighter) * odds.combat(fight)


def _play(odds: Prospects, rule: Rule[object], attempt: int) -> bool:
    """Play a rule with default answers and spread-out dice, and say whether chance had a part in it."""
    stack: list[Rule[Any]] = [rule]
    reply: Any = None
    rolls = 0

    def share() -> float:
        nonlocal rolls
        rolls += 1
        return ((attempt * (1 if rolls % 2 else _TRIES - 1) + rolls // 2 * 2) % _TRIES + 0.5) / _TRIES

    for _ in range(_MOST_REQUESTS):
        try:
            request = stack[-1].send(reply)
        except StopIteration as finished:
            stack.pop()
            reply = finished.value
            if not stack:
                break
            continue
        reply = None
        if isinstance(request, DamageRoll):
            left = share()
            reply = next(
                (harm for harm, chance in sorted(odds.chances(request)) if (left := left - chance) <= 0), Harm.NONE
            )
        elif isinstance(request, SubRule):
            stack.append(request.play(silence))
        elif isinstance(request, Roll):
            reply = tuple(1 + int(6 * share()) for _ in range(request.dice))
        elif isinstance(request, Decision):
            reply = request.accept(request.default)
    return rolls > 0


def gain_of(
    odds: Prospects, rule_on: Callable[[Table], Rule[object]], bonus: Callable[[Table], float] | None = None
) -> float:
    """The mean change in the standing of those whom a rule touches. `bonus` adds what that does not see."""
    table, seat, gains = odds.table, odds.seat, []
    before: dict[int, float] = {}
    for attempt in range(_TRIES):
        trial = Table(table.ruleset, table.setup, copy(table.state))
        by_chance = _play(odds, rule_on(trial), attempt)
        pairs = zip_longest(table.state.fighters, trial.state.fighters)
        touched = [new.id for old, new in pairs if old is None or (old is not new and _differs(old, new))]
        gain = bonus(trial) if bonus else 0.0
        if trial.state.zones != table.state.zones:
            gain += _zones_worth(trial, seat) - _zones_worth(table, seat)
        for fighter in touched:
            if fighter not in before:
                before[fighter] = _standing(odds, fighter)
            gain -= before[fighter]
        odds.look_at(trial, seat)
        for fighter in touched:
            gain += _standing(odds, fighter)
        odds.look_at(table, seat)
        gains.append(gain)
        if not by_chance:
            break
    return fsum(gains) / len(gains)


def _zones_worth(table: Table, seat: int) -> float:
    return fsum([merit(table, one) * (1 if table[one.owner].seat == seat else -1) for one in table.state.zones])


def _differs(old: Fighter, new: Fighter) -> bool:
    return (old.effects, old.wound, old.pose, old.breaches) != (new.effects, new.wound, new.pose, new.breaches)
