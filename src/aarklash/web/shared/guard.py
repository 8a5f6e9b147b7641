"""Keeps other sites' pages out, and gives every reply its policy."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aarklash.kernel.language import tr
from aarklash.rooms.charter import Denied
from aarklash.web.shared.refusals import refuse, refuse_with

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_POLICY = Headers(_HEADERS).raw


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
        begun = False

        async def send_guarded(message: Message) -> None:
            nonlocal begun
            if message["type"] == "http.response.start":
                begun, headers = True, MutableHeaders(scope=message)
                headers.raw.extend(_POLICY)
                headers.setdefault("Cache-Control", "no-store" if scope["path"].startswith("/api/") else "no-cache")
            await send(message)

        denied = self._objection(Headers(scope=scope))
        try:
            await (refuse(denied) if denied else self._app)(scope, receive, send_guarded)
        except Exception:
            # Starlette's own 500 is made outside every middleware, so it has no language and no policy.
            if not begun:
                sorry = refuse_with(tr("The server has failed at this. Its console gives the cause."), 500)
                await sorry(scope, receive, send_guarded)
            raise

    def _ours(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot be a bare address of it."""
        if name == "localhost" or name in self._names:
            return True
        try:
            return ip_address(name).is_loopback or self._shared
        except ValueError:
            return False

    def _objection(self, headers: Headers) -> Denied | None:
        host = headers.get("host", "")
        try:
            name, origin = urlsplit(f"//{host}").hostname or "", urlsplit(headers.get("origin", f"//{host}")).netloc
        except ValueError:
            return Denied("other-host")
        if not self._ours(name):
            return Denied("other-host")
        return None if origin in (host, self._public.netloc or host) else Denied("other-origin")
