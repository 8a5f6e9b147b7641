"""One game in memory. Every change is on the disk before anyone hears of it."""

import secrets
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

import msgspec
from msgspec.structs import replace

from aarklash.bots import Bot, make_bot
from aarklash.editions.base import Playable, Tutorial
from aarklash.editions.lookup import edition_of
from aarklash.kernel import records
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import Refused
from aarklash.kernel.match import Match
from aarklash.kernel.records import Checkpoint, Entry, Record
from aarklash.packs import ruleset_with
from aarklash.rooms.charter import VERSION, Denied, Mark, Occasion, Seat, Summary, read_charter
from aarklash.rooms.news import Bulletin, versions
from aarklash.store.database import Change, Store, Stored, StoreFailed

# After this many answers the whole record is written again, which bounds the work of reopening a game.
_MOST_UNRECORDED = 400
# It then stops up to so many answers short, so that undo has only batches to drop.
_MOST_HELD_BACK = 200
_MOST_MARKS = 30
MOST_MESSAGES = 2000


class Room(Bulletin):
    def __init__(self, store: Store, stored: Stored) -> None:
        super().__init__()
        self._store = store
        self.on_result: list[Callable[[Occasion], object]] = []
        self.deleted = False
        # Whether its bots have a thread, or are waiting for one.
        self.thinking = False
        self._bots: dict[tuple[int, str], Bot] = {}
        self._read(stored)

    def _read(self, stored: Stored) -> None:
        self._stored = stored
        self.charter = read_charter(stored.charter)
        self.match: Match | None = None
        self.tutorial: Tutorial | None = self.edition.tutorial() if self.charter.mode == "tutorial" else None
        self.messages: list[dict[str, Any]] = [msgspec.json.decode(message) for message in stored.messages]
        self.checkpoints: dict[Mark, Checkpoint[Any]] = {}
        # How many answers the disk has: in the record, then after each batch.
        self._saved = [0]
        self.rewrite()
        if stored.record is not None:
            record = records.decode(stored.record.decode(), self.edition)
            self._saved = [len(record.answers)]
            for batch in stored.answers:
                record.answers += msgspec.json.decode(batch, type=list[Entry])
                self._saved.append(len(record.answers))
            record.answered, record.seed = self.charter.answered, self.charter.seed or record.seed
            self.match = Match.load(
                ruleset_with(record.edition, record.packs or ()), record, self.tutorial and self.tutorial.dice
            )
            self._rewritten = self.match.answers != record.answers
            later = (one for one in self.charter.marks if record.checkpoint.answers <= one.answers)
            self.checkpoints = {} if self._rewritten else dict.fromkeys(later, record.checkpoint)
        self._heard, self._clocked, self.version = len(self.messages), monotonic(), next(versions)

    @property
    def ruleset(self) -> Ruleset:
        match = self.match
        return match.ruleset if match else ruleset_with(self.charter.terms.edition, self.charter.packs)

    @property
    def edition(self) -> Playable:
        return edition_of(self.ruleset)

    def rewrite(self) -> None:
        """Note that the game's past has changed, so that clients and the disk need all of it again."""
        self.epoch, self._rewritten = next(versions), True

    @property
    def game(self) -> Match:
        if self.match is None:
            raise Denied("not-begun")
        return self.match

    def begin(self, setup: Any, seed: int | None = None) -> None:
        seed = secrets.randbits(128) if seed is None else seed
        self.match = Match.start(self.ruleset, setup, seed, dice=self.tutorial and self.tutorial.dice)
        self.charter.packs = ()
        for seat in self.charter.seats:
            seat.army = None
            if seat.orders == Seat().orders:
                seat.orders += self.edition.usual_orders
            seat.seconds = None if seat.bot or not self.charter.terms.minutes else 60.0 * self.charter.terms.minutes
        self.rewrite()

    def mark(self, mark: Mark, checkpoint: Checkpoint[Any]) -> None:
        """A place for undo to go back to. Its checkpoint only makes that quick, and is not stored."""
        self.charter.marks, known = (*self.charter.marks[-_MOST_MARKS:], mark), self.checkpoints | {mark: checkpoint}
        self.checkpoints = {one: known[one] for one in self.charter.marks if one in known}

    def go_back(self, mark: Mark) -> None:
        """The last move of its change. Raises `Diverged` if today's rules play the earlier answers differently."""
        self.match, charter = self.game.rewound(mark.answers, self.checkpoints.get(mark)), self.charter
        charter.marks = tuple(one for one in charter.marks if one.answers < mark.answers)
        charter.seed, self.epoch = self.match.record().seed, next(versions)
        self._rewritten |= mark.answers < self._saved[0]

    def bot(self, seat: int, name: str) -> Bot:
        if (seat, name) not in self._bots:
            self._bots[seat, name] = make_bot(name, secrets.randbits(64))
        return self._bots[seat, name]

    def waiting(self) -> list[int]:
        match = self.match  # read once, since the event loop asks without the lock
        return [seat for seat in (0, 1) if match and match.pending(seat)]

    def seconds_left(self, seat: int) -> float | None:
        """A clock runs while the game waits for its seat. Asking for consent does not stop it."""
        seconds = self.charter.seats[seat].seconds
        if seconds is None or seat not in self.waiting():
            return seconds
        return max(seconds - (monotonic() - self._clocked), 0.0)

    @contextmanager
    def changing(self) -> Iterator[list[Change]]:
        """Change the room, then save it and tell the listeners. A refusal must come before any change.

        A new game that is added to the list is saved in the same write.
        """
        with self.lock:
            if self.deleted:
                raise Denied("no-such-game")
            epoch, clocks = self.epoch, [self.seconds_left(0), self.seconds_left(1)]
            self._set_clocks(clocks)
            opened: list[Change] = []
            try:
                yield opened
                self._save(opened)
            except (Denied, Refused):
                raise
            except Exception:
                self._restore(epoch, clocks)
                raise
            self.publish()
            if self.charter.occasion and self.charter.summary.result:
                for hear in self.on_result:
                    hear(self.charter.occasion)

    def _set_clocks(self, clocks: list[float | None]) -> None:
        self.charter.seats[0].seconds, self.charter.seats[1].seconds = clocks
        self._clocked = monotonic()

    def _restore(self, epoch: int, clocks: list[float | None]) -> None:
        """Forget a change that failed half way. A disk that cannot be read has what was last written to it."""
        version = self.version
        stored = written = self._stored
        with suppress(StoreFailed):
            stored = self._store.load(self.charter.id) or written
        self._read(stored)
        if stored == written:
            self.version, self.epoch = version, epoch
            self._set_clocks(clocks)

    def unsaved(self) -> Change:
        return self._unsaved()[0]

    def _unsaved(self) -> tuple[Change, list[int]]:
        """With what `_saved` is once that is written."""
        charter, match, saved = self.charter, self.match, self._saved
        record = batch = message = undone = None
        charter.version = VERSION
        if match is not None:
            armies = tuple((army.name, army.people) for army in match.setup.armies)
            charter.answered, count = (match.answered[0], match.answered[1]), len(match.answers)
            charter.summary = Summary(armies, match.state.round, tuple(self.waiting()), match.result)
            if self._rewritten or count - saved[0] > (0 if match.result else _MOST_UNRECORDED):
                whole = self._record()
                record, saved, charter.seed = records.encode(whole), [len(whole.answers)], None
            elif count < saved[-1]:
                saved = saved[: bisect_right(saved, count)]
                undone = saved[-1]
            if count > saved[-1]:
                batch, saved = (saved[-1], msgspec.json.encode(match.answers[saved[-1] :])), [*saved, count]
        if len(self.messages) > self._heard:
            message = (self._heard, msgspec.json.encode(self.messages[-1]))
        data = msgspec.json.encode(charter)
        return Change(charter.id, data, not charter.hosted, record, batch, message, undone), saved

    def _record(self) -> Record[Any, Any]:
        """As it was at the earliest mark that is near enough. That of a finished game is whole."""
        record = self.game.record()
        for mark in () if record.result else self.charter.marks:
            checkpoint = self.checkpoints.get(mark)
            if checkpoint and len(record.answers) - checkpoint.answers <= _MOST_HELD_BACK:
                return replace(record, checkpoint=checkpoint, answers=record.answers[: mark.answers])
        return record

    def _save(self, opened: list[Change]) -> None:
        change, saved = self._unsaved()
        self._store.save(change, *opened)
        self._heard, self._rewritten, self._saved = len(self.messages), False, saved
        _, record, batches, said = self._stored
        new = [change.batch[1]] if change.batch else []
        batches = [*batches[: len(saved) - 1 - len(new)], *new]
        said = [*said, change.message[1]] if change.message else said
        self._stored = Stored(change.charter, change.record or record, batches, said)


def say(room: Room, message: dict[str, Any]) -> None:
    with room.changing():
        if len(room.messages) >= MOST_MESSAGES:
            raise Denied("too-many-messages", limit=MOST_MESSAGES)
        room.messages.append(message)
