"""Keeps other sites' pages out, and bodies and rates within their limits."""

import socket
from collections import OrderedDict
from ipaddress import ip_address
from threading import Lock
from time import monotonic
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aarklash.rooms.charter import Denied
from aarklash.rooms.hall import MOST_IMPORT_BYTES
from aarklash.web.shared.uploads import MOST_UPLOAD_BYTES
from aarklash.web.wording import page_words

MOST_BODY_BYTES = 2**20
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_STATUS = {
    "no-such-game": 404,
    "no-such-event": 404,
    "organiser-only": 403,
    "not-your-table": 403,
    "list-hidden": 403,
    "too-many-events": 429,
    "too-many-reviews": 429,
    "host-only": 403,
    "players-only": 403,
    "owner-only": 403,
    "other-host": 403,
    "other-origin": 403,
    "not-your-company": 403,
    "no-such-battle": 404,
    "no-such-choice": 400,
    "armies-needed": 400,
    "no-length": 411,
    "too-large": 413,
    "too-fast": 429,
    "too-many-games": 429,
    "disk": 507,
}


def refuse(denied: Denied) -> JSONResponse:
    detail = page_words()[f"denied.{denied.reason}"].format(**denied.params)
    return JSONResponse({"detail": detail, "reason": denied.reason}, _STATUS.get(denied.reason, 409))


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


class Guard:
    def __init__(self, app: ASGIApp, *, host: str, public_url: str | None) -> None:
        self._app, self._shared, self._public = app, not is_loopback(host), urlsplit(public_url or "")
        machine = socket.gethostname().lower()
        self._names = {self._public.hostname, *((host.lower(), machine, f"{machine}.local") if self._shared else ())}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith("/api/") else "no-cache"
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", caching)
            await send(message)

        denied = self._objection(Headers(scope=scope), scope["path"])
        await (refuse(denied) if denied else self._app)(scope, receive, send_guarded)

    def _ours(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot be a bare address of it."""
        try:
            return ip_address(name).is_loopback or self._shared or name in self._names
        except ValueError:
            return name == "localhost" or name in self._names

    def _objection(self, headers: Headers, path: str) -> Denied | None:
        host, length = headers.get("host", ""), headers.get("content-length", "0")
        try:
            name, origin = urlsplit(f"//{host}").hostname or "", urlsplit(headers.get("origin", f"//{host}")).netloc
        except ValueError:
            return Denied("other-host")
        if not self._ours(name):
            return Denied("other-host")
        if origin not in (host, self._public.netloc or host):
            return Denied("other-origin")
        if "transfer-encoding" in headers:
            return Denied("no-length")
        most = MOST_IMPORT_BYTES if path == "/api/imports" else MOST_UPLOAD_BYTES.get(path, MOST_BODY_BYTES)
        if not length.isdecimal() or len(length) > 9 or int(length) > most:
            return Denied("too-large", limit=most // 2**20)
        return None


class Rate:
    """A bucket of `burst` requests for each key, refilled at so many a second."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst, self._lock = per_second, burst, Lock()
        self._buckets: OrderedDict[object, tuple[float, float]] = OrderedDict()

    def spend(self, key: object) -> None:
        with self._lock:
            now = monotonic()
            left, then = self._buckets.pop(key, (self._burst, now))
            left = min(left + (now - then) * self._per_second, self._burst)
            self._buckets[key] = (left - (left >= 1), now)
            if len(self._buckets) > 10_000:
                self._buckets.popitem(last=False)
        if left < 1:
            raise Denied("too-fast")
