"""The order in which a forecast's cards are played."""

from aarklash.editions.skirmish.strategy.loops.blows import duel
from aarklash.editions.skirmish.strategy.loops.conduct import act
from aarklash.editions.skirmish.strategy.loops.field import CHASE, Field, Man


class Card:
    def __init__(self, number: int, men: list[Man]) -> None:
        self.number, self.men, self.urgency = number, men, 0.0


class Hand:
    """A seat's cards that are still to play in a round. The top of the pile is its last."""

    def __init__(self, pile: list[Card], reserve: list[Card], passes: int, reserves: int) -> None:
        self.pile, self.reserve, self.passes, self.reserves = pile, reserve, passes, reserves


def is_eager(field: Field, card: Card) -> bool:
    """Whether one of a card's fighters could assail an enemy."""
    for man in card.men:
        if man.is_free():
            for enemy in field.sides[1 - man.seat]:
                if _reaches(man, enemy):
                    return True
    return False


def _reaches(man: Man, enemy: Man) -> bool:
    dx, dy, reach = enemy.x - man.x, enemy.y - man.y, 2.0 * man.kind.mov + man.kind.radius + enemy.kind.radius - 0.7
    return dx * dx + dy * dy < reach * reach and enemy.up


def _urgency(field: Field, card: Card, free: bool) -> float:
    """Of one of the champion's own cards."""
    first, habit = card.men[0], field.habits.piling
    quarry, dear = field.quarries[first.seat], first.kind.worth * first.vigour / field.fighter
    if not free:
        losing = any(len(man.foes) > 0 and duel(man, man.foes[0]) < 0.0 for man in card.men)
        return habit.losing if losing else 0.0
    if quarry is not None and any(man.is_free() and _reaches(man, quarry) for man in card.men):
        return 9.0
    urgency, marksman = 3.0 * habit.chaser if first.role == CHASE else 0.0, first.kind.range > 0.0
    if is_eager(field, card):
        urgency += 0.3 + habit.eager + habit.eager_dear * dear + habit.eager_many * len(card.men)
        return urgency + habit.eager_marksman if marksman else urgency
    return urgency + (habit.marksman if marksman else habit.idle + habit.idle_dear * dear)


def piled(field: Field, cards: list[Card], chosen: bool) -> list[Card]:
    """The cards that have a fighter left, as they are likely to lie if that is `chosen`, and not drawn by lot.

    Of the opponent's, what can charge comes first, the dearest on top; then marksmen, then those in frays.
    """
    pile: list[Card] = []
    for card in cards:
        standing, free = False, False
        for man in card.men:
            standing, free = standing or man.up, free or man.is_free()
        if not standing:
            continue
        first = card.men[0]
        if not chosen:
            card.urgency = first.lot(field.rounds_left)
        elif first.seat == field.me:
            card.urgency = _urgency(field, card, free)
        elif is_eager(field, card):
            card.urgency = 3.0 + first.kind.cost / 3.0 + first.whim
        else:
            card.urgency = (
                0.15 * first.whim - 0.03 * first.place + (1.0 if not free else 2.0 if first.kind.range > 0.0 else 0.0)
            )
        place = len(pile)
        while place > 0 and pile[place - 1].urgency > card.urgency:
            place -= 1
        pile.insert(place, card)
    return pile


def activate(field: Field, first: Hand, second: Hand) -> None:
    """The seats take turns. Each plays what is eager, and otherwise waits if it may."""
    while first.pile or first.reserve or second.pile or second.reserve:
        _take_turn(field, first, len(second.pile) + len(second.reserve) > 0)
        first, second = second, first


def _take_turn(field: Field, hand: Hand, worth_waiting: bool) -> None:
    played = [card for card in hand.reserve if not worth_waiting or is_eager(field, card)]
    for card in played:
        hand.reserve.remove(card)
    may_wait = worth_waiting and (hand.passes > 0 or hand.reserves > 0 or len(played) > 0)
    if hand.pile and (not may_wait or is_eager(field, hand.pile[-1])):
        played.append(hand.pile.pop())
    elif not played:
        if hand.pile and not any(man.is_free() for man in hand.pile[-1].men) and hand.passes == 0:
            hand.pile.pop()
        elif hand.passes > 0 and worth_waiting:
            hand.passes -= 1
        elif hand.pile:
            hand.reserve.append(hand.pile.pop())
            hand.reserves -= 1
        elif hand.reserve:
            played.append(hand.reserve.pop(0))
    for card in played:
        for man in card.men:
            act(field, man, True)
