"""What a route is told of a request: who asks, with which packs, and of which server."""

from collections.abc import AsyncIterator
from typing import Annotated, Any, NamedTuple
from urllib.parse import unquote

from fastapi import Depends, Header, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import HTTPBearer
from fastapi.security.utils import get_authorization_scheme_param

from aarklash.club.office import Club
from aarklash.kernel.edition import Ruleset
from aarklash.packs import ruleset_with, shelf
from aarklash.rooms.charter import Denied, same
from aarklash.rooms.hall import Hall
from aarklash.web.shared.pace import Pace

# FastAPI runs a plain function in a thread, so each dependency that does not block is a coroutine.


def kept(name: str) -> Any:
    """A dependency on something that `make_app` has put in `app.state`."""

    async def get(request: Request) -> Any:
        return getattr(request.app.state, name)

    return Depends(get)


HostToken = Annotated[str, Header(description="From the link that `serve` prints.")]


async def is_host(request: Request, x_host_token: HostToken = "") -> bool:
    return same(x_host_token, request.app.state.host_token)


class _Bearer(HTTPBearer):
    async def __call__(self, request: Request) -> str:  # type: ignore[override]
        scheme, token = get_authorization_scheme_param(request.headers.get("authorization"))
        return token if scheme.lower() == "bearer" else ""


async def _body(request: Request) -> bytes:
    return await request.body()


TheHall = Annotated[Hall, kept("hall")]
TheClub = Annotated[Club, kept("club")]
ThePace = Annotated[Pace, kept("pace")]
Host = Annotated[bool, Depends(is_host)]
# The token of a link. The host needs none for what he made.
Token = Annotated[str, Depends(_Bearer(scheme_name="HTTPBearer"))]
Upload = Annotated[bytes, Depends(_body)]
FileName = Annotated[str, Query(max_length=1000, description="The file's name.")]
Count = Annotated[int, Query(ge=0, le=2**62)]


async def _only_host(host: Host) -> None:
    if not host:
        raise Denied("host-only")


async def _at_the_tools(host: Host, pace: ThePace) -> AsyncIterator[None]:
    async with pace.tools.turn(host=host):
        yield


async def _at_the_club(host: Host, pace: ThePace) -> AsyncIterator[None]:
    async with pace.club.turn(host=host):
        yield


ONLY_HOST = Depends(_only_host)
# By default a turn would last until the reply had been sent, which a slow reader can put off.
AT_THE_TOOLS, AT_THE_CLUB = Depends(_at_the_tools, scope="function"), Depends(_at_the_club, scope="function")


class Chosen(NamedTuple):
    """The packs that a visitor has switched on, whatever their editions."""

    shelved: tuple[shelf.Shelved, ...] = ()

    def rules(self, edition: str) -> Ruleset:
        return ruleset_with(edition, [one.pack for one in self.shelved if edition in one.editions])


async def _chosen(
    host: Host,
    x_packs: Annotated[
        str, Header(max_length=20_000, description="Ids from `/api/packs`, with commas. Others are ignored.")
    ] = "",
) -> Chosen:
    known = (await run_in_threadpool(shelf.installed, own=host))[0] if x_packs else {}
    return Chosen(tuple(known[key] for key in sorted({*unquote(x_packs).split(",")}) if key in known))


Packs = Annotated[Chosen, Depends(_chosen)]
