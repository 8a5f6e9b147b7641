"""The Tactical roll, and drawing cards in turn: the reserve, and passing (chapters 3 and 4)."""

from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.leadership import is_commander, led_test
from aarklash.editions.skirmish.rules.moments import moments
from aarklash.editions.skirmish.rules.piles import without
from aarklash.editions.skirmish.rules.trials import contend
from aarklash.editions.skirmish.state import NO_CARD, Camp, Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, Decision, choose, choose_routinely
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

steps = Steps()
# Yes or no: whether his DIS may make the Tactical roll, which starts at yes.
COORDINATES = "coordinates"
# What a player may be compelled to play.
LAST_CARD, WHOLE_RESERVE = "last", "reserve"
TOP_CARD, ONE_IN_RESERVE, TOP_TO_RESERVE = "top", "one-in-reserve", "top-to-reserve"
# A moment of the activation phase: the enemy has the lead, and has not drawn yet.
ENEMY_LEADS = "enemy-leads"
# Figures that any fighter of a camp may add to: its Tactical roll, and its passes in this phase.
TACTICAL_BONUS, PASSES = "tactical-bonus", "passes"
# Likewise, the cards that it may hold in reserve.
RESERVES = "reserves"
_TURN_OF = step("draw.turn", 0), step("draw.turn", 1)


@varies
def tactical_test(table: Table, fighter: int) -> Test:
    gifted = table.listens(Hook.TACTICAL_DICE, fighter) and is_commander(table, fighter)
    dice = table.modify(Hook.TACTICAL_DICE, fighter, 1) if gifted else 1
    return led_test(table, fighter, Stat.DIS, dice=dice)


@varies
def coordinators(table: Table, seat: int) -> list[int]:
    """Those whose DIS may make the Tactical roll."""
    alive = [one.id for one in table.state.fighters if one.seat == seat and not one.out]
    able = [one for one in alive if not routed(table, one) and not is_inert(table, one)]
    return [one for one in able if table.modify(COORDINATES, one, True)] if COORDINATES in table.heard else able


def _tactical_tests(table: Table, seat: int) -> dict[Answer, Test]:
    """The tests that a seat may make its Tactical roll with, the best first."""
    able = coordinators(table, seat)
    with table.at_rest():
        tests = [tactical_test(table, one) for one in able]
    if TACTICAL_BONUS in table.heard:
        camp = [one.id for one in table.state.fighters if one.seat == seat and not one.out]
        if terms := [term for one in camp for term in table.explain(TACTICAL_BONUS, one, 0)]:
            tests = [replace(test, terms=(*test.terms, *terms)) for test in tests]
    offers = [(Answer("coordinate", test.fighter, None, (test.bonus, test.dice)), test) for test in tests]
    # A second die is worth about a point.
    return dict(sorted(offers, key=lambda offer: -offer[0].values[0] - 1.1 * offer[1].dice))


@steps("tactics.roll")
def tactical_roll(table: Table) -> Rule[None]:
    chosen = []
    for seat in (0, 1):
        if tests := table.once(_tactical_tests, seat):
            chosen.append(tests[(yield from choose_routinely(seat, "coordinate", [*tests]))])
    for seat in (0, 1):
        table.update_camp(seat, coordinator=next((test.fighter for test in chosen if test.seat == seat), None))
    if len(chosen) == 2:
        table.state.tactician = yield from contend(table, chosen[0], chosen[1])
    elif chosen:
        table.state.tactician = chosen[0].seat
    table.emit("event.tactician" if len(chosen) == 2 else "event.tactician-unopposed", seat=table.state.tactician)


@steps("draw.begin")
def begin(table: Table) -> Rule[None]:
    state = table.state
    cards = [len(camp.unplayed) for camp in state.camps]
    seats = [one.seat for one in state.fighters if not one.out and one.card != NO_CARD]
    numbers = [seats.count(seat) for seat in (0, 1)]
    for seat in (0, 1):
        passes = max(cards[1 - seat] - cards[seat], 0) if numbers[seat] <= numbers[1 - seat] else 0
        passes += over_the_camp(table, PASSES, seat)
        reserves = (2 if seat == state.tactician else 1) + over_the_camp(table, Hook.ENEMY_RESERVES, 1 - seat)
        reserves += over_the_camp(table, RESERVES, seat)
        counters = over_the_camp(table, Hook.COUNTERS, seat)
        table.update_camp(seat, reserves_left=max(reserves, 0), passes_left=passes, counters=counters)
    options = [Answer("lead"), Answer("yield-lead")] if all(cards) else [Answer("lead")]
    answer = yield from choose(state.tactician, f"{state.phase}-lead", options)
    table.then(_TURN_OF[state.tactician if answer.verb == "lead" else 1 - state.tactician])


def over_the_camp(table: Table, hook: str, seat: int) -> int:
    total = 0
    for one in table.bearers(hook):
        if table[one].seat == seat and not table[one].out:
            total += table.modify(hook, one, 0)
    return total


@varies
def passes_left(table: Table, seat: int) -> int:
    return table.state.camps[seat].passes_left


def _ways_to_draw(camp: Camp, opponent: Camp, passes: int, *, may_pass: bool, may_spend: bool) -> list[Answer]:
    """In `values`, the top card comes first, then the cards played from the reserve."""
    if camp.compelled and (ways := _compelled_ways(camp)):
        return ways
    options = _ways_to_play(camp.pile[:1], camp.reserve, camp.reserves_left != 0)
    if may_pass and opponent.unplayed and not camp.compelled:
        if passes:
            options = [*options, Answer("pass", values=(passes,))]
        if camp.counters and may_spend:
            options = [*options, Answer("pass-by-counter", values=(camp.counters,))]
    return options


def _compelled_ways(camp: Camp) -> list[Answer]:
    if camp.compelled == LAST_CARD and camp.pile:
        return [Answer("play", values=camp.pile[-1:])]
    if camp.compelled == WHOLE_RESERVE:
        return [Answer("play", values=camp.pile[:1] + camp.reserve)]
    if camp.compelled in (TOP_CARD, TOP_TO_RESERVE) and camp.pile:
        return [Answer("play" if camp.compelled == TOP_CARD else "reserve", values=camp.pile[:1])]
    return [Answer("play", values=(card,)) for card in camp.reserve] if camp.compelled == ONE_IN_RESERVE else []


@lru_cache(maxsize=1024)
def _ways_to_play(top: tuple[int, ...], reserve: tuple[int, ...], may_reserve: bool) -> list[Answer]:
    held = [cards for count in range(len(reserve) + 1) for cards in combinations(reserve, count)]
    options = [Answer("play", values=top + cards) for cards in held if top]
    options += [Answer("play", values=cards) for cards in held if cards]
    if top and may_reserve:
        options += [Answer("reserve-and-play" if cards else "reserve", values=top + cards) for cards in held]
    return options


@steps("draw.turn")
def take_lead(table: Table, seat: int, *spent: int) -> Rule[None] | None:
    if spent:
        return take_turn(table, seat, *spent)
    if ENEMY_LEADS in table.heard and table.state.phase is Phase.ACTIVATION:
        watchers = moments(table, ENEMY_LEADS, table.standing(1 - seat))
        if watchers and table.state.camps[seat].unplayed:
            table.then(*watchers, step("draw.play", seat))
            return None
    return take_turn(table, seat)


@steps("draw.play")
def take_turn(table: Table, seat: int, *spent: int) -> Rule[None]:
    """`spent` are the seats that have used a counter in this turn, and then the player may not pass."""
    camp, opponent = table.state.camps[seat], table.state.camps[1 - seat]
    if not camp.unplayed:
        if opponent.unplayed:
            table.then(_TURN_OF[1 - seat])
        return
    options = _ways_to_draw(camp, opponent, passes_left(table, seat), may_pass=not spent, may_spend=seat not in spent)
    answer = options[0]
    if len(options) > 1:
        decision = Decision(seat, "draw", options)
        decision.secret = True
        answer = yield decision
    if answer.verb == "pass":
        table.update_camp(seat, passes_left=answer.values[0] - 1)
        table.emit("event.passes", seat=seat)
        table.then(step("draw.forbid-pass", seat) if opponent.counters else _TURN_OF[1 - seat])
        return
    if answer.verb == "pass-by-counter":
        table.then(step("draw.pass-by-counter", seat))
        return
    keeps_on = camp.counters and seat not in spent and not camp.compelled
    table.then(step("draw.keep-lead", seat, *spent) if keeps_on else _TURN_OF[1 - seat])
    kept = answer.values[:1] if answer.verb != "play" else ()
    played = answer.values[len(kept) :]
    table.update_camp(
        seat,
        unplayed=without(camp.unplayed, played),
        pile=without(camp.pile, answer.values),
        reserve=without(camp.reserve, played) + kept if camp.reserve else kept,
        reserves_left=camp.reserves_left - (0 if camp.compelled == TOP_TO_RESERVE else len(kept)),
        compelled="",
    )
    if kept:
        table.emit("event.reserves", seat=seat)
    if played:
        table.emit("event.plays", seat=seat, cards=played)
        table.then(Step("approach.deploy" if table.state.phase is Phase.APPROACH else "turn.begin", (seat, *played)))
