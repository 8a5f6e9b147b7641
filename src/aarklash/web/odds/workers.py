"""Odds are worked out in processes of their own, at a low priority, so that no game waits for them.

A thread would share the interpreter's lock with the games, and could not be stopped once its asker had gone.
"""

import asyncio
import logging
import os
import signal
import sys
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from multiprocessing import get_context, parent_process
from threading import Thread
from time import monotonic
from typing import Any

from aarklash.editions.lookup import questions_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import language, reading_in
from aarklash.kernel.packs import Pack
from aarklash.odds.subrules import Odds
from aarklash.packs import ruleset_with
from aarklash.web.odds.answers import Data, Question

WORKERS, MOST_QUESTIONS, MOST_SECONDS, MOST_KEPT = 2, 12, 120, 2000
# A question whose asker has gone may run this long, which is about what a new worker takes to start.
_GRACE, _GLANCE = 1.0, 0.01


class Unanswered(Exception):
    """The reason is "busy", "too-long", "abandoned" or "failed"."""


def _end_with_the_server() -> None:
    if server := parent_process():
        server.join()
        os._exit(0)


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(5)
    # The fractions of a long fight can have more digits than Python prints by default.
    sys.set_int_max_str_digits(0)
    odds = Odds()
    while True:
        try:
            question, packs, reader = pipe.recv()
        except EOFError:
            return
        try:
            with reading_in(reader):
                pipe.send(question.answer(questions_for(ruleset_with(question.edition, packs)), odds))
        except BadInput as error:
            pipe.send(BadInput(str(error)))
        except Exception:
            logging.getLogger("aarklash").exception("a question of odds failed")
            pipe.send(Unanswered("failed"))


class _Worker:
    def __init__(self) -> None:
        context = get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.process = context.Process(target=_work, args=(theirs,), daemon=True)
        self.process.start()
        theirs.close()

    def stop(self) -> None:
        self.process.kill()
        self.pipe.close()


class Workers:
    """Questions wait in one line, whose first few each have a worker. None starts until a question needs it."""

    def __init__(self) -> None:
        self._line: list[object] = []
        self._idle: list[_Worker] = []
        self._answers: OrderedDict[bytes, Data] = OrderedDict()
        self._closed = False

    async def answer_once(
        self, key: bytes, question: Question, gone: Callable[[], Awaitable[bool]], packs: tuple[Pack, ...]
    ) -> Data:
        if key not in self._answers:
            self._answers[key] = await self.answer(question, gone, packs)
        self._answers.move_to_end(key)
        if len(self._answers) > MOST_KEPT:
            self._answers.popitem(last=False)
        return self._answers[key]

    async def answer(
        self, question: Question, gone: Callable[[], Awaitable[bool]], packs: tuple[Pack, ...] = ()
    ) -> Data:
        """`gone` says whether the asker has stopped waiting. Raises `Unanswered` and `BadInput`."""
        if len(self._line) >= MOST_QUESTIONS:
            raise Unanswered("busy")
        self._line.append(ticket := object())
        try:
            deadline = monotonic() + MOST_SECONDS
            while self._line.index(ticket) >= WORKERS:
                if await gone() or monotonic() > deadline:
                    raise Unanswered("busy")
                await asyncio.sleep(5 * _GLANCE)
            if self._closed or await gone():
                raise Unanswered("abandoned")
            reply = await self._ask(question, gone, packs)
        finally:
            self._line.remove(ticket)
        if isinstance(reply, Exception):
            raise reply
        return reply

    async def _worker(self) -> _Worker:
        while self._idle:
            if (worker := self._idle.pop()).process.is_alive():
                return worker
        return await asyncio.to_thread(_Worker)

    async def _ask(
        self, question: Question, gone: Callable[[], Awaitable[bool]], packs: tuple[Pack, ...]
    ) -> Data | Exception:
        worker, start = await self._worker(), monotonic()
        try:
            # This blocks while a new worker starts, if the question is larger than the pipe holds.
            await asyncio.to_thread(worker.pipe.send, (question, packs, language()))
            while not worker.pipe.poll():
                if (spent := monotonic() - start) > MOST_SECONDS:
                    raise Unanswered("too-long")
                if self._closed or (spent > _GRACE and await gone()):
                    raise Unanswered("abandoned")
                await asyncio.sleep(_GLANCE)
            reply: Data | Exception = worker.pipe.recv()
        except (EOFError, OSError):
            worker.stop()
            return Unanswered("failed")
        except BaseException:
            worker.stop()
            raise
        self._idle.append(worker)
        if self._closed:
            self.close()
        return reply

    def close(self) -> None:
        """Questions under way are abandoned."""
        self._closed = True
        while self._idle:
            self._idle.pop().stop()
