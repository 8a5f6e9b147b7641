"""The reviews of finished games. They are worked out one at a time, apart from the requests that ask for them."""

import logging
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from threading import Lock
from typing import Any

from msgspec.structs import replace

from aarklash.bots.review import Review, review
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.errors import Diverged
from aarklash.kernel.records import Record
from aarklash.rooms.charter import Denied
from aarklash.rooms.room import Room

MOST_WAITING = 8
_MOST_KEPT = 64


class _Closing(Exception):
    pass


@dataclass
class Reviewing:
    seats: tuple[int, ...]
    done: float = 0.0
    review: Review | None = None
    # A key of the page's `denied` texts.
    failure: str | None = None


class Reviews:
    def __init__(self) -> None:
        self._worker, self._lock, self._closing = ThreadPoolExecutor(1, "review"), Lock(), False
        self._kept: OrderedDict[tuple[str, int], Reviewing] = OrderedDict()

    def close(self) -> None:
        self._closing = True
        self._worker.shutdown(cancel_futures=True)

    def of(self, room: Room) -> Reviewing:
        """Begins the review if nobody has asked for it yet. Before the end it would give secrets and advice away."""
        with room.lock, self._lock:
            if not room.game.result:
                raise Denied("not-over")
            key = (room.charter.id, room.epoch)
            if key not in self._kept:
                if sum(not (one.review or one.failure) for one in self._kept.values()) >= MOST_WAITING:
                    raise Denied("too-many-reviews", limit=MOST_WAITING)
                people = tuple(number for number, seat in enumerate(room.charter.seats) if not seat.bot)
                record = room.game.record()
                record = replace(record, answers=list(record.answers), events=list(record.events or ()))
                self._kept[key] = Reviewing(people or (0, 1))
                self._worker.submit(self._work, self._kept[key], room.ruleset, record)
            self._kept.move_to_end(key)
            reviewing = self._kept[key]
            for old in [old for old, one in self._kept.items() if one.review or one.failure][:-_MOST_KEPT]:
                del self._kept[old]
        if reviewing.failure:
            raise Denied(reviewing.failure)
        return reviewing

    def _work(self, reviewing: Reviewing, ruleset: Ruleset, record: Record[Any, Any]) -> None:
        def tell(done: float) -> None:
            if self._closing:
                raise _Closing
            reviewing.done = done

        try:
            reviewing.review = review(ruleset, record, reviewing.seats, tell)
        except Diverged:
            reviewing.failure = "review-diverged"
        except Exception as error:
            if not isinstance(error, _Closing):
                logging.getLogger("aarklash").exception("a review failed")
            reviewing.failure = "review-failed"
