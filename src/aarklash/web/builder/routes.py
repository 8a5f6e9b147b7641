"""The army builder. Only the host reaches the data folder: a guest has the starter cards, and keeps his own drafts."""

from random import Random
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import Depends, Query, Response

from aarklash.cards import DEFAULT_EDITION, exports, library, updates
from aarklash.cards.armies import Army
from aarklash.cards.army_files import as_toml
from aarklash.cards.drafts import Data, as_draft, read_draft
from aarklash.cards.profiles import slug
from aarklash.editions.lookup import builder_for, edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.web.builder import views
from aarklash.web.builder.cabinet import Cabinet
from aarklash.web.builder.shapes import CardBody, DraftBody, DraftsBody, PastedBody, RandomBody, SaveBody, UpdateBody
from aarklash.web.shared.armies import army_given, army_line, fighters_with, is_starter
from aarklash.web.shared.asking import AT_THE_TOOLS, ONLY_HOST, Host, Packs, ThePace, kept
from aarklash.web.shared.replies import Download, as_file, as_json
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word

router = routes_at("/api/builder", "builder", AT_THE_TOOLS)
TheCabinet = Annotated[Cabinet, kept("cabinet")]


async def _building(host: Host, pace: ThePace) -> bool:
    pace.building.spend_unless(host)
    return host


async def _drawing(host: Host, pace: ThePace) -> bool:
    pace.drawing.spend_unless(host)
    return host


# Whether it is the host. A guest is held to a rate, which is lower for the slow jobs.
QuickHost = Annotated[bool, Depends(_building)]
SlowHost = Annotated[bool, Depends(_drawing)]


def _file_name(army: Army, ending: str) -> str:
    stem = slug(slug(army.name).encode("ascii", "ignore").decode()[:60])
    return f"army-{stem}".rstrip("-") + ending


@router.get("/catalogue")
def catalogue(host: QuickHost, packs: Packs, edition: Word = DEFAULT_EDITION) -> Response:
    """Every fighter by id, with the peoples, formats and rules."""
    return as_json(views.catalogue(packs.rules(edition), host=host))


@router.get("/joiners")
def joiners(
    host: QuickHost,
    packs: Packs,
    people: Annotated[str, Query(min_length=1, max_length=200)],
    edition: Word = DEFAULT_EDITION,
) -> list[str]:
    """The ids of the fighters who may join an army of this people."""
    return views.joiners(packs.rules(edition), people, host=host)


@router.get("/conversion")
def conversion(host: QuickHost, packs: Packs, fighter: Word, edition: Word) -> Response:
    """A fighter of the library as an edition fields him, with what was changed, assumed or not carried over."""
    if (card := fighters_with(packs.rules(edition), host=host).get(fighter)) is None:
        raise BadInput(tr("{fighter}: no such fighter in the library", fighter=fighter))
    return as_json(edition_of(packs.rules(edition)).converter.convert(card))


@router.get("/armies")
def armies(host: QuickHost, packs: Packs, cabinet: TheCabinet) -> Response:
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
    return as_json({"armies": lines, "errors": errors})


@router.post("/rosters")
def rosters(body: DraftsBody, host: QuickHost, packs: Packs) -> Response:
    """The same summary, of drafts that a browser keeps."""
    lines, errors = [], []
    for key, data in body.drafts.items():
        try:
            lines.append(army_line(key, read_draft(data).army(host=host), packs))
        except BadInput as error:
            errors.append(f"{key}: {error}")
    return as_json({"armies": lines, "errors": errors})


@router.get("/armies/{key}")
def open_army(key: str, host: QuickHost, cabinet: TheCabinet) -> Response:
    return as_json(cabinet.open(key, host=host))


@router.post("/armies", status_code=201, dependencies=[ONLY_HOST])
def create(body: DraftBody, cabinet: TheCabinet) -> Data:
    """Save a draft under a new id."""
    return cabinet.create(body.data)


@router.put("/armies/{key}", dependencies=[ONLY_HOST])
def save(key: str, body: SaveBody, cabinet: TheCabinet) -> Data:
    """Save a draft, legal or not. The status is 409 if someone else has changed the army."""
    return cabinet.save(key, body.data, body.base, body.writer, body.serial)


@router.delete("/armies/{key}", status_code=204, dependencies=[ONLY_HOST])
def delete(key: str, cabinet: TheCabinet) -> None:
    cabinet.delete(key)


@router.post("/check")
def check(body: DraftBody, host: QuickHost, packs: Packs) -> Response:
    """Cost, quotas and problems, and how the draft's copies differ from the library's cards."""
    return as_json(views.review(packs, read_draft(body.data), body.data, host=host))


@router.post("/card")
def card(body: CardBody, host: QuickHost, packs: Packs) -> Response:
    """A summary of each rule that one card uses."""
    return as_json(views.explained(packs, read_draft(body.data).army(host=host), body.card))


@router.post("/offers")
def offers(body: CardBody, host: QuickHost, packs: Packs) -> Response:
    """What one card may still take, and who may join its war-staff or its crew."""
    return as_json(views.offered(packs, read_draft(body.data), body.card, host=host))


@router.post("/update")
def update(body: UpdateBody, host: QuickHost) -> Response:
    """The draft, with the library's cards in place of some of its copies."""
    read_draft(body.data)
    ids = set(body.ids)
    known, tables = views.comparable(body.data, host=host), ("fighters", "extras")
    chosen = {name: {key: one for key, one in known[name].items() if key in ids} for name in tables}
    new = updates.updated(known | chosen)
    return as_json(new | {name: body.data.get(name, {}) | new[name] for name in tables})


@router.post("/complete")
def complete(body: DraftBody, host: SlowHost, packs: Packs) -> Response:
    """The draft, with its remaining points filled."""
    draft = read_draft(body.data)
    rules = packs.rules(draft.edition)
    fighters = fighters_with(rules, host=host) | draft.fighters
    army = builder_for(rules).complete(draft.army(host=host), fighters, Random())
    return as_json(as_draft(army, host=host, old=draft))


@router.post("/random")
def random(body: RandomBody, host: SlowHost, packs: Packs) -> Response:
    """A legal army, which is not saved."""
    rules = packs.rules(body.edition)
    builder, fighters = builder_for(rules), fighters_with(rules, host=host)
    army = builder.random_army(body.people, body.points, fighters, Random(), body.format)
    return as_json({"data": as_draft(army, host=host), "roster": army_line("", army, packs)})


@router.post("/paste")
def paste(body: PastedBody, host: SlowHost, packs: Packs) -> Response:
    """Read a list as forums write it. Nothing is saved."""
    return as_json(views.pasted(body.text, packs.rules(body.edition), host=host))


@router.post("/export")
def export(body: DraftBody, host: QuickHost, packs: Packs, form: Literal["toml", "text", "csv"] = "toml") -> Download:
    army = army_given(body.data, host=host)
    if form == "toml":
        # Under the draft's own ids, a copy stays tied to a card that the library has since changed.
        draft = as_draft(army, host=host, old=read_draft(body.data) if host else None)
        text = as_toml({field: value for field, value in draft.items() if value})
    else:
        text = exports.export(army, form, edition_of(packs.rules(army.edition)).cost)
    return as_file(text, _file_name(army, exports.SUFFIXES[form]))


@router.post("/print")
def printout(
    body: DraftBody,
    host: SlowHost,
    packs: Packs,
    what: Literal["list", "cards", "both"] = "both",
    paper: Literal["a4", "letter"] = "a4",
) -> Download:
    """A PDF. The header `X-Warnings` says what could not be printed as it is."""
    from aarklash.printing import print_army  # slow to import

    army = army_given(body.data, host=host)
    done = print_army(edition_of(packs.rules(army.edition)), army, what, paper)
    reply = as_file(done.pdf, _file_name(army, ".pdf" if what == "both" else f"-{what}.pdf"))
    reply.headers["X-Warnings"] = quote(" ".join(done.warnings)[:600])
    return reply
