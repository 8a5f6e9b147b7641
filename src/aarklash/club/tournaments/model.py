"""A tournament as plain data. Standings are never stored: they follow from the results."""

from collections.abc import Iterator
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct, field

from aarklash.cards.armies import Army
from aarklash.club.documents import Document, Name, new_id
from aarklash.kernel.packs import Packs
from aarklash.rooms.arranged import Fixture
from aarklash.rooms.charter import Denied, Terms, new_token

MOST_ENTRANTS, MOST_HEATS, MOST_AMENDMENTS = 256, 64, 2000
NO_ARMY = Raw(b"null")
Score = Annotated[float, Meta(ge=-1000, le=1000)]
Limit = Annotated[int, Meta(ge=1, le=100_000)]
VictoryPoints = Annotated[int, Meta(ge=-100_000, le=100_000)]
Moment = Annotated[float, Meta(ge=0, le=1e11)]
Text = Annotated[str, Meta(max_length=1000)]
System = Literal["swiss", "round-robin"]
TieBreak = Literal["opponents", "their-opponents", "head-to-head", "difference", "scored", "wins"]
Winner = Literal["first", "second", "draw", "neither"]


class Limits(Struct, frozen=True):
    """What a list must keep to. A limit that is None is left to the edition's own rules."""

    points: Limit = 400
    fewest_miniatures: Limit | None = None
    most_miniatures: Limit | None = None
    # In A.P.: of one miniature, of all the Characters, and of the war machines with their servants.
    dearest: Limit | None = None
    least_characters: Limit | None = None
    most_characters: Limit | None = None
    most_machines: Limit | None = None
    allies: bool = True
    # Whether a list may hold fighters that the server's library does not have.
    own_cards: bool = True
    # The edition's army rules that are switched off, as for a theme.
    waived: Annotated[tuple[Text, ...], Meta(max_length=100)] = ()


class Scoring(Struct, frozen=True):
    win: Score = 3
    draw: Score = 1
    loss: Score = 0
    bye: Score = 3
    # For each heat that a late entrant has missed.
    missed: Score = 0
    tie_breaks: Annotated[tuple[TieBreak, ...], Meta(max_length=6)] = ("opponents",)


class Regulations(Struct, frozen=True):
    system: System = "swiss"
    # A Swiss tournament has `heats`. In a round robin, each pair meets `legs` times.
    heats: Annotated[int, Meta(ge=1, le=MOST_HEATS)] = 4
    legs: Annotated[int, Meta(ge=1, le=2)] = 1
    minutes: Annotated[int, Meta(ge=1, le=1440)] | None = 90
    lists_required: bool = True
    rated: bool = True
    limits: Limits = Limits()
    scoring: Scoring = Scoring()
    terms: Terms = Terms()
    # Played in turn, heat by heat. With none, every heat has that of the terms.
    scenarios: Annotated[tuple[Text, ...], Meta(max_length=MOST_HEATS)] = ()


class Entrant(Struct):
    id: int
    name: Name
    token: str = field(default_factory=new_token)
    bot: Text | None = None
    # Left as JSON, since most readings of a tournament need no list.
    list: Raw = NO_ARMY
    army_name: Text = ""
    people: Text = ""
    problems: tuple[str, ...] = ()
    # The organiser has let the list in despite its problems.
    admitted: bool = False
    # How many heats had been paired when he entered.
    missed: Annotated[int, Meta(ge=0, le=MOST_HEATS)] = 0
    dropped: bool = False
    # Points that the organiser gives or takes, as for painting or lateness.
    adjustment: Score = 0

    @property
    def has_list(self) -> bool:
        return self.list != NO_ARMY

    def army(self) -> Army:
        if not self.has_list:
            raise Denied("no-list", name=self.name)
        return msgspec.json.decode(self.list, type=Army)


class Outcome(Struct, frozen=True):
    winner: Winner
    points: tuple[VictoryPoints, VictoryPoints] = (0, 0)
    # It was not played, and so is not rated.
    forfeit: bool = False


class Claim(Struct, frozen=True):
    """A result that one player has typed, and that waits for the other."""

    entrant: int
    outcome: Outcome


class Pairing(Struct):
    # Never used again, so that a late request cannot land on another pair.
    id: int
    first: int
    second: int
    outcome: Outcome | None = None
    source: Literal["game", "players", "organiser"] | None = None
    claim: Claim | None = None
    fixture: Fixture | None = None
    # Its game has been told that time is up; and has given its result.
    called: bool = False
    reported: bool = False

    @property
    def players(self) -> tuple[int, int]:
        return self.first, self.second

    def forget_game(self) -> None:
        self.fixture, self.called, self.reported = None, False, False


class Clock(Struct, frozen=True):
    """While it runs it keeps the hour at which it ends, and so runs on while the server is down."""

    left: Moment
    ends: Moment | None = None

    def seconds(self, now: float) -> float:
        return self.left if self.ends is None else max(self.ends - now, 0.0)


class Heat(Struct):
    paired: Moment
    scenario: Text
    # In the order of their tables.
    pairings: list[Pairing]
    # Who has no opponent: in a Swiss heat he has a bye, and in a round robin he only rests.
    idle: list[int] = []
    clock: Clock | None = None

    @property
    def over(self) -> bool:
        return all(one.outcome for one in self.pairings)


class Amendment(Struct, frozen=True):
    """A result that the organiser changed. Everyone can read these."""

    when: Moment
    pairing: int
    before: Outcome
    after: Outcome | None


class Tournament(Document, kw_only=True):
    regulations: Regulations = Regulations()
    packs: Packs = ()
    # Copies of one tournament share it, so that the ratings count its games once.
    origin: Text = field(default_factory=new_id)
    watcher: str = field(default_factory=new_token)
    invitation: str = field(default_factory=new_token)
    # Whether the invitation lets people in.
    open: bool = True
    # The organiser has ended it before its last heat.
    ended: bool = False
    serial: Annotated[int, Meta(ge=0, le=2**31)] = 0
    entrants: Annotated[list[Entrant], Meta(max_length=MOST_ENTRANTS)] = field(default_factory=list)
    heats: Annotated[list[Heat], Meta(max_length=MOST_HEATS)] = field(default_factory=list)
    amendments: Annotated[list[Amendment], Meta(max_length=MOST_AMENDMENTS)] = field(default_factory=list)

    def next_id(self) -> int:
        self.serial += 1
        return self.serial

    def entrant(self, key: int) -> Entrant:
        for one in self.entrants:
            if one.id == key:
                return one
        raise Denied("no-such-entrant")

    def playing(self) -> list[Entrant]:
        return [one for one in self.entrants if not one.dropped]

    def pairings(self) -> Iterator[Pairing]:
        return (one for heat in self.heats for one in heat.pairings)

    def pairing(self, key: int) -> tuple[Heat, Pairing]:
        for heat in self.heats:
            for one in heat.pairings:
                if one.id == key:
                    return heat, one
        raise Denied("no-such-pairing")

    def heat(self, number: int) -> Heat:
        if not 1 <= number <= len(self.heats):
            raise Denied("no-such-heat", number=number)
        return self.heats[number - 1]

    def has_been_paired(self, entrant: int) -> bool:
        return any(entrant in heat.idle or any(entrant in one.players for one in heat.pairings) for heat in self.heats)
