"""The bodies of requests, as `/openapi.json` describes them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, Field, FiniteFloat

from aarklash.cards import DEFAULT_EDITION
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer
from aarklash.kernel.packs import MOST_PACKS
from aarklash.rooms.charter import Terms


def _storable(text: str) -> str:
    return text.encode(errors="replace").decode()


Word = Annotated[str, Field(max_length=200), AfterValidator(_storable)]
Small = Annotated[int, Field(ge=-(10**6), le=10**6)]


class TermsBody(BaseModel):
    edition: Word = DEFAULT_EDITION
    points: int | None = Field(
        default=None, ge=1, le=100_000, description="The most A.P. that an army may cost in a lobby."
    )
    scenario: Word | None = Field(default=None, description="By default, the edition's usual one.")
    table: Word | None = Field(default=None, description="By default, the edition's usual one.")
    options: list[Word] = Field(
        default=[], max_length=50, description="Ids of optional rules, presets and a deployment."
    )
    packs: list[Word] = Field(default=[], max_length=MOST_PACKS, description="Ids from `/api/packs`.")
    measuring: bool = Field(default=True, description="Whether distances are shown before an action is announced.")
    hints: bool = Field(
        default=True, description="Whether a decision's `advice` is the veteran bot's, or only the default."
    )
    takebacks: bool = Field(default=False, description="Whether a bot lets answers be taken back past a roll.")
    real_dice: bool = Field(default=False, description="Whether, online, a player may enter the faces of real dice.")
    minutes: int | None = Field(default=None, ge=1, le=1440, description="Each person's time for the whole game.")
    chances: bool = Field(default=True, description="Whether a player may ask for the chances of his options.")

    def terms(self) -> Terms:
        edition = edition_of(ruleset_for(self.edition))
        given = {name: getattr(self, name) for name in TermsBody.model_fields}
        usual = {"scenario": edition.default_scenario, "table": edition.default_table}
        given |= {name: one for name, one in usual.items() if given[name] is None}
        given["options"] = edition.agreed(self.options)
        given["packs"] = tuple(sorted(set(self.packs)))
        return Terms(**given)


class NewGame(TermsBody):
    mode: Literal["bot", "hot-seat", "online", "bots", "tutorial"] = "bot"
    armies: tuple[Word | dict[str, Any], Word | dict[str, Any]] | None = Field(
        None, description="Ids or the builder's drafts, yours first. Not for online games or the tutorial."
    )
    bot: Word = "veteran"
    first_bot: Word = Field("veteran", description="Who plays the first army when two bots play.")
    seed: int | None = Field(None, ge=0, le=2**128, description="Fixes the dice. An online game ignores it.")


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
    text: Annotated[str, Field(max_length=500), AfterValidator(_storable)] = ""
    ping: tuple[FiniteFloat, FiniteFloat] | None = Field(None, description="A point on the table to draw the eye to.")


class Consent(BaseModel):
    proposal: Word
    agree: bool


class Held(BaseModel):
    games: list[tuple[Word, Word]] = Field([], max_length=500, description="The ids and tokens that you hold.")
