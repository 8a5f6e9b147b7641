"""What the places that play games have in common."""

from collections.abc import Callable, Generator, Iterator
from typing import Any, Protocol

# How long a pool waits before it yields None, in seconds.
GLANCE = 0.2
# For each worker, how far games may run ahead of the first that is not over.
AHEAD = 16


class Job(Protocol):
    """A game that carries all that it needs, so that any machine can play it. A crash is told in its outcome."""

    @property
    def seed(self) -> int: ...

    def play(self) -> Any: ...


# In the order of their jobs. While games are under way there is a None now and then, so the caller can save or stop.
Outcomes = Generator[Any, None, None]
Pool = Callable[[Iterator[Job]], Outcomes]


class GameFailed(RuntimeError):
    """A rule or a bot crashed, or the game could not be played."""
