"""Rule packs: installing them, and those that a request is made with. A guest has only the examples."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, NamedTuple
from urllib.parse import unquote

from fastapi import APIRouter, Depends, Header, HTTPException, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from aarklash.cards import DEFAULT_EDITION, library
from aarklash.cards.profiles import Profile
from aarklash.editions.lookup import edition_of
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.packs import Pack
from aarklash.packs import ruleset_with, shelf
from aarklash.rooms.charter import Denied
from aarklash.web.shared.shapes import Word
from aarklash.web.shared.uploads import upload
from aarklash.web.wording import page_words


class Chosen(NamedTuple):
    """The packs that a visitor has switched on, whatever their editions."""

    shelved: tuple[shelf.Shelved, ...] = ()

    def rules(self, edition: str) -> Ruleset:
        return ruleset_with(edition, [one.pack for one in self.shelved if edition in one.editions])


def fighters_with(rules: Ruleset, *, host: bool) -> dict[str, Profile]:
    """At their printed costs, since an army keeps its copies when a pack is switched off."""
    return library.fighters(own=host) | edition_of(rules).house.fighters


def choosing(is_host: Callable[..., Any]) -> Any:
    def chosen(
        host: Annotated[bool, Depends(is_host)],
        x_packs: Annotated[
            str, Header(max_length=20_000, description="Ids from `/api/packs`, with commas. Others are ignored.")
        ] = "",
    ) -> Chosen:
        known = shelf.installed(own=host)[0] if x_packs else {}
        return Chosen(tuple(known[key] for key in sorted({*unquote(x_packs).split(",")}) if key in known))

    return Depends(chosen)


def as_file(text: str) -> Response:
    return Response(text, media_type="application/toml", headers={"Content-Disposition": "attachment"})


def _installed(data: bytes, name: str, replace: bool) -> dict[str, Any]:
    from aarklash.packs.sections import checked

    found = checked(Path(name), data)
    try:
        shelf.install(found.pack, replace=replace)
    except shelf.AlreadyInstalled:
        raise HTTPException(409, page_words()["packs.exists"].format(name=found.pack.name)) from None
    return {"id": found.pack.id, "name": found.pack.name, "warnings": found.warnings}


def pack_of(key: str, *, host: bool) -> Pack:
    if (found := shelf.installed(own=host)[0].get(key)) is None:
        raise Denied("no-such-choice", name=key)
    return found.pack


def pack_routes(is_host: Callable[..., Any]) -> APIRouter:
    router = APIRouter(prefix="/api", tags=["packs"])
    Host = Annotated[bool, Depends(is_host)]

    def only_host(host: Host) -> None:
        if not host:
            raise Denied("host-only")

    @router.get("/packs")
    def list_packs(host: Host, language: Word = "") -> dict[str, Any]:
        """The installed packs with what they hold, and what is wrong with each file that is none."""
        from aarklash.packs.describing import listing

        packs, errors = listing(None, language, own=host)
        return {"host": host, "packs": packs, "errors": errors}

    @router.post("/packs", status_code=201, dependencies=[Depends(only_host)])
    async def install(
        request: Request, name: Annotated[str, Query(max_length=200)] = "pack.toml", replace: bool = False
    ) -> dict[str, Any]:
        """Check and install the file that is sent as the body. The status is 409 if another has its name."""
        return await run_in_threadpool(_installed, await upload(request), name, replace)

    @router.get("/packs/{key}")
    def download(key: str, host: Host) -> Response:
        return as_file(pack_of(key, host=host).text)

    @router.delete("/packs/{key}", status_code=204, dependencies=[Depends(only_host)])
    def remove(key: str) -> None:
        """Games that use it keep their own copy."""
        shelf.remove(key)

    @router.get("/pack-schema")
    def pack_schema() -> dict[str, Any]:
        """The JSON Schema of a pack."""
        from aarklash.packs.schema import schema

        return schema()

    @router.get("/pack-phrases")
    def phrases() -> dict[str, list[str]]:
        """One of each effect, outcome, condition and moment that a card can say."""
        from aarklash.packs.vocabulary import samples

        return samples()

    @router.get("/pack-card")
    def card(name: Word, edition: Word = DEFAULT_EDITION) -> Response:
        """A built-in card as a pack, to start from."""
        from aarklash.packs.writing import starting_point

        return as_file(starting_point(edition_of(edition), name))

    return router
