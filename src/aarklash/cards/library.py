"""The starter cards and armies, and the armies in the user's data folder."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from aarklash.cards.armies import Army
from aarklash.cards.army_files import read_army, read_fighters
from aarklash.cards.documents import Document, did_you_mean
from aarklash.cards.profiles import Profile
from aarklash.kernel.errors import BadInput

_STARTER = Path(__file__).parent / "starter"


def home() -> Path:
    return Path(os.environ.get("AARKLASH_HOME") or user_data_path("aarklash", appauthor=False))


@cache
def fighters() -> dict[str, Profile]:
    paths = sorted((_STARTER / "fighters").glob("*.toml"))
    return {key: profile for path in paths for key, profile in read_fighters(Document(path), path.stem).items()}


def army_files(*, own: bool = True) -> dict[str, Path]:
    """Every army by id, which is its file's name. A user's army replaces a starter army of the same id."""
    folders = (_STARTER / "armies", home() / "armies")[: 1 + own]
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))}


def armies(*, own: bool = True) -> tuple[dict[str, Army], list[str]]:
    """The armies that can be read, and what is wrong with each of the others."""
    found, errors = {}, []
    for key, path in army_files(own=own).items():
        try:
            found[key] = read_army(path, fighters())
        except BadInput as error:
            errors.append(str(error))
    return found, errors


def load_army(source: str | os.PathLike[str]) -> Army:
    """The army with this id, or in this file."""
    files = army_files()
    if isinstance(source, str) and source in files:
        return read_army(files[source], fighters())
    path = Path(source)
    if isinstance(source, str) and source == path.stem and not os.path.lexists(path):
        raise BadInput(f"{source}: no such file, and no such id in `aarklash army list`{did_you_mean(source, files)}")
    return read_army(path, fighters())
