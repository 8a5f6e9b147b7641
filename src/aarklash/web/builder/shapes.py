"""The bodies of the builder's requests, as `/openapi.json` describes them."""

from pydantic import BaseModel, Field

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.armies import MOST_CARDS
from aarklash.cards.drafts import Data
from aarklash.web.shared.shapes import Word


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
