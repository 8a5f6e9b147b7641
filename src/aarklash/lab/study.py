"""A study as plain data: the question, the armies, and each game's score. Its file is all that resuming needs."""

import os
from itertools import combinations, count
from math import ceil, comb
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from aarklash.cards.armies import Army, Points
from aarklash.cards.profiles import Name, Profile
from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import UNWRITTEN, as_typed, failing, read_text, write_whole
from aarklash.kernel.folders import home
from aarklash.kernel.formats import Damaged, decoded, is_of
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.packs import Packs
from aarklash.lab.intervals import Gauge

FORMAT, VERSION = "aarklash-study", 1
MOST_BYTES = 64 * 2**20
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


def folder() -> Path:
    return home() / "studies"


def study_files() -> dict[str, Path]:
    """Those in the data folder, by id."""
    return {as_typed(path.stem): path for path in sorted(folder().glob("[!.]*.json"))}


def find_study(source: str) -> Path:
    files = study_files()
    if source not in files and not os.path.lexists(source):
        raise BadInput(
            tr(
                "{source}: no such file, and no such id in `aarklash lab list`{hint}",
                source=source,
                hint=did_you_mean(source, files),
            )
        )
    return files.get(source, Path(source))


def keep_new(study: Study, path: Path | None = None) -> Path:
    """Write a study to a new file, by default in the data folder. No other study is ever replaced."""
    paths = [path] if path else (folder() / f"{study.kind}-{number}.json" for number in count(1))
    for one in paths:
        with failing(UNWRITTEN, one):
            one.parent.mkdir(parents=True, exist_ok=True)
            if _claim(one):
                try:
                    write_study(one, study)
                except BaseException:
                    one.unlink()
                    raise
                return one
    raise BadInput(
        tr("{path}: that file exists. `aarklash lab resume` goes on with a study; otherwise name a new file", path=path)
    )


def _claim(path: Path) -> bool:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    return True


def write_study(path: Path, study: Study) -> None:
    try:
        data = msgspec.json.encode(study)
    except UnicodeError as error:
        raise BadInput(tr(UNWRITTEN, path=path, cause=cause_of(error))) from None
    if len(data) >= MOST_BYTES:
        raise BadInput(
            tr("{path}: the study has grown over the limit of {limit} MB", path=path, limit=MOST_BYTES // 2**20)
        )
    write_whole(path, data + b"\n")


def read_study(path: Path) -> Study:
    text = read_text(path, MOST_BYTES)
    try:
        if not is_of(text, path, FORMAT, VERSION):
            raise BadInput(
                tr(
                    '{path}: at "format": this is not a study, which would say "{format}" there',
                    path=path,
                    format=FORMAT,
                )
            )
        study = decoded(text, Study)
    except Damaged as error:
        raise BadInput(tr("{path}: not a study that can be read: {error}", path=path, error=error)) from None
    if not _holds_together(study):
        raise BadInput(tr('{path}: at "stages": the armies and the scores do not fit a study of this kind', path=path))
    return study


def _holds_together(study: Study) -> bool:
    if (study.kind == "matrix") == bool(study.opponents) or (study.kind == "search") != bool(study.hunt):
        return False
    if study.hunt is None and not (len(study.stages) == 1 and _fits(study.kind, study.stages[0])):
        return False
    return all(len(stage.scores) <= study.size(stage) <= MOST_GAMES for stage in study.stages)


def _fits(kind: Kind, stage: Stage) -> bool:
    first, *others = stage.arms
    cards = len(first.armies[0].cards)
    if stage.games or not others or any(number >= cards for arm in others for number in arm.lacks):
        return False
    if kind == "cards":
        return all(arm.lacks for arm in others) and {len(stage.slain), len(stage.lost)} in ({0}, {cards})
    if kind == "cost":
        # Its replacements are bought before its first game.
        return bool(others[0].lacks and (others[1:] or not stage.scores))
    return kind == "matrix" or len(others) == 1
