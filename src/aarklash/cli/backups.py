"""The `backup` and `restore` commands."""

from pathlib import Path
from typing import Annotated

import typer

from aarklash.cli.options import Json
from aarklash.cli.output import show, show_json, warn
from aarklash.kernel.folders import home
from aarklash.kernel.language import tr


def backup(
    file: Annotated[Path, typer.Argument(help="The zip file to write.", show_default=False)], as_json: Json = False
) -> None:
    """Copy the whole data folder into one file. The server may be running."""
    from aarklash.store.backups import back_up

    names = back_up(home(), file)
    if as_json:
        show_json({"path": str(file), "files": names})
    else:
        show(tr("Saved in {path}. Files: {count}.", path=file, count=len(names)))


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote.", show_default=False)], as_json: Json = False
) -> None:
    """Bring back from a backup whatever the data folder lacks. The server may be running."""
    from aarklash.store import backups

    done = backups.restore(home(), file)
    warn(*(tr("{name} differs from the backup's, and is left as it is", name=name) for name in done.kept))
    if as_json:
        show_json(done._asdict())
    else:
        counts = {"games": done.games, "events": done.events, "files": len(done.files)}
        show(tr("Restored. Games: {games}. Tournaments and campaigns: {events}. Files: {files}.", **counts))
