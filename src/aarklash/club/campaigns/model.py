"""A campaign as it is stored: what was chosen, and how each battle went.

Nothing that follows from a result is stored, so a corrected one changes all that it should. `sheets.py` works it out.
"""

import secrets
from typing import Annotated

from msgspec import Meta, Struct, field

from aarklash.cards.affiliations import Affiliation
from aarklash.cards.armies import MOST_FIGHTERS, Army, Card, Points
from aarklash.club.documents import Document, Name
from aarklash.editions.lookup import edition_of
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.incarnation.reports import Report
from aarklash.editions.skirmish.incarnation.terms import Prize, ScenarioCard, Shadow, Side
from aarklash.kernel.packs import MOST_PACKS, Pack
from aarklash.packs import ruleset_with
from aarklash.rooms.arranged import Fixture
from aarklash.rooms.charter import Denied, new_token

MOST_PLAYERS, MOST_BATTLES, MOST_QUESTS = 64, 1000, 100
Index = Annotated[int, Meta(ge=0)]
Score = Annotated[int, Meta(ge=0, le=100)]


class Vow(Struct, kw_only=True):
    """A quest as it was begun (26.1.2). The hero and the mentor are places among their player's soldiers."""

    hero: Index
    mentor: Index
    gift: Prize
    elixir: Prize
    # The name that a plain warrior takes with his Elixir.
    title: Annotated[str, Meta(max_length=100)] = ""
    # The player who chooses the Shadow.
    adversary: Index
    shadow: Shadow | None = None
    abandoned: bool = False


class Player(Struct, kw_only=True):
    name: Name
    bot: Name | None = None
    token: str = field(default_factory=new_token)
    people: str = ""
    affiliation: Affiliation | None = None
    # A card for each miniature, or for a war-staff or a machine with its crew. None is ever taken out.
    soldiers: Annotated[list[Card], Meta(max_length=MOST_FIGHTERS)] = []
    vows: Annotated[list[Vow], Meta(max_length=MOST_QUESTS)] = []
    retired: bool = False


class Force(Struct, frozen=True):
    """What a player takes to a battle. `soldiers` says who each fighter is; a staff and a crew are nobody."""

    army: Army
    side: Side
    soldiers: tuple[Index | None, ...]
    cost: int


class Part(Struct, kw_only=True):
    """One player's part in a battle. Each of his two choices is secret until his opponent has made it too."""

    player: Index
    vow: Index | None = None
    scenario: ScenarioCard | None = None
    force: Force | None = None


class Battle(Struct, kw_only=True):
    number: Index
    parts: tuple[Part, Part]
    fixture: Fixture | None = None
    report: Report | None = None
    typed: bool = False
    corrected: bool = False

    @property
    def revealed(self) -> bool:
        return all(one.scenario for one in self.parts)

    @property
    def forces(self) -> tuple[Force, Force] | None:
        first, second = (one.force for one in self.parts)
        return (first, second) if first and second else None

    def seat_of(self, player: int | None) -> int | None:
        return next((seat for seat, one in enumerate(self.parts) if one.player == player), None)


class Scoring(Struct, frozen=True):
    """The book has no standings. A battle is won by the only side to accomplish its objective."""

    win: Score = 3
    draw: Score = 1
    loss: Score = 0
    elixir: Score = 3


class Campaign(Document, kw_only=True):
    edition: Name
    packs: Annotated[tuple[Pack, ...], Meta(max_length=MOST_PACKS)] = ()
    # The id of a written adventure in its packs. Its hero is the first player's, and the second plays its enemies.
    adventure: str = ""
    # In place of the scenario cards' A.P.
    points: Points | None = None
    # Whether a Personality who is not resurrected comes back all the same, without his experience.
    merciful: bool = False
    scoring: Scoring = Scoring()
    players: Annotated[list[Player], Meta(max_length=MOST_PLAYERS)] = field(default_factory=list)
    battles: Annotated[list[Battle], Meta(max_length=MOST_BATTLES)] = field(default_factory=list)
    # Numbers are never used twice, so that a late click cannot reach another battle.
    numbered: Index = 0
    watcher: str = field(default_factory=new_token)
    # Of the dice that are rolled between games.
    seed: str = field(default_factory=lambda: secrets.token_hex(16))

    @property
    def rules(self) -> Skirmish:
        edition = edition_of(ruleset_with(self.edition, self.packs))
        if not isinstance(edition, Skirmish):
            raise Denied("no-campaigns", edition=edition.name)
        return edition

    def player(self, number: int) -> Player:
        if not 0 <= number < len(self.players):
            raise Denied("no-such-choice", name=number)
        return self.players[number]

    def battle(self, number: int) -> Battle:
        if (found := next((one for one in self.battles if one.number == number), None)) is None:
            raise Denied("no-such-battle")
        return found

    def next_battle(self, player: int) -> Battle | None:
        """He has one at a time, since each depends on the last."""
        return next((one for one in self.battles if one.report is None and one.seat_of(player) is not None), None)
