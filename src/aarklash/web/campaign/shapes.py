"""The bodies of requests about campaigns, as `/openapi.json` describes them."""

from typing import Annotated, Any, Literal

from msgspec import convert
from pydantic import AfterValidator, BaseModel, Field

from aarklash.club.campaigns.model import MOST_PLAYERS, Scoring
from aarklash.editions.skirmish.incarnation.reports import Told
from aarklash.kernel.language import tr
from aarklash.kernel.packs import MOST_PACKS
from aarklash.web.shared.shapes import Word


def _tidy(text: str) -> str:
    return " ".join(text.split())


def _filled(text: str) -> str:
    if not text:
        raise ValueError(tr("a name cannot be blank"))
    return text


Title = Annotated[str, Field(max_length=100), AfterValidator(_tidy)]
Name = Annotated[Title, AfterValidator(_filled)]
Place = Annotated[int, Field(ge=0, le=999)]
Places = Annotated[list[Place], Field(max_length=200)]
Score = Annotated[int, Field(ge=0, le=100)]
ArmyBody = Word | dict[str, Any]


class Settings(BaseModel):
    name: Name
    points: int | None = Field(None, ge=1, le=100_000, description="The A.P. of every battle, in place of the cards'.")
    merciful: bool = Field(False, description="Whether dead Personalities come back, without their experience.")
    win: Score = 3
    draw: Score = 1
    loss: Score = 0
    elixir: Score = 3

    def scoring(self) -> Scoring:
        return Scoring(self.win, self.draw, self.loss, self.elixir)


class NewCampaign(Settings):
    edition: Word
    packs: list[Word] = Field([], max_length=MOST_PACKS, description="Ids from `/api/packs`.")
    players: list[Name] = Field([], max_length=MOST_PLAYERS)


class NewAdventure(BaseModel):
    edition: Word
    adventure: Word = Field(description="An id from `/api/campaigns/choices`.")
    gift: Place = Field(0, description="A place among the adventure's gifts.")
    elixir: Place = 0
    bot: Word | None = Field("veteran", description="Who plays the enemy. With none, a second person does.")
    seed: int | None = Field(None, ge=0, le=2**128, description="Fixes the dice against a bot.")


class NewPlayer(BaseModel):
    name: Name
    bot: Word | None = None
    army: ArmyBody | None = Field(None, description="An id or one of the builder's drafts. A bot needs one.")


class PlayerChange(BaseModel):
    retired: bool | None = None
    new_link: bool = Field(False, description="His old link stops working.")


class Recruits(BaseModel):
    army: ArmyBody = Field(description="An id or one of the builder's drafts.")


class PrizeBody(BaseModel):
    kind: Literal["experience", "artefact", "spell", "incarnation"]
    name: Word = ""


class NewQuest(BaseModel):
    hero: Place = Field(description="A place among the player's soldiers.")
    mentor: Place
    gift: PrizeBody
    elixir: PrizeBody
    title: Title = Field("", description="The name that a hero who is no Personality will earn.")
    adversary: Place = Field(description="The player who chooses the Shadow.")


class ShadowBody(BaseModel):
    fighter: Word = Field(description="The id of one of the `shadows` that the hero's player has as choices.")
    spells: list[Word] = Field([], max_length=20)
    artefacts: list[Word] = Field([], max_length=20)
    experience: Word = ""


class Acting(BaseModel):
    player: Place = Field(description="Whom this is done for: yourself, or anyone if you are the organiser.")


class Challenge(Acting):
    opponent: Place
    scenario: Word | None = Field(None, description="Your secret card, if you have chosen it already.")


class Mission(Acting):
    scenario: Word


class Muster(Acting):
    soldiers: Places


class Opening(BaseModel):
    one_screen: bool = Field(False, description="Two people share a screen. Only the organiser may ask.")


class ToldBody(BaseModel):
    """One side's game with miniatures. A fighter is his place in the battle's `fighters`."""

    accomplished: bool
    killed: Places = []
    exploits: list[tuple[Place, Word]] = Field([], max_length=100, description="Who won which experience card.")
    used: list[tuple[Place, Word]] = Field([], max_length=200, description="Each use whose Recuperation is to roll.")
    lost: list[tuple[Place, Word]] = Field([], max_length=200, description="Each Recuperation failed at the table.")
    reborn: bool = Field(False, description="The hero rose during the battle of Act III.")
    shadow_slain: bool = False
    resurrected: Places | None = Field(None, description="Who came back, if that was rolled at the table.")

    def told(self) -> Told:
        return convert(self.model_dump(), Told)


class ResultBody(BaseModel):
    sides: tuple[ToldBody, ToldBody]
    correction: bool = Field(False, description="Without it, a battle that has a result keeps it.")
