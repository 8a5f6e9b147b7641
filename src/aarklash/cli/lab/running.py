"""Running a study in a terminal."""

import shlex
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import typer

from aarklash.cli.lab.findings import check, give
from aarklash.cli.lab.options import Outputs, Workers
from aarklash.cli.output import complain, progress
from aarklash.cli.statuses import INTERRUPTED, failing_games
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.lab.kinds import METHODS, most_games
from aarklash.lab.pools import pool_for
from aarklash.lab.running import Run, extended
from aarklash.lab.study import MOST_GAMES_EACH, Study
from aarklash.lab.study_files import folder, keep_new


def resuming(study: Study, path: Path) -> str:
    """The command that goes on with it, as this system's shell takes it."""
    words = ["aarklash", "lab", "resume", path.stem if path == folder() / f"{path.stem}.json" else str(path)]
    words += ["--bot", study.bot] * (":" in study.bot)
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def run(study: Study, path: Path | None, workers: Workers, outputs: Outputs, *, new: bool) -> None:
    check(outputs, study, path)
    stopped = False
    with failing_games(), pool_for(workers.jobs, workers.scheduler) as pool:
        if new or path is None:
            # A study that can field no army is refused before it has a file.
            study = METHODS[study.kind].advance(study) or study
            path = keep_new(study, path)
        running, again = Run(study, path), resuming(study, path)
        try:
            complain(tr("The study is kept in {path}. Ctrl-C stops it, and `{again}` goes on.", path=path, again=again))
            with progress(tr("Playing"), study.played, most_games(study), logged=True) as update:

                def go_on(now: Study) -> bool:
                    update(now.played, most_games(now))
                    return True

                running.play(pool, go_on)
        except KeyboardInterrupt:
            stopped = True
    found = give(outputs, running.study, path)
    if stopped:
        complain(tr("Stopped. Games kept: {played}. `{again}` goes on.", played=running.study.played, again=again))
        raise typer.Exit(INTERRUPTED)
    if not found.clear and (limit := min(2 * study.games, MOST_GAMES_EACH)) > study.games:
        # Unless that would be refused.
        with suppress(BadInput):
            extended(running.study, limit)
            complain(
                tr(
                    "The limit was {games} {games:game|games} for each army or version. "
                    "To raise it: `{again} --games {limit}`",
                    games=study.games,
                    again=again,
                    limit=limit,
                )
            )
