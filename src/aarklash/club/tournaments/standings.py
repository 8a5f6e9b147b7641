"""Points, tie-breaks and places."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal

from msgspec import Struct

from aarklash.club.tournaments.model import Entrant, Outcome, TieBreak, Tournament

Fate = Literal["win", "draw", "loss"]
_FATES: dict[str, tuple[Fate, Fate]] = {
    "first": ("win", "loss"),
    "second": ("loss", "win"),
    "draw": ("draw", "draw"),
    "neither": ("loss", "loss"),
}


class Line(Struct):
    entrant: int
    place: int = 0
    points: float = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    # Victory points.
    scored: int = 0
    conceded: int = 0
    # In the order of the regulations.
    tie_breaks: list[float] = []


def fates(outcome: Outcome) -> tuple[Fate, Fate]:
    return _FATES[outcome.winner]


def _total(values: Iterable[float]) -> float:
    """Rounded, so that tenths add up to equal scores."""
    return round(sum(values), 6)


def standings(tournament: Tournament) -> list[Line]:
    """The best first. Those whom nothing parts share a place."""
    scoring, swiss = tournament.regulations.scoring, tournament.regulations.system == "swiss"
    worth = {"win": scoring.win, "draw": scoring.draw, "loss": scoring.loss}
    lines = {one.id: Line(one.id) for one in tournament.entrants}
    # Each one's opponents, with the points that he took from them.
    games: dict[int, list[tuple[int, float]]] = {key: [] for key in lines}
    for heat in tournament.heats:
        for key in heat.idle if swiss else ():
            lines[key].byes += 1
        for pairing in heat.pairings:
            for seat, fate in enumerate(fates(pairing.outcome) if pairing.outcome else ()):
                assert pairing.outcome
                line = lines[pairing.players[seat]]
                line.wins += fate == "win"
                line.draws += fate == "draw"
                line.losses += fate == "loss"
                line.scored += pairing.outcome.points[seat]
                line.conceded += pairing.outcome.points[1 - seat]
                games[line.entrant].append((pairing.players[1 - seat], worth[fate]))
    for one in tournament.entrants:
        given = (lines[one.id].byes * scoring.bye, one.missed * scoring.missed * swiss, one.adjustment)
        lines[one.id].points = _total((*given, *(points for _, points in games[one.id])))
    opponents = {key: _total(lines[other].points for other, _ in games[key]) for key in lines}

    def merit(line: Line) -> list[float]:
        return [line.points, *line.tie_breaks]

    def figure(name: TieBreak, line: Line) -> float:
        match name:
            case "opponents":
                return opponents[line.entrant]
            case "their-opponents":
                return _total(opponents[other] for other, _ in games[line.entrant])
            case "head-to-head":
                return _total(points for other, points in games[line.entrant] if merit(lines[other]) == merit(line))
            case "difference":
                return line.scored - line.conceded
            case "scored":
                return line.scored
            case "wins":
                return line.wins

    for name in scoring.tie_breaks:
        for line, value in [(line, figure(name, line)) for line in lines.values()]:
            line.tie_breaks.append(value)
    ordered, above = sorted(lines.values(), key=merit, reverse=True), 0
    for _, group in groupby(ordered, merit):
        level = list(group)
        for line in level:
            line.place = above + 1
        above += len(level)
    return ordered


def by_id(tournament: Tournament) -> dict[int, Entrant]:
    return {one.id: one for one in tournament.entrants}
