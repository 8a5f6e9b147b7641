"""The starter cards and armies, and the armies in the user's data folder."""

import os
from functools import cache
from pathlib import Path

from aarklash.cards.armies import Army
from aarklash.cards.army_files import read_army, read_fighters
from aarklash.cards.documents import Document, did_you_mean
from aarklash.cards.extras import Extra
from aarklash.cards.folders import home
from aarklash.cards.profiles import Profile
from aarklash.cards.shelves import STARTER, shelves
from aarklash.kernel.errors import BadInput

_STARTER = Path(__file__).parent / "starter"


__all__ = ["armies", "army_files", "extras", "fighters", "home", "load_army", "source_of", "starter_fighters"]


@cache
def starter_fighters() -> dict[str, Profile]:
    paths = sorted((_STARTER / "fighters").glob("*.toml"))
    return {key: profile for path in paths for key, profile in read_fighters(Document(path), path.stem).items()}


def fighters(*, own: bool = True) -> dict[str, Profile]:
    """Every fighter by id: the starter cards, and with `own` the user's too."""
    kept = shelves()[0] if own else []
    return starter_fighters() | {key: one for cards in kept for key, one in cards.priced().fighters.items()}


def extras(*, own: bool = True) -> dict[str, Extra]:
    """The user's spells, miracles, artefacts and capacities, by id."""
    return {key: one for cards in (shelves()[0] if own else []) for key, one in cards.priced().extras.items()}


def source_of(key: str) -> str:
    return key.partition("/")[0] if "/" in key else STARTER


def army_files(*, own: bool = True) -> dict[str, Path]:
    """Every army by id, which is its file's name. A user's army replaces a starter army of the same id."""
    folders = (_STARTER / "armies", home() / "armies")[: 1 + own]
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))}


def armies(*, own: bool = True) -> tuple[dict[str, Army], list[str]]:
    """The armies that can be read, and what is wrong with each of the others."""
    found, errors, cards, more = {}, [], fighters(own=own), extras(own=own).values()
    for key, path in army_files(own=own).items():
        try:
            found[key] = read_army(path, cards, extras=() if path.is_relative_to(_STARTER) else more)
        except BadInput as error:
            errors.append(str(error))
    return found, errors


def load_army(source: str | os.PathLike[str]) -> Army:
    """The army with this id, or in this file."""
    files = army_files()
    if isinstance(source, str) and source in files:
        source = files[source]
    path = Path(source)
    if isinstance(source, str) and source == path.stem and not os.path.lexists(path):
        raise BadInput(f"{source}: no such file, and no such id in `aarklash army list`{did_you_mean(source, files)}")
    if path.is_relative_to(_STARTER):
        return read_army(path, starter_fighters())
    return read_army(path, fighters(), extras=extras().values())
