"""The Tactical roll, and drawing cards in turn: the reserve, and passing (chapters 3 and 4)."""

from itertools import combinations

from aarklash.editions.c3.characteristics import routed
from aarklash.editions.c3.dice import Opposed, Test
from aarklash.editions.c3.leadership import is_commander, led_test
from aarklash.editions.skirmish.hooks import Hook, Stat
from aarklash.editions.skirmish.state import Camp, Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, Decision, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()


def tactical_test(table: Table, fighter: int) -> Test:
    dice = table.modify(Hook.TACTICAL_DICE, fighter, 1) if is_commander(table, fighter) else 1
    return led_test(table, fighter, Stat.DIS, dice=dice)


@steps("tactics.roll")
def tactical_roll(table: Table) -> Rule[None]:
    chosen = []
    for seat in (0, 1):
        able = [
            one.id for one in table.state.fighters if one.seat == seat and not one.out and not routed(table, one.id)
        ]
        # A second die is worth about a point.
        tests = sorted((tactical_test(table, one) for one in able), key=lambda test: -test.bonus - 1.1 * test.dice)
        options = [Answer("coordinate", test.fighter, values=(test.bonus, test.dice)) for test in tests]
        if options:
            chosen.append(tests[options.index((yield from choose_routinely(seat, "coordinate", options)))])
    if len(chosen) == 2:
        table.state.tactician = yield Opposed((chosen[0], chosen[1]))
    elif chosen:
        table.state.tactician = chosen[0].seat
    table.emit("event.tactician" if len(chosen) == 2 else "event.tactician-unopposed", seat=table.state.tactician)


@steps("draw.begin")
def begin(table: Table) -> Rule[None]:
    state = table.state
    cards = [len(camp.unplayed) for camp in state.camps]
    numbers = [sum(one.seat == seat and not one.out for one in state.fighters) for seat in (0, 1)]
    for seat in (0, 1):
        passes = max(cards[1 - seat] - cards[seat], 0) if numbers[seat] <= numbers[1 - seat] else 0
        table.update_camp(seat, reserves_left=2 if seat == state.tactician else 1, passes_left=passes)
    options = [Answer("lead"), Answer("yield-lead")] if all(cards) else [Answer("lead")]
    answer = yield from choose(state.tactician, f"{state.phase}-lead", options)
    table.then(step("draw.turn", state.tactician if answer.verb == "lead" else 1 - state.tactician))


def _ways_to_draw(camp: Camp, opponent: Camp) -> list[Answer]:
    """In `values`, the top card comes first, then the cards played from the reserve."""
    held = [cards for count in range(len(camp.reserve) + 1) for cards in combinations(camp.reserve, count)]
    top = camp.pile[:1]
    options = [Answer("play", values=top + cards) for cards in held if top]
    options += [Answer("play", values=cards) for cards in held if cards]
    if top and camp.reserves_left:
        options += [Answer("reserve-and-play" if cards else "reserve", values=top + cards) for cards in held]
    if camp.passes_left and opponent.unplayed:
        options.append(Answer("pass", values=(camp.passes_left,)))
    return options


@steps("draw.turn")
def take_turn(table: Table, seat: int) -> Rule[None]:
    camp, opponent = table.state.camps[seat], table.state.camps[1 - seat]
    if camp.unplayed or opponent.unplayed:
        table.then(step("draw.turn", 1 - seat))
    if not camp.unplayed:
        return
    options = _ways_to_draw(camp, opponent)
    answer = options[0]
    if len(options) > 1:
        decision = Decision(seat, "draw", options)
        decision.secret = True
        answer = yield decision
    if answer.verb == "pass":
        table.update_camp(seat, passes_left=camp.passes_left - 1)
        table.emit("event.passes", seat=seat)
        return
    kept = answer.values[:1] if answer.verb != "play" else ()
    played = answer.values[len(kept) :]
    table.update_camp(
        seat,
        unplayed=tuple([card for card in camp.unplayed if card not in played]),
        pile=tuple([card for card in camp.pile if card not in answer.values]),
        reserve=tuple([card for card in camp.reserve if card not in played]) + kept,
        reserves_left=camp.reserves_left - len(kept),
    )
    if kept:
        table.emit("event.reserves", seat=seat)
    if played:
        table.emit("event.plays", seat=seat, cards=played)
        table.then(step("approach.deploy" if table.state.phase is Phase.APPROACH else "turn.begin", seat, *played))
