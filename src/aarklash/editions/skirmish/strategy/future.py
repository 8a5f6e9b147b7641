"""A position made ready for forecasts, and the features of where each of them ends."""

from collections.abc import Sequence
from math import sqrt

from aarklash.editions.skirmish.rules.piles import card_of
from aarklash.editions.skirmish.state import FACE_DOWN, Objective, Phase
from aarklash.editions.skirmish.strategy.cast import Cast, Figures
from aarklash.editions.skirmish.strategy.forecast import Card, Clash, Forecast, Luck, Plan, within
from aarklash.editions.skirmish.strategy.goals import Race, orders_own_cards
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Decision, Placement

# Each is seat 0's lead. The troops as they are, as the forecast leaves them with rounds still to play, and at the very
# end; the scenario's verdict, by how firm it is; and again if the forecast reaches the end, or the last round is on.
FEATURES = ("troops", "troops-later", "troops-at-end", "verdict", "verdict-at-end", "verdict-in-last-round")
# How much more a quarry weighs where his fall ends the game, and so cannot be answered.
_SUDDEN = 2.5
_BEFORE_MOVES = (Phase.STRATEGIC, Phase.ACTIVATION)
_AFTER_COMBAT = (Phase.MYSTIC, Phase.MAINTENANCE)


def _squash(lead: float) -> float:
    return lead / sqrt(1 + lead * lead)


def _fallen(health: float, vigour: float) -> float:
    """The chance that a fighter has fallen. The first blows on one who is unhurt are mostly wounds."""
    return (1 - vigour) * (1 - 0.7 * health * health * vigour)


class Future:
    """`decision` is the one that the game waits for. The forecasts of one choice all end with the same round."""

    def __init__(
        self, figures: Figures, clash: Clash, table: Table, decision: Decision, since: int, me: int | None
    ) -> None:
        state, scenario = table.state, table.setup.scenario
        self.state, self.rounds, self._clash, self._me, self._decision = state, scenario.rounds, clash, me, decision
        self.figures = figures
        self.cast = cast = Cast(figures, table)
        self._chosen = orders_own_cards(table)
        length, width = table.terrain.size
        self._objectives = scenario.objectives if cast.goal.race in (Race.CONTROL, Race.HOLDING, Race.EXIT) else ()
        self.zones = [one for one in self._objectives if one.bounds != (0.0, 0.0, length, width)]
        since = max(since, 1)
        # Ground and quarries count only at the end, so that is worth a third round to reach.
        far_sighted = (self.zones or cast.goal.race is Race.HUNT) and self.rounds - since <= 2
        self._last = self.rounds if far_sighted else min(since + 1, self.rounds)
        self._closing = since == self.rounds
        self.cards: dict[int, list[int]] = {}
        for one in cast.everyone:
            if table[one].card >= 0:
                self.cards.setdefault(card_of(table, one), []).append(one)
        self._hands = [[card for card in self.cards.values() if cast.seats[card[0]] == seat] for seat in (0, 1)]
        self._signs = [1 - 2 * seat for seat in cast.seats]
        self._troops = self._lead([1.0] * len(cast.x))
        self._spent = [one.id for one in state.fighters if one.fought]
        self._toll = cast.goal.lead
        for fallen in state.fighters:
            if fallen.out and fallen.summoner is None:
                cost = (fallen.profile.cost + fallen.extras) * (fallen.card >= 0)
                self._toll -= self._signs[fallen.id] * (cost + cast.goal.bounties.get(fallen.id, 0.0))

    def features(self, luck: Luck, plan: Plan | None = None, pile: Sequence[int] | None = None) -> tuple[float, ...]:
        """After one forecast, in which some fighters follow a plan, or the deciding seat has this pile."""
        state, cast = self.state, self.cast
        play = Forecast(cast, self._clash, luck, self.zones, self._me)
        play.lead = state.camps[0].points - state.camps[1].points
        now = state.round
        if now:
            play.rounds_left = self.rounds - now + 1
            self._finish_turn(play, plan or {})
            if state.phase in _BEFORE_MOVES:
                self._finish_phase(play, pile)
            if state.phase not in _AFTER_COMBAT:
                play.fight(self._spent)
            self._score(play, now)
        while now < self._last:
            now += 1
            play.rounds_left = self.rounds - now + 1
            hands = [[card for card in hand if any(map(play.up.__getitem__, card))] for hand in self._hands]
            piles = [play.by_urgency(hand, chosen=self._chosen) for hand in hands]
            passes = [max(len(hands[1 - seat]) - len(hands[seat]), 0) * self._chosen for seat in (0, 1)]
            play.activate_all(piles, [[], []], passes, luck.leaders[now % 4])
            play.fight()
            self._score(play, now)
        troops, left = self._lead(play.vigour), self.rounds - now
        verdict, firmness = self._verdict(play, left)
        ended = not left
        return (
            self._troops,
            troops * (not ended),
            troops * ended,
            verdict * firmness,
            verdict * ended,
            verdict * self._closing,
        )

    def _lead(self, vigour: Sequence[float]) -> float:
        lead = 0.0
        for sign, worth, left in zip(self._signs, self.cast.worth, vigour, strict=True):
            lead += sign * worth * left
        return lead / self.cast.army

    def _finish_turn(self, play: Forecast, plan: Plan) -> None:
        turn, decision, kinds = self.state.turn, self._decision, self.cast.kinds
        for assault in turn.assaults if turn else ():
            if (
                assault.origin is None
                and assault.fighter in kinds
                and assault.target in self.cast.pairings[assault.fighter]
            ):
                play.assail(assault.fighter, assault.target, charge=assault.charge)
        for fighter, order in plan.items():
            play.follow(fighter, order)
        if turn is None:
            return
        moving = [decision.subject] if isinstance(decision, Placement) and decision.area.reach else []
        for fighter in dict.fromkeys((*moving, *turn.waiting)):
            if fighter in kinds and fighter not in plan:
                play.act(fighter, assaults=decision.kind == "announce")

    def _finish_phase(self, play: Forecast, ordered: Sequence[int] | None) -> None:
        state, decision = self.state, self._decision
        piles: list[list[Card]] = []
        held: list[list[Card]] = []
        for seat, camp in enumerate(state.camps):
            pile = ordered if ordered is not None and seat == decision.seat else camp.pile
            hidden = seat != self._me or FACE_DOWN in (*pile, *camp.reserve)
            reserve = () if hidden else camp.reserve
            unplayed = self.cards if state.phase is Phase.STRATEGIC else camp.unplayed
            left = [card for card in unplayed if card in self.cards and card not in reserve]
            left = [card for card in left if self.cast.seats[self.cards[card][0]] == seat]
            if not hidden and len(pile) + len(reserve) >= len(camp.unplayed) > 0:
                piles.append([self.cards[card] for card in pile if card in self.cards])
            else:
                # An opponent puts first what can charge, which no shuffle would.
                piles.append(play.by_urgency([self.cards[card] for card in left], chosen=self._chosen))
            held.append([self.cards[card] for card in reserve if card in self.cards])
        if state.phase is Phase.STRATEGIC:
            passes = [max(len(piles[1 - seat]) - len(piles[seat]), 0) * self._chosen for seat in (0, 1)]
            first = play.luck.leaders[state.round % 4]
        else:
            passes = [max(camp.passes_left, 0) for camp in state.camps]
            first = decision.seat if state.turn is None else 1 - state.turn.seat
        play.activate_all(piles, held, passes, first)

    def _score(self, play: Forecast, now: int) -> None:
        cast = self.cast
        if cast.goal.race is Race.HOLDING:
            play.gained = 0.0
            for zone in self._objectives:
                play.gained += _squash(2.5 * self._contest(play, zone)[0])
            play.lead += play.gained * (now > 1)
        elif cast.goal.race is Race.EXIT:
            for one in play.sides[0] + play.sides[1]:
                zone = next(zone for zone in self._objectives if zone.points[cast.seats[one]])
                if not play.foes[one] and within(zone, play.x[one], play.y[one], cast.kinds[one].radius):
                    play.lead += self._signs[one] * cast.kinds[one].cost * play.vigour[one]
                    play.remove(one)

    def _contest(self, play: Forecast, zone: Objective) -> tuple[float, float, float]:
        """Seat 0's lead in Force and in A.P. in a zone, and how many fighters' worth of doubt there is in those."""
        numbers = value = doubt = 0.0
        xs, ys, signs = play.x, play.y, self._signs
        left, top, right, bottom = zone.bounds
        for one, kind in self.cast.kinds.items():
            radius = kind.radius
            if left - radius < xs[one] < right + radius and top - radius < ys[one] < bottom + radius:
                there = (1 - _fallen(kind.health, play.vigour[one])) * (not kind.obstacle)
                if kind.routed:
                    there *= 0 if self._closing else 0.5
                numbers += signs[one] * kind.force * there
                value += signs[one] * kind.cost * there
                doubt += there * (1 - there) + 0.03
        return numbers, value, doubt

    def _verdict(self, play: Forecast, left: int) -> tuple[float, float]:
        """How the scenario stands, from -1 to 1, and how little the rounds that are left can change that."""
        cast, race = self.cast, self.cast.goal.race
        if race is Race.HUNT:
            lead = self._hunted(play, 0, left) - self._hunted(play, 1, left)
            if not cast.goal.sudden:
                return lead, 1.0
            return lead + (1 - abs(lead)) * _squash(4 * self._lead(play.vigour)) / (2 + 2 * left), _SUDDEN
        if race is Race.HOLDING:
            return _squash((play.lead + play.gained * left * 0.5) / (1.5 + left)), 1.0
        if race is Race.EXIT:
            return _squash((play.lead + self._on_the_way(play, left)) / cast.army * 4), 1.0
        if race is Race.TOLL:
            toll = self._toll
            for one, kind in cast.kinds.items():
                price = kind.cost * (not kind.obstacle) + cast.goal.bounties.get(one, 0.0)
                fallen = _fallen(kind.health, play.vigour[one])
                fallen += (1 - fallen) * (1 - kind.health * play.vigour[one]) * 0.6 * left / (left + 1)
                toll -= self._signs[one] * price * fallen
            return _squash(toll / cast.army * 5), 1.0 if cast.goal.sudden else 1 / (1 + left / 2)
        points = most = 0.0
        for zone in self._objectives:
            numbers, value, doubt = self._contest(play, zone)
            spread = 0.25 + sqrt(doubt + 0.5 * left)
            for sign, worth in zip((1, -1), zone.points, strict=True):
                more = _squash((sign * numbers - 0.5) / spread), _squash((sign * value - 1) / spread / cast.fighter)
                points += sign * worth * (1 + min(more)) / 2
            most = max(most, *zone.points)
        verdict = points if len(self._objectives) == 1 and most == 1 else _squash(1.5 * points / (most or 1))
        return verdict, 1 / (1 + left * (2 if self.zones else 0.5))

    def _hunted(self, play: Forecast, seat: int, left: int) -> float:
        """The chance that a seat's quarry has fallen, or will to those who are near him."""
        cast, quarry = self.cast, self.cast.quarries[seat]
        if quarry is None or quarry not in cast.kinds:
            return float(quarry is not None and self.state.fighters[quarry].out)
        kind, vigour = cast.kinds[quarry], play.vigour[quarry]
        fallen = _fallen(kind.health, vigour)
        if not left:
            return fallen
        threat = (1 - kind.health) * 0.3
        for one in play.sides[seat]:
            dx, dy = play.x[one] - play.x[quarry], play.y[one] - play.y[quarry]
            near = 1 - sqrt(dx * dx + dy * dy) / (2 * cast.kinds[one].mov * left + 15)
            if near > 0:
                busy = play.foes[one] and quarry not in play.foes[one]
                threat += near * cast.pairings[one][quarry].blows * play.vigour[one] * (0.15 if busy else 0.5)
        return fallen + (1 - fallen) * threat / (1 + threat)

    def _on_the_way(self, play: Forecast, left: int) -> float:
        """Seat 0's lead in the A.P. that may still reach their exit."""
        cast, lead = self.cast, 0.0
        for one in play.sides[0] + play.sides[1] if left else ():
            west, top, east, bottom = next(zone for zone in self._objectives if zone.points[cast.seats[one]]).bounds
            far = max(west - play.x[one], play.x[one] - east, top - play.y[one], play.y[one] - bottom, 0)
            spare = left - far / (1.8 * cast.kinds[one].mov or 1) - 1.5 * bool(play.foes[one])
            chance = (1 + _squash(spare / 1.5)) / 2 * (0.6 if play.foes[one] else 0.9)
            lead += self._signs[one] * cast.kinds[one].cost * play.vigour[one] * chance
        return lead
