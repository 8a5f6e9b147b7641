"""What a study has found, in the terminal and in the files that were asked for."""

import os
from pathlib import Path

from msgspec import to_builtins

from aarklash.cards import library
from aarklash.cards.army_files import army_as_data, as_toml
from aarklash.cli.lab.options import Outputs
from aarklash.cli.output import show, show_json, show_prose, show_table, warn
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import write_whole
from aarklash.kernel.language import tr
from aarklash.lab.figures import is_numbered, starred
from aarklash.lab.findings import Chart, Findings, Grid, amount, span
from aarklash.lab.kinds import best_army, findings
from aarklash.lab.reports import as_csv, as_html
from aarklash.lab.study import Study
from aarklash.lab.wording import say

# More columns do not fit a terminal, and go on in another table.
_COLUMNS = 7


def check(outputs: Outputs, study: Study, path: Path | None) -> None:
    """Before any game, so that an hour's work does not end on a mistyped folder."""
    if outputs.army and study.hunt is None:
        raise BadInput(tr("--save-army: only a search finds an army"))
    files = [one for one in (outputs.csv, outputs.html, outputs.army) if one]
    for file in files:
        if os.path.isdir(file) or not os.path.isdir(file.parent):  # noqa: PTH112 - it never raises
            raise BadInput(tr("{file}: cannot be written: name a file in a folder that exists", file=file))
        if not os.access(file.parent, os.W_OK):
            raise BadInput(tr("{path}: cannot be written: its folder is read-only", path=file))
    if len({os.path.normcase(os.path.realpath(one)) for one in (*files, path) if one}) < len(files) + bool(path):
        raise BadInput(tr("the study, its CSV, its report and its army each need a file of their own"))


def give(outputs: Outputs, study: Study, path: Path) -> Findings:
    found = findings(study)
    for file, write in ((outputs.csv, as_csv), (outputs.html, as_html)):
        if file:
            write_whole(file, write(found).encode())
    if outputs.army and (army := best_army(study)):
        write_whole(outputs.army, as_toml(army_as_data(army, library.ids())).encode())
    elif outputs.army:
        warn(tr("{army} is not written, since the search has not reached its final", army=outputs.army))
    warn(*found.warnings)
    if outputs.as_json:
        show_json({**to_builtins(found), "study": str(path)})
    else:
        _show(found)
    return found


def _show(found: Findings) -> None:
    """The answer comes last, where the eye is."""
    show_prose(found.title)
    parts: list[Chart | Grid] = [*found.charts, *found.grids]
    for part in parts:
        show("")
        show_prose(f"{part.title}. {part.note}")
        if isinstance(part, Chart):
            _show_chart(part)
        else:
            _show_grid(part)
    if found.army:
        show("\n  ".join(["\n" + tr("{heading}: ", heading=say("lab.found")).rstrip(), *found.army]))
    for line in ("", *found.evidence, "", *found.answer, found.status):
        show_prose(line)


def _show_chart(chart: Chart) -> None:
    facts, unit = list(chart.rows[0].facts), chart.unit
    rows = [
        (
            row.name,
            amount(row.figure.value, unit),
            span(row.figure, unit),
            say(f"verdict-{unit}.{row.figure.verdict}"),
            row.figure.games,
            *(amount(row.facts[key], "points") for key in facts),
        )
        for row in chart.rows
    ]
    show_table(
        [say(f"column.{key}") for key in ("name", unit, "interval", "verdict", "games", *facts)], rows, figures=True
    )


def _show_grid(grid: Grid) -> None:
    numbered = is_numbered(grid)
    names = [f"{number}. {key}" if numbered else key for number, (key, _) in enumerate(grid.rows, 1)]
    headings = [str(number) if numbered else key or name for number, (key, name) in enumerate(grid.columns, 1)]
    for start in range(0, len(headings), _COLUMNS):
        part = slice(start, start + _COLUMNS)
        cells = [[starred(one) if one else "" for one in line[part]] for line in grid.cells]
        show_table(
            ("", *headings[part]), [(name, *line) for name, line in zip(names, cells, strict=True)], figures=True
        )
