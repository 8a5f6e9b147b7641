"""A server's tournaments and campaigns. Every change is on the disk before anyone hears of it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Lock
from typing import Any

import msgspec

from aarklash.club.documents import D, Document, Kind
from aarklash.kernel.errors import BadInput
from aarklash.kernel.formats import Damaged, decoded, refuse_newer
from aarklash.kernel.language import tr
from aarklash.rooms.arranged import Arranged, Fixture, progress
from aarklash.rooms.charter import Denied, Occasion, same
from aarklash.rooms.hall import Hall
from aarklash.rooms.news import Bulletin
from aarklash.store.database import Change, StoreFailed

MOST_GUESTS_DOCUMENTS = 100
MOST_DOCUMENT_BYTES = 16 * 2**20


class Desk(Bulletin):
    """All that is kept in memory of one document."""

    def __init__(self) -> None:
        super().__init__()
        # The games of the change under way.
        self.opened: list[Change] = []


def decode(kind: Kind[D], data: bytes, place: str) -> D:
    try:
        refuse_newer(data, place, kind.version)
        return decoded(data, kind.type)
    except Damaged as error:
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

    def _load(self, kind: Kind[D], key: str) -> tuple[D, bytes]:
        if (stored := self.store.document(key, kind.name)) is None:
            raise Denied("no-such-event")
        return decode(kind, stored, f"{kind.name} {key}"), stored

    def _save(
        self, kind: Kind[D], document: D, data: bytes, opened: Sequence[Change] = (), closed: Sequence[str] = ()
    ) -> None:
        if len(data) > MOST_DOCUMENT_BYTES:
            raise Denied("too-large", limit=MOST_DOCUMENT_BYTES // 2**20)
        decode(kind, data, document.name)  # what cannot be read back would lose it all
        self.hall.check_space(sum(one.by_guest for one in opened))
        by_guest = not document.hosted
        self.store.save_document(document.id, kind.name, data, by_guest=by_guest, opened=opened, closed=closed)

    def read(self, kind: Kind[D], key: str) -> D:
        """The reader's own copy, with the results of all its finished games."""
        desk = self.desk(key)
        with desk.lock:
            document = self._load(kind, key)[0]
            if kind.settle(self, document):
                # The games hold those results, so one that has no room for them can still be read.
                with suppress(StoreFailed, Denied):
                    self._save(kind, document, msgspec.json.encode(document))
                    desk.publish()
        return document

    @contextmanager
    def changing(self, kind: Kind[D], key: str) -> Iterator[D]:
        """Change the document in place. It is saved at the end; after an exception, nothing has changed.

        The same write opens the games that it now names, and deletes the unfinished ones that it no longer does.
        """
        desk = self.desk(key)
        with desk.lock:
            document, stored = self._load(kind, key)
            kind.settle(self, document)
            before, desk.opened = set(kind.fixtures(document)), []
            try:
                yield document
                opened = desk.opened
            finally:
                desk.opened = []
            if (data := msgspec.json.encode(document)) == stored:
                return
            after = set(kind.fixtures(document))
            undone = list({one.game for one in before} - {one.game for one in after})
            closed = [one.id for _, one in self.hall.charters(undone) if not one.summary.result]
            self._save(kind, document, data, opened, closed)
            desk.publish()
            # The change stands. If this fails, the next reading starts the bots and renews the links.
            with suppress(StoreFailed):
                self.hall.forget(closed)
                progress(self.hall, after - before)

    def open_game(self, document: Document, arranged: Arranged) -> Fixture:
        """Only while the document is `changing`."""
        self.desk(document.id).opened.append(arranged.change)
        return arranged.fixture

    def delete(self, kind: Kind[D], key: str) -> None:
        desk = self.desk(key)
        with desk.lock:
            games = [one.game for one in kind.fixtures(self._load(kind, key)[0])]
            self.store.delete_document(key, games)
            self._desks.pop(key, None)
            desk.publish()
        self.hall.forget(games)


def organises(document: Document, token: str, *, host: bool) -> bool:
    """The host runs what he made from any browser."""
    return same(token, document.organiser) or (host and document.hosted)
