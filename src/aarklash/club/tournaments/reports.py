"""Standings, results and ratings as rows for a spreadsheet, and the sheets to print."""

import re
from collections.abc import Iterable
from typing import Literal

from aarklash.cards.exports import as_csv
from aarklash.club.names import identity
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import Heat, Outcome, Tournament
from aarklash.club.tournaments.ratings import Rating
from aarklash.club.tournaments.standings import by_id, standings
from aarklash.club.tournaments.wording import say
from aarklash.kernel.language import translated

Sheet = Literal["pairings", "score-sheets", "standings"]
Row = list[str | float]
# A French spreadsheet begins a cell at each semicolon, whatever the quotes say.
_INNER_FORMULA = re.compile(r"""(?<=[;\t\r\n])(?=[\s"]*[-=+@])""")


def _headings(*names: str) -> Row:
    return [say(f"column.{name}") for name in names]


def _text(cell: str | float) -> str:
    return cell if isinstance(cell, str) else f"{round(cell, 6) + 0:.12g}"


def _for_a_spreadsheet(cell: str | float) -> str | float:
    if isinstance(cell, str):
        return _INNER_FORMULA.sub("'", cell)
    return int(cell) if cell == int(cell) else cell


def csv(rows: Iterable[Row]) -> str:
    return as_csv([list(map(_for_a_spreadsheet, row)) for row in rows])


def standings_rows(tournament: Tournament) -> list[Row]:
    entrants, chosen = by_id(tournament), tournament.regulations.scoring.tie_breaks
    figures = [name for name in ("wins", "draws", "losses", "byes", "scored", "conceded") if name not in chosen]
    rows = [_headings("place", "name", "people", "points", *chosen, *figures, "adjustment", "status")]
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


def _idle(tournament: Tournament) -> str:
    return say("result.bye" if tournament.regulations.system == "swiss" else "result.rest")


def results_rows(tournament: Tournament) -> list[Row]:
    entrants = by_id(tournament)
    rows = [_headings("heat", "table", "first", "second", "result", "winner", "first-points", "second-points")]
    for number, heat in enumerate(tournament.heats, 1):
        for table, one in enumerate(heat.pairings, 1):
            names = {"first": entrants[one.first].name, "second": entrants[one.second].name}
            ending: Row = [names.get(one.outcome.winner, ""), *one.outcome.points] if one.outcome else ["", "", ""]
            rows.append([number, table, *names.values(), _verdict(one.outcome), *ending])
        rows += [[number, "", entrants[key].name, "", _idle(tournament), "", "", ""] for key in heat.idle]
    return rows


def ratings_rows(ratings: Iterable[Rating]) -> list[Row]:
    heading = _headings("edition", "name", "rating", "wins", "draws", "losses", "events")
    rows: list[Row] = [
        [one.edition, one.name, round(one.rating), one.wins, one.draws, one.losses, one.events] for one in ratings
    ]
    return [heading, *rows]


def scenario_name(tournament: Tournament, heat: Heat) -> str:
    return Scrutineer(tournament).edition.scenarios(own=tournament.hosted).get(heat.scenario, (heat.scenario,))[0]


def printed(tournament: Tournament, what: Sheet, number: int, paper: str) -> bytes:
    from aarklash.printing.notices import Listing, Slip, notices_pdf  # ReportLab is slow to import

    if what == "standings":
        count = 4 + len(tournament.regulations.scoring.tie_breaks) + 3
        rows = [[_text(cell) for cell in (*row[:2], *row[3:count])] for row in standings_rows(tournament)]
        widths = [1, 4.5, *[1.4] * (len(rows[0]) - 2)]
        return notices_pdf(tournament.name, [Listing(say("sheet.standings"), "", widths, rows)], [], paper)
    heat, names = tournament.heat(number), {one.id: one.name for one in tournament.entrants}
    tables = [(str(table), names[one.first], names[one.second]) for table, one in enumerate(heat.pairings, 1)]
    scenario = say("sheet.scenario", name=translated(scenario_name(tournament, heat)))
    if what == "score-sheets":
        labels = (say("sheet.won"), say("sheet.draw"), say("sheet.points"), say("sheet.signature"))
        slips = [
            Slip(say("sheet.slip", number=number, table=table), scenario, (first, second), labels)
            for table, first, second in tables
        ]
        return notices_pdf(tournament.name, [], slips, paper)
    idle = [("", names[key], _idle(tournament)) for key in heat.idle]
    seats = [(name, table, other) for table, *pair in tables for name, other in (pair, pair[::-1])]
    seats += [(name, table, other) for table, name, other in idle]
    by_table = [list(map(_text, _headings("table", "first", "second"))), *tables, *idle]
    by_name = [
        list(map(_text, _headings("name", "table", "opponent"))),
        *sorted(seats, key=lambda one: identity(one[0])),
    ]
    listings = [
        Listing(say("sheet.pairings", number=number), scenario, (1, 4, 4), by_table),
        Listing(say("sheet.by-name", number=number), scenario, (4, 1, 4), by_name),
    ]
    return notices_pdf(tournament.name, listings, [], paper)
