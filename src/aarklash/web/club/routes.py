"""What tournaments and campaigns share: their list, their files, and waiting for news."""

import asyncio
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from pydantic import BaseModel, Field

from aarklash.club import envelope
from aarklash.club.documents import Kind
from aarklash.club.office import Club, organises
from aarklash.kernel.errors import BadInput
from aarklash.rooms.charter import Denied
from aarklash.web.game.routes import LONGEST_WAIT
from aarklash.web.home.routes import HostCheck
from aarklash.web.shared.guard import Rate
from aarklash.web.shared.shapes import Word
from aarklash.web.shared.uploads import upload


async def _token(bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]) -> str:
    return bearer.credentials if bearer else ""


# The token of a link. The host needs none for what he made.
Token = Annotated[str, Depends(_token)]


class HeldEvents(BaseModel):
    events: list[tuple[Word, Word]] = Field([], max_length=500, description="The ids and tokens that you hold.")


def as_json(value: Any) -> Response:
    return Response(msgspec.json.encode(value), media_type="application/json")


async def news(club: Club, key: str, after: int, longest: float = LONGEST_WAIT) -> int:
    """Wait until a document's version is no longer `after`, or long enough. Read the document after this."""
    desk, loop, changed = club.desk(key), asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(changed.set)

    desk.listeners.add(wake)
    try:
        if desk.version == after:
            with suppress(TimeoutError):
                async with asyncio.timeout(longest):
                    await changed.wait()
    finally:
        desk.listeners.discard(wake)
    return desk.version


def club_routes(club: Club, is_host: HostCheck) -> APIRouter:
    router = APIRouter(prefix="/api/club", tags=["club"])
    Host = Annotated[bool, Depends(is_host)]
    heavy = Rate(2, 60)

    def kind_named(name: str) -> Kind[Any]:
        if name not in club.kinds:
            raise Denied("no-such-event")
        return club.kinds[name]

    def require_organiser(kind: Kind[Any], key: str, token: str, *, host: bool) -> None:
        document = club.read(kind, key)
        if not organises(document, token, host=host):
            raise Denied("organiser-only" if kind.admits(document, token) else "no-such-event")

    @router.post("/summaries")
    def summaries(held: HeldEvents, host: Host) -> Response:
        """The tournaments and campaigns that you hold a token for, the latest first. The host is shown them all."""
        tokens, listed = dict(held.events), []
        for key, name, updated in club.store.documents():
            if name in club.kinds and (host or key in tokens):
                kind, token = club.kinds[name], tokens.get(key, "")
                with suppress(Denied, BadInput):  # just deleted, or a newer release's
                    document = club.read(kind, key)
                    organiser = organises(document, token, host=host)
                    opens = organiser or kind.admits(document, token)
                    if opens or host:
                        line = {"id": key, "kind": name, "name": document.name, "updated": updated}
                        listed.append(line | {"organiser": organiser, "opens": opens} | kind.summary(document))
        return as_json(listed)

    @router.post("/imports", status_code=201)
    async def take_in(
        request: Request, host: Host, name: Annotated[str, Query(max_length=200)] = "club.json"
    ) -> dict[str, str]:
        """Import an exported tournament or campaign, sent as the body. The reply's token is its organiser's."""
        if not host:
            raise Denied("host-only")
        kind, document = await run_in_threadpool(envelope.take_in, club, await upload(request), name, host=host)
        return {"kind": kind.name, "id": document.id, "token": document.organiser}

    @router.get("/{kind}/{key}/file")
    def export(kind: str, key: str, token: Token, host: Host) -> Response:
        """The whole of it as one file, for its organiser. The file holds no link."""
        require_organiser(kind_named(kind), key, token, host=host)
        heavy.spend(key)
        return Response(envelope.export(club, kind_named(kind), key), media_type="application/json")

    @router.delete("/{kind}/{key}", status_code=204)
    def delete(kind: str, key: str, token: Token, host: Host) -> None:
        """Delete it with its games. The organiser and the host may."""
        if not host:
            require_organiser(kind_named(kind), key, token, host=host)
        club.delete(kind_named(kind), key)

    return router
