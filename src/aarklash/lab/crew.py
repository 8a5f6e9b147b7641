"""Games in other processes. The standard library's executor cannot abandon a game, or outlive one of its workers."""

import ctypes
import os
import signal
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from multiprocessing import get_context, parent_process
from multiprocessing.connection import wait
from threading import Thread, current_thread, main_thread
from typing import Any, NamedTuple

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.lab.jobs import AHEAD, GLANCE, GameFailed, Job, Outcomes, Pool

_MOST_DEATHS = 3
# Before Python 3.13, Windows cannot wait for many more pipes at once.
_MOST_ON_WINDOWS = 61


@contextmanager
def processes(most: int) -> Iterator[Pool]:
    crew = _Crew(min(most, _MOST_ON_WINDOWS) if sys.platform == "win32" else most)
    try:
        yield crew.play
    finally:
        crew.dismiss()


def _end_with_the_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(0)


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_parent, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            pipe.send(pipe.recv().play())


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A new process inherits this, and so prints no traceback if Ctrl-C comes while it starts."""
    with ExitStack() as stack:
        if sys.platform == "win32":
            ctypes.windll.kernel32.SetConsoleCtrlHandler(None, True)
            stack.callback(ctypes.windll.kernel32.SetConsoleCtrlHandler, None, False)
        elif current_thread() is main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_IGN))
        yield


class _Task(NamedTuple):
    number: int
    job: Job
    deaths: int = 0


class _Crew:
    def __init__(self, most: int) -> None:
        self._most = most
        # By the pipe to each.
        self._processes: dict[Any, Any] = {}
        self._busy: dict[Any, _Task] = {}

    def _hire(self) -> Any:
        # Spawned on every system: a fork would copy the progress bar's thread in the middle of its work.
        context = get_context("spawn")
        ours, theirs = context.Pipe()
        with theirs, _deaf_to_ctrl_c():
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            try:
                process.start()
            except OSError:
                ours.close()
                raise
            self._processes[ours] = process
        return ours

    def _idle(self) -> Any:
        """The pipe to a process with nothing to do, or None."""
        if idle := [pipe for pipe in self._processes if pipe not in self._busy]:
            return idle[0]
        if len(self._processes) >= self._most:
            return None
        try:
            return self._hire()
        except OSError as error:
            if not self._processes:
                raise BadInput(tr("no process can be started to play in: {cause}", cause=cause_of(error))) from None
        # The system allows no more. macOS, with its 256 open files, stops at about 80.
        self._most = len(self._processes)
        return None

    def _hand_out(self, waiting: deque[_Task]) -> None:
        while waiting and (pipe := self._idle()) is not None:
            self._busy[pipe] = task = waiting.popleft()
            with suppress(OSError):  # its death shows when it is heard
                pipe.send(task.job)

    def _end(self, pipe: Any) -> None:
        process = self._processes.pop(pipe)
        process.kill()
        process.join()
        process.close()
        pipe.close()
        self._busy.pop(pipe, None)

    def _hear(self, pipe: Any, over: dict[int, Any], waiting: deque[_Task]) -> None:
        task = self._busy.pop(pipe)
        try:
            over[task.number] = pipe.recv()
        except (EOFError, OSError):
            self._end(pipe)
            if task.deaths + 1 >= _MOST_DEATHS:
                raise GameFailed(
                    tr(
                        "{limit} processes died playing the game with seed {seed}",
                        limit=_MOST_DEATHS,
                        seed=task.job.seed,
                    )
                ) from None
            waiting.appendleft(task._replace(deaths=task.deaths + 1))

    def play(self, jobs: Iterator[Job]) -> Outcomes:
        over: dict[int, Any] = {}
        waiting: deque[_Task] = deque()
        taken = counted = 0
        try:
            while True:
                room = min(self._most - len(self._busy) - len(waiting), counted + AHEAD * self._most - taken)
                for job in islice(jobs, max(room, 0)):
                    waiting.append(_Task(taken, job))
                    taken += 1
                self._hand_out(waiting)
                if counted == taken:
                    return
                if counted in over:
                    counted += 1
                    yield over.pop(counted - 1)
                    continue
                for pipe in wait(list(self._busy), GLANCE):
                    self._hear(pipe, over, waiting)
                if counted not in over:
                    yield None
        finally:
            for pipe in list(self._busy):
                self._end(pipe)

    def dismiss(self) -> None:
        for pipe in list(self._processes):
            self._end(pipe)
