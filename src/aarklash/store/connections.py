"""How SQLite is opened, and how its failures are told."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from sqlalchemy import Connection, Engine, StaticPool, create_engine
from sqlalchemy.exc import DBAPIError

from aarklash.kernel.language import N_, translated

# How long a write waits for another program's, such as `restore`.
_PATIENCE = 15.0
# macOS's plain fsync leaves the data in the drive's cache.
_DURABLE = ("synchronous = FULL", "fullfsync = ON", "journal_mode = WAL", f"journal_size_limit = {8 * 2**20}")
# Transactions are begun here, and not by sqlite3, which leaves reads and migrations outside them.
_BY_HAND: dict[str, Any] = {"isolation_level": None}
if sys.version_info >= (3, 12):
    _BY_HAND["autocommit"] = sqlite3.LEGACY_TRANSACTION_CONTROL
# By the start of SQLite's name for the error.
_CAUSES = {
    "SQLITE_FULL": N_("the disk is full"),
    "SQLITE_IOERR_SHMSIZE": N_("the disk is full"),
    "SQLITE_IOERR": N_("the disk has failed"),
    "SQLITE_READONLY": N_("the disk is read-only"),
    "SQLITE_BUSY": N_("another program is holding the database"),
    "SQLITE_CORRUPT": N_("it is damaged or cut short"),
    "SQLITE_NOTADB": N_("it is not a database"),
}


class StoreFailed(OSError):
    """The disk refused. Nothing of that write was kept."""


def connect(path: Path, *pragmas: str, mode: str = "rw", patience: float = _PATIENCE) -> sqlite3.Connection:
    # Slashes are quoted too, or a network share would be read as the URI's host.
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode={mode}"
    connection: sqlite3.Connection = sqlite3.connect(
        uri, uri=True, timeout=patience, check_same_thread=False, **_BY_HAND
    )
    try:
        for pragma in pragmas:
            connection.execute(f"PRAGMA {pragma}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def looking_at(path: Path) -> sqlite3.Connection:
    """A connection that leaves the file as it is.

    On closing, one that may write folds a killed server's log into the file. One that may not leaves a new log behind.
    """
    return connect(path, mode="ro" if path.with_name(f"{path.name}-wal").exists() else "rw")


def engine_for(path: Path, *, foreign_keys: bool = True) -> Engine:
    """It has one connection, which threads must take in turn."""
    pragmas = (*_DURABLE, f"foreign_keys = {foreign_keys}")
    return create_engine("sqlite://", creator=lambda: connect(path, *pragmas), poolclass=StaticPool)


@contextmanager
def transaction(engine: Engine, *, writing: bool) -> Iterator[Connection]:
    with failing_clearly(), engine.begin() as connection:
        # SQLite does not wait for the lock on behalf of a transaction that has already read.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
        yield connection


@contextmanager
def failing_clearly() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes
        raise StoreFailed(translated(_CAUSES["SQLITE_CORRUPT"])) from error
    except (DBAPIError, sqlite3.Error) as error:
        cause = getattr(error, "orig", error)
        name = getattr(cause, "sqlite_errorname", "")
        words = next((translated(words) for start, words in _CAUSES.items() if name.startswith(start)), str(cause))
        raise StoreFailed(words) from cause
