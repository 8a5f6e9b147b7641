"""The starter cards and armies, and the armies in the user's data folder."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import json

from aarklash.cards.armies import Army
from aarklash.cards.army_files import army_as_data, as_toml, profile_as_data, read_army, read_extras, read_fighters
from aarklash.cards.documents import Document, did_you_mean
from aarklash.cards.entries import tables_in
from aarklash.cards.extras import LISTS, Extra
from aarklash.cards.folders import home
from aarklash.cards.profiles import Profile, slug
from aarklash.cards.shelves import STARTER, shelves
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import write_whole
from aarklash.kernel.language import tr

_STARTER = Path(__file__).parent / "starter"


_IMPORTED = (".csv", ".xlsx", ".txt", ".ros", ".rosz", ".json")
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")

__all__ = [
    "Change",
    "armies",
    "army_files",
    "army_path",
    "changes",
    "delete_army",
    "extras",
    "fighters",
    "home",
    "ids",
    "key_for",
    "load_army",
    "save_army",
    "source_of",
    "starter_fighters",
    "updated",
]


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
    return {path.stem: path for folder in folders for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))}


def armies(*, own: bool = True, more: Mapping[str, Profile] | None = None) -> tuple[dict[str, Army], list[str]]:
    """The armies that can be read, and what is wrong with each of the others."""
    found, errors, cards, copies = {}, [], {**fighters(own=own), **(more or {})}, extras(own=own).values()
    for key, path in army_files(own=own).items():
        try:
            found[key] = read_army(path, cards, extras=() if path.is_relative_to(_STARTER) else copies)
        except BadInput as error:
            errors.append(str(error))
    return found, errors


def load_army(source: str | os.PathLike[str], more: Mapping[str, Profile] | None = None) -> Army:
    """The army with this id, or in this file. It may name `more` fighters than the library's, such as a pack's."""
    files = army_files()
    if isinstance(source, str) and source in files:
        source = files[source]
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
    if (path := army_files().get(key)) and not path.is_relative_to(_STARTER):
        return path
    if not key or key != slug(key) or len(key.encode()) > 200 or _DEVICES.fullmatch(key):
        raise BadInput(
            tr('"{key}" cannot be the id of an army: use up to 200 small letters, digits and hyphens', key=key[:200])
        )
    return home() / "armies" / f"{key}.toml"


def key_for(army: Army) -> tuple[str, bool]:
    """An id that no different army has, and whether this army is already there."""
    files = {key.casefold(): path for key, path in army_files().items()}
    wanted = slug(slug(army.name)[:45]) or "army"
    as_saved = read_army(Path(f"{wanted}.toml"), {}, as_toml(army_as_data(army)).encode())

    def holds(path: Path) -> bool:
        try:
            return read_army(path, fighters()) == as_saved
        except BadInput:
            return False

    keys = (f"{wanted}-{number}" if number > 1 else wanted for number in count(2 if _DEVICES.fullmatch(wanted) else 1))
    key = next(key for key in keys if key not in files or holds(files[key]))
    return (files[key].stem, True) if key in files else (key, False)


def save_army(key: str, army: Army | Mapping[str, Any]) -> Path:
    """Write an army, or an army file's content, to the data folder, with its own copy of every card."""
    path = army_path(key)
    data = army_as_data(army, ids()) if isinstance(army, Army) else _with_copies(army, path)
    text = _document(data, path)
    read_army(path, {}, text)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(tr("{parent}: cannot be made: {cause}", parent=path.parent, cause=error.strerror)) from None
    write_whole(path, text)
    return path


def _document(data: Mapping[str, Any], path: Path) -> bytes:
    try:
        return as_toml(data).encode()
    except (TypeError, ValueError, RecursionError) as error:
        raise BadInput(tr("{path}: not an army's content: {error}", path=path, error=error)) from None


def _with_copies(data: Mapping[str, Any], path: Path) -> dict[str, Any]:
    cards, more = fighters(), extras()
    army = read_army(path, cards, _document(data, path), more.values())
    own, copies = dict(data.get("fighters") or {}), dict(data.get("extras") or {})
    for entry in tables_in(data):
        for key in (
            entry["fighter"],
            *entry.get("staff", ()),
            *entry.get("crew", ()),
            *entry.get("summons", {}).values(),
        ):
            if key not in own:
                own[key] = profile_as_data(cards[key])
    held = set(read_extras(Document(path, _document(data, path))).values())
    keys = {one: key for key, one in more.items()}
    for one in (one for card in army.cards for one in card.copies if one not in held):
        copies[keys[one]] = json.decode(json.encode(one))
    return {**data, "fighters": own, **({"extras": copies} if copies else {})}


def delete_army(key: str) -> None:
    path = army_path(key)
    try:
        path.unlink()
    except FileNotFoundError:
        cause = tr("a starter army cannot be deleted") if key in army_files(own=False) else tr("no such army")
        raise BadInput(f"{key}: {cause}") from None
    except OSError as error:
        raise BadInput(tr("{path}: cannot be deleted: {cause}", path=path, cause=error.strerror)) from None


class Change(NamedTuple):
    """One field of one card. `table` is "fighters" or "extras", and None is a value that the card lacks."""

    table: str
    id: str
    name: str
    field: str
    saved: Any
    library: Any


def _pairs(data: Mapping[str, Any], path: Path) -> Iterator[tuple[str, str, dict[str, Any], dict[str, Any]]]:
    """Each copy that differs from the library's card of its id, with that card."""
    document = Document(path, _document({"version": 1, **data}, path))
    cards, more = fighters(), extras()
    for key, profile in read_fighters(document, data.get("people")).items():
        if cards.get(key, profile) != profile:
            yield "fighters", key, profile_as_data(profile), profile_as_data(cards[key])
    for key, one in read_extras(document).items():
        if more.get(key, one) != one:
            yield "extras", key, json.decode(json.encode(one)), json.decode(json.encode(more[key]))


def changes(data: Mapping[str, Any], path: Path = Path("army")) -> list[Change]:
    """How the copies in an army file's content differ from the library's cards of the same id."""
    return [
        Change(table, key, saved["name"], field, saved.get(field), now.get(field))
        for table, key, saved, now in _pairs(data, path)
        for field in saved | now
        if saved.get(field) != now.get(field)
    ]


def updated(data: Mapping[str, Any], path: Path = Path("army")) -> dict[str, Any]:
    """An army file's content, with the library's cards in place of the copies that differ."""
    new = deepcopy(dict(data))
    for table, key, saved, now in _pairs(data, path):
        new[table] = {**new[table], key: now}
        if table == "extras" and saved["name"] != now["name"]:
            # Cards name their extras, so a new name must reach them too.
            field, names = LISTS[saved["kind"]], {slug(saved["name"]): now["name"]}
            for card in tables_in(new):
                if field in card:
                    card[field] = [names.get(slug(name), name) for name in card[field]]
    return new


def update_file(path: Path) -> None:
    """Put the library's cards in an army file, and leave its other lines and comments as they are."""
    import tomlkit  # slow to import, and only for writing

    document = Document(path)
    written: Any = tomlkit.parse(document.text)

    def follow(table: Any, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
        for key in {**old, **new}:
            if key not in new:
                del table[key]
            elif isinstance(old.get(key), dict):
                follow(table[key], old[key], new[key])
            elif key in ("cards", "units", "independents"):
                for tables in zip(table[key], old[key], new[key], strict=True):
                    follow(*tables)
            elif old.get(key) != new[key]:
                table[key] = tomlkit.inline_table() if isinstance(new[key], dict) else new[key]
                if isinstance(new[key], dict):
                    table[key].update(new[key])

    follow(written, document.data, updated(document.data, path))
    text = tomlkit.dumps(written).encode()
    read_army(path, fighters(), text)
    write_whole(path, text)
