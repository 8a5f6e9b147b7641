"""The army builder. Only the host reaches the data folder: a guest has the starter cards, and keeps his own drafts."""

from collections.abc import Callable
from random import Random
from typing import Annotated, Any, Literal
from urllib.parse import quote

import msgspec
from fastapi import APIRouter, Depends, Query, Response
from pydantic import BaseModel, Field

from aarklash.cards import DEFAULT_EDITION, exports, library, updates
from aarklash.cards.armies import MOST_CARDS, Army
from aarklash.cards.army_files import as_toml
from aarklash.cards.profiles import slug
from aarklash.editions.lookup import builder_for, edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.rooms.charter import Denied
from aarklash.web.builder import views
from aarklash.web.builder.drafts import Cabinet, Data, as_draft, is_starter, read_draft
from aarklash.web.game.views import roster
from aarklash.web.packs.routes import Chosen, choosing, fighters_with
from aarklash.web.shared.guard import Rate
from aarklash.web.shared.shapes import Word
from aarklash.web.wording import page_words

_MEDIA = {"toml": "application/toml", "text": "text/plain", "csv": "text/csv"}


class DraftBody(BaseModel):
    data: Data = Field(description="An army file's content, with a copy of every card that it uses.")


class CardBody(DraftBody):
    card: int = Field(0, ge=0, le=MOST_CARDS)


class SaveBody(DraftBody):
    base: Word | None = Field(None, description="The `version` that you changed. Another is never replaced.")
    writer: Word = Field("", description="Names your window, so that a save whose reply was lost can be sent again.")
    serial: int = Field(0, ge=0, le=2**53, description="Rises with each of that window's changes.")


class UpdateBody(DraftBody):
    ids: list[Word] = Field(max_length=1500, description="The copies to replace with the library's cards.")


class DraftsBody(BaseModel):
    drafts: dict[Word, Data] = Field(max_length=200)


class RandomBody(BaseModel):
    people: Word
    points: int = Field(300, ge=1, le=100_000)
    format: Word | None = None
    edition: Word = DEFAULT_EDITION


class PastedBody(BaseModel):
    text: str
    edition: Word = DEFAULT_EDITION


def playable(data: Data, *, host: bool) -> Army:
    """The army of a draft that has cards. A guest's cannot name the host's pictures."""
    draft = read_draft(data)
    if not draft.cards and not draft.units:
        raise BadInput(page_words()["armies.no-cards"].format(name=draft.name))
    if not host:
        draft.fighters = {key: msgspec.structs.replace(one, picture=None) for key, one in draft.fighters.items()}
    return draft.army(host=host)


def _json(value: Any, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, media_type="application/json")


def _download(content: bytes, name: str, ending: str, media: str, warnings: list[str]) -> Response:
    stem = slug(slug(name).encode("ascii", "ignore").decode()[:60])
    headers = {
        "Content-Disposition": f'attachment; filename="{f"army-{stem}".rstrip("-")}{ending}"',
        "X-Warnings": quote(" ".join(warnings)[:600]),
    }
    return Response(content, media_type=media, headers=headers)


def army_line(key: str, army: Army, chosen: Chosen) -> Data:
    edition = edition_of(chosen.rules(army.edition))
    return {"id": key, "edition": army.edition, "points": army.points, "format": army.format, **roster(edition, army)}


def builder_routes(is_host: Callable[..., Any]) -> APIRouter:
    router = APIRouter(prefix="/api/builder", tags=["builder"])
    cabinet, light, heavy = Cabinet(), Rate(30, 600), Rate(1, 40)

    def paced(rate: Rate) -> Any:
        def check(host: Annotated[bool, Depends(is_host)]) -> bool:
            if not host:
                rate.spend("guests")
            return host

        return Depends(check)

    def only_host(host: Annotated[bool, Depends(is_host)]) -> None:
        if not host:
            raise Denied("host-only")

    quick, slow, hosts = paced(light), paced(heavy), [Depends(only_host)]
    Host = Annotated[bool, quick]
    SlowHost = Annotated[bool, slow]
    packed = choosing(is_host)
    Packs = Annotated[Chosen, packed]

    @router.get("/catalogue")
    def catalogue(host: Host, packs: Packs, edition: Word = DEFAULT_EDITION) -> Response:
        """Every fighter by id, with the peoples, formats and rules."""
        return _json(views.catalogue(packs.rules(edition), host=host))

    @router.get("/joiners")
    def joiners(
        host: Host,
        packs: Packs,
        people: Annotated[str, Query(min_length=1, max_length=200)],
        edition: Word = DEFAULT_EDITION,
    ) -> list[str]:
        """The ids of the fighters who may join an army of this people."""
        return views.joiners(packs.rules(edition), people, host=host)

    @router.get("/conversion")
    def conversion(host: Host, packs: Packs, fighter: Word, edition: Word) -> Response:
        """A fighter of the library as an edition fields him, with what was changed, assumed or not carried over."""
        if (card := fighters_with(packs.rules(edition), host=host).get(fighter)) is None:
            raise BadInput(tr("{fighter}: no such fighter in the library", fighter=fighter))
        return _json(edition_of(packs.rules(edition)).converter.convert(card))

    @router.get("/armies")
    def armies(host: Host, packs: Packs) -> Response:
        """The starter armies, and for the host his own."""
        (found, errors), files, lines = library.armies(own=host), cabinet.files(host=host), []
        for key, path in files.items():
            try:
                empty = path.suffix == ".draft"
                army = read_draft(cabinet.open(key, host=host)["data"]).army(host=host) if empty else found.get(key)
                if army:
                    lines.append(army_line(key, army, packs) | {"starter": is_starter(path)})
            except BadInput as error:
                errors.append(f"{path.name}: {error}")
        return _json({"armies": lines, "errors": errors})

    @router.post("/rosters")
    def rosters(body: DraftsBody, host: Host, packs: Packs) -> Response:
        """The same summary, of drafts that a browser keeps."""
        lines, errors = [], []
        for key, data in body.drafts.items():
            try:
                lines.append(army_line(key, read_draft(data).army(host=host), packs))
            except BadInput as error:
                errors.append(f"{key}: {error}")
        return _json({"armies": lines, "errors": errors})

    @router.get("/armies/{key}")
    def open_army(key: str, host: Host) -> Response:
        return _json(cabinet.open(key, host=host))

    @router.post("/armies", status_code=201, dependencies=hosts)
    def create(body: DraftBody) -> Data:
        """Save a draft under a new id."""
        return cabinet.create(body.data)

    @router.put("/armies/{key}", dependencies=hosts)
    def save(key: str, body: SaveBody) -> Data:
        """Save a draft, legal or not. The status is 409 if someone else has changed the army."""
        return cabinet.save(key, body.data, body.base, body.writer, body.serial)

    @router.delete("/armies/{key}", status_code=204, dependencies=hosts)
    def delete(key: str) -> None:
        cabinet.delete(key)

    @router.post("/check")
    def check(body: DraftBody, host: Host, packs: Packs) -> Response:
        """Cost, quotas and problems, and how the draft's copies differ from the library's cards."""
        return _json(views.review(packs, read_draft(body.data), body.data, host=host))

    @router.post("/card")
    def card(body: CardBody, host: Host, packs: Packs) -> Response:
        """A summary of each rule that one card uses."""
        return _json(views.explained(packs, read_draft(body.data).army(host=host), body.card))

    @router.post("/offers")
    def offers(body: CardBody, host: Host, packs: Packs) -> Response:
        """What one card may still take, and who may join its war-staff or its crew."""
        return _json(views.offered(packs, read_draft(body.data), body.card, host=host))

    @router.post("/update")
    def update(body: UpdateBody, host: Host) -> Response:
        """The draft, with the library's cards in place of some of its copies."""
        read_draft(body.data)
        known, tables = views.comparable(body.data, host=host), ("fighters", "extras")
        chosen = {name: {key: one for key, one in known[name].items() if key in body.ids} for name in tables}
        new = updates.updated(known | chosen)
        return _json(new | {name: body.data.get(name, {}) | new[name] for name in tables})

    @router.post("/complete")
    def complete(body: DraftBody, host: SlowHost, packs: Packs) -> Response:
        """The draft, with its remaining points filled."""
        draft = read_draft(body.data)
        rules = packs.rules(draft.edition)
        fighters = fighters_with(rules, host=host) | draft.fighters
        army = builder_for(rules).complete(draft.army(host=host), fighters, Random())
        return _json(as_draft(army, host=host, old=draft))

    @router.post("/random")
    def random(body: RandomBody, host: SlowHost, packs: Packs) -> Response:
        """A legal army, which is not saved."""
        rules = packs.rules(body.edition)
        builder, fighters = builder_for(rules), fighters_with(rules, host=host)
        army = builder.random_army(body.people, body.points, fighters, Random(), body.format)
        return _json({"data": as_draft(army, host=host), "roster": army_line("", army, packs)})

    @router.post("/paste")
    def paste(body: PastedBody, host: SlowHost, packs: Packs) -> Response:
        """Read a list as forums write it. Nothing is saved."""
        return _json(views.pasted(body.text, packs.rules(body.edition), host=host))

    @router.post("/export")
    def export(body: DraftBody, host: Host, packs: Packs, form: Literal["toml", "text", "csv"] = "toml") -> Response:
        army = playable(body.data, host=host)
        if form == "toml":
            # Under the draft's own ids, a copy stays tied to a card that the library has since changed.
            draft = as_draft(army, host=host, old=read_draft(body.data) if host else None)
            text = as_toml({field: value for field, value in draft.items() if value})
        else:
            text = exports.export(army, form, edition_of(packs.rules(army.edition)).cost)
        return _download(text.encode(), army.name, exports.SUFFIXES[form], _MEDIA[form], [])

    @router.post("/print")
    def printout(
        body: DraftBody,
        host: SlowHost,
        packs: Packs,
        what: Literal["list", "cards", "both"] = "both",
        paper: Literal["a4", "letter"] = "a4",
    ) -> Response:
        """A PDF. The header `X-Warnings` says what could not be printed as it is."""
        from aarklash.printing import print_army  # slow to import

        army = playable(body.data, host=host)
        done = print_army(edition_of(packs.rules(army.edition)), army, what, paper)
        ending = ".pdf" if what == "both" else f"-{what}.pdf"
        return _download(done.pdf, army.name, ending, "application/pdf", done.warnings)

    return router
