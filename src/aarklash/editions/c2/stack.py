"""The Tactical Roll, and the one stack that both players draw from (sections 6.5, 7.1 and 8)."""

from functools import lru_cache
from itertools import combinations

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules import draw
from aarklash.editions.skirmish.rules.piles import card_of, cards_of, without
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.adviser import card_urgency
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import SHUFFLE, Roll, Rule

steps, readings = Steps(), Readings()
# Enough dice that no card of a hundred is measurably likelier than another.
_SHUFFLED = 12


@readings(draw.coordinators)
def coordinators(table: Table, seat: int) -> list[int]:
    return [one.id for one in table.state.fighters if one.seat == seat and not one.out and not is_inert(table, one.id)]


def _scouts(table: Table) -> set[int]:
    return {card_of(table, one) for one in table.bearers(Hook.SCOUTING) if table.listens(Hook.SCOUTING, one)}


@steps("piles.gather")
def gather(table: Table) -> None:
    """At deployment, the Scouts' cards wait for a stack of their own."""
    later = _scouts(table) if table.state.phase is Phase.APPROACH else set()
    for seat in (0, 1):
        table.update_camp(seat, unplayed=tuple(card for card in cards_of(table, seat) if card not in later), reserve=())


@steps("stack.scouts")
def gather_scouts(table: Table) -> None:
    for seat in (0, 1):
        table.update_camp(seat, unplayed=tuple(card for card in cards_of(table, seat) if card in _scouts(table)))
    _allow_reserves(table)


@steps("draw.begin")
def begin(table: Table) -> None:
    if table.state.phase is Phase.APPROACH:
        table.then(step("stack.scouts"))
    _allow_reserves(table)


def _allow_reserves(table: Table) -> None:
    first = table.state.tactician
    for seat in (0, 1):
        reserves = (2 if seat == first else 1) + draw.over_the_camp(table, Hook.ENEMY_RESERVES, 1 - seat)
        table.update_camp(seat, reserves_left=max(reserves, 0))
    table.then(step("stack.draw", first))


@steps("stack.draw")
def draw_a_card(table: Table, seat: int) -> Rule[None]:
    """Drawing at random from what is left is drawing from a shuffled stack."""
    camps = table.state.camps
    first, second = without(camps[0].unplayed, camps[0].reserve), without(camps[1].unplayed, camps[1].reserve)
    if not (left := first + second):
        if any(camp.reserve for camp in camps):
            table.then(step("stack.play", seat if camps[seat].reserve else 1 - seat, seat))
        return
    number = 0
    for face in (yield Roll(SHUFFLE, seat, _SHUFFLED)) if len(left) > 1 else ():
        number = 6 * number + face - 1
    number %= len(left)
    owner = int(number >= len(first))
    table.update_camp(owner, drawn=left[number])
    table.then(step("stack.play", owner, seat))


@lru_cache(maxsize=256)
def _ways(drawn: int | None, reserve: tuple[int, ...], *, may_keep: bool) -> list[Answer]:
    """In `values`, the card drawn comes first, then those played from the reserve."""
    held = [cards for count in range(len(reserve) + 1) for cards in combinations(reserve, count)]
    if drawn is None:
        return [Answer("play", values=cards) for cards in held if cards]
    options = [Answer("play", values=(drawn, *cards)) for cards in held]
    if may_keep:
        options += [Answer("reserve-and-play" if cards else "reserve", values=(drawn, *cards)) for cards in held]
    return options


@steps("stack.play")
def play(table: Table, seat: int, drawer: int) -> Rule[None]:
    """The owner of the card plays it. Only if he drew it himself may he keep it."""
    camp = table.state.camps[seat]
    # Keeping the very last card would gain nothing.
    last = len(camp.unplayed) == len(camp.reserve) + 1 and not table.state.camps[1 - seat].unplayed
    options = [*_ways(camp.drawn, camp.reserve, may_keep=seat == drawer and not last and camp.reserves_left != 0)]
    answer = options[0]
    if len(options) > 1:
        kind = "stack-empty" if camp.drawn is None else "draw" if seat == drawer else "drawn-for-you"
        decision = Decision(seat, kind, options)
        decision.secret = True
        answer = yield decision
    kept = answer.values[:1] if answer.verb != "play" else ()
    played = answer.values[len(kept) :]
    table.update_camp(
        seat,
        unplayed=without(camp.unplayed, played),
        reserve=without(camp.reserve, played) + kept,
        reserves_left=camp.reserves_left - len(kept),
        drawn=None,
    )
    table.then(step("stack.draw", 1 - (seat if camp.drawn is None else drawer)))
    if kept:
        table.emit("event.reserves", seat=seat)
    if played:
        table.emit("event.plays", seat=seat, cards=played)
        table.then(step("approach.deploy" if table.state.phase is Phase.APPROACH else "turn.begin", seat, *played))


def _advise(odds: Prospects, decision: Decision) -> Answer:
    """Play what can charge at once, and keep the rest until the enemy has moved."""
    table = odds.table

    def merit(answer: Answer) -> float:
        played = answer.values[answer.verb != "play" :]
        return sum([1 if card_urgency(table, card) > 1 else -1 for card in played])

    return max(decision.options, key=merit)


TACTICS = dict.fromkeys(("draw", "drawn-for-you", "stack-empty"), _advise)
STANDING_ORDERS = {"draw": ("drawn-for-you", "stack-empty")}
