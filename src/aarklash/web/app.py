"""The application, put together."""

import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

from fastapi import FastAPI, Header, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse
from fastapi.staticfiles import StaticFiles

from aarklash.cards.folders import home
from aarklash.club.office import Club
from aarklash.kernel.errors import BadInput, Refused, RuleFailed
from aarklash.kernel.language import ENGLISH, LANGUAGES, language, tr
from aarklash.kernel.naming import names
from aarklash.rooms.charter import Denied, same
from aarklash.rooms.hall import Hall
from aarklash.store.database import DATABASE, Store, StoreFailed
from aarklash.web.builder.routes import builder_routes
from aarklash.web.campaign.routes import campaign_routes
from aarklash.web.club.routes import club_routes
from aarklash.web.companion.routes import companion_routes
from aarklash.web.editor.routes import design_routes
from aarklash.web.game.routes import game_routes
from aarklash.web.home.routes import home_routes
from aarklash.web.lab.routes import lab_routes
from aarklash.web.library.routes import library_routes
from aarklash.web.odds.routes import odds_routes
from aarklash.web.packs.routes import pack_routes
from aarklash.web.reference import routes as reference
from aarklash.web.shared.guard import Guard, refuse
from aarklash.web.shared.languages import Languages
from aarklash.web.tournament.routes import tournament_routes
from aarklash.web.wording import page_words

_STATIC = Path(__file__).parent / "static"


def make_app(host: str = "127.0.0.1", public_url: str | None = None) -> FastAPI:
    """`app.state.host_token` holds the host's role."""
    # Windows may have .js registered as plain text, which browsers refuse as a module.
    mimetypes.add_type("text/javascript", ".js")
    hall = Hall(Store(home() / DATABASE))
    club = Club(hall)
    host_token = hall.store.host_token()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        hall.close()

    async def is_host(
        x_host_token: Annotated[str, Header(description="From the link that `serve` prints.")] = "",
    ) -> bool:
        return same(x_host_token, host_token)

    app = FastAPI(title="Aarklash", version=version("aarklash"), docs_url=None, redoc_url=None, lifespan=lifespan)
    app.state.hall, app.state.host_token, app.state.share_url = hall, host_token, public_url
    app.state.club = club
    app.add_middleware(Guard, host=host, public_url=public_url)
    app.add_middleware(Languages)
    for kind in (BadInput, Denied, Refused, RuleFailed, StoreFailed, RequestValidationError):
        app.add_exception_handler(kind, _explain)
    for router in (
        game_routes(hall, is_host),
        home_routes(hall, is_host),
        club_routes(club, is_host),
        tournament_routes(club, is_host),
        campaign_routes(club, is_host),
        design_routes(is_host),
        reference.reference_routes(is_host),
    ):
        app.include_router(router)
    for routes in (builder_routes, companion_routes, lab_routes, library_routes, odds_routes, pack_routes):
        app.include_router(routes(is_host))
    app.mount("/static", StaticFiles(directory=_STATIC))

    @app.get("/", include_in_schema=False)
    def page() -> HTMLResponse:
        text = (_STATIC / "index.html").read_text(encoding="utf-8").replace('lang="en"', f'lang="{language()}"')
        return HTMLResponse(text.replace("Aarklash needs JavaScript.", tr("Aarklash needs JavaScript.")))

    @app.get("/api/health")
    def health() -> dict[str, str | None]:
        """`share` is the address at which others reach this server, if they can."""
        return {"status": "ok", "version": app.version, "share": app.state.share_url}

    @app.get("/api/words")
    def words() -> dict[str, str]:
        """The page's texts."""
        return dict(page_words())

    @app.get("/api/names")
    def translated_names() -> dict[str, dict[str, str]]:
        """For each language, the names of cards and rules by their English."""
        return {code: names(code) for code in LANGUAGES if code != ENGLISH}

    return app


async def _explain(request: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
        return JSONResponse({"detail": "; ".join(faults)}, 422)
    if isinstance(error, RuleFailed | StoreFailed):
        logging.getLogger("aarklash").error("a request failed", exc_info=error)
        error = Denied("rule-failed") if isinstance(error, RuleFailed) else Denied("disk", cause=error)
    if isinstance(error, Denied):
        return refuse(error)
    return JSONResponse({"detail": str(error)}, 409 if isinstance(error, Refused) else 400)
