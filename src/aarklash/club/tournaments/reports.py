"""Standings, results and ratings as rows for a spreadsheet."""

from collections.abc import Iterable, Sequence

from aarklash.cards.exports import as_csv
from aarklash.club.tournaments.model import Outcome, Tournament
from aarklash.club.tournaments.ratings import Rating
from aarklash.club.tournaments.standings import by_id, standings
from aarklash.club.tournaments.wording import say

Row = Sequence[str | float]


def headings(*names: str) -> list[str]:
    return [say(f"column.{name}") for name in names]


def _for_a_spreadsheet(cell: str | float) -> str | float:
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def csv(rows: Iterable[Row]) -> str:
    return as_csv([list(map(_for_a_spreadsheet, row)) for row in rows])


def standings_rows(tournament: Tournament) -> list[Row]:
    entrants, chosen = by_id(tournament), tournament.regulations.scoring.tie_breaks
    figures = [name for name in ("wins", "draws", "losses", "byes", "scored", "conceded") if name not in chosen]
    rows: list[Row] = [headings("place", "name", "people", "points", *chosen, *figures, "adjustment", "status")]
    for line in standings(tournament):
        one = entrants[line.entrant]
        people = one.people if len(tournament.heats) > one.missed else ""
        status = say("status.dropped") if one.dropped else say("status.bot") if one.bot else ""
        record = [getattr(line, name) for name in figures]
        rows.append([line.place, one.name, people, line.points, *line.tie_breaks, *record, one.adjustment, status])
    return rows


def _verdict(outcome: Outcome | None) -> str:
    if outcome is None:
        return say("result.pending")
    if outcome.winner in ("draw", "neither"):
        return say(f"result.{outcome.winner}")
    return say("result.forfeit" if outcome.forfeit else "result.win")


def idleness(tournament: Tournament) -> str:
    return say("result.bye" if tournament.regulations.system == "swiss" else "result.rest")


def results_rows(tournament: Tournament) -> list[Row]:
    entrants = by_id(tournament)
    rows: list[Row] = [
        headings("heat", "table", "first", "second", "result", "winner", "first-points", "second-points")
    ]
    for number, heat in enumerate(tournament.heats, 1):
        for table, one in enumerate(heat.pairings, 1):
            names = {"first": entrants[one.first].name, "second": entrants[one.second].name}
            ending: Row = [names.get(one.outcome.winner, ""), *one.outcome.points] if one.outcome else ["", "", ""]
            rows.append([number, table, *names.values(), _verdict(one.outcome), *ending])
        rows += [[number, "", entrants[key].name, "", idleness(tournament), "", "", ""] for key in heat.idle]
    return rows


def ratings_rows(ratings: Iterable[Rating]) -> list[Row]:
    heading = headings("edition", "name", "rating", "wins", "draws", "losses", "events")
    rows: list[Row] = [
        [one.edition, one.name, round(one.rating), one.wins, one.draws, one.losses, one.events] for one in ratings
    ]
    return [heading, *rows]
