"""The bodies of the home page's requests, as `/openapi.json` describes them."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from aarklash.web.shared.shapes import TermsBody, Word


class NewGame(TermsBody):
    mode: Literal["bot", "hot-seat", "online", "bots", "tutorial"] = "bot"
    armies: tuple[Word | dict[str, Any], Word | dict[str, Any]] | None = Field(
        None, description="Ids or the builder's drafts, yours first. Not for online games or the tutorial."
    )
    bot: Word = "veteran"
    first_bot: Word = Field("veteran", description="Who plays the first army when two bots play.")
    seed: int | None = Field(None, ge=0, le=2**128, description="Fixes the dice. An online game ignores it.")


class Held(BaseModel):
    games: list[tuple[Word, Word]] = Field([], max_length=500, description="The ids and tokens that you hold.")
