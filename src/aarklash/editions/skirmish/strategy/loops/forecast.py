"""The rest of a round and some more, played roughly on figures. It is an estimate, and far cheaper than play."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.conduct import act, pursue
from aarklash.editions.skirmish.strategy.loops.field import Field, Man
from aarklash.editions.skirmish.strategy.loops.frays import fight
from aarklash.editions.skirmish.strategy.loops.orders import Assault, Order
from aarklash.editions.skirmish.strategy.loops.turns import Card, Hand, activate, is_eager, piled
from aarklash.editions.skirmish.strategy.loops.verdicts import score, troops, verdict

# Which bits of a sample's number pick the tactician of each round. Any four in a row have every pair for the first two.
_TACTICIANS: Final = [1, 2, 7, 9, 14, 19, 21, 28]


class Forecast:
    """The futures of one position, which `future.py` describes. They all end with the round `last`."""

    def __init__(self, field: Field, round: int, rounds: int, chosen: bool) -> None:
        self.field, self.round, self.rounds, self.last, self._chosen = field, round, rounds, rounds, chosen
        self.lead, self.closing = 0.0, False
        self.cards: list[list[Card]] = [[], []]
        # The turn under way: the assaults announced, those who are still to act, and whether they may assail.
        self.announced: list[Assault] = []
        self.waiting: list[Man] = []
        self.may_assail = False
        # Victors who have still to pursue.
        self.victors: list[Man] = []
        # The phase under way, if cards are still to be played: each hand, whether its order is known, and whose turn
        # it is, or -1 before the Tactical roll.
        self.hands: list[Hand] = []
        self.known = [False, False]
        self.turn = -1
        self.fights = True

    def features(self, sample: int, order: Order | None = None, pile: list[Card] | None = None) -> list[float]:
        """Those of `future.FEATURES`, if a fighter follows this order, or the seat that is looking has this pile."""
        field, now = self.field, self.round
        field.begin(sample)
        field.lead, field.bloodless = self.lead, 1.0
        before = troops(field)
        if now > 0:
            field.rounds_left = self.rounds - now + 1
            self._finish_turn(order)
            if self.hands:
                self._finish_phase(sample, pile)
            self._end_round(now, self.fights)
        while now < self.last:
            now += 1
            self._play_round(now, self._tactician(sample, now))
        left = self.rounds - now
        lead, firmness = verdict(field, now - self.round, left)
        after, ended = troops(field), 0.0 if left else 1.0
        return [before, after * (1.0 - ended), after * ended, lead * firmness, lead * ended, lead * self.closing]

    def worth(self, weights: list[float], sample: int, order: Order | None, pile: list[Card] | None) -> float:
        features, total = self.features(sample, order, pile), 0.0
        for place in range(len(features)):
            total += weights[place] * features[place]
        return total

    def first_thought(self, man: Man) -> Man | None:
        """Whom a fighter would assail now if left to his part. His place is then where he would go."""
        field = self.field
        field.begin(0)
        field.rounds_left = self.rounds - self.round + 1
        for assault in self.announced:
            assault.follow(field)
        if man in self.victors:
            pursue(field, man)
        else:
            act(field, man, self.may_assail)
        return man.foes[0] if man.foes else None

    def _tactician(self, sample: int, round: int) -> int:
        undecided = round - self.round - (0 if self.hands and self.turn < 0 else 1)
        bits, seat = sample & _TACTICIANS[undecided % 8], 0
        while bits:
            seat, bits = seat ^ (bits & 1), bits >> 1
        return seat

    def _finish_turn(self, order: Order | None) -> None:
        field, due = self.field, order
        for assault in self.announced:
            if order is not None and order.man is assault.man:
                order.follow(field)
                due = None
            else:
                assault.follow(field)
        if due is not None:
            due.follow(field)
        for man in self.waiting:
            if order is None or man is not order.man:
                act(field, man, self.may_assail)
        for man in self.victors:
            pursue(field, man)

    def _finish_phase(self, sample: int, pile: list[Card] | None) -> None:
        hands: list[Hand] = []
        for seat in range(2):
            hand = self.hands[seat]
            if pile is not None and seat == self.field.me:
                cards = pile[:]
            else:
                cards = hand.pile[:] if self.known[seat] else piled(self.field, hand.pile, self._chosen)
            hands.append(Hand(cards, hand.reserve[:], hand.passes, hand.reserves))
        if self.turn < 0:
            self._begin_phase(hands, self._tactician(sample, self.round))
        else:
            activate(self.field, hands[self.turn], hands[1 - self.turn])

    def _begin_phase(self, hands: list[Hand], tactician: int) -> None:
        """The tactician leads if anyone could charge."""
        field, first = self.field, tactician
        if self._chosen:
            eager = False
            for seat in range(2):
                hand = hands[seat]
                outnumbers = field.standing(seat) > field.standing(1 - seat)
                hand.passes = 0 if outnumbers else max(len(hands[1 - seat].pile) - len(hand.pile), 0)
                hand.reserves = 0 if seat != field.me else 2 if seat == tactician else 1
                eager = eager or (len(hand.pile) > 0 and is_eager(field, hand.pile[-1]))
            first = tactician if eager else 1 - tactician
        activate(field, hands[first], hands[1 - first])

    def _play_round(self, round: int, tactician: int) -> None:
        field = self.field
        field.rounds_left = self.rounds - round + 1
        for man in field.everyone:
            man.old_risk, man.stood = man.risk, man.up
        self._begin_phase([Hand(piled(field, cards, self._chosen), [], 0, 0) for cards in self.cards], tactician)
        self._end_round(round, True)

    def _end_round(self, round: int, fights: bool) -> None:
        if fights:
            fight(self.field)
        for man in self.field.everyone:
            man.end_round(self.field.clash)
        score(self.field, round)
