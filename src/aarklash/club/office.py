"""A server's tournaments and campaigns. Every change is on the disk before anyone hears of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from threading import Lock, RLock
from time import time_ns
from typing import Any

import msgspec

from aarklash.club.documents import D, Document, Kind
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.rooms.charter import Denied, Occasion, same
from aarklash.rooms.hall import Hall

MOST_GUESTS_DOCUMENTS = 100
MOST_DOCUMENT_BYTES = 16 * 2**20
# Versions rise across restarts too, as those of rooms do.
_versions = count(time_ns() // 1000)


class Desk:
    """One document's lock, and those who wait for news of it."""

    def __init__(self) -> None:
        self.lock, self.version = RLock(), next(_versions)
        self.listeners: set[Callable[[], object]] = set()

    def publish(self) -> None:
        self.version = next(_versions)
        for listener in list(self.listeners):
            listener()


class _Versioned(msgspec.Struct):
    version: int = 1


def decode(kind: Kind[D], data: bytes | msgspec.Raw, place: str) -> D:
    try:
        if (version := msgspec.json.decode(data, type=_Versioned).version) > kind.version:
            raise BadInput(
                tr(
                    "{place}: a newer Aarklash wrote it (version {version}), and this one cannot read it",
                    place=place,
                    version=version,
                )
            )
        return msgspec.json.decode(data, type=kind.type)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(tr("{place}: this is no {name}: {error}", place=place, name=kind.name, error=error)) from None


class Club:
    def __init__(self, hall: Hall) -> None:
        self.hall, self.store, self._lock = hall, hall.store, Lock()
        self.kinds: dict[str, Kind[Any]] = {}
        self._desks = dict[str, Desk]()
        hall.on_result.append(self._hear)

    def keeps(self, kind: Kind[Any]) -> None:
        """List, export and import this kind too."""
        self.kinds[kind.name] = kind

    def _hear(self, occasion: Occasion) -> None:
        # Only a hint to look again: the next reading takes the result from the disk, so none can be lost.
        if desk := self._desks.get(occasion.id):
            desk.publish()

    def wake_everyone(self) -> None:
        for desk in list(self._desks.values()):
            desk.publish()

    def desk(self, key: str) -> Desk:
        if desk := self._desks.get(key):
            return desk
        # The disk is asked, since `restore` may have added one.
        if not self.store.has_document(key):
            raise Denied("no-such-event")
        return self._desks.setdefault(key, Desk())

    def create(self, kind: Kind[D], document: D) -> D:
        with self._lock:
            if not document.hosted and self.store.guests_documents() >= MOST_GUESTS_DOCUMENTS:
                raise Denied("too-many-events", limit=MOST_GUESTS_DOCUMENTS)
            self._save(kind, document, msgspec.json.encode(document))
        return document

    def _save(self, kind: Kind[D], document: D, data: bytes) -> None:
        if len(data) > MOST_DOCUMENT_BYTES:
            raise Denied("too-large", limit=MOST_DOCUMENT_BYTES // 2**20)
        decode(kind, data, document.name)  # what cannot be read back would lose it all
        self.store.save_document(document.id, kind.name, data, by_guest=not document.hosted)

    @contextmanager
    def _writing(self, kind: Kind[D], key: str) -> Iterator[D]:
        desk = self.desk(key)
        with desk.lock:
            if (stored := self.store.document(key, kind.name)) is None:
                raise Denied("no-such-event")
            document = decode(kind, stored, f"{kind.name} {key}")
            games = {one.game for one in kind.fixtures(document)}
            try:
                yield document
                if (data := msgspec.json.encode(document)) != stored:
                    self._save(kind, document, data)
                    desk.publish()
            except Exception:
                with suppress(OSError):
                    self.close_games([one.game for one in kind.fixtures(document) if one.game not in games])
                raise

    def read(self, kind: Kind[D], key: str) -> D:
        """The reader's own copy, with the results of all its finished games."""
        with self._writing(kind, key) as document:
            kind.settle(self, document)
        return document

    @contextmanager
    def changing(self, kind: Kind[D], key: str) -> Iterator[D]:
        """Change the document in place. It is saved at the end; after an exception, nothing has changed."""
        with self.desk(key).lock:
            self.read(kind, key)
            with self._writing(kind, key) as document:
                yield document

    def delete(self, kind: Kind[D], key: str) -> None:
        desk = self.desk(key)
        with desk.lock:
            games = [one.game for one in kind.fixtures(self.read(kind, key))]
            self.store.delete_document(key)
            del self._desks[key]
            desk.publish()
        self.close_games(games)

    def close_games(self, games: list[str]) -> None:
        for game in games:
            with suppress(Denied):
                self.hall.delete(self.hall.find(game))


def organises(document: Document, token: str, *, host: bool) -> bool:
    """The host runs what he made from any browser."""
    return same(token, document.organiser) or (host and document.hosted)
