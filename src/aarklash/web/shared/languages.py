"""Each request is answered in its reader's language: the one that he switched to, or else his browser's."""

from functools import lru_cache

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import cookie_parser
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from aarklash.kernel.language import ENGLISH, reading_in, spoken

COOKIE = "aarklash-language"
_MOST_WISHES = 32


def _weight(wish: str) -> float:
    try:
        return float(wish.partition("q=")[2] or 1)
    except ValueError:
        return 0


def language_of(headers: Headers) -> str:
    return _language(headers.get("accept-language", ""), headers.get("cookie", ""))


@lru_cache(64)
def _language(accepted: str, cookies: str) -> str:
    wishes = [one for one in accepted.split(",")[:_MOST_WISHES] if _weight(one) > 0]
    ranked = [one.partition(";")[0] for one in sorted(wishes, key=_weight, reverse=True)]
    return spoken([cookie_parser(cookies).get(COOKIE, ""), *ranked]) or ENGLISH


class Languages:
    """The language is a context variable, so it follows a request into the threads that serve it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith("/static/"):
            await self._app(scope, receive, send)
            return
        code = language_of(Headers(scope=scope))

        async def send_labelled(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Language"] = code
                headers.add_vary_header("Accept-Language, Cookie")
            await send(message)

        with reading_in(code):
            await self._app(scope, receive, send_labelled)
