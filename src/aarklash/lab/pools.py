"""Where games are played: here, in processes, or on a Dask cluster. Outcomes come back in the order of their bouts."""

import logging
import os
import signal
from asyncio import CancelledError
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from itertools import islice
from multiprocessing import get_context, parent_process
from multiprocessing.connection import wait
from threading import Thread, current_thread, main_thread
from typing import Any

from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.lab.bouts import Bout, Outcome, play
from aarklash.lab.simulation import GameFailed, connect

# While games are under way it also yields None now and then, so that its caller can save, or stop.
Outcomes = Generator[Outcome | None, None, None]
Pool = Callable[[Iterator[Bout]], Outcomes]
_GLANCE = 0.2
# For each worker, how far games may run ahead of the first that is not over.
_AHEAD = 16
_MOST_DEATHS = 3


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def here(bouts: Iterator[Bout]) -> Outcomes:
    yield from map(play, bouts)


@contextmanager
def processes(jobs: int) -> Iterator[Pool]:
    """Not an executor of the standard library, which cannot abandon a game or outlive one of its workers."""
    crew = _Crew(jobs)
    try:
        yield crew.play
    finally:
        crew.dismiss()


@contextmanager
def cluster(scheduler: str) -> Iterator[Pool]:
    with connect(scheduler) as client:
        # It would log a traceback for a lost scheduler, which `GameFailed` tells in a line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        if not client.nthreads():
            logging.getLogger("aarklash").warning("%s has no workers yet, so the study waits for one.", scheduler)
        yield lambda bouts: _on_cluster(client, bouts)


def pool_for(jobs: int | None, scheduler: str | None = None) -> AbstractContextManager[Pool]:
    """With no `jobs`, it has every core."""
    if scheduler is not None:
        return cluster(scheduler)
    return nullcontext(here) if (jobs or cores()) == 1 else processes(jobs or cores())


def _end_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(play(pipe.recv()))


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A new process inherits this, and so prints no traceback if Ctrl-C comes while it starts."""
    if current_thread() is not main_thread():
        yield
        return
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


class _Crew:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        # By the pipe to each: its process, and the game that it plays with that game's number and its earlier tries.
        self._processes: dict[Any, Any] = {}
        self._busy: dict[Any, tuple[int, Bout, int]] = {}

    def _idle(self) -> Any:
        if idle := [pipe for pipe in self._processes if pipe not in self._busy]:
            return idle[0]
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        with _deaf_to_ctrl_c():
            process.start()
            self._processes[ours] = process
        theirs.close()
        return ours

    def _hand_out(self, number: int, bout: Bout, tries: int = 0) -> None:
        pipe = self._idle()
        self._busy[pipe] = (number, bout, tries)
        with suppress(OSError):  # its death shows when it is heard
            pipe.send(bout)

    def _end(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        pipe.close()
        self._busy.pop(pipe, None)

    def _hear(self, pipe: Any, over: dict[int, Outcome]) -> None:
        number, bout, tries = self._busy.pop(pipe)
        try:
            over[number] = pipe.recv()
        except (EOFError, OSError):
            self._end(pipe)
            if tries + 1 >= _MOST_DEATHS:
                raise GameFailed(
                    tr("{limit} processes died playing the game with seed {seed}", limit=_MOST_DEATHS, seed=bout.seed)
                ) from None
            self._hand_out(number, bout, tries + 1)

    def play(self, bouts: Iterator[Bout]) -> Outcomes:
        over: dict[int, Outcome] = {}
        sent = counted = 0
        try:
            while True:
                room = min(self._jobs - len(self._busy), counted + _AHEAD * self._jobs - sent)
                for bout in islice(bouts, room):
                    self._hand_out(sent, bout)
                    sent += 1
                if counted == sent:
                    return
                if counted in over:
                    counted += 1
                    yield over.pop(counted - 1)
                    continue
                for pipe in wait(list(self._busy), _GLANCE):
                    self._hear(pipe, over)
                if counted not in over:
                    yield None
        finally:
            for pipe in list(self._busy):
                self._end(pipe)

    def dismiss(self) -> None:
        for pipe in list(self._processes):
            self._end(pipe)


def _on_cluster(client: Any, bouts: Iterator[Bout]) -> Outcomes:
    """Dask plays a lost worker's games again elsewhere, and they come out the same."""
    from distributed import wait as wait_for

    under_way: deque[Any] = deque()
    ahead = _AHEAD
    try:
        while True:
            if len(under_way) <= ahead // 2:
                # Asked each time, since workers may join.
                ahead = _AHEAD * max(sum(client.nthreads().values()), 1)
                more = islice(bouts, max(ahead - len(under_way), 0))
                under_way += [client.submit(play, bout, pure=False) for bout in more]
            if not under_way:
                return
            with suppress(TimeoutError):
                wait_for(under_way[0], timeout=_GLANCE)
            yield under_way.popleft().result() if under_way[0].done() else None
    except BadInput:
        raise
    except (Exception, CancelledError) as error:
        raise GameFailed(
            tr("the cluster could not play a game ({kind}: {error})", kind=type(error).__name__, error=error)
        ) from None
