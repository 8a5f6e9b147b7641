"""Running a study in a terminal, and showing what it found."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import typer
from msgspec import to_builtins
from rich.box import SIMPLE_HEAD
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.table import Table
from rich.text import Text

from aarklash.cards import library
from aarklash.cards.army_files import army_as_data, as_toml
from aarklash.cli.output import complain, plain, show, show_json
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import write_whole
from aarklash.kernel.language import tr
from aarklash.lab.figures import is_numbered, starred
from aarklash.lab.findings import Chart, Findings, Grid, amount, span
from aarklash.lab.kinds import METHODS, best_army, findings, most_games
from aarklash.lab.pools import pool_for
from aarklash.lab.reports import as_csv, as_html
from aarklash.lab.running import Run
from aarklash.lab.simulation import GameFailed
from aarklash.lab.study import Study, folder, keep_new
from aarklash.lab.wording import say

_GAME_FAILED, _INTERRUPTED = 3, 130
# More columns do not fit a terminal, and go on in another table.
_COLUMNS = 7


class Outputs(NamedTuple):
    csv: Path | None
    html: Path | None
    army: Path | None
    as_json: bool

    def check(self, study: Study, path: Path | None) -> None:
        """Before any game, so that an hour's work does not end on a mistyped folder."""
        if self.army and study.hunt is None:
            raise BadInput(tr("--save-army: only a search finds an army"))
        files = [one for one in (self.csv, self.html, self.army) if one]
        for file in files:
            if os.path.isdir(file) or not os.path.isdir(file.parent):  # noqa: PTH112 - it never raises
                raise BadInput(tr("{file}: cannot be written: name a file in a folder that exists", file=file))
        if len({one.resolve() for one in (*files, path) if one}) < len(files) + bool(path):
            raise BadInput(tr("the study, its CSV, its report and its army each need a file of their own"))

    def give(self, study: Study, path: Path) -> None:
        found = findings(study)
        for file, write in ((self.csv, as_csv), (self.html, as_html)):
            if file:
                write_whole(file, write(found).encode())
        if self.army and (army := best_army(study)):
            write_whole(self.army, as_toml(army_as_data(army, library.ids())).encode())
        elif self.army:
            complain(tr("warning: {army} is not written, since the search has not reached its final", army=self.army))
        for warning in found.warnings:
            complain(tr("warning: {text}", text=warning))
        if self.as_json:
            show_json({**to_builtins(found), "study": str(path)})
        else:
            _show(found)


def run(
    study: Study, path: Path | None, jobs: int | None, scheduler: str | None, outputs: Outputs, *, new: bool
) -> None:
    outputs.check(study, path)
    with pool_for(jobs, scheduler) as pool:
        if new or path is None:
            # A study that can field no army is refused before it has a file.
            study = METHODS[study.kind].advance(study) or study
            path = keep_new(study, path)
        running, console, status = Run(study, path), Console(stderr=True), 0
        name = path.stem if path.parent == folder() else shlex.quote(str(path))
        again = f"aarklash lab resume {name}" + (f" --bot {study.bot}" if ":" in study.bot else "")
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        try:
            complain(tr("The study is kept in {path}. Ctrl-C stops it, and `{again}` goes on.", path=path, again=again))
            with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
                task = progress.add_task(tr("Playing"), total=most_games(study), completed=study.played)
                tenths = 10 * study.played // most_games(study)

                def go_on(now: Study) -> bool:
                    nonlocal tenths
                    progress.update(task, completed=now.played, total=(most := most_games(now)))
                    # A log gets a line for each tenth, in place of the bar.
                    if not console.is_terminal and tenths < 10 * now.played // most:
                        tenths = 10 * now.played // most
                        complain(tr("{played} of at most {most} games", played=now.played, most=most))
                    return True

                running.play(pool, go_on)
        except KeyboardInterrupt:
            status = _INTERRUPTED
        except GameFailed as failed:
            complain(tr("error: {failed}", failed=failed))
            raise typer.Exit(_GAME_FAILED) from None
    outputs.give(running.study, path)
    if status:
        complain(tr("Stopped, with {played} games kept. `{again}` goes on.", played=running.study.played, again=again))
    elif not findings(running.study).clear:
        complain(tr("For more games: `{again} --games {limit}`", again=again, limit=min(2 * study.games, 100000)))
    raise typer.Exit(status)


def _show(found: Findings) -> None:
    show(found.title)
    for chart in found.charts:
        show(f"\n{chart.title}. {chart.note}")
        _show_chart(chart)
    for grid in found.grids:
        show(f"\n{grid.title}. {grid.note}")
        _show_grid(grid)
    if found.army:
        show("\n  ".join([f"\n{say('lab.found')}:", *found.army]))
    show("\n".join(["", *found.evidence, "", *found.answer, found.status]))


def _show_chart(chart: Chart) -> None:
    facts, unit = list(chart.rows[0].facts), chart.unit
    rows = [
        (
            row.name,
            amount(row.figure.value, unit),
            span(row.figure, unit),
            say(f"verdict-{unit}.{row.figure.verdict}"),
            row.figure.games,
            *(f"{row.facts[key]:g}" for key in facts),
        )
        for row in chart.rows
    ]
    _table([say(f"column.{key}") for key in ("name", unit, "interval", "verdict", "games", *facts)], rows)


def _table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Only the names and the headings wrap."""
    table = Table(box=SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0))
    table.add_column(Text(headings[0]), overflow="fold")
    for place, heading in list(enumerate(headings))[1:]:
        width = max(*(len(str(row[place])) for row in rows), *map(len, heading.split()))
        table.add_column(Text(plain(heading)), justify="right", width=min(width, 16), overflow="fold")
    for row in rows:
        table.add_row(*(Text(plain(str(cell))) for cell in row))
    Console().print(table)


def _show_grid(grid: Grid) -> None:
    numbered = is_numbered(grid)
    names = [f"{number}. {key}" if numbered else key for number, (key, _) in enumerate(grid.rows, 1)]
    headings = [str(number) if numbered else key or name for number, (key, name) in enumerate(grid.columns, 1)]
    for start in range(0, len(headings), _COLUMNS):
        part = slice(start, start + _COLUMNS)
        cells = [[starred(one) if one else "" for one in line[part]] for line in grid.cells]
        _table(("", *headings[part]), [(name, *line) for name, line in zip(names, cells, strict=True)])
