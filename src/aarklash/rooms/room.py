"""One game in memory. Every change is on the disk before anyone hears of it."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import Any

import msgspec

from aarklash.bots import Bot, make_bot
from aarklash.editions.base import Playable, Tutorial
from aarklash.editions.lookup import edition_of
from aarklash.kernel import records
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import Refused
from aarklash.kernel.match import Match
from aarklash.kernel.records import Checkpoint, Entry
from aarklash.packs import ruleset_with
from aarklash.rooms.charter import Denied, Mark, Occasion, Seat, Summary, read_charter
from aarklash.rooms.news import Bulletin, versions
from aarklash.store.database import Change, Store, Stored, StoreFailed

# After this many answers the whole record is written again, which bounds the work of reopening a game.
_MOST_UNRECORDED = 400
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
        self._recorded = self._saved = 0
        self.rewrite()
        if stored.record is not None:
            record = records.decode(stored.record.decode(), self.edition)
            self._recorded = len(record.answers)
            record.answers += [
                entry for batch in stored.answers for entry in msgspec.json.decode(batch, type=list[Entry])
            ]
            record.answered, self._saved = self.charter.answered, len(record.answers)
            self.match = Match.load(
                ruleset_with(record.edition, record.packs or ()), record, self.tutorial and self.tutorial.dice
            )
            self._rewritten = self.match.answers != record.answers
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
        charter, match, record, batch, message = self.charter, self.match, None, None, None
        if match is not None:
            armies = tuple((army.name, army.people) for army in match.setup.armies)
            charter.answered = (match.answered[0], match.answered[1])
            charter.summary = Summary(armies, match.state.round, tuple(self.waiting()), match.result)
            unrecorded = len(match.answers) - self._recorded
            if self._rewritten or unrecorded > _MOST_UNRECORDED or (unrecorded and match.result):
                record = records.encode(match.record())
            elif len(match.answers) > self._saved:
                batch = (self._saved, msgspec.json.encode(match.answers[self._saved :]))
        if len(self.messages) > self._heard:
            message = (self._heard, msgspec.json.encode(self.messages[-1]))
        return Change(charter.id, msgspec.json.encode(charter), not charter.hosted, record, batch, message)

    def _save(self, opened: list[Change]) -> None:
        change = self.unsaved()
        self._store.save(change, *opened)
        self._heard, self._rewritten = len(self.messages), False
        self._saved = len(self.match.answers) if self.match else 0
        _, record, batches, said = self._stored
        if change.record is not None:
            self._recorded, record, batches = self._saved, change.record, []
        batches = [*batches, change.batch[1]] if change.batch else batches
        self._stored = Stored(change.charter, record, batches, [*said, change.message[1]] if change.message else said)


def say(room: Room, message: dict[str, Any]) -> None:
    with room.changing():
        if len(room.messages) >= MOST_MESSAGES:
            raise Denied("too-many-messages", limit=MOST_MESSAGES)
        room.messages.append(message)
