"""The page itself: its files, its texts, and whether the server is up."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import Request
from fastapi.responses import HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.staticfiles import NotModifiedResponse
from starlette.types import Scope

from aarklash.kernel.language import ENGLISH, LANGUAGES, language, tr
from aarklash.kernel.naming import names
from aarklash.web.shared.bodies import routes_at
from aarklash.web.wording import page_words

VERSION = version("aarklash")
_STATIC = Path(__file__).parents[1] / "static"
# Windows takes types from its registry, where they may be wrong, and browsers refuse a module or a style of another.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}

router = routes_at("", "page")


class Files(StaticFiles):
    """Starlette tells a changed file by its size and date, and some installers give every release's the same date."""

    def __init__(self) -> None:
        super().__init__(directory=_STATIC)
        for suffix, media in _TYPES.items():
            mimetypes.add_type(media, suffix)

    def is_not_modified(self, response_headers: Headers, request_headers: Headers) -> bool:
        return False

    async def get_response(self, path: str, scope: Scope) -> Response:
        reply = await super().get_response(path, scope)
        tag = reply.headers["etag"] = reply.headers["etag"].replace('"', f'"{VERSION}-', 1)
        return NotModifiedResponse(reply.headers) if tag in Headers(scope=scope).get("if-none-match", "") else reply


@router.get("/", include_in_schema=False)
def page() -> HTMLResponse:
    text = (_STATIC / "index.html").read_text(encoding="utf-8").replace('lang="en"', f'lang="{language()}"')
    return HTMLResponse(text.replace("Aarklash needs JavaScript.", tr("Aarklash needs JavaScript.")))


@router.get("/api/health")
async def health(request: Request) -> dict[str, str | None]:
    """`share` is the address at which others reach this server, if they can."""
    return {"status": "ok", "version": VERSION, "share": request.app.state.share_url}


@router.get("/api/words")
def words() -> dict[str, str]:
    """The page's texts."""
    return dict(page_words())


@router.get("/api/names")
def translated_names() -> dict[str, dict[str, str]]:
    """For each language, the names of cards and rules by their English."""
    return {code: names(code) for code in LANGUAGES if code != ENGLISH}
