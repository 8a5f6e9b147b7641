"""Something that people watch: a game, a tournament or a campaign."""

from collections.abc import Callable
from itertools import count
from threading import RLock
from time import time_ns

# Versions rise across restarts too, so that a client never mistakes a new state for one that it has.
versions = count(time_ns() // 1000)


class Bulletin:
    """Its lock, and those who wait for news of it."""

    def __init__(self) -> None:
        self.lock, self.version = RLock(), next(versions)
        self.listeners: set[Callable[[], object]] = set()

    def publish(self) -> None:
        self.version = next(versions)
        for listener in list(self.listeners):
            listener()
