"""Swiss pairing. In order: no rematch, no second bye, the bye to the lowest score, and scores as near as can be."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush
from itertools import combinations
from random import Random
from typing import NamedTuple

from aarklash.club.tournaments.groups import Groups
from aarklash.club.tournaments.matching import LOTS, Pair, cheapest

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

    @property
    def undeserving(self) -> int:
        """How little he is due the bye."""
        return 2 * self.byes + self.newcomer


def pair(field: Sequence[Contender], rng: Random, heats_after: int = 0) -> tuple[list[Pair], int | None]:
    """The pairs, by their places in the field, and who has the bye."""
    size, heats = len(field) + len(field) % 2, _heats_at_risk(field, heats_after)
    pairs = None if heats else _by_groups(field, rng)
    if pairs is None:
        costs, fresh = weigh(field, rng)
        pairs = cheapest(size, costs)
        if heats and fresh.issuperset(pairs):
            pairs = _far_sighted(size, {one: costs[one] for one in sorted(fresh)}, pairs, heats, rng)
    bye = next((one for one, other in pairs if other == len(field)), None)
    return [one for one in pairs if one[1] < len(field)], bye


def _levels(field: Sequence[Contender]) -> list[int]:
    lowest = min(one.points for one in field)
    spread = max(one.points for one in field) - lowest
    return [round((one.points - lowest) * _STEPS / spread) if spread else 0 for one in field]


def _heats_at_risk(field: Sequence[Contender], heats_after: int) -> int:
    """How many later heats could do without a rematch, or 0 if this one cannot force any."""
    count, fewest = len(field), min(one.byes for one in field)
    may_rest = [count % 2 and one.byes == fewest for one in field]
    unmet = [count - 1 - len(set(one.met)) + rests for one, rests in zip(field, may_rest, strict=True)]
    least = min(*unmet, sum(may_rest) or count)
    heats = max(min(heats_after, least - 1), 0)
    # While each has half the field still to meet, there is always a pairing (Dirac's theorem).
    return 0 if least - heats >= (count + 1) // 2 else heats


def _by_groups(field: Sequence[Contender], rng: Random) -> list[Pair] | None:
    """As good as a matching of the whole field, whose cost grows with the cube of its size."""
    levels = _levels(field)
    claims = [(one.undeserving, level) for one, level in zip(field, levels, strict=True)]
    best = min(claims) if len(field) % 2 else None
    idlers = {place for place, claim in enumerate(claims) if claim == best}
    return Groups(levels, [one.met for one in field], idlers, rng).pair()


def weigh(field: Sequence[Contender], rng: Random) -> tuple[dict[Pair, int], set[Pair]]:
    """What each pair costs, and those that repeat nothing. In an odd field, the bye is one more opponent."""
    count, level = len(field), _levels(field)
    # Each of these outweighs all that the ones before it can add up to.
    gap = LOTS * count
    high_bye = gap * (_STEPS**2 + 1) * count
    unfair_bye = high_bye * (_STEPS + 2)
    rematch = unfair_bye * (2 * max(one.byes for one in field) + 3)
    costs, fresh = {}, set()
    for one, other in combinations(range(count), 2):
        meetings = field[one].met.count(other)
        costs[one, other] = meetings**2 * rematch + (level[one] - level[other]) ** 2 * gap + int(rng.random() * LOTS)
        if not meetings:
            fresh.add((one, other))
    if count % 2:
        fewest = min(one.byes for one in field)
        for one, who in enumerate(field):
            costs[one, count] = who.undeserving * unfair_bye + level[one] * high_bye + int(rng.random() * LOTS)
            if who.byes == fewest:
                fresh.add((one, count))
    return costs, fresh


def _far_sighted(size: int, costs: Mapping[Pair, int], best: list[Pair], heats: int, rng: Random) -> list[Pair]:
    """The cheapest pairing after which the remaining heats can do without a rematch, if one is found.

    Six players can use up three heats so that two trios are left, and the fourth has no way out.
    """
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
        pairs = cheapest(size, {one: int(rng.random() * LOTS) for one in sorted(left)})
        if 2 * len(pairs) < size:
            return False
        left = left.difference(pairs)
    return True
