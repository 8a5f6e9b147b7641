"""The combat phase: splitting frays, Initiative, and placing the dice (chapter 5)."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from aarklash.editions.common.hooks import NOTHING, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.characteristics import roll_of, routed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.exchanges import opponents_of
from aarklash.editions.skirmish.rules.frays import split_off, unsplit
from aarklash.editions.skirmish.rules.moments import for_everyone, moments
from aarklash.editions.skirmish.rules.trials import contend
from aarklash.editions.skirmish.state import Combat, Hand, Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.edition import Steps, each, step
from aarklash.kernel.effects import Until
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# A list: the ways to place his dice, when he has a choice. A moment: he has placed them.
PLACEMENTS, PLACED = "placements", "placed"
steps = Steps()
# A moment: the frays are split, and no combat has been picked yet.
FRAYS_SPLIT = "frays-split"
# Yes or no: whether his camp picks the first combat, even if it lost the Tactical roll.
PICKS_FIRST = "picks-first"


@steps("combat.phase")
def begin_phase(table: Table) -> None:
    table.state.phase = Phase.COMBAT
    table.expire_all(Until.PHASE)
    table.then(for_everyone(Hook.PHASE_BEGINS), step("combat.frays"))


@steps("combat.frays")
def find_frays(table: Table) -> None:
    engaged = [*filter(table.foes, table.everyone())]
    if engaged:
        table.emit("event.combat-phase")
        winner = table.state.tactician
        eager = [
            seat
            for seat in (winner, 1 - winner)
            if PICKS_FIRST in table.heard
            for one in table.standing(seat)
            if table.modify(PICKS_FIRST, one, False)
        ]
        table.then(
            step("combat.split", *engaged),
            *moments(table, FRAYS_SPLIT, engaged[:: 1 - 2 * winner]),
            step("combat.select", eager[0] if eager else winner),
        )


@steps("combat.split")
def split(table: Table, *fighters: int) -> Rule[None]:
    if left := unsplit(table, fighters):
        table.then(step("combat.split", *left))
        yield from split_off(table, left)


@steps("combat.select")
def select(table: Table, seat: int) -> Rule[None]:
    drop_the_fallen(table)
    if table.state.combats:
        answer = yield from choose(seat, "select", [Answer("fight", values=combat) for combat in table.state.combats])
        table.then(step("combat.begin", answer.values[0]), step("combat.select", 1 - seat))


def drop_the_fallen(table: Table) -> None:
    """An effect may kill fighters whose combat is still to come."""
    fighters = table.state.fighters
    if not [one for combat in table.state.combats for one in combat if fighters[one].out]:
        return
    left = [tuple(one for one in combat if not table[one].out) for combat in table.state.combats]
    table.state.combats = tuple(combat for combat in left if len({table[one].seat for one in combat}) == 2)


@steps("combat.begin")
def begin(table: Table, fighter: int) -> None:
    """Fight the combat that this fighter was put in."""
    state = table.state
    fighters = next(combat for combat in state.combats if fighter in combat)
    state.combats = tuple(combat for combat in state.combats if combat != fighters)
    open_combat(table, fighters)


def open_combat(table: Table, fighters: Sequence[int]) -> None:
    state = table.state
    state.combat = Combat(tuple(Hand(one) for one in fighters))
    sides = (table.fighting(0), table.fighting(1))
    table.emit("event.combat", sides=sides)
    loser_first = sides[1 - state.tactician] + sides[state.tactician]
    table.then(
        *moments(table, Hook.BEFORE_COMBAT, loser_first),
        *moments(table, Hook.BEFORE_INITIATIVE, loser_first),
        step("combat.initiative"),
        step("combat.exchange"),
        step("combat.end"),
    )


def initiative_test(table: Table, fighter: int, comrades: int) -> Test:
    return roll_of(table, fighter, Stat.INI, bonus=[("source.numbers", comrades)] if comrades else [])


@steps("combat.initiative")
def initiative(table: Table) -> Rule[None]:
    if not ((ours := table.fighting(0)) and (theirs := table.fighting(1))):
        return
    sides = [[one for one in side if not is_inert(table, one)] for side in (ours, theirs)]
    first = (yield from _roll_initiative(table, sides)) if all(sides) else int(bool(sides[1]))
    table.state.combat = replace(table.combat, first=first)
    order = sides[1 - first] + sides[first]
    table.then(*moments(table, Hook.AFTER_INITIATIVE, order), *each("combat.place", order))


@varies
def may_lead(table: Table, side: list[int]) -> list[int]:
    """Those of a side who may make its Initiative test."""
    return side


def _initiative_tests(table: Table, side: list[int]) -> list[Test]:
    """The best first."""
    tests = [initiative_test(table, one, len(side) - 1) for one in may_lead(table, side)]
    return tests if len(tests) == 1 else sorted(tests, key=lambda test: -test.bonus)


def _roll_initiative(table: Table, sides: list[list[int]]) -> Rule[int]:
    chosen = []
    for seat, side in enumerate(sides):
        tests, pick = table.once(_initiative_tests, side), 0
        if len(tests) > 1:
            options = [Answer("initiative", test.fighter, values=(test.bonus,)) for test in tests]
            pick = options.index((yield from choose_routinely(seat, "initiative", options)))
        chosen.append(tests[pick])
    first = yield from contend(table, chosen[0], chosen[1])
    table.emit("event.initiative", subject=chosen[first].fighter)
    return first


def placements(table: Table, fighter: int, opponents: int) -> list[tuple[int, int, int]]:
    """The ways to place a fighter's dice, as (attack, defence, spare), the most even first."""
    if is_inert(table, fighter):
        return [(0, 0, 0)]
    dice = max(table.modify(Hook.COMBAT_DICE, fighter, 1 + opponents), 0)
    extra = table.modify(Hook.ATTACK_DICE, fighter, 0)
    if table.modify(Hook.ALL_IN_DEFENCE, fighter, False):
        return [(0, dice + extra, 0)]
    if table.modify(Hook.ALL_IN_ATTACK, fighter, False):
        return [(dice + extra, 0, 0)]
    ways = list(_splits(dice, extra, table.modify(Hook.SPARE_DICE, fighter, 0)))
    ways = table.modify(PLACEMENTS, fighter, allowed(table, fighter, ways))
    return sorted(ways, key=lambda way: abs(way[0] - way[1] - 0.1))


@lru_cache(maxsize=64, typed=True)
def _splits(dice: int, extra: int, most_spare: int) -> tuple[tuple[int, int, int], ...]:
    return tuple(
        (attack + extra, dice - spare - attack, spare)
        for spare in range(min(most_spare, dice), -1, -1)
        for attack in range(dice - spare + 1)
    )


@varies
def allowed(table: Table, fighter: int, ways: list[tuple[int, int, int]]) -> list[tuple[int, int, int]]:
    if not routed(table, fighter):
        return ways
    return [way for way in ways if way[0] + way[2] <= way[1]] or [(0, sum(ways[0]), 0)]


def _dice_offered(table: Table, fighter: int) -> list[Answer]:
    opponents = opponents_of(table, fighter)
    ways = placements(table, fighter, len(opponents))
    if all(is_inert(table, one) for one in opponents):
        ways.sort(key=lambda way: -way[0])
    return [Answer("dice-spare" if way[2] else "dice", fighter, values=way) for way in ways]


@steps("combat.place")
def place_dice(table: Table, fighter: int) -> Rule[None]:
    seat = table[fighter].seat
    if table[fighter].out or not table.fighting(1 - seat):
        return
    yield from table.trigger(Hook.PLACING, fighter)
    answer = yield from choose(seat, "dice", table.once(_dice_offered, fighter), subject=fighter)
    attack, defence, spare = answer.values
    ward = table.modify(Hook.WARD_DICE, fighter, 0)
    table.update_hand(
        fighter, attack=attack, defence=defence, spare=spare, ward=ward, placed=(attack, defence + ward, spare)
    )
    table.emit(f"event.{answer.verb}", subject=fighter, values=answer.values)
    yield from table.witness(PLACED, [fighter], NOTHING)


def close_combat(table: Table) -> None:
    for fighter in table.fighting(0) + table.fighting(1):
        table.update(fighter, fought=True)
        table.expire(fighter, Until.COMBAT)
    table.state.combat = None


@steps("combat.end")
def end(table: Table) -> None:
    sides = [table.fighting(0), table.fighting(1)]
    close_combat(table)
    if not all(sides):
        table.then(step("pursuit.offer", *sides[0], *sides[1]))
