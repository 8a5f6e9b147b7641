"""The application, put together."""

from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

from fastapi import FastAPI

from aarklash.club.campaigns.keeping import CAMPAIGNS
from aarklash.club.office import Club
from aarklash.club.tournaments.kind import TOURNAMENTS
from aarklash.kernel.folders import home
from aarklash.rooms.chances import Seer
from aarklash.rooms.hall import Hall
from aarklash.store.database import DATABASE, Store
from aarklash.web.builder import routes as builder
from aarklash.web.builder.cabinet import Cabinet
from aarklash.web.campaign import routes as campaign
from aarklash.web.club import routes as club
from aarklash.web.companion import routes as companion
from aarklash.web.editor import routes as editor
from aarklash.web.game import routes as game
from aarklash.web.home import routes as home_page
from aarklash.web.lab import routes as lab
from aarklash.web.lab.bench import Bench
from aarklash.web.library import cards, pictures
from aarklash.web.library import routes as library
from aarklash.web.odds import routes as odds
from aarklash.web.odds.workers import Workers
from aarklash.web.packs import routes as packs
from aarklash.web.reference import routes as reference
from aarklash.web.shared import pages
from aarklash.web.shared.bodies import WholeBodies
from aarklash.web.shared.files import VERSION, Files
from aarklash.web.shared.guard import Guard
from aarklash.web.shared.languages import Languages
from aarklash.web.shared.pace import Pace
from aarklash.web.shared.refusals import EXPLAINED, explain
from aarklash.web.tournament import routes as tournament

# A request is matched against each in turn, so games come first.
_PAGES = (game, home_page, club, tournament, campaign, builder, companion, editor, lab, library, cards, odds, packs)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    with ExitStack() as closing:
        for close in (app.state.hall.close, app.state.bench.stop, app.state.workers.close):
            closing.callback(close)
        yield


def make_app(host: str = "127.0.0.1", public_url: str | None = None) -> FastAPI:
    """`app.state` has all that a server keeps. Its `host_token` holds the host's role."""
    # Behind a proxy, a redirect would lead to the wrong scheme.
    app = FastAPI(
        title="Aarklash",
        version=VERSION,
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        lifespan=_lifespan,
    )
    state = app.state
    state.hall = Hall(Store(home() / DATABASE))
    state.club, state.host_token, state.share_url = Club(state.hall), state.hall.store.host_token(), public_url
    state.club.keeps(TOURNAMENTS)
    state.club.keeps(CAMPAIGNS)
    state.pace, state.seer, state.cabinet, state.bench, state.workers = Pace(), Seer(), Cabinet(), Bench(), Workers()
    # The last is the outermost.
    app.add_middleware(WholeBodies, host_token=state.host_token)
    app.add_middleware(Guard, host=host, public_url=public_url)
    app.add_middleware(Languages)
    for kind in EXPLAINED:
        app.add_exception_handler(kind, explain)
    for page in (*_PAGES, reference, pictures, pages):
        app.include_router(page.router)
    app.mount("/static", Files())
    return app


def end_the_waits(app: FastAPI) -> None:
    """uvicorn lets every request finish before it ends the lifespan, and those that wait would hold it up."""
    app.state.hall.wake_everyone()
    app.state.club.wake_everyone()
    app.state.workers.close()
