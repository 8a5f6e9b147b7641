"""A study as plain data: the question, the armies, and each game's score."""

from itertools import combinations
from math import ceil, comb
from typing import Annotated, Literal

from msgspec import Meta, Struct

from aarklash.cards.armies import Army, Points
from aarklash.cards.profiles import Name, Profile
from aarklash.kernel.errors import BadInput
from aarklash.kernel.language import tr
from aarklash.kernel.packs import Packs
from aarklash.lab.intervals import Gauge

FORMAT, VERSION = "aarklash-study", 1
MOST_ARMIES, MOST_ARMS, MOST_GROUNDS, MOST_GAMES_EACH, MOST_GAMES = 64, 100, 200, 100_000, 500_000
MOST_CANDIDATES, MOST_GENERATIONS = 64, 20
Kind = Literal["matrix", "cards", "change", "cost", "search"]
Games = Annotated[int, Meta(ge=1, le=MOST_GAMES_EACH)]
Count = Annotated[int, Meta(ge=0, le=2**60)]


class Arm(Struct, frozen=True, omit_defaults=True):
    """One contender. Where it has several armies, each game draws one. Its `packs` come on top of the study's."""

    id: str
    name: str
    armies: Annotated[tuple[Army, ...], Meta(min_length=1, max_length=20)]
    packs: Packs = ()
    # The cards of the studied army that it does without, and the A.P. of those or of what replaces them.
    lacks: tuple[Count, ...] = ()
    worth: Annotated[float, Meta(ge=0, le=1e9)] = 0.0


class Ground(Struct, frozen=True, omit_defaults=True):
    """A scenario on a table, as ids or whole paths. With no `table`, the edition chooses."""

    scenario: str
    scenario_name: str
    table: str | None
    table_name: str
    # Of the set-up, where a user's file has a part in it, to tell when that has changed.
    digest: str = ""


class Stage(Struct, frozen=True, omit_defaults=True):
    """Games that are fixed before any is played. A search has several stages, and other studies have one."""

    arms: Annotated[tuple[Arm, ...], Meta(min_length=1, max_length=MOST_ARMS)]
    # For each arm, in a stage that only sifts. The stage that gives the answer has the study's.
    games: Games | None = None
    # In half points. The first game of each arm or pair, then the second of each, and so on.
    scores: Annotated[str, Meta(pattern=r"\A[012]*\Z", max_length=MOST_GAMES)] = ""
    # Card by card of the first arm, over all its games: the A.P. that it struck down, and those that it lost.
    slain: tuple[Count, ...] = ()
    lost: tuple[Count, ...] = ()


class Hunt(Struct, frozen=True):
    """What a search may field: each fighter with how many are owned, or None for any number."""

    people: Name
    points: Points
    stock: tuple[tuple[Profile, Count | None], ...]
    format: Name | None = None
    candidates: Annotated[int, Meta(ge=2, le=MOST_CANDIDATES)] = 12
    generations: Annotated[int, Meta(ge=1, le=MOST_GENERATIONS)] = 4
    # The games of each candidate in each generation.
    trial: Games = 20


class Study(Struct, frozen=True, kw_only=True):
    format: str = ""
    version: int = 0
    kind: Kind
    edition: str
    bot: str
    seed: Count
    # The most for each arm.
    games: Games
    # In percent: a difference that is too small to matter.
    within: Annotated[float, Meta(gt=0, le=100)]
    # Whether it ends once the answer is clear, and whether `games` was raised after the start.
    stops: bool = True
    extended: bool = False
    options: tuple[str, ...] = ()
    packs: Packs = ()
    grounds: Annotated[tuple[Ground, ...], Meta(min_length=1, max_length=MOST_GROUNDS)]
    # With none, the arms play each other.
    opponents: Annotated[tuple[Arm, ...], Meta(max_length=MOST_ARMIES)] = ()
    # The card or the change that it is about.
    subject: str = ""
    hunt: Hunt | None = None
    stages: Annotated[tuple[Stage, ...], Meta(max_length=MOST_GENERATIONS + 1)] = ()
    warnings: tuple[str, ...] = ()
    # Each game that crashed, and what stopped the last run.
    failures: tuple[str, ...] = ()
    trouble: str = ""
    done: bool = False

    @property
    def gauge(self) -> Gauge:
        return Gauge(planned=self.done and not self.stops and not self.extended)

    @property
    def played(self) -> int:
        return sum(len(stage.scores) for stage in self.stages)

    def slots(self, stage: Stage) -> list[tuple[int, ...]]:
        """Who plays each of the games that go together: one arm against an opponent, or two arms."""
        return list(combinations(range(len(stage.arms)), 1 if self.opponents else 2))

    def round_size(self, stage: Stage) -> int:
        """In a round, each slot plays from both sides of the table. Figures are taken from whole rounds."""
        return 2 * comb(len(stage.arms), 1 if self.opponents else 2)

    def size(self, stage: Stage) -> int:
        """The most games that a stage takes."""
        each = 2 if self.opponents else 2 * (len(stage.arms) - 1)
        return ceil((stage.games or self.games) / each) * self.round_size(stage)

    def columns(self, stage: Stage) -> list[str]:
        """The scores of each slot, in whole rounds."""
        width = self.round_size(stage) // 2
        end = len(stage.scores) - len(stage.scores) % (2 * width)
        return [stage.scores[slot:end:width] for slot in range(width)]


def check_size(games: int) -> None:
    if games > MOST_GAMES:
        raise BadInput(
            tr("that takes up to {games} games, and the limit for one study is {limit}", games=games, limit=MOST_GAMES)
        )
