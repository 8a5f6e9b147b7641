"""The sheets that an organiser prints."""

from typing import Literal

from aarklash.club.names import identity
from aarklash.club.tournaments.lists import Scrutineer
from aarklash.club.tournaments.model import Heat, Tournament
from aarklash.club.tournaments.reports import headings, idleness, standings_rows
from aarklash.club.tournaments.wording import say
from aarklash.kernel.language import translated

Sheet = Literal["pairings", "score-sheets", "standings"]


def _text(cell: str | float) -> str:
    return cell if isinstance(cell, str) else f"{round(cell, 6) + 0:.12g}"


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
    idle = [("", names[key], idleness(tournament)) for key in heat.idle]
    seats = [(name, table, other) for table, *pair in tables for name, other in (pair, pair[::-1])]
    seats += [(name, table, other) for table, name, other in idle]
    by_table = [headings("table", "first", "second"), *tables, *idle]
    by_name = [
        headings("name", "table", "opponent"),
        *sorted(seats, key=lambda one: identity(one[0])),
    ]
    listings = [
        Listing(say("sheet.pairings", number=number), scenario, (1, 4, 4), by_table),
        Listing(say("sheet.by-name", number=number), scenario, (4, 1, 4), by_name),
    ]
    return notices_pdf(tournament.name, listings, [], paper)
