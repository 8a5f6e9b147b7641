"""A study's file, which is all that resuming needs."""

import os
from itertools import count
from pathlib import Path

import msgspec

from aarklash.kernel.causes import cause_of
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import UNWRITTEN, as_typed, failing, read_text, write_whole
from aarklash.kernel.folders import home
from aarklash.kernel.formats import Damaged, decoded, is_of
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.lab.study import FORMAT, MOST_GAMES, VERSION, Kind, Stage, Study

MOST_BYTES = 64 * 2**20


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
