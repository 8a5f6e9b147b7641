"""The page's scripts, styles and icon."""

import re
from importlib.metadata import version
from pathlib import Path

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse, StaticFiles
from starlette.types import Scope

from aarklash.kernel.files import is_device

VERSION = version("aarklash")
STATIC = Path(__file__).parents[1] / "static"
# Windows takes types from its registry, where they may be wrong, and browsers refuse a module or a style of another.
_TYPES = {"js": "text/javascript", "css": "text/css", "html": "text/html", "svg": "image/svg+xml"}
# Windows answers a name such as "a*.js" with an error that Starlette takes for the server's.
_PLAIN = re.compile(r"(?:[\w-]+[/\\])*([\w-]+)\.(\w+)", re.ASCII)


class Files(StaticFiles):
    """Starlette tells a changed file by its size and date, and some installers give every release's the same date."""

    def __init__(self) -> None:
        super().__init__(directory=STATIC)

    def is_not_modified(self, response_headers: Headers, request_headers: Headers) -> bool:
        return False

    async def get_response(self, path: str, scope: Scope) -> Response:
        if not (name := _PLAIN.fullmatch(path)) or is_device(name[1]):
            raise HTTPException(404)
        reply = await super().get_response(path, scope)
        if name[2] in _TYPES:
            reply.headers["content-type"] = f"{_TYPES[name[2]]}; charset=utf-8"
        tag = reply.headers["etag"] = reply.headers["etag"].replace('"', f'"{VERSION}-', 1)
        return NotModifiedResponse(reply.headers) if tag in Headers(scope=scope).get("if-none-match", "") else reply
