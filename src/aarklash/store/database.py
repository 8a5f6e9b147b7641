"""Reading and writing games and the club's documents. The store does not know what the bytes mean."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from time import time
from typing import NamedTuple

from sqlalchemy import Connection, RowMapping, Table, bindparam, delete, func, insert, select
from sqlalchemy.dialects.sqlite import insert as upsert

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.store import migrations
from aarklash.store.connections import StoreFailed, engine_for, transaction
from aarklash.store.schema import answers, documents, games, messages, records, settings

__all__ = ["DATABASE", "Change", "Filed", "Store", "StoreFailed", "Stored"]
DATABASE = "games.sqlite"
# In one statement, before SQLite 3.32.
_MOST_VALUES = 999
_new_game, _new_record = upsert(games), upsert(records)
_SAVE_GAME = _new_game.on_conflict_do_update(
    ["id"], set_={key: _new_game.excluded[key] for key in ("updated", "charter")}
)
_SAVE_RECORD = _new_record.on_conflict_do_update(["game"], set_={"record": _new_record.excluded.record})
_ADD_ANSWERS, _ADD_MESSAGE = insert(answers), insert(messages)
_DROP_ANSWERS = delete(answers).where(answers.c.game == bindparam("key"), answers.c.number >= bindparam("first"))
_DELETE_GAME = delete(games).where(games.c.id == bindparam("game"))


class Stored(NamedTuple):
    charter: bytes
    record: bytes | None
    answers: Sequence[bytes]
    messages: Sequence[bytes]


class Change(NamedTuple):
    """What a game has that the disk lacks. A record replaces the batches of answers before it."""

    game: str
    charter: bytes
    by_guest: bool
    record: bytes | None = None
    batch: tuple[int, bytes] | None = None
    message: tuple[int, bytes] | None = None
    # The batches from this number on are dropped first.
    undone: int | None = None


class Filed(NamedTuple):
    id: str
    kind: str
    updated: float


def _write(connection: Connection, change: Change) -> None:
    game = change.game
    connection.execute(
        _SAVE_GAME, {"id": game, "updated": time(), "by_guest": change.by_guest, "charter": change.charter}
    )
    if change.record is not None:
        connection.execute(_SAVE_RECORD, {"game": game, "record": change.record})
    if change.record is not None or change.undone is not None:
        connection.execute(_DROP_ANSWERS, {"key": game, "first": change.undone or 0})
    for statement, row in ((_ADD_ANSWERS, change.batch), (_ADD_MESSAGE, change.message)):
        if row is not None:
            connection.execute(statement, {"game": game, "number": row[0], "data": row[1]})


def _delete(connection: Connection, keys: Iterable[str]) -> None:
    for key in keys:
        connection.execute(_DELETE_GAME, {"game": key})


class Store:
    """Each write is all or nothing, and on the disk on return. Any method may raise `StoreFailed`."""

    def __init__(self, path: Path, name: Path | None = None) -> None:
        """`name` is the file to blame, where that is not `path`."""
        self._name, self._lock = name or path, Lock()
        self._engine = engine_for(path.absolute())
        with self._opening():
            path.parent.mkdir(parents=True, exist_ok=True)
            # Closing a file drops every lock that this process has on it, so one that exists is left to SQLite.
            if not path.exists():
                path.touch(mode=0o600)  # it holds the seeds and the tokens
            migrations.upgrade(path, self._name)

    @contextmanager
    def _opening(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.close()
            raise BadInput(tr("{path}: cannot be opened: {error}", path=self._name, error=cause_of(error))) from None

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._lock, transaction(self._engine, writing=False) as connection:
            yield connection

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        with self._lock, transaction(self._engine, writing=True) as connection:
            yield connection

    def host_token(self) -> str:
        with self._opening(), self._writing() as connection:
            first = upsert(settings).values(name="host-token", value=secrets.token_urlsafe(16))
            connection.execute(first.on_conflict_do_nothing())
            return str(connection.scalar(select(settings.c.value).where(settings.c.name == "host-token")))

    def save(self, *changes: Change) -> None:
        with self._writing() as connection:
            for change in changes:
                _write(connection, change)

    def load(self, game: str) -> Stored | None:
        with self._reading() as connection:
            charter = connection.scalar(select(games.c.charter).where(games.c.id == game))
            record = connection.scalar(select(records.c.record).where(records.c.game == game))
            batches, said = (
                connection.scalars(select(table.c.data).where(table.c.game == game).order_by(table.c.number)).all()
                for table in (answers, messages)
            )
        return None if charter is None else Stored(charter, record, batches, said)

    def charters(self, only: Sequence[str] | None = None) -> list[tuple[float, bytes]]:
        """Each game's charter with when it last changed, the latest first."""
        query = select(games.c.updated, games.c.charter)
        keys = list(dict.fromkeys(only or ()))
        parts = [query.where(games.c.id.in_(keys[at : at + _MOST_VALUES])) for at in range(0, len(keys), _MOST_VALUES)]
        with self._reading() as connection:
            rows = [row for one in ([query] if only is None else parts) for row in connection.execute(one)]
        # SQLite would sort them in a temporary file, which a full disk refuses.
        return sorted(((updated, charter) for updated, charter in rows), reverse=True)

    def guests_games(self) -> int:
        with self._reading() as connection:
            return connection.scalar(select(func.count()).where(games.c.by_guest)) or 0

    def delete(self, game: str) -> None:
        with self._writing() as connection:
            _delete(connection, [game])

    def save_document(
        self, key: str, kind: str, data: bytes, *, by_guest: bool, opened: Sequence[Change], closed: Sequence[str]
    ) -> None:
        """With the games that this change of it has opened and closed."""
        changing = {"updated": time(), "data": data}
        new = upsert(documents).values(id=key, kind=kind, by_guest=by_guest, **changing)
        with self._writing() as connection:
            connection.execute(new.on_conflict_do_update(["id"], set_=changing))
            _delete(connection, closed)
            for change in opened:
                _write(connection, change)

    def document(self, key: str, kind: str) -> bytes | None:
        with self._reading() as connection:
            query = select(documents.c.data).where(documents.c.id == key, documents.c.kind == kind)
            data: bytes | None = connection.scalar(query)
        return data

    def has_document(self, key: str) -> bool:
        with self._reading() as connection:
            return connection.scalar(select(documents.c.id).where(documents.c.id == key)) is not None

    def documents(self) -> list[Filed]:
        """The latest first."""
        query = select(documents.c.id, documents.c.kind, documents.c.updated).order_by(documents.c.updated.desc())
        with self._reading() as connection:
            return [Filed(*row) for row in connection.execute(query)]

    def guests_documents(self) -> int:
        with self._reading() as connection:
            return connection.scalar(select(func.count()).where(documents.c.by_guest)) or 0

    def delete_document(self, key: str, closed: Sequence[str]) -> None:
        with self._writing() as connection:
            connection.execute(delete(documents).where(documents.c.id == key))
            _delete(connection, closed)

    def check(self) -> None:
        """Reads the whole file. Raises `BadInput` if it is damaged."""
        with self._opening(), self._reading() as connection:
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                raise StoreFailed(tr("it is damaged or cut short"))

    def take_missing(self, other: "Store") -> tuple[int, int, list[str]]:
        """Copy the games and documents that this store lacks. Returns their counts, and the ids that differ."""
        copied, differing = dict.fromkeys((games, documents), 0), []
        with other._reading() as source:
            # A new store takes the host's link too, and one in use keeps its own.
            for setting in source.execute(select(settings)).mappings().all():
                self._add(settings, setting, {})
            # Games first, since a tournament may look for its own at once.
            for table, parts in ((games, (records, answers, messages)), (documents, ())):
                with self._reading() as connection:
                    here = {one.id: one.updated for one in connection.execute(select(table.c.id, table.c.updated))}
                for key, updated in source.execute(select(table.c.id, table.c.updated)).all():
                    if key not in here:
                        row = source.execute(select(table).where(table.c.id == key)).mappings().one()
                        rows = {one: source.execute(select(one).where(one.c.game == key)) for one in parts}
                        copied[table] += self._add(table, row, {one: rows[one].mappings().all() for one in parts})
                    elif here[key] != updated:
                        differing.append(key)
        return copied[games], copied[documents], differing

    def _add(self, table: Table, row: RowMapping, parts: dict[Table, Sequence[RowMapping]]) -> bool:
        """One short write with all its rows in hand, so that a server's own go on between."""
        with self._writing() as connection:
            if added := connection.execute(upsert(table).on_conflict_do_nothing(), dict(row)).rowcount:
                for part, rows in parts.items():
                    if rows:
                        connection.execute(insert(part), [dict(one) for one in rows])
        return bool(added)

    def close(self) -> None:
        with self._lock:
            self._engine.dispose()
