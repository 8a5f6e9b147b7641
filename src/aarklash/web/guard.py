"""Keeps other sites' pages out, and bodies small."""

from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import JSONResponse

MOST_BODY_BYTES = 64 * 1024
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}
Next = Callable[[Request], Awaitable[Response]]


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def guard(*, loopback_only: bool) -> Callable[[Request, Next], Awaitable[Response]]:
    async def check(request: Request, call_next: Next) -> Response:
        objection = _objection(request, loopback_only=loopback_only)
        response = JSONResponse({"detail": objection[1]}, objection[0]) if objection else await call_next(request)
        response.headers.update(_HEADERS)
        return response

    return check


def _objection(request: Request, *, loopback_only: bool) -> tuple[int, str] | None:
    host, length = request.headers.get("host", ""), request.headers.get("content-length", "0")
    try:
        name, origin = urlsplit(f"//{host}").hostname or "", urlsplit(request.headers.get("origin", f"//{host}")).netloc
    except ValueError:
        return 400, "The Host or Origin header is malformed."
    # Another site can point its own name at this machine, and would then pass for the same origin.
    if loopback_only and not is_loopback(name):
        return 403, "This server answers only to localhost. Start it with --host to share it."
    if origin != host:
        return 403, "Requests from another site's page are refused."
    if "transfer-encoding" in request.headers:
        return 411, "Send the body with a Content-Length."
    if not length.isdecimal() or len(length) > 9 or int(length) > MOST_BODY_BYTES:
        return 413, f"The body is over the limit of {MOST_BODY_BYTES // 1024} KB."
    return None
