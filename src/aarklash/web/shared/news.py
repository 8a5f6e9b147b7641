"""The long poll."""

import asyncio
from contextlib import suppress

from starlette.requests import ClientDisconnect, Request

from aarklash.rooms.news import Bulletin

LONGEST_WAIT = 25.0


async def _departure(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def news(request: Request, followed: Bulletin, after: int, *clocks: float) -> int:
    """Wait until the version is no longer `after`, one of the clocks has run out, or long enough. Read after this."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(changed.set)

    followed.listeners.add(wake)
    try:
        if followed.version == after:
            await _wait(request, changed, min([LONGEST_WAIT, *clocks]))
    finally:
        followed.listeners.discard(wake)
    return followed.version


async def _wait(request: Request, changed: asyncio.Event, seconds: float) -> None:
    # uvicorn does not cancel a request whose client has gone.
    gone = asyncio.create_task(_departure(request))
    gone.add_done_callback(lambda _: changed.set())
    try:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await changed.wait()
        if gone.done():
            raise ClientDisconnect
    finally:
        gone.cancel()
