"""How often each thing may be asked, and how many at once. docs/server.md states these limits."""

import asyncio
from collections import OrderedDict
from collections.abc import Hashable
from contextlib import AbstractAsyncContextManager, nullcontext
from threading import Lock
from time import monotonic

from aarklash.rooms.charter import Denied

MOST_BUCKETS = 10_000


class Rate:
    """A bucket of `burst` requests for each key, refilled at so many a second."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst, self._lock = per_second, burst, Lock()
        # By the key's hash, since the key may be a stranger's, and long.
        self._buckets: OrderedDict[int, tuple[float, float]] = OrderedDict()

    def spend(self, *key: Hashable) -> None:
        with self._lock:
            now = monotonic()
            left, then = self._buckets.pop(hash(key), (self._burst, now))
            left = min(left + (now - then) * self._per_second, self._burst)
            self._buckets[hash(key)] = (left - (left >= 1), now)
            if len(self._buckets) > MOST_BUCKETS:
                self._buckets.popitem(last=False)
        if left < 1:
            raise Denied("too-fast")

    def spend_unless(self, host: bool, *key: Hashable) -> None:
        """With no key, all the guests share one bucket."""
        if not host:
            self.spend(*key)


class Line:
    """So many guests are served at once. The others wait without a thread, and the host never waits."""

    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)

    def turn(self, *, host: bool) -> AbstractAsyncContextManager[None]:
        return nullcontext() if host else self._places


class Pace:
    def __init__(self) -> None:
        # For each link to a game.
        self.playing, self.stepping_out, self.chat = Rate(200, 2000), Rate(2, 60), Rate(1, 20)
        # For each link to a tournament or a campaign.
        self.following, self.changing, self.printing = Rate(200, 2000), Rate(10, 1000), Rate(2, 60)
        self.campaigning = Rate(20, 400)
        # For all the guests together.
        self.new_games, self.new_events, self.ratings = Rate(2, 200), Rate(2, 60), Rate(2, 60)
        self.building, self.drawing, self.odds = Rate(30, 600), Rate(1, 40), Rate(30, 600)
        # For each address.
        self.companion = Rate(20, 600)
        # Starlette has 40 threads for requests. These leave most of them to the games.
        self.tools, self.club, self.chances = Line(4), Line(8), Line(1)
