"""The starter cards and armies, and the armies in the user's data folder."""

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from aarklash.cards.armies import Army
from aarklash.cards.army_files import (
    army_as_data,
    as_file,
    as_table,
    namesakes,
    profile_as_data,
    read_army,
    read_extras,
    read_fighters,
)
from aarklash.cards.entries import tables_in
from aarklash.cards.extras import Extra, by_name
from aarklash.cards.numbering import Numbering
from aarklash.cards.profiles import Profile, slug
from aarklash.cards.shelves import STARTER, shelves
from aarklash.kernel.documents import Document, spare_newer
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import as_typed, delete_file, is_device, make_folder, toml_files, write_whole
from aarklash.kernel.folders import home
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr

_STARTER = Path(__file__).parent / "starter"
_IMPORTED = (".csv", ".xlsx", ".txt", ".ros", ".rosz", ".json")


@cache
def starter_fighters() -> dict[str, Profile]:
    """Those of the default edition, then those in each other edition's folder."""
    paths = [path for pattern in ("*.toml", "*/*.toml") for path in sorted((_STARTER / "fighters").glob(pattern))]
    return {key: profile for path in paths for key, profile in _fighters_in(path).items()}


@cache
def _fighters_in(path: Path) -> dict[str, Profile]:
    return read_fighters(Document(path), path.stem)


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
    return {key: path for folder in folders for key, path in toml_files(folder).items()}


def armies(*, own: bool = True, more: Mapping[str, Profile] | None = None) -> tuple[dict[str, Army], list[str]]:
    """The armies that can be read, and what is wrong with each of the others."""
    found, errors, cards, copies = {}, [], {**fighters(own=own), **(more or {})}, by_name(extras(own=own).values())
    for key, path in army_files(own=own).items():
        try:
            found[key] = read_army(path, cards, extras=() if path.is_relative_to(_STARTER) else copies)
        except BadInput as error:
            errors.append(str(error))
    return found, errors


def load_army(source: str | os.PathLike[str], more: Mapping[str, Profile] | None = None) -> Army:
    """The army with this id, or in this file. It may name `more` fighters than the library's, such as a pack's."""
    files = army_files()
    if isinstance(source, str) and as_typed(source) in files:
        source = files[as_typed(source)]
    path = Path(source)
    if isinstance(source, str) and source == path.stem and not os.path.lexists(path):
        raise BadInput(
            tr(
                "{source}: no such file, and no such id in `aarklash army list`{hint}",
                source=source,
                hint=did_you_mean(source, files),
            )
        )
    if path.is_relative_to(_STARTER):
        # Most name only their own people's fighters, and reading all the others would slow every start.
        own = _STARTER / "fighters" / f"{path.stem.rpartition('-')[0]}.toml"
        if own.exists():
            with suppress(BadInput):
                return read_army(path, _fighters_in(own))
        return read_army(path, starter_fighters())
    try:
        return read_army(path, {**fighters(), **(more or {})}, extras=extras().values())
    except BadInput as error:
        if path.suffix.lower() in _IMPORTED and os.path.lexists(path):
            raise BadInput(
                tr("{error}; if it is not an army's TOML, run `aarklash library import` on it first", error=error)
            ) from None
        raise


def ids() -> dict[Profile | Extra, str]:
    """The id of each card. Of identical cards, the first."""
    cards: list[tuple[str, Profile | Extra]] = [*fighters().items(), *extras().items()]
    return {one: key for key, one in reversed(cards)}


def army_path(key: str) -> Path:
    """Where the user's army of this id is, or would be."""
    files = toml_files(home() / "armies")
    if key in files:
        return files[key]
    if not key or key != slug(key) or len(key.encode()) > 200 or is_device(key):
        raise BadInput(
            tr('"{key}" cannot be the id of an army: use up to 200 small letters, digits and hyphens', key=key[:200])
        )
    # Windows and macOS would take the two for one file.
    if twin := next((other for other in files if other.casefold() == key), None):
        raise BadInput(tr('"{key}" cannot be the id of an army, since "{other}" is one', key=key, other=twin))
    return _new_path(key)


def _new_path(key: str) -> Path:
    return home() / "armies" / f"{key}.toml"


class Filing:
    """Finds ids for armies, so that none replaces a different one. However many they are, the folder is read once."""

    def __init__(self) -> None:
        self._files = {key.casefold(): (key, path) for key, path in army_files().items()}
        self._cards, self._numbering = fighters(), Numbering()
        # The id of each army that has been read or filed.
        self._held: dict[Army, str] = {}

    def key_for(self, army: Army) -> tuple[str, Path | None]:
        """Its id, and the file to write unless it is there already."""
        wanted = slug(slug(army.name)[:45]) or "army"
        as_saved = read_army(_new_path(wanted), {}, as_file(army_as_data(army), _new_path(wanted)))
        held = self._held
        while as_saved not in held:
            if is_device(key := self._numbering.free(wanted)):
                continue
            if key not in self._files:
                held[as_saved] = key
                return key, _new_path(key)
            with suppress(BadInput):
                key, path = self._files[key]
                held.setdefault(read_army(path, self._cards), key)
        return held[as_saved], None


def key_for(army: Army) -> tuple[str, bool]:
    """An id that no different army has, and whether this army is already there."""
    key, path = Filing().key_for(army)
    return key, path is None


def save_army(key: str, army: Army | Mapping[str, Any]) -> Path:
    """Write an army, or an army file's content, to the data folder, with its own copy of every card."""
    path = army_path(key)
    spare_newer(path)
    write_army(path, army_as_data(army, ids()) if isinstance(army, Army) else _with_copies(army, path))
    return path


def write_army(path: Path, data: Mapping[str, Any]) -> None:
    text = as_file(data, path)
    read_army(path, {}, text)
    make_folder(path.parent)
    write_whole(path, text)


def _with_copies(data: Mapping[str, Any], path: Path) -> dict[str, Any]:
    cards, more = fighters(), extras()
    army = read_army(path, cards, as_file(data, path), more.values())
    own, copies = dict(data.get("fighters") or {}), dict(data.get("extras") or {})
    for entry in tables_in(data):
        company = (*entry.get("staff", ()), *entry.get("crew", ()), *entry.get("summons", {}).values())
        for key in (entry["fighter"], *company):
            if key not in own:
                own[key] = profile_as_data(cards.get(key) or namesakes(key, cards, army.edition)[0])
    held = set(read_extras(Document(path, as_file(data, path))).values())
    keys = {one: key for key, one in more.items()}
    for one in (one for card in army.cards for one in card.copies if one not in held):
        copies[keys[one]] = as_table(one)
    return {**data, "fighters": own, **({"extras": copies} if copies else {})}


def delete_army(key: str) -> None:
    if not delete_file(army_path(key)):
        cause = tr("a starter army cannot be deleted") if key in army_files(own=False) else tr("no such army")
        raise BadInput(f"{key}: {cause}")
