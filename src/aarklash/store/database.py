"""Reading and writing games and the club's documents. The store does not know what the bytes mean."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from time import time
from typing import Any, NamedTuple

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, StaticPool, Table, create_engine, delete, event, func, insert, select
from sqlalchemy.dialects.sqlite import insert as upsert
from sqlalchemy.exc import DBAPIError

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.store.schema import answers, documents, games, messages, records, settings

DATABASE = "games.sqlite"
_new_game, _new_record = upsert(games), upsert(records)
_SAVE_GAME = _new_game.on_conflict_do_update(
    ["id"], set_={key: _new_game.excluded[key] for key in ("updated", "charter")}
)
_SAVE_RECORD = _new_record.on_conflict_do_update(["game"], set_={"record": _new_record.excluded.record})
_ADD_ANSWERS, _ADD_MESSAGE = insert(answers), insert(messages)


class StoreFailed(OSError):
    """The disk refused. Nothing of that write was kept."""


class Stored(NamedTuple):
    charter: bytes
    record: bytes | None
    answers: Sequence[bytes]
    messages: Sequence[bytes]


class Filed(NamedTuple):
    id: str
    kind: str
    updated: float


def _configure(connection: Any, _: Any) -> None:
    # With sqlite3's own transactions off, a migration is one transaction like any other.
    connection.isolation_level = None
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
        connection.execute(f"PRAGMA {pragma}")


def _copy_parts(source: Connection, target: Connection, parts: Sequence[Table], game: str) -> None:
    for part in parts:
        if rows := source.execute(select(part).where(part.c.game == game)).mappings().all():
            target.execute(insert(part), [dict(one) for one in rows])


class Store:
    def __init__(self, path: Path, name: Path | None = None) -> None:
        """`name` is the file to blame, where that is not `path`."""
        self._lock = Lock()
        url = URL.create("sqlite", database=str(path))
        self._engine = create_engine(url, poolclass=StaticPool, connect_args={"check_same_thread": False})
        event.listen(self._engine, "connect", _configure)
        event.listen(self._engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        config = Config()
        config.set_main_option("script_location", str(Path(__file__).parent / "migrations").replace("%", "%%"))
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(mode=0o600)  # it holds the seeds and the tokens
            with self._transaction() as connection:
                config.attributes["connection"] = connection
                command.upgrade(config, "head")
        except CommandError:
            self.close()
            raise BadInput(
                tr("{path}: a newer Aarklash wrote it, and this one cannot read it", path=name or path)
            ) from None
        except OSError as error:
            self.close()
            raise BadInput(tr("{path}: cannot be opened: {error}", path=name or path, error=error)) from None

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        try:
            with self._lock, self._engine.begin() as connection:
                yield connection
        except DBAPIError as error:
            raise StoreFailed(str(error.orig)) from error

    def host_token(self) -> str:
        with self._transaction() as connection:
            first = upsert(settings).values(name="host-token", value=secrets.token_urlsafe(16))
            connection.execute(first.on_conflict_do_nothing())
            return str(connection.scalar(select(settings.c.value).where(settings.c.name == "host-token")))

    def save(
        self,
        game: str,
        charter: bytes,
        *,
        by_guest: bool,
        record: bytes | None = None,
        batch: tuple[int, bytes] | None = None,
        message: tuple[int, bytes] | None = None,
    ) -> None:
        """All or nothing, and on the disk on return. A record replaces the batches of answers before it."""
        with self._transaction() as connection:
            connection.execute(_SAVE_GAME, {"id": game, "updated": time(), "by_guest": by_guest, "charter": charter})
            if record is not None:
                connection.execute(_SAVE_RECORD, {"game": game, "record": record})
                connection.execute(delete(answers).where(answers.c.game == game))
            for statement, row in ((_ADD_ANSWERS, batch), (_ADD_MESSAGE, message)):
                if row is not None:
                    connection.execute(statement, {"game": game, "number": row[0], "data": row[1]})

    def load(self, game: str) -> Stored | None:
        with self._transaction() as connection:
            charter = connection.scalar(select(games.c.charter).where(games.c.id == game))
            record = connection.scalar(select(records.c.record).where(records.c.game == game))
            batches, said = (
                connection.scalars(select(table.c.data).where(table.c.game == game).order_by(table.c.number)).all()
                for table in (answers, messages)
            )
        return None if charter is None else Stored(charter, record, batches, said)

    def charters(self, only: Sequence[str] | None = None) -> list[tuple[float, bytes]]:
        """Each game's charter with when it last changed, the latest first."""
        query = select(games.c.updated, games.c.charter).order_by(games.c.updated.desc())
        with self._transaction() as connection:
            rows = connection.execute(query if only is None else query.where(games.c.id.in_(only)))
            return [(updated, charter) for updated, charter in rows]

    def guests_games(self) -> int:
        with self._transaction() as connection:
            return connection.scalar(select(func.count()).where(games.c.by_guest)) or 0

    def delete(self, game: str) -> None:
        with self._transaction() as connection:
            connection.execute(delete(games).where(games.c.id == game))

    def save_document(self, key: str, kind: str, data: bytes, *, by_guest: bool) -> None:
        """All or nothing, and on the disk on return."""
        changing = {"updated": time(), "data": data}
        new = upsert(documents).values(id=key, kind=kind, by_guest=by_guest, **changing)
        with self._transaction() as connection:
            connection.execute(new.on_conflict_do_update(["id"], set_=changing))

    def document(self, key: str, kind: str) -> bytes | None:
        with self._transaction() as connection:
            query = select(documents.c.data).where(documents.c.id == key, documents.c.kind == kind)
            data: bytes | None = connection.scalar(query)
        return data

    def has_document(self, key: str) -> bool:
        with self._transaction() as connection:
            return connection.scalar(select(documents.c.id).where(documents.c.id == key)) is not None

    def documents(self) -> list[Filed]:
        """The latest first."""
        query = select(documents.c.id, documents.c.kind, documents.c.updated).order_by(documents.c.updated.desc())
        with self._transaction() as connection:
            return [Filed(*row) for row in connection.execute(query)]

    def guests_documents(self) -> int:
        with self._transaction() as connection:
            return connection.scalar(select(func.count()).where(documents.c.by_guest)) or 0

    def delete_document(self, key: str) -> None:
        with self._transaction() as connection:
            connection.execute(delete(documents).where(documents.c.id == key))

    def take_missing(self, other: "Store") -> tuple[int, int, list[str]]:
        """Copy the games and documents that this store lacks. Returns their counts, and the ids that differ."""
        copied, differing = dict.fromkeys((games, documents), 0), []
        with other._transaction() as source:
            # A new store takes the host's link too, and one in use keeps its own.
            for setting in source.execute(select(settings)).mappings().all():
                with self._transaction() as connection:
                    connection.execute(upsert(settings).values(**setting).on_conflict_do_nothing())
            # Games first, since a tournament may look for its own at once. Each is a short write, so a server goes on.
            for table, parts in ((games, (records, answers, messages)), (documents, ())):
                for row in source.execute(select(table)).mappings():
                    with self._transaction() as connection:
                        updated = select(table.c.updated).where(table.c.id == row["id"])
                        if connection.execute(upsert(table).values(**row).on_conflict_do_nothing()).rowcount:
                            copied[table] += 1
                            _copy_parts(source, connection, parts, row["id"])
                        elif connection.scalar(updated) != row["updated"]:
                            differing.append(row["id"])
        return copied[games], copied[documents], differing

    def close(self) -> None:
        with self._lock:
            self._engine.dispose()
