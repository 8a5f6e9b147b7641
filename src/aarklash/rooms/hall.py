"""All of a server's games: making them, finding them, and running their bots."""

import logging
import secrets
from collections import OrderedDict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from aarklash.editions.lookup import edition_of
from aarklash.game import parse_record
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import decode_text
from aarklash.kernel.language import tr
from aarklash.kernel.match import Match
from aarklash.rooms import consent
from aarklash.rooms.charter import Charter, Denied, Occasion, Proposal, Seat, Terms, read_charter
from aarklash.rooms.playing import follow_orders, let_bots_play
from aarklash.rooms.reviews import Reviews
from aarklash.rooms.room import Room
from aarklash.store.database import Change, Store, Stored, StoreFailed
from aarklash.vetting import blaming, resume, try_out

MOST_GUESTS_GAMES = 1000
MOST_IMPORT_BYTES = 8 * 2**20
# Rooms kept in memory after their last use. Others are read back from the disk.
_MOST_IDLE = 128
_log = logging.getLogger("aarklash")


class Hall:
    def __init__(self, store: Store) -> None:
        self.store, self._lock = store, Lock()
        # A room stays the one and only for its game for as long as any request holds it.
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._recent: OrderedDict[str, Room] = OrderedDict()
        self._thinkers = ThreadPoolExecutor(2, "bot")
        self.reviews = Reviews()
        # Told when an arranged game is over. They are called under its room's lock, and must not wait.
        self.on_result: list[Callable[[Occasion], object]] = []

    def close(self) -> None:
        self.reviews.close()
        self._thinkers.shutdown(cancel_futures=True)
        self.store.close()

    def wake_everyone(self) -> None:
        with self._lock:
            rooms = list(self._rooms.values())
        for room in rooms:
            room.publish()

    def at_hand(self, game: str) -> Room | None:
        """A room that needs no reading."""
        return self._recent.get(game)

    def find(self, game: str) -> Room:
        with self._lock:
            room = self._rooms.get(game)
            if room is None and (stored := self.store.load(game)):
                room = Room(self.store, stored)
                self.wake_bots(self._keep(room))
            if room is None or room.deleted:
                raise Denied("no-such-game")
            return self._keep(room)

    def _keep(self, room: Room) -> Room:
        room.on_result = self.on_result
        self._recent.pop(room.charter.id, None)
        self._rooms[room.charter.id] = self._recent[room.charter.id] = room
        if len(self._recent) > _MOST_IDLE:
            self._recent.popitem(last=False)
        return room

    def charters(self, only: Sequence[str] | None = None) -> list[tuple[float, Charter]]:
        """With when each last changed, the latest first. Those that this release cannot read are left out."""
        found = []
        for updated, data in self.store.charters(only) if only is None or only else ():
            with suppress(BadInput):
                found.append((updated, read_charter(data)))
        return found

    def wake_bots(self, room: Room) -> None:
        if not room.thinking and any(room.charter.seats[seat].bot for seat in room.waiting()):
            room.thinking = True
            with suppress(RuntimeError):  # the server is closing, and they play on when it is back
                self._thinkers.submit(self._think, room)

    def _think(self, room: Room) -> None:
        with room.lock:
            hurried = False
            try:
                hurried = let_bots_play(room)
            except StoreFailed as error:
                _log.warning("the bots of game %s wait for the disk: %s", room.charter.id, error)
            except Exception:
                _log.exception("the bots of game %s could not play", room.charter.id)
            room.thinking = False
        if hurried:
            self.wake_bots(room)

    def check_space(self, games: int) -> None:
        """For so many more games of guests."""
        if games and self.store.guests_games() + games > MOST_GUESTS_GAMES:
            raise Denied("too-many-games", limit=MOST_GUESTS_GAMES)

    def prepare(self, charter: Charter, setup: Any = None, seed: int | None = None) -> Room:
        """A lobby, or a game that begins with `setup`. It is neither on the disk nor in the hall."""
        room = Room(self.store, Stored(msgspec.json.encode(charter), None, [], []))
        if setup is not None:
            room.begin(setup, seed)
            follow_orders(room)
        return room

    def open(self, charter: Charter, setup: Any = None, seed: int | None = None, match: Match | None = None) -> Room:
        """A new room: a lobby, a game that begins with `setup`, or one that `match` has already been played in."""
        self.check_space(not charter.hosted)
        room = self.prepare(charter, setup, seed)
        with room.changing():
            room.match = room.match or match
        with self._lock:
            self._keep(room)
        self.wake_bots(room)
        return room

    def take_in(self, data: bytes, name: str) -> Room:
        """An imported game. One that can go on does so at one screen."""
        ruleset, record = parse_record(decode_text(data, name, MOST_IMPORT_BYTES), name)
        if record.events is None:
            with blaming(name, tr('at "checkpoint"')):
                match = Match.start(ruleset, record.setup, int(record.seed), answers=record.answers)
            try_out(match, name)
        else:
            match = resume(ruleset, record, name)
        mode: Any = "hot-seat" if match.pending() else "imported"
        terms = Terms(
            edition=record.edition, options=record.setup.options, packs=tuple(one.id for one in ruleset.packs)
        )
        orders = Seat().orders + edition_of(ruleset).usual_orders
        seats = (Seat(orders=orders), Seat(orders=orders))
        return self.open(Charter(mode=mode, hosted=True, terms=terms, seats=seats), match=match)

    def delete(self, room: Room) -> None:
        with room.lock:
            self.store.delete(room.charter.id)
            room.deleted = True
            room.publish()
        with self._lock:
            self._recent.pop(room.charter.id, None)
            self._rooms.pop(room.charter.id, None)

    def forget(self, games: Iterable[str]) -> None:
        """These have been deleted from the disk. One in memory is deleted again, in case it has just been saved."""
        with self._lock:
            rooms = [room for game in games if (room := self._rooms.get(game))]
        for room in rooms:
            self.delete(room)

    def ask_rematch(self, room: Room, seat: int) -> None:
        with room.changing() as opened:
            if not room.game.result or room.charter.mode in ("tutorial", "imported") or room.charter.occasion:
                raise Denied("no-rematch")
            # Asking twice leads to the same game, unless that has been deleted.
            if room.charter.rematch is not None and self.store.charters([room.charter.rematch]):
                return
            if room.charter.mode != "online":
                opened.append(self._rematch(room))
            else:
                consent.propose(room, Proposal(secrets.token_hex(4), seat, "rematch"))
                room.charter.rematch = None

    def reply(self, room: Room, seats: Sequence[int], proposal_id: str, *, agree: bool) -> None:
        with room.changing() as opened:
            proposal = consent.open_proposal(room, seats, proposal_id, agree=agree)
            if agree and proposal.kind == "rematch":
                opened.append(self._rematch(room))
            consent.settle(room, seats, proposal, agree=agree)

    def _rematch(self, room: Room) -> Change:
        """The same armies, terms and tokens, on the other sides of the table."""
        old, setup = room.charter, room.game.setup
        self.check_space(not old.hosted)
        first, second = (Seat(bot=seat.bot, orders=seat.orders) for seat in old.seats)
        charter = Charter(mode=old.mode, hosted=old.hosted, terms=old.terms, seats=(first, second), tokens=old.tokens)
        charter.packs = room.ruleset.packs
        change = self.prepare(charter, replace(setup, scenario=setup.scenario.swapped())).unsaved()
        old.rematch = charter.id
        return change
