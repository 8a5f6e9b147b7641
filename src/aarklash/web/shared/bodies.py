"""The limits of a request's body."""

import asyncio

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aarklash.cards import pictures
from aarklash.cards.importers.bundles import MOST_FILE_BYTES
from aarklash.club.envelope import MOST_CLUB_BYTES
from aarklash.companion import document
from aarklash.kernel.language import tr
from aarklash.rooms.charter import Denied, same
from aarklash.rooms.hall import MOST_IMPORT_BYTES
from aarklash.web.shared.pace import Line
from aarklash.web.shared.refusals import refuse, refuse_with

MOST_BYTES, MOST_SECONDS = 2**20, 60
# Of the bodies that are larger than this, only so many are held at once for guests.
SMALL_BYTES, MOST_LARGE = 2**16, 16
ANYONES_UPLOADS = {f"/api/companion/{route}": document.MOST_BYTES for route in ("new", "play", "odds")}
HOSTS_UPLOADS = {
    "/api/imports": MOST_IMPORT_BYTES,
    "/api/club/imports": MOST_CLUB_BYTES,
    "/api/library/import": MOST_FILE_BYTES,
    "/api/library/pictures": pictures.MOST_BYTES,
}


class WholeBodies:
    """A route is called only once its body has come, so a slow or broken upload holds nobody's turn or lock."""

    def __init__(self, app: ASGIApp, *, host_token: str) -> None:
        self._app, self._host_token, self._large = app, host_token, Line(MOST_LARGE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        host = same(headers.get("x-host-token", ""), self._host_token)
        try:
            length = _length(headers, scope["path"], host=host)
        except Denied as denied:
            return await refuse(denied)(scope, receive, send)
        if not length:
            return await self._app(scope, receive, send)
        async with self._large.turn(host=host or length <= SMALL_BYTES):
            try:
                async with asyncio.timeout(None if host else MOST_SECONDS):
                    unread = await _whole(receive)
            except TimeoutError:
                late = tr("The request took more than {seconds} s to arrive. Send it again.", seconds=MOST_SECONDS)
                return await refuse_with(late, 408)(scope, receive, send)

            async def again() -> Message:
                return unread.pop() if unread else await receive()

            return await self._app(scope, again, send) if unread else None


def _length(headers: Headers, path: str, *, host: bool) -> int:
    """The server passes on no more than this, so a body that is too large is refused unread."""
    if "transfer-encoding" in headers:
        raise Denied("no-length")
    length, most = headers.get("content-length", "0"), HOSTS_UPLOADS.get(path) or ANYONES_UPLOADS.get(path, MOST_BYTES)
    if not length.isdecimal() or len(length) > 9 or int(length) > most:
        raise Denied("too-large", limit=most // 2**20)
    if int(length) and path in HOSTS_UPLOADS and not host:
        raise Denied("host-only")
    return int(length)


async def _whole(receive: Receive) -> list[Message]:
    """The body as one message, or none if the client has gone."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body"):
            return [{"type": "http.request", "body": body}]
    return []
