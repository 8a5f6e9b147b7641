"""Steps that read or change a hidden pile. Each does so last, so that a view can replay it."""

from random import Random

from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, Outcome
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.piles import card_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose, shuffled
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Roll, Rule

steps = Steps()
_SHUFFLING_DICE = 4


def pick_at_random(seat: int, count: int) -> Rule[int]:
    """One of so many, evenly, with dice."""
    dice = next(dice for dice in range(9) if 6**dice >= count)
    while dice:
        number = 0
        for face in (yield Roll("pick", seat, dice, ordered=True)):
            number = 6 * number + face - 1
        if number < 6**dice // count * count:
            return number % count
    return 0


def _turn_face_down(table: Table, seat: int) -> None:
    """Once cards have been moved unseen, only those that always lie face up are still known."""
    own = [one for one in table.state.fighters if one.seat == seat and not one.out]
    face_up = {one.card for one in own if table.modify(Hook.FACE_UP, one.id, False)}
    table.update_camp(seat, shown=tuple(card for card in table.state.camps[seat].shown if card in face_up))


def _tell_the_order(table: Table, seat: int) -> None:
    if pile := table.state.camps[seat].pile:
        table.whisper(seat, "event.pile", seat=seat, cards=pile)


@steps("tamper.top-to-end")
def top_to_end(table: Table, seat: int) -> None:
    pile = table.state.camps[seat].pile
    table.update_camp(seat, pile=pile[1:] + pile[:1])
    table.emit("event.top-card-to-end", seat=seat)
    _tell_the_order(table, seat)


@steps("tamper.swap")
def swap(table: Table, seat: int, first: int, second: int) -> None:
    camp, other = table.state.camps[seat], {first: second, second: first}
    pile, reserve = (tuple(other.get(card, card) for card in cards) for cards in (camp.pile, camp.reserve))
    table.update_camp(seat, pile=pile, reserve=reserve)
    table.emit("event.cards-swapped", seat=seat, cards=(first, second))
    _tell_the_order(table, seat)


@steps("tamper.shuffle")
def shuffle(table: Table, seat: int) -> Rule[None]:
    faces = yield Roll("shuffle", seat, _SHUFFLING_DICE, ordered=True)
    table.update_camp(seat, pile=shuffled(table.state.camps[seat].pile, Random(int("".join(map(str, faces))))))
    _turn_face_down(table, seat)
    table.emit("event.shuffles", seat=seat)
    _tell_the_order(table, seat)


@steps("tamper.play-now")
def play_now(table: Table, seat: int, card: int) -> None:
    camp = table.state.camps[seat]
    unplayed, pile, reserve = (
        tuple(one for one in cards if one != card) for cards in (camp.unplayed, camp.pile, camp.reserve)
    )
    table.update_camp(seat, unplayed=unplayed, pile=pile, reserve=reserve)
    table.emit("event.plays", seat=seat, cards=(card,))
    table.then(step("turn.interrupt", *(one for one in table.standing(seat) if card_of(table, one) == card)))


@steps("tamper.reorder")
def reorder(table: Table, seat: int) -> None:
    camp = table.state.camps[seat]
    if len(camp.unplayed) > 1:
        table.update_camp(seat, pile=(), reserve=())
        _turn_face_down(table, seat)
        table.then(step("piles.order"), step("tamper.set-aside", seat, len(camp.reserve)))


@steps("tamper.set-aside")
def set_aside(table: Table, seat: int, count: int) -> None:
    pile = table.state.camps[seat].pile
    table.update_camp(seat, pile=pile[count:], reserve=pile[:count])


@steps("tamper.peek")
def peek(table: Table, seat: int) -> Rule[None]:
    """The opponent of this seat draws one of its cards. He knows where it lies from then on."""
    camp = table.state.camps[seat]
    if not camp.pile:
        return
    card = camp.pile[(yield from pick_at_random(1 - seat, len(camp.pile)))]
    rest = tuple(one for one in camp.pile if one != card)
    table.update_camp(seat, pile=(card, *rest), shown=tuple(sorted({*camp.shown, card})))
    table.emit("event.card-drawn", seat=1 - seat, card=card)
    table.then(step("tamper.put-back", seat, card))


@steps("tamper.put-back")
def put_back(table: Table, seat: int, card: int) -> Rule[None]:
    options = [Answer("put-last", values=(card,)), Answer("put-first", values=(card,))]
    if (yield from choose(1 - seat, "put-back", options, card=card)) == options[0]:
        table.then(step("tamper.top-to-end", seat))
    else:
        table.emit("event.card-put-first", seat=seat, card=card)
        _tell_the_order(table, seat)


class CardsLeft(Condition, frozen=True):
    """The bearer's camp, or the enemy's, has at least so many cards to play."""

    count: int
    enemy: bool = False

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return len(table.state.camps[table[bearer].seat ^ self.enemy].unplayed) >= self.count


class Tampers(Outcome, frozen=True):
    """One of these steps is played on the caster's cards, or the enemy's."""

    step: str
    enemy: bool = False

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        yield from ()
        table.then(step(self.step, table[cast.caster].seat ^ self.enemy))
        return None


class Coordinator(Condition, frozen=True):
    """The other made the Tactical roll or, if that one is gone, has the highest DIS."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        seat = 1 - table[bearer].seat
        coordinator = table.state.camps[seat].coordinator
        if coordinator is not None and not table[coordinator].out:
            return about.other == coordinator
        highest = max(table.value(one, Stat.DIS) for one in table.standing(seat))
        return about.other is not None and table.value(about.other, Stat.DIS) == highest


class Compels(Outcome, frozen=True):
    to_play: str

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        yield from ()
        table.update_camp(table[fighter].seat, compelled=self.to_play)
        table.emit(f"event.compelled-{self.to_play}", seat=table[fighter].seat)
        return None
