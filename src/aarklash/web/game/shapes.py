"""The bodies of a game's requests, as `/openapi.json` describes them."""

from typing import Annotated

from pydantic import BaseModel, Field, FiniteFloat

from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer
from aarklash.web.shared.shapes import TermsBody, Word

Small = Annotated[int, Field(ge=-(10**6), le=10**6)]


class AnswerBody(BaseModel):
    verb: Word
    subject: Small | None = None
    target: Small | None = None
    values: list[Small] = Field([], max_length=200)
    name: Word = ""
    at: tuple[FiniteFloat, FiniteFloat, Small] | None = Field(
        None, description="x and y in cm, and a facing in degrees."
    )

    def answer(self) -> Answer:
        at = None if self.at is None else Pose(*self.at)
        return Answer(self.verb, self.subject, self.target, tuple(self.values), self.name, at)


class Reply(BaseModel):
    decision: int = Field(description="The id of the decision that this answers.")
    answer: AnswerBody


class Readiness(BaseModel):
    ready: bool = True
    terms: TermsBody = Field(description="The terms that you agree to, as you last saw them.")


class Orders(BaseModel):
    orders: list[Word] = Field(max_length=20, description="The standing orders that answer for you.")
    own_dice: bool = Field(False, description="Whether you roll real dice, and enter their faces.")


class Said(BaseModel):
    text: Annotated[str, Field(max_length=500)] = ""
    ping: tuple[FiniteFloat, FiniteFloat] | None = Field(None, description="A point on the table to draw the eye to.")


class Consent(BaseModel):
    proposal: Word
    agree: bool
