"""The rest of a round and the next, played roughly on figures. It is an estimate, and far cheaper than play.

Fighters move in straight lines and pick the best fight within reach. Nobody rolls: a blow takes its mean share of its
target's vigour, so that two plans differ by their merits far more than by luck.
"""

from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from aarklash.editions.skirmish.state import Objective
from aarklash.editions.skirmish.strategy.cast import Cast
from aarklash.editions.skirmish.strategy.goals import Race
from aarklash.editions.strategy import Weights
from aarklash.geometry.shapes import Point

# The ids of a card's fighters.
Card = Sequence[int]
# What a fighter is to do: assail this enemy, go to this point, or with None anything but an assault.
Plan = Mapping[int, int | Point | None]
# Of what a fighter loses, the share that comes as his death and not as wounds.
_DEATHS = 0.65
_MOST_FOES = 3
_DRAWN = (1.0, 0.3, 0.1)
TUNE = {"bold": 0.25, "own_bold": 0.1, "standoff": 1.5, "own_standoff": 1.5, "short": 0.14, "rounds": 1}


class Luck(NamedTuple):
    """One sample, by fighter: how much of his reach the ground leaves him, the vigour at which he falls, his whim."""

    stride: list[float]
    frailty: list[float]
    whim: list[float]
    # Who leads in each round to come.
    leaders: list[int]

    @classmethod
    def drawn(cls, fighters: int, rng: Random, number: int) -> "Luck":
        """The lead weighs most, so any four samples in a row have every pair of leaders."""
        random, each = rng.random, range(fighters)
        return cls(
            [1 - TUNE["short"] * random() for _ in each],
            [1 - random() / _DEATHS for _ in each],
            [random() for _ in each],
            [number % 2, (number + 1) // 2 % 2] * 2,
        )


class Clash(NamedTuple):
    """Fitted factors on a duel's blows: by the striker's opponents, by the target's, and for either being shaken."""

    spread: tuple[float, ...]
    ganged: tuple[float, ...]
    shaken: float
    shaking: float

    @classmethod
    def of(cls, weights: Weights) -> "Clash":
        spread = (0.0, weights["duel"], *(weights["duel"] * weights[f"against-{count}"] for count in (2, 3)))
        ganged = (0.0, 1.0, weights["one-of-2"], weights["one-of-3"])
        return cls(spread, ganged, weights["shaken"], weights["against-shaken"])


def within(zone: Objective, x: float, y: float, radius: float) -> bool:
    left, top, right, bottom = zone.bounds
    return left - radius < x < right + radius and top - radius < y < bottom + radius


class Forecast:
    """One sample of the future. `me` is the seat that will play with more care than its opponent."""

    def __init__(self, cast: Cast, clash: Clash, luck: Luck, zones: Sequence[Objective], me: int | None) -> None:
        self.cast, self.clash, self.luck, self.zones, self._me = cast, clash, luck, zones, me
        self.x, self.y, self.shaken = cast.x[:], cast.y[:], cast.shaken[:]
        self.foes = [foes[:] for foes in cast.foes]
        self.sides = [cast.sides[0][:], cast.sides[1][:]]
        self.vigour, self.up = [1.0] * len(cast.x), [True] * len(cast.x)
        self._bold = [TUNE["own_bold"] if seat == me else TUNE["bold"] for seat in (0, 1)]
        self._standoff = [TUNE["own_standoff"] if seat == me else TUNE["standoff"] for seat in (0, 1)]
        # With this one.
        self.rounds_left = 0
        # Seat 0's lead in what is scored as the rounds go by, and what the last round added to it.
        self.lead = self.gained = 0.0

    # Activation.

    def eager(self, card: Card) -> bool:
        """Whether one of a card's fighters could assail an enemy."""
        xs, ys = self.x, self.y
        for one in card:
            if self.up[one] and not self.foes[one] and not (kind := self.cast.kinds[one]).idle:
                x, y, reach = xs[one], ys[one], 2 * kind.mov + 2
                reach *= reach
                for enemy in self.sides[1 - self.cast.seats[one]]:
                    dx, dy = xs[enemy] - x, ys[enemy] - y
                    if dx * dx + dy * dy < reach:
                        return True
        return False

    def by_urgency(self, cards: Sequence[Card], *, chosen: bool) -> list[Card]:
        """Cards in the order that they are likely to come, if it is `chosen` and not drawn by lot."""
        whim, worth = self.luck.whim, self.cast.worth
        if not chosen:
            return sorted(cards, key=lambda card: whim[card[0]] * 7 ** (self.rounds_left % 4) % 1)
        return sorted(cards, key=lambda card: whim[card[0]] - (1 + worth[card[0]] / 30) * self.eager(card))

    def activate_all(self, piles: list[list[Card]], held: list[list[Card]], passes: list[int], seat: int) -> None:
        """The seats take turns. Each plays what is eager, and otherwise waits if it may."""
        while piles[0] or piles[1] or held[0] or held[1]:
            pile, reserve = piles[seat], held[seat]
            played = [card for card in reserve if self.eager(card)] if reserve else []
            waits = passes[seat] and (piles[1 - seat] or held[1 - seat])
            if pile and (not (waits or played) or self.eager(pile[0])):
                cards = [pile.pop(0), *played]
            elif played or waits or not reserve:
                cards = played
                passes[seat] -= bool(waits and not played)
            else:
                cards = played = reserve[:1]
            for card in played:
                reserve.remove(card)
            for card in cards:
                for one in card:
                    self.act(one)
            seat = 1 - seat

    def follow(self, fighter: int, order: int | Point | None) -> None:
        if order is None:
            self.act(fighter, assaults=False)
        elif isinstance(order, int):
            self.assail(fighter, order)
        else:
            self.x[fighter], self.y[fighter] = order

    def act(self, one: int, *, assaults: bool = True) -> None:
        foes, cast = self.foes, self.cast
        if foes[one] or not self.up[one] or (kind := cast.kinds[one]).idle:
            return
        xs, ys, vigour, stakes, pairings = self.x, self.y, self.vigour, cast.stakes, cast.pairings
        x, y, seat, mine = xs[one], ys[one], cast.seats[one], pairings[one]
        run = 2 * kind.mov * self.luck.stride[one]
        post = self._post(one, run) if self.zones else None
        timid = cast.quarries[1 - seat] == one and len(self.sides[seat]) > 1
        reach = run + kind.radius if assaults else -9.0
        limit = (reach + 4) * (reach + 4) if assaults else 0.0
        spread, ganged, shaken, shaking = self.clash
        quarry = cast.quarries[seat] if cast.quarries[seat] in self.sides[1 - seat] else None
        # Late in a hunt, nobody else is worth stopping for.
        only = quarry if self.rounds_left <= 3 and seat != self._me else None
        best, most, nearest, least = None, -1e9, None, 1e9
        for enemy in self.sides[1 - seat]:
            dx, dy = xs[enemy] - x, ys[enemy] - y
            far, crowd = dx * dx + dy * dy, len(foes[enemy])
            if far + 120 * crowd < least and stakes[enemy]:
                nearest, least = enemy, far + 120 * crowd
            if far > limit or crowd >= _MOST_FOES or sqrt(far) > reach + cast.kinds[enemy].radius:
                continue
            if only not in (None, enemy) or (
                post and self.rounds_left == 1 and not within(post, xs[enemy], ys[enemy], 0)
            ):
                continue
            blows, _, dares = mine[enemy]
            dealt = blows * spread[1] * ganged[crowd + 1] * shaking
            taken = pairings[enemy][one][0] * spread[crowd + 1] * shaken
            # Blows on one who is beset already are partly wasted, and draw some of his off the others.
            dealt *= stakes[enemy] / (1 + dealt * (0.7 + crowd * 0.5))
            taken *= stakes[one] / (1 + taken * 0.7) * _DRAWN[crowd]
            if dares > self.luck.whim[one] / 2 and (gain := (dealt - taken) * vigour[enemy] * dares) > most:
                best, most = enemy, gain
        if nearest is None:
            if post:
                self._go_to(one, post, run)
            return
        dx, dy = xs[nearest] - x, ys[nearest] - y
        far, shot = sqrt(dx * dx + dy * dy), 0.0
        if kind.ranges and far - 2.5 <= kind.ranges[2] and not (post and not within(post, x, y, 0.0)):
            band = (far - 2.5 > kind.ranges[0]) + (far - 2.5 > kind.ranges[1])
            shot = kind.hits[band] * mine[nearest][1] * (0.3 if foes[nearest] else 1)
        otherwise = shot * stakes[nearest] if kind.ranges else -self._bold[seat] * cast.worth[one]
        if best is not None and most > (cast.worth[one] / 20 if timid else otherwise):
            self.assail(one, best)
        elif post and not within(post, x, y, 0.0):
            self._go_to(one, post, run)
        elif shot:
            self._hurt(nearest, shot * vigour[one])
        elif post is None:
            standoff = min(kind.ranges[1], 30) if kind.ranges else self._standoff[seat] * kind.mov
            if timid:
                self._shun(one, nearest, run if far < 35 else 0.0)
                return
            if quarry is not None:
                dx, dy = xs[quarry] - x, ys[quarry] - y
                far, standoff = sqrt(dx * dx + dy * dy), standoff if kind.ranges else 6
            if (way := min(far - standoff, run)) > 0:
                xs[one], ys[one] = x + dx * way / far, y + dy * way / far

    def _shun(self, one: int, enemy: int, run: float) -> None:
        """Away from an enemy, as far as the table goes."""
        length, width = self.cast.size
        dx, dy = self.x[one] - self.x[enemy], self.y[one] - self.y[enemy]
        share = run / (sqrt(dx * dx + dy * dy) or 1)
        self.x[one] = min(max(self.x[one] + dx * share, 3), length - 3)
        self.y[one] = min(max(self.y[one] + dy * share, 3), width - 3)

    def assail(self, one: int, enemy: int, *, charge: bool = True) -> None:
        kinds, xs, ys = self.cast.kinds, self.x, self.y
        if self.foes[one] or not self.up[enemy]:
            return
        mine = self.cast.pairings[one][enemy]
        if mine.dares < 1:
            self.vigour[one] *= 1 - 0.2 * (1 - mine.dares)
        dx, dy = xs[one] - xs[enemy], ys[one] - ys[enemy]
        share = (kinds[one].radius + kinds[enemy].radius) / (sqrt(dx * dx + dy * dy) or 1)
        xs[one], ys[one] = xs[enemy] + dx * share, ys[enemy] + dy * share
        self.foes[one].append(enemy)
        self.foes[enemy].append(one)
        if charge and kinds[one].force >= kinds[enemy].force:
            self.shaken[enemy] = True

    def _post(self, one: int, run: float) -> Objective | None:
        """The zone where a fighter adds the most, once it is time to think of that."""
        cast, seat = self.cast, self.cast.seats[one]
        if cast.goal.race is Race.EXIT:
            return next(zone for zone in self.zones if zone.points[seat])
        if cast.goal.race is Race.CONTROL and self.rounds_left > 2:
            return None
        x, y, mine = self.x[one], self.y[one], cast.worth[one]
        best, most = None, -1e9
        for zone in self.zones:
            left, top, right, bottom = zone.bounds
            dx, dy = max(left - x, x - right, 0), max(top - y, y - bottom, 0)
            far = sqrt(dx * dx + dy * dy)
            if far > run * self.rounds_left:
                appeal = -far
            else:
                own, other = (self._presence(zone, side, one) for side in (seat, 1 - seat))
                before, after = own - other, own - other + mine
                grip = after / (abs(after) + 15) - before / (abs(before) + 15)
                appeal = grip * (zone.points[seat] + zone.points[1 - seat] * bool(other))
                appeal -= far / (200 if cast.goal.race is Race.CONTROL else 40)
            if appeal > most:
                best, most = zone, appeal
        return best

    def _presence(self, zone: Objective, seat: int, without: int) -> float:
        left, top, right, bottom = zone.bounds
        xs, ys, worth, total = self.x, self.y, self.cast.worth, 0.0
        for one in self.sides[seat]:
            if left <= xs[one] <= right and top <= ys[one] <= bottom and one != without:
                total += worth[one]
        return total

    def _go_to(self, one: int, zone: Objective, run: float) -> None:
        x, y = self.x[one], self.y[one]
        left, top, right, bottom = zone.bounds
        dx, dy = min(max(x, left + 1), right - 1) - x, min(max(y, top + 1), bottom - 1) - y
        share = min(run / (sqrt(dx * dx + dy * dy) or 1), 1)
        self.x[one], self.y[one] = x + dx * share, y + dy * share

    # Combat.

    def fight(self, spent: Sequence[int] = ()) -> None:
        """Every combat of the round at once, but for those of the fighters who are `spent`."""
        foes, shaken, pairings, vigour = self.foes, self.shaken, self.cast.pairings, self.vigour
        spread, ganged, weaker, stronger = self.clash
        counts = [len(some) for some in foes]
        pairs: list[tuple[int, int]] = []
        for one in self.sides[0]:
            for enemy in foes[one]:
                # A fray is split into combats of one against one or several.
                if counts[one] > 1 and counts[enemy] > 1:
                    counts[one] -= 1
                    counts[enemy] -= 1
                elif one not in spent and enemy not in spent:
                    pairs += (one, enemy), (enemy, one)
        harms: dict[int, float] = {}
        for one, enemy in pairs:
            harm = pairings[one][enemy][0] * spread[min(counts[one], 3)] * ganged[min(counts[enemy], 3)]
            # Given that he is still up, he has more than his mean vigour.
            harm *= vigour[one] / (1 - _DEATHS + _DEATHS * vigour[one])
            harm *= (weaker if shaken[one] else 1) * (stronger if shaken[enemy] else 1)
            harms[enemy] = harms.get(enemy, 0.0) + harm
        for one, harm in harms.items():
            self._hurt(one, share_taken(harm))
        self.shaken = [False] * len(shaken)

    def _hurt(self, one: int, share: float) -> None:
        self.vigour[one] *= 1 - share
        if self.vigour[one] < self.luck.frailty[one]:
            self.remove(one)

    def remove(self, one: int) -> None:
        self.up[one] = False
        self.sides[self.cast.seats[one]].remove(one)
        for enemy in self.foes[one]:
            self.foes[enemy].remove(one)
        self.foes[one] = []


def share_taken(harm: float) -> float:
    """Blows add up, but nobody can lose more than all."""
    return 1 - 1 / (1 + harm + harm * harm)
