"""Round robin: everyone meets everyone."""

from collections import Counter
from itertools import combinations

from aarklash.club.tournaments.matching import Pair, cheapest
from aarklash.club.tournaments.model import Tournament


def circle(count: int, heat: int) -> list[Pair]:
    """The pairs of a heat, counted from 0, when one player keeps his chair and the others move round by one."""
    turning = count + count % 2 - 1
    pairs = [((heat + step) % turning, (heat - step) % turning) for step in range(1, turning // 2 + 1)]
    pairs += [(heat % turning, turning)] * (turning < count)
    return [(min(one), max(one)) for one in pairs]


def owed(tournament: Tournament) -> Counter[Pair]:
    """How many games each two who are still in have yet to be paired for, by their ids."""
    games = Counter(
        dict.fromkeys(combinations(sorted(one.id for one in tournament.playing()), 2), tournament.regulations.legs)
    )
    return games - Counter((min(one.players), max(one.players)) for one in tournament.pairings())


def heats_left(tournament: Tournament) -> int:
    """The fewest that the games still owed can take."""
    games = owed(tournament)
    each = Counter(one for pair in games.elements() for one in pair)
    return max(*each.values(), -(-games.total() // (len(each) // 2))) if games else 0


def pair(tournament: Tournament) -> list[Pair]:
    """By ids. The circle is kept where it can be. After a drop or a late entry, those most behind come first."""
    games, ids = owed(tournament), sorted(one.id for one in tournament.entrants)
    each, places = Counter(one for pair in games.elements() for one in pair), {key: n for n, key in enumerate(ids)}
    turn = {(ids[one], ids[other]) for one, other in circle(len(ids), len(tournament.heats))}
    if len(each) == len(ids) and turn <= games.keys() and not any(one.missed for one in tournament.entrants):
        return sorted(turn)
    most, scale = 2 * max(each.values(), default=0), 2 * len(ids)
    costs = {
        (places[one], places[other]): ((most - each[one] - each[other]) * scale + 2 - left) * scale
        + ((one, other) not in turn)
        for (one, other), left in games.items()
    }
    return [(ids[one], ids[other]) for one, other in cheapest(len(ids), costs)]
