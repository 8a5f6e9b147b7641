"""The bodies that several pages send, as `/openapi.json` describes them."""

from typing import Annotated

from pydantic import BaseModel, Field

from aarklash.cards import DEFAULT_EDITION
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.kernel.packs import MOST_PACKS
from aarklash.rooms.charter import Terms

Word = Annotated[str, Field(max_length=200)]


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


class HeldEvents(BaseModel):
    events: list[tuple[Word, Word]] = Field([], max_length=500, description="The ids and tokens that you hold.")
