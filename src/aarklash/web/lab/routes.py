"""The Lab page's routes, which are the host's alone. They take ids and never files, and only the built-in bots."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, FastAPI, Response
from pydantic import BaseModel, Field

from aarklash.bots import BOTS
from aarklash.cards import DEFAULT_EDITION, collection, library
from aarklash.cards.profiles import slug
from aarklash.editions.lookup import builder_for, edition_of, fighters_for
from aarklash.kernel.errors import BadInput
from aarklash.kernel.packs import MOST_PACKS
from aarklash.lab import changes, contributions, costing, matrix, searching
from aarklash.lab.designing import Terms, card_name
from aarklash.lab.kinds import best_army, findings
from aarklash.lab.reports import as_csv, as_html, chart_styles
from aarklash.lab.study import MOST_ARMIES, MOST_CANDIDATES, MOST_GAMES_EACH, MOST_GENERATIONS, Kind, Study, read_study
from aarklash.packs import ruleset_with
from aarklash.rooms.charter import Denied
from aarklash.web.lab.bench import Bench
from aarklash.web.packs.routes import Chosen, choosing, pack_of
from aarklash.web.shared.shapes import Word
from aarklash.web.wording import page_words

Games = Annotated[int, Field(ge=1, le=MOST_GAMES_EACH)]


class NewStudy(BaseModel):
    kind: Kind
    edition: Word = DEFAULT_EDITION
    armies: list[Word] = Field([], max_length=MOST_ARMIES, description="A matrix's armies, or the one studied.")
    against: list[Word] = Field([], max_length=MOST_ARMIES, description="By default, the starter armies.")
    scenarios: list[Word] = Field([], max_length=50)
    tables: list[Word] = Field([], max_length=50)
    options: list[Word] = Field([], max_length=50)
    packs: list[Word] = Field([], max_length=MOST_PACKS, description="The packs of every game.")
    bot: Word = "veteran"
    games: Games = Field(200, description="The most for each army or version.")
    stops: bool = Field(True, description="Whether it ends once the answer is clear.")
    within: float | None = Field(None, ge=0.1, le=100, description="In percent, a difference too small to matter.")
    seed: int | None = Field(None, ge=0, le=2**53)
    card: Word | None = Field(None, description="A fighter's name, or a card's number from 1.")
    edits: list[Word] = Field([], max_length=50, description='As in "att=4" or "abilities+=Fencer".')
    into: Word | None = Field(None, description="Another version of the army.")
    with_packs: list[Word] = Field([], max_length=MOST_PACKS, description="The packs that are the change.")
    people: Word = ""
    points: int | None = Field(None, ge=1, le=100_000)
    owned_only: bool = True
    candidates: int = Field(12, ge=2, le=MOST_CANDIDATES)
    generations: int = Field(4, ge=1, le=MOST_GENERATIONS)
    trial: Games = 20


class Resumption(BaseModel):
    games: Games | None = Field(None, description="A higher limit for each army or version.")


def _terms(new: NewStudy) -> Terms:
    packs = tuple(pack_of(key, host=True) for key in sorted(set(new.packs)))
    rules = edition_of(ruleset_with(new.edition, packs))
    for given, known in (
        ([*new.armies, *new.against, *([] if new.into is None else [new.into])], library.army_files()),
        (new.scenarios, rules.scenarios(own=True)),
        (new.tables, rules.tables(own=True)),
        ([new.bot], BOTS),
    ):
        if unknown := [key for key in given if key not in known]:
            raise Denied("no-such-choice", name=unknown[0])
    lists = (new.against, new.scenarios, new.tables, new.options)
    return Terms(new.edition, new.bot, new.games, new.seed, new.within, new.stops, *lists, packs)


def _design(new: NewStudy) -> Study:
    terms = _terms(new)
    if new.kind == "matrix":
        return matrix.design(new.armies, terms, new.points)
    if new.kind == "search":
        effort = {"candidates": new.candidates, "generations": new.generations, "trial": new.trial}
        return searching.design(new.people, new.points, collection.owned() if new.owned_only else None, terms, **effort)
    if len(new.armies) != 1:
        raise BadInput(page_words()["lab.one-army"])
    if new.kind == "cards":
        return contributions.design(new.armies[0], terms)
    if new.kind == "cost":
        return costing.design(new.armies[0], new.card or "", terms)
    packs = tuple(pack_of(key, host=True) for key in sorted(set(new.with_packs)))
    return changes.design(new.armies[0], terms, new.card, new.edits, new.into, packs)


def lab_routes(is_host: Callable[..., Any]) -> APIRouter:
    bench = Bench()

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        bench.stop()

    async def only_host(host: Annotated[bool, Depends(is_host)]) -> None:
        if not host:
            raise Denied("host-only")

    router = APIRouter(prefix="/api/lab", tags=["lab"], lifespan=lifespan)
    hosted = APIRouter(dependencies=[Depends(only_host)])

    @router.get("/charts.css", include_in_schema=False)
    def styles() -> Response:
        return Response(chart_styles(), media_type="text/css")

    @hosted.get("/choices")
    def choices(chosen: Annotated[Chosen, choosing(is_host)], edition: Word = DEFAULT_EDITION) -> dict[str, Any]:
        """What a study can be set up with, besides the scenarios, tables and packs of `/api/choices`."""
        rules = chosen.rules(edition)
        armies = library.armies(more=edition_of(rules).house.fighters)[0]
        fighters, owned, builder = fighters_for(rules), collection.owned(), builder_for(rules)
        counts = {one.people: 0 for one in fighters.values()}
        for key in owned.keys() & fighters.keys():
            counts[fighters[key].people] += owned[key]
        names = {one.id: one.name for one in builder.peoples()}
        return {
            "bots": list(BOTS),
            "points": builder.usual_points,
            "cards": {
                key: [{"fighter": card.fighter.name, "name": card_name(card)} for card in army.cards]
                for key, army in armies.items()
                if army.edition == edition
            },
            "peoples": [{"id": key, "name": names.get(key, key), "owned": count} for key, count in counts.items()],
        }

    @hosted.get("/studies")
    def list_studies() -> dict[str, Any]:
        """The latest first, and what is wrong with each file that is none."""
        return bench.listing()

    @hosted.post("/studies", status_code=201)
    def start(new: NewStudy) -> dict[str, str]:
        """Start a study. The status is 409 while another runs."""
        return {"id": bench.start(lambda: _design(new))}

    @hosted.get("/studies/{key}")
    def show(key: str) -> Response:
        """Its `findings` so far, and the same `drawn` as elements, each a tag with its attributes and children."""
        return Response(bench.show(key), media_type="application/json")

    @hosted.post("/studies/{key}/stop", status_code=204)
    def stop(key: str) -> None:
        bench.stop(bench.path(key).stem)

    @hosted.post("/studies/{key}/resume", status_code=204)
    def resume(key: str, more: Resumption) -> None:
        bench.resume(key, more.games)

    @hosted.delete("/studies/{key}", status_code=204)
    def delete(key: str) -> None:
        bench.delete(key)

    @hosted.get("/studies/{key}/report.{form}")
    def report(key: str, form: Literal["csv", "html"]) -> Response:
        text = (as_csv if form == "csv" else as_html)(findings(read_study(bench.path(key))))
        name = slug(key).encode("ascii", "ignore").decode() or "study"
        disposition = {"Content-Disposition": f'attachment; filename="{name}.{form}"'}
        return Response(text, media_type=f"text/{form}", headers=disposition)

    @hosted.post("/studies/{key}/army", status_code=201)
    def keep_army(key: str) -> dict[str, str]:
        """Add a search's best army to the user's."""
        if (army := best_army(read_study(bench.path(key)))) is None:
            raise Denied("no-army-yet")
        army_id, is_there = library.key_for(army)
        if not is_there:
            library.save_army(army_id, army)
        return {"id": army_id, "name": army.name}

    router.include_router(hosted)
    return router
