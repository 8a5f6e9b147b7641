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
# The share of an enemy's blows that a newcomer adds to his side's losses, by the friends who are there already.
_DRAWN = (1.0, 0.3, 0.1)
# The most that the ground takes off a fighter's reach.
_DETOURS = 0.14
# A fight that loses less than this share of a fighter is taken: by the opponent, and by the seat that is looking.
_BOLD, _CAREFUL = 0.25, 0.1
# How near he comes to an enemy whom he cannot reach, in his MOV.
_STANDOFF = 1.5
# What a failed Courage test costs a fighter.
_FRIGHT = 0.2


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
            [1 - _DETOURS * random() for _ in each],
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
        """An assault if it is worth it; or else a march to his post, a shot, or a march on the enemy."""
        cast = self.cast
        if self.foes[one] or not self.up[one] or (kind := cast.kinds[one]).idle:
            return
        x, y, seat, run = self.x[one], self.y[one], cast.seats[one], 2 * kind.mov * self.luck.stride[one]
        post = self._post(one, run) if self.zones else None
        astray = post is not None and not within(post, x, y, 0.0)
        quarry = cast.quarries[seat] if cast.quarries[seat] in self.sides[1 - seat] else None
        timid = cast.quarries[1 - seat] == one and len(self.sides[seat]) > 1
        best, gain, nearest = self._look(one, run + kind.radius if assaults else 0.0, post, quarry)
        shot = 0.0
        if kind.ranges and nearest is not None and not astray:
            dx, dy = self.x[nearest] - x, self.y[nearest] - y
            if (far := sqrt(dx * dx + dy * dy) - 2.5) <= kind.ranges[2]:
                shot = kind.hits[(far > kind.ranges[0]) + (far > kind.ranges[1])] * cast.pairings[one][nearest].shot
                shot *= 0.3 if self.foes[nearest] else 1
        if timid:
            least = cast.worth[one] / 20
        elif kind.ranges:
            least = 0.0 if nearest is None else shot * cast.stakes[nearest]
        else:
            least = -(_CAREFUL if seat == self._me else _BOLD) * cast.worth[one]
        if best is not None and gain > least:
            self.assail(one, best)
        elif post is not None and astray:
            self._go_to(one, post, run)
        elif nearest is None:
            return
        elif shot:
            self._hurt(nearest, shot * self.vigour[one])
        elif timid:
            self._shun(one, nearest, run)
        elif post is None:
            standoff = min(kind.ranges[1], 30) if kind.ranges else _STANDOFF * kind.mov if quarry is None else 6
            self._approach(one, nearest if quarry is None else quarry, standoff, run)

    def _look(
        self, one: int, reach: float, post: Objective | None, quarry: int | None
    ) -> tuple[int | None, float, int | None]:
        """The best enemy within reach, what assailing him would gain, and the nearest who is not beset."""
        cast, foes, xs, ys = self.cast, self.foes, self.x, self.y
        stakes, pairings, seat, x, y = cast.stakes, cast.pairings, cast.seats[one], xs[one], ys[one]
        spread, ganged, shaken, shaking = self.clash
        # Late in a hunt the opponent stops for nobody else, and in the last round nobody leaves his post.
        only = quarry if self.rounds_left <= 3 and seat != self._me else None
        post = post if self.rounds_left == 1 else None
        limit = (reach + 4) * (reach + 4) if reach else -1.0
        best, most, nearest, least = None, -1e9, None, 1e9
        for enemy in self.sides[1 - seat]:
            dx, dy = xs[enemy] - x, ys[enemy] - y
            far, crowd = dx * dx + dy * dy, len(foes[enemy])
            if far + 120 * crowd < least and stakes[enemy]:
                nearest, least = enemy, far + 120 * crowd
            if far > limit or crowd >= _MOST_FOES or sqrt(far) > reach + cast.kinds[enemy].radius:
                continue
            if only not in (None, enemy) or (post and not within(post, xs[enemy], ys[enemy], 0)):
                continue
            blows, _, dares = pairings[one][enemy]
            dealt = blows * spread[1] * ganged[crowd + 1] * shaking
            taken = pairings[enemy][one][0] * spread[crowd + 1] * shaken
            # Blows on one who is beset already are partly wasted.
            dealt *= stakes[enemy] / (1 + dealt * (0.7 + crowd * 0.5))
            taken *= stakes[one] / (1 + taken * 0.7) * _DRAWN[crowd]
            if dares > self.luck.whim[one] / 2 and (gain := (dealt - taken) * self.vigour[enemy] * dares) > most:
                best, most = enemy, gain
        return best, most, nearest

    def _approach(self, one: int, enemy: int, standoff: float, run: float) -> None:
        dx, dy = self.x[enemy] - self.x[one], self.y[enemy] - self.y[one]
        far = sqrt(dx * dx + dy * dy)
        if (way := min(far - standoff, run)) > 0:
            self.x[one] += dx * way / far
            self.y[one] += dy * way / far

    def _shun(self, one: int, enemy: int, run: float) -> None:
        """Away from an enemy who is near, as far as the table goes."""
        length, width = self.cast.size
        dx, dy = self.x[one] - self.x[enemy], self.y[one] - self.y[enemy]
        far = sqrt(dx * dx + dy * dy)
        share = run / far if 0 < far < 35 else 0.0
        self.x[one] = min(max(self.x[one] + dx * share, 3), length - 3)
        self.y[one] = min(max(self.y[one] + dy * share, 3), width - 3)

    def assail(self, one: int, enemy: int, *, charge: bool = True) -> None:
        kinds, xs, ys = self.cast.kinds, self.x, self.y
        if self.foes[one] or not self.up[enemy]:
            return
        for fighter, other in ((one, enemy), (enemy, one)):
            self.vigour[fighter] *= 1 - _FRIGHT * (1 - self.cast.pairings[fighter][other].dares)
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
