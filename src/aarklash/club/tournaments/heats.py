"""Pairing a heat, and its clock."""

from collections import Counter
from random import Random
from typing import Literal

from aarklash.club.tournaments import league, swiss
from aarklash.club.tournaments.matching import Pair
from aarklash.club.tournaments.model import (
    MOST_HEATS,
    Clock,
    Heat,
    Pairing,
    Tournament,
)
from aarklash.club.tournaments.standings import standings
from aarklash.rooms.charter import Denied

ClockAction = Literal["start", "pause", "add", "reset", "end"]
_MOST_NAMED = 12
_LONGEST = 2 * 24 * 3600.0


def planned(tournament: Tournament) -> int:
    """How many heats there will be in all."""
    if tournament.ended:
        return len(tournament.heats)
    if tournament.regulations.system == "swiss":
        return tournament.regulations.heats
    return min(len(tournament.heats) + league.heats_left(tournament), MOST_HEATS)


def stage(tournament: Tournament) -> Literal["registration", "playing", "finished"]:
    if not tournament.heats:
        return "registration"
    played_out = all(heat.over for heat in tournament.heats) and planned(tournament) <= len(tournament.heats)
    return "finished" if tournament.ended or played_out else "playing"


def _some(items: list[str]) -> str:
    return ", ".join(items if len(items) <= _MOST_NAMED else [*items[:_MOST_NAMED], "…"])


def obstacle(tournament: Tournament) -> Denied | None:
    """Why the next heat cannot be paired yet. A league's heats need not wait for each other."""
    regulations, playing = tournament.regulations, tournament.playing()
    if len(playing) < 2:
        return Denied("too-few-entrants")
    if tournament.ended or len(tournament.heats) >= planned(tournament):
        return Denied("no-more-heats")
    if regulations.system == "swiss":
        for number, heat in enumerate(tournament.heats, 1):
            if tables := [str(table) for table, one in enumerate(heat.pairings, 1) if not one.outcome]:
                return Denied("results-missing", number=number, tables=_some(tables))
    elif not tournament.heats and league.heats_left(tournament) > MOST_HEATS:
        return Denied("league-too-long", limit=MOST_HEATS)
    if names := [one.name for one in playing if not one.has_list and (regulations.lists_required or one.bot)]:
        return Denied("lists-missing", names=_some(names))
    if names := [one.name for one in playing if one.problems and not one.admitted]:
        return Denied("lists-illegal", names=_some(names))
    return None


def pair_next(tournament: Tournament, number: int, now: float) -> Heat:
    """`number` is the heat that the organiser means, so that a second click pairs nothing."""
    if number != len(tournament.heats) + 1:
        raise Denied("not-the-next-heat", number=number)
    if refusal := obstacle(tournament):
        raise refusal
    regulations = tournament.regulations
    pairs = _swiss(tournament) if regulations.system == "swiss" else league.pair(tournament)
    # The leaders take the first tables. Whoever has been named first less often is named first.
    lines = standings(tournament)
    places, points = {one.entrant: place for place, one in enumerate(lines)}, {one.entrant: one.points for one in lines}
    firsts = Counter(one.first for one in tournament.pairings())
    firsts.subtract(one.second for one in tournament.pairings())
    before = {one.players for one in tournament.pairings()}
    pairings = []
    pairs.sort(key=lambda pair: (sorted(-points[one] for one in pair), min(places[one] for one in pair)))
    for pair in pairs:
        first, second = sorted(pair, key=lambda one: (firsts[one], places[one]))
        pairings.append(
            Pairing(tournament.next_id(), *((second, first) if (first, second) in before else (first, second)))
        )
    seated = {one for pair in pairs for one in pair}
    scenarios = regulations.scenarios or (regulations.terms.scenario,)
    heat = Heat(
        now,
        scenarios[(number - 1) % len(scenarios)],
        pairings,
        [one.id for one in tournament.playing() if one.id not in seated],
        Clock(60.0 * regulations.minutes) if regulations.minutes else None,
    )
    tournament.open &= bool(tournament.heats)
    tournament.heats.append(heat)
    return heat


def _swiss(tournament: Tournament) -> list[Pair]:
    ids = [one.id for one in tournament.playing()]
    places, lines = {key: place for place, key in enumerate(ids)}, {one.entrant: one for one in standings(tournament)}
    met: dict[int, list[int]] = {key: [] for key in lines}
    for one in tournament.pairings():
        met[one.first].append(one.second)
        met[one.second].append(one.first)
    field = [
        swiss.Contender(
            lines[one.id].points,
            tuple(places[other] for other in met[one.id] if other in places),
            lines[one.id].byes,
            one.missed > 0 and not met[one.id],
        )
        for one in tournament.playing()
    ]
    # Pairing a heat again draws the same lots, so nobody can draw until he likes them.
    rng = Random(f"{tournament.origin}/{len(tournament.heats)}")
    pairs, _ = swiss.pair(field, rng, tournament.regulations.heats - len(tournament.heats) - 1)
    return [(ids[one], ids[other]) for one, other in pairs]


def _untouched(tournament: Tournament, pairings: list[Pairing]) -> None:
    """A game between two bots is no loss: they play it again."""
    for one in pairings:
        if one.outcome and not all(tournament.entrant(key).bot for key in one.players):
            raise Denied("results-entered")


def _last(tournament: Tournament, number: int) -> Heat:
    if (heat := tournament.heat(number)) is not tournament.heats[-1]:
        raise Denied("not-the-last-heat")
    return heat


def unpair(tournament: Tournament, number: int) -> None:
    _untouched(tournament, _last(tournament, number).pairings)
    tournament.heats.pop()
    for one in tournament.entrants:
        one.missed = min(one.missed, len(tournament.heats))


def swap(tournament: Tournament, number: int, one: int, other: int) -> None:
    """Two players of the last heat change places. Either may be the one with the bye."""
    heat, exchanged = _last(tournament, number), {one: other, other: one}
    touched = [pairing for pairing in heat.pairings if not exchanged.keys().isdisjoint(pairing.players)]
    if one == other or not exchanged.keys() <= {*heat.idle, *(key for pairing in touched for key in pairing.players)}:
        raise Denied("no-such-entrant")
    _untouched(tournament, touched)
    heat.idle = [exchanged.get(key, key) for key in heat.idle]
    heat.pairings = [
        Pairing(
            tournament.next_id(),
            exchanged.get(pairing.first, pairing.first),
            exchanged.get(pairing.second, pairing.second),
        )
        if pairing in touched
        else pairing
        for pairing in heat.pairings
    ]


def work_clock(tournament: Tournament, number: int, action: ClockAction, minutes: int, now: float) -> None:
    heat, whole = tournament.heat(number), 60.0 * (tournament.regulations.minutes or 0)
    if heat.clock is None and not whole:
        raise Denied("no-clock")
    clock = heat.clock or Clock(whole)
    left, running = clock.seconds(now), clock.ends is not None
    left = {"add": min(max(left + 60 * minutes, 0.0), _LONGEST), "reset": whole, "end": 0.0}.get(action, left)
    running = {"start": True, "end": True, "add": running}.get(action, False)
    heat.clock = Clock(left, now + left if running else None) if whole or action != "reset" else None
