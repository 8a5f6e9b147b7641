"""The bodies of the Lab page's requests, as `/openapi.json` describes them."""

from typing import Annotated

from pydantic import BaseModel, Field

from aarklash.cards import DEFAULT_EDITION
from aarklash.kernel.packs import MOST_PACKS
from aarklash.lab.study import MOST_ARMIES, MOST_CANDIDATES, MOST_GAMES_EACH, MOST_GENERATIONS, Kind
from aarklash.web.shared.shapes import Word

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
