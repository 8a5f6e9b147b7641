"""The bodies of a tournament's requests, as `/openapi.json` describes them."""

from typing import Annotated, Any

import msgspec
from pydantic import BaseModel, ConfigDict, Field

from aarklash.cards import DEFAULT_EDITION
from aarklash.club.tournaments.heats import ClockAction
from aarklash.club.tournaments.model import MOST_HEATS, Outcome, Regulations, System, TieBreak, Winner
from aarklash.web.shared.shapes import TermsBody, Word

Score = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False)]
Limit = Annotated[int, Field(ge=1, le=100_000)]
Points = Annotated[int, Field(ge=-100_000, le=100_000)]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class LimitsBody(_Body):
    """What is left out stays as it is. Null leaves a limit to the edition's own rules."""

    points: Limit = 400
    fewest_miniatures: Limit | None = None
    most_miniatures: Limit | None = Field(default=None, description="It holds during a game too.")
    dearest: Limit | None = Field(default=None, description="The most A.P. printed on one miniature's card.")
    least_characters: Limit | None = None
    most_characters: Limit | None = None
    most_machines: Limit | None = None
    allies: bool = True
    own_cards: bool = Field(
        default=True, description="Whether a list may hold fighters that the library does not have."
    )
    waived: list[Word] = Field(default=[], max_length=100, description="Ids of the edition's army rules to switch off.")


class ScoringBody(_Body):
    win: Score = 3
    draw: Score = 1
    loss: Score = 0
    bye: Score = 3
    missed: Score = Field(default=0, description="For each heat that a late entrant has missed.")
    tie_breaks: list[TieBreak] = Field(default=["opponents"], max_length=6)


class RegulationsBody(_Body):
    """What is left out stays as it is, or as the preset has it."""

    system: System = "swiss"
    heats: int = Field(default=4, ge=1, le=MOST_HEATS)
    legs: int = Field(default=1, ge=1, le=2, description="How often each pair meets in a round robin.")
    minutes: int | None = Field(default=90, ge=1, le=1440)
    lists_required: bool = True
    rated: bool = True
    limits: LimitsBody = LimitsBody()
    scoring: ScoringBody = ScoringBody()
    terms: TermsBody = Field(default=TermsBody(), description="Those of its online games.")
    scenarios: list[Word] = Field(default=[], max_length=MOST_HEATS, description="Played in turn, heat by heat.")

    def over(self, base: Regulations) -> Regulations:
        data, given = msgspec.to_builtins(base), self.model_dump(exclude_unset=True)
        for key, value in given.items():
            data[key] = data[key] | value if isinstance(value, dict) else value
        data["scoring"]["tie_breaks"] = list(dict.fromkeys(data["scoring"]["tie_breaks"]))
        data["terms"] = msgspec.to_builtins(TermsBody(**data["terms"]).terms())
        return msgspec.convert(data, Regulations)


class NewTournament(_Body):
    name: Word
    edition: Word = DEFAULT_EDITION
    preset: Word = Field("one-day", description="`one-day`, `two-days` or `league`.")
    regulations: RegulationsBody = RegulationsBody()


class Changes(_Body):
    name: Word | None = None
    regulations: RegulationsBody | None = None
    open: bool | None = Field(
        default=None, description="Whether the invitation lets people in. The first heat closes it."
    )
    ended: bool | None = Field(default=None, description="Ends it before its last heat, or takes that back.")


class ListBody(_Body):
    army: Word | dict[str, Any] | None = Field(default=None, description="An id or a builder's draft. Null draws one.")
    people: Word | None = Field(default=None, description="Of a list that is drawn. By default, any.")
    admit: bool = Field(default=False, description="The organiser takes it despite its problems.")


class Entry(_Body):
    name: Word
    bot: Word | None = Field(
        default=None, description="Only the organiser enters one. With no `list`, one is drawn for it."
    )
    list: ListBody | None = None


class EntrantChanges(_Body):
    name: Word | None = None
    adjustment: Score | None = None
    admitted: bool | None = None
    new_link: bool = Field(default=False, description="His old link stops working, in his games too.")


class Dropping(_Body):
    forfeit: bool = Field(default=False, description="Whether the games that he has not finished are lost.")


class NextHeat(_Body):
    number: int


class Swap(_Body):
    entrants: tuple[int, int]


class ClockBody(_Body):
    action: ClockAction
    minutes: int = Field(default=0, ge=-1440, le=1440, description="For `add`.")


class ResultBody(_Body):
    winner: Winner
    points: tuple[Points, Points] = Field((0, 0), description="Victory points, the first player's first.")
    forfeit: bool = False

    def outcome(self) -> Outcome:
        return Outcome(self.winner, self.points, self.forfeit)
