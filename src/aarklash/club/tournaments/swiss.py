"""Swiss pairing. In order: no rematch, no second bye, the bye to the lowest score, and scores as near as can be."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import combinations
from random import Random
from typing import NamedTuple

from aarklash.club.tournaments.matching import Pair, cheapest

# Chance settles what the scores leave open.
_LOTS = 1000
# The widest gap in score that is told from a wider one. It keeps the costs within the library's integers.
_STEPS = 200
# How many other pairings are tried, and how often each is played out, to keep later heats free of rematches.
_ALTERNATIVES, _TRIALS = 60, 6


class Contender(NamedTuple):
    points: float = 0
    # By their places in the field, once for each meeting.
    met: tuple[int, ...] = ()
    byes: int = 0
    # He entered late, and has had no game yet.
    newcomer: bool = False


def pair(field: Sequence[Contender], rng: Random, heats_after: int = 0) -> tuple[list[Pair], int | None]:
    """The pairs, by their places in the field, and who has the bye."""
    costs, fresh = weigh(field, rng)
    size = len(field) + len(field) % 2
    pairs = cheapest(size, costs)
    if fresh.issuperset(pairs):
        pairs = _far_sighted(size, {one: costs[one] for one in sorted(fresh)}, pairs, heats_after, rng)
    bye = next((one for one, other in pairs if other == len(field)), None)
    return [one for one in pairs if one[1] < len(field)], bye


def weigh(field: Sequence[Contender], rng: Random) -> tuple[dict[Pair, int], set[Pair]]:
    """What each pair costs, and those that repeat nothing. In an odd field, the bye is one more opponent."""
    count, lowest = len(field), min(one.points for one in field)
    spread = max(one.points for one in field) - lowest
    level = [round((one.points - lowest) * _STEPS / spread) if spread else 0 for one in field]
    # Each of these outweighs all that the ones before it can add up to.
    gap = _LOTS * count
    high_bye = gap * (_STEPS**2 + 1) * count
    unfair_bye = high_bye * (_STEPS + 2)
    rematch = unfair_bye * (2 * max(one.byes for one in field) + 3)
    costs, fresh = {}, set()
    for one, other in combinations(range(count), 2):
        meetings = field[one].met.count(other)
        costs[one, other] = meetings**2 * rematch + (level[one] - level[other]) ** 2 * gap + int(rng.random() * _LOTS)
        if not meetings:
            fresh.add((one, other))
    if count % 2:
        fewest = min(one.byes for one in field)
        for one, who in enumerate(field):
            undeserved = 2 * who.byes + who.newcomer
            costs[one, count] = undeserved * unfair_bye + level[one] * high_bye + int(rng.random() * _LOTS)
            if who.byes == fewest:
                fresh.add((one, count))
    return costs, fresh


def _far_sighted(size: int, costs: Mapping[Pair, int], best: list[Pair], heats: int, rng: Random) -> list[Pair]:
    """The cheapest pairing after which the remaining heats can do without a rematch, if one is found.

    Six players can use up three heats so that two trios are left, and the fourth has no way out.
    """
    degrees = [0] * size
    for one, other in costs:
        degrees[one] += 1
        degrees[other] += 1
    heats = min(heats, min(degrees) - 1)
    # While each has half the field still to meet, there is always a pairing (Dirac's theorem).
    if heats <= 0 or min(degrees) - heats >= size / 2:
        return best
    queue: list[tuple[int, list[Pair], list[Pair]]] = [(0, best, [])]
    seen = {tuple(best)}
    for _ in range(_ALTERNATIVES if size <= 16 else 1 + 400 // size):
        if not queue:
            break
        _, pairs, barred = heappop(queue)
        if any(_plays_out(size, costs.keys() - pairs, heats, rng) for _ in range(_TRIALS)):
            return pairs
        for pair in pairs:
            rival = cheapest(size, {key: cost for key, cost in costs.items() if key != pair and key not in barred})
            if 2 * len(rival) == size and tuple(rival) not in seen:
                seen.add(tuple(rival))
                heappush(queue, (sum(costs[key] for key in rival), rival, [*barred, pair]))
    return best


def _plays_out(size: int, left: set[Pair], heats: int, rng: Random) -> bool:
    for _ in range(heats):
        pairs = cheapest(size, {one: int(rng.random() * _LOTS) for one in sorted(left)})
        if 2 * len(pairs) < size:
            return False
        left = left.difference(pairs)
    return True
