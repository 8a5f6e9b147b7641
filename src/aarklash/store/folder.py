"""Sharing the data folder between programs, any of which may be killed."""

import os
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from time import time

from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import UNWRITTEN, failing, make_folder
from aarklash.kernel.language import tr
from aarklash.store.connections import connect, failing_clearly

# That of `kernel.files.drafting` too.
_PREFIX, _LOCK = ".aarklash-", ".lock"
# A younger draft may be another program's, which is about to put it in place.
DRAFT_SECONDS = 10


def _lock(folder: Path, mode: str = "rwc") -> sqlite3.Connection | None:
    """None if it is taken. SQLite's locks work on every system, end with their process, and pass to no child."""
    with failing_clearly(), ExitStack() as unless_held:
        try:
            connection = connect(folder / _LOCK, "journal_mode = OFF", mode=mode, patience=0)
            unless_held.callback(connection.close)
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                return None
            raise
        unless_held.pop_all()
    return connection


@contextmanager
def sole_server(home: Path) -> Iterator[None]:
    """Two servers would each keep a game in memory, and write over the other's answers."""
    make_folder(home)
    with failing(UNWRITTEN, home):
        lock = _lock(home)
    if lock is None:
        raise BadInput(
            tr("{path}: another server is using this data folder; stop it, or set AARKLASH_HOME to another", path=home)
        )
    with closing(lock):
        for folder, folders, _ in os.walk(home):
            _sweep(Path(folder))
            folders[:] = [one for one in folders if not one.startswith(".")]
        yield


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A folder for a long job. If its program is killed, the next job or server there removes it."""
    _sweep(folder)
    scratch = folder / f"{_PREFIX}{secrets.token_hex(6)}"
    # On Windows, a file made in a private folder would stay private wherever it was moved.
    scratch.mkdir(0o777 if os.name == "nt" else 0o700)
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, scratch, ignore_errors=True)
        if lock := _lock(scratch):
            stack.callback(lock.close)
        yield scratch


def _sweep(folder: Path) -> None:
    for draft in list(folder.glob(f"{_PREFIX}*")):
        with suppress(OSError):
            if time() - draft.stat().st_mtime < DRAFT_SECONDS:
                continue
            if not draft.is_dir():
                draft.unlink()
            elif not (draft / _LOCK).exists():
                shutil.rmtree(draft)
            elif lock := _lock(draft, "rw"):
                lock.close()
                shutil.rmtree(draft)
