"""The hidden piles of cards: making them, hiding them from a view, and making them up again."""

from functools import lru_cache
from random import Random

from msgspec.structs import replace

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.state import FACE_DOWN, NO_CARD, Camp, Marker, State
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Either, Ordering, shuffled
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
# A hook: the card that a fighter is activated with.
CARD = "card"


def without(cards: tuple[int, ...], gone: tuple[int, ...]) -> tuple[int, ...]:
    left = list(cards)
    for card in gone:
        while card in left:
            left.remove(card)
    return tuple(left)


def card_of(table: Table, fighter: int) -> int:
    return table.modify(CARD, fighter, table[fighter].card)


def cards_of(table: Table, seat: int) -> tuple[int, ...]:
    """The cards that still stand for a fighter."""
    fighters = [one for one in table.state.fighters if one.seat == seat and not one.out and one.aboard is None]
    lent = table.bearers(CARD)
    cards = {card_of(table, one.id) if one.id in lent else one.card for one in fighters if one.card != NO_CARD}
    return tuple(sorted(cards))


@steps("piles.gather")
def gather(table: Table) -> None:
    for seat in (0, 1):
        bearers = map(table.__getitem__, table.bearers(Hook.FACE_UP))
        fighters = [one for one in bearers if one.seat == seat and not one.out and one.aboard is None]
        cards = cards_of(table, seat)
        shown = tuple(sorted({card_of(table, one.id) for one in fighters if table.modify(Hook.FACE_UP, one.id, False)}))
        pile = cards if len(cards) == 1 else ()
        table.update_camp(seat, unplayed=cards, pile=pile, reserve=(), shown=shown, compelled="")
    table.then(step("piles.order"))


@steps("piles.order")
def order(table: Table) -> Rule[None]:
    """Both players order their piles at once, and in secret."""
    decisions = []
    for seat, camp in enumerate(table.state.camps):
        if not camp.sealed:
            decisions.append(Ordering(seat, f"{table.state.phase}-pile", without(camp.unplayed, camp.pile)))
    if not decisions:
        return
    seat, answer = yield Either(tuple(decisions))
    camp = table.state.camps[seat]
    pile = camp.pile + answer.values
    rest = without(camp.unplayed, pile)
    if table.update_camp(seat, pile=pile + rest if len(rest) == 1 else pile).sealed:
        table.whisper(seat, "event.pile", seat=seat, cards=table.state.camps[seat].pile)
    table.then(step("piles.order"))


def conceal(state: State, viewer: int | None) -> State:
    seen, (first, second) = state.__copy__(), state.camps
    seen.camps = (first if viewer == 0 else _face_down(first), second if viewer == 1 else _face_down(second))
    if state.markers:
        seen.markers = tuple(
            one if one.shown or one.seat == viewer else replace(one, real=None) for one in state.markers
        )
    return seen


@lru_cache(maxsize=64)
def _face_down(camp: Camp) -> Camp:
    if camp.ledger is not None:
        camp = replace(camp, ledger=camp.ledger.concealed())
    if camp.drawn is not None:
        camp = replace(camp, drawn=FACE_DOWN)
    # How far an unfinished pile has got is a secret too.
    pile = tuple([card if card in camp.shown else FACE_DOWN for card in camp.pile]) if camp.sealed else ()
    return replace(camp, pile=pile, reserve=tuple([card if card in camp.shown else FACE_DOWN for card in camp.reserve]))


def imagine(seen: State, rng: Random) -> State:
    state = seen.__copy__()
    state.camps = tuple(
        _made_up(camp, rng) if FACE_DOWN in (*camp.pile, *camp.reserve, camp.drawn) else camp for camp in seen.camps
    )
    state.camps = tuple([replace(one, ledger=one.ledger.imagined(rng)) if one.ledger else one for one in state.camps])
    state.markers = _guessed(seen.markers, rng)
    return state


def _guessed(markers: tuple[Marker, ...], rng: Random) -> tuple[Marker, ...]:
    """One counter of each owner is real."""
    guessed = list(markers)
    for owner in dict.fromkeys(one.owner for one in markers if one.real is None):
        own = [place for place, one in enumerate(markers) if one.owner == owner]
        unknown = shuffled([place for place in own if markers[place].real is None], rng)
        for place in unknown:
            guessed[place] = replace(markers[place], real=not any(guessed[other].real for other in own))
    return tuple(guessed)


def _made_up(camp: Camp, rng: Random) -> Camp:
    hidden = iter(shuffled([card for card in camp.unplayed if card not in camp.pile + camp.reserve], rng))
    cards = tuple([next(hidden) if card == FACE_DOWN else card for card in camp.pile + camp.reserve])
    drawn = next(hidden) if camp.drawn == FACE_DOWN else camp.drawn
    return replace(camp, pile=cards[: len(camp.pile)], reserve=cards[len(camp.pile) :], drawn=drawn)
