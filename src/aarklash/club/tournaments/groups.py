"""The best pairing with no rematch, found score group by score group.

A group is first taken to be *open*: it has somebody to meet anybody. The best pairing under that hope is as good as
any real one, and the stretches between open groups do not depend on each other, since a pair that straddles a
group is further apart than if each met one of it. So if each open group does find its people, no pairing is better.
One that does not is closed, and its players are matched by name with the rest of their stretch.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import accumulate, combinations, groupby, pairwise
from random import Random
from typing import NamedTuple

from aarklash.club.tournaments.matching import LOTS, Pair, cheapest

# Somebody of the open group under a stretch, and of that over it.
_UNDER, _OVER = -1, -2
_DRAWS = 4


class _Stretch(NamedTuple):
    pairs: list[Pair]
    # Those who meet somebody of the group under it, and of that over it.
    down: list[int]
    up: list[int]
    # Whether somebody of the one group meets somebody of the other.
    crossed: bool


class Groups:
    """Players are known by their places. In an odd field, the bye is one more, and goes to one of the `idlers`."""

    def __init__(
        self, levels: Sequence[int], met: Sequence[Collection[int]], idlers: Collection[int], rng: Random
    ) -> None:
        self._levels, self._met, self._idlers, self._rng, self._bye = levels, met, idlers, rng, len(levels)
        order = sorted(range(len(levels)), key=levels.__getitem__)
        self._groups = [list(group) for _, group in groupby(order, levels.__getitem__)]
        self._resting = next((at for at, group in enumerate(self._groups) if any(one in idlers for one in group)), None)
        # How many play in the groups before each. Where that is odd, somebody must cross.
        self._before = [0, *accumulate(len(group) - (at == self._resting) for at, group in enumerate(self._groups))]

    def pair(self) -> list[Pair] | None:
        """None if the bye cannot go to an idler without a rematch."""
        opened, match = list(range(len(self._groups))), cache(self._match)
        while True:
            bounds = list(pairwise([-1, *opened, len(self._groups)]))
            stretches = [stretch for under, over in bounds if (stretch := match(under, over))]
            if len(stretches) < len(bounds):
                return None
            pairs, closed, rising = [pair for one in stretches for pair in one.pairs], set(), list[int]()
            for at, (below, above) in zip(opened, pairwise(stretches), strict=True):
                guests = [*[self._bye] * (at == self._resting), *below.up, *rising, *above.down]
                guests += [_UNDER] * (below.crossed and not rising)
                draws = (self._draw(self._groups[at], guests, rises=above.crossed) for _ in range(_DRAWS))
                found, rising = next(filter(None, draws), (None, []))
                if found is None:
                    closed.add(at)
                pairs += found or ()
            if not closed:
                return sorted((min(pair), max(pair)) for pair in pairs)
            opened = [at for at in opened if at not in closed]

    def _may_meet(self, player: int, other: int) -> bool:
        return player in self._idlers if other == self._bye else other not in self._met[player]

    def _draw(self, group: list[int], guests: list[int], *, rises: bool) -> tuple[list[Pair], list[int]] | None:
        """By lot: an opponent for each guest, the rest among themselves, and who is left to go up."""
        left, pairs, waiting = sorted(group, key=lambda _: self._rng.random()), [], guests[::-1]
        while waiting or len(left) > rises:
            other = (waiting or left).pop()
            at = next((at for at in reversed(range(len(left))) if self._may_meet(left[at], other)), None)
            if at is None:
                return None
            pairs.append((left.pop(at), other))
        return (pairs, left) if len(left) == rises else None

    def _match(self, under: int, over: int) -> _Stretch | None:
        """The closed groups between two open ones. Either may lie beyond the ends."""
        players = [one for group in self._groups[under + 1 : over] for one in group]
        odd = {_UNDER: self._before[under + 1] % 2, _OVER: self._before[over] % 2}
        if not players:
            return _Stretch([], [], [], bool(odd[_UNDER]))
        sides = {side: at for side, at in ((_UNDER, under), (_OVER, over)) if 0 <= at < len(self._groups)}
        level = {one: self._levels[one] for one in players}
        level |= {side: self._levels[self._groups[at][0]] for side, at in sides.items()}
        nodes = [*players, *(side for side in sides if odd[side])]
        nodes += [self._bye] * (self._resting in range(under + 1, over))

        def gaps(pairs: list[Pair]) -> int:
            return sum((level[one] - level[other]) ** 2 for one, other in pairs if other != self._bye)

        costs, plans = {}, {}
        for (first, one), (second, other) in combinations(enumerate(nodes), 2):
            ways = [[(one, other)]] if (other != self._bye if one < 0 else self._may_meet(one, other)) else []
            # Two who may not meet can both go to an open group, which leaves it as odd or even as it was.
            if not ways and 0 <= other < self._bye:
                ways = [[(one, side), (other, side)] for side in sides]
            if ways:
                plans[first, second] = plan = min(ways, key=gaps)
                costs[first, second] = gaps(plan) * LOTS * len(nodes) + int(self._rng.random() * LOTS)
        if 2 * len(matched := cheapest(len(nodes), costs)) < len(nodes):
            return None
        pairs = [pair for key in matched for pair in plans[key]]
        down, up = ([one for one, other in pairs if other == side and one >= 0] for side in (_UNDER, _OVER))
        return _Stretch([pair for pair in pairs if pair[1] >= 0], down, up, (_UNDER, _OVER) in pairs)
