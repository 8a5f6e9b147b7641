"""The bodies of the Lab page's requests, and the studies that they ask for. They name ids, and never files."""

from typing import Annotated

from pydantic import BaseModel, Field

from aarklash.bots import BOTS
from aarklash.cards import DEFAULT_EDITION, collection, library
from aarklash.editions.lookup import edition_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.packs import MOST_PACKS, Pack
from aarklash.lab import changes, contributions, costing, matrix, searching
from aarklash.lab.designing import Terms
from aarklash.lab.study import MOST_ARMIES, MOST_CANDIDATES, MOST_GAMES_EACH, MOST_GENERATIONS, Kind, Study
from aarklash.packs import ruleset_with
from aarklash.rooms.charter import Denied
from aarklash.rooms.charter import Terms as GameTerms
from aarklash.rooms.lobby import packs_for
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


def _packs(keys: list[str]) -> tuple[Pack, ...]:
    return packs_for(GameTerms(packs=tuple(sorted(set(keys)))), host=True)


def _terms(new: NewStudy) -> Terms:
    packs = _packs(new.packs)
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


def design(new: NewStudy) -> Study:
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
    packs = _packs(new.with_packs)
    return changes.design(new.armies[0], terms, new.card, new.edits, new.into, packs)
