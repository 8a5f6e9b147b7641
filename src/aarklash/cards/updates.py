"""An army's copies of cards beside the library's: how they differ, and taking the library's."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from aarklash.cards.army_files import as_file, as_table, profile_as_data, read_army, read_extras, read_fighters
from aarklash.cards.entries import tables_in
from aarklash.cards.extras import LISTS
from aarklash.cards.library import extras, fighters
from aarklash.cards.profiles import slug
from aarklash.kernel.documents import Document
from aarklash.kernel.files import write_whole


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
    document = Document(path, as_file({"version": 1, **data}, path))
    cards, more = fighters(), extras()
    for key, profile in read_fighters(document, data.get("people")).items():
        if cards.get(key, profile) != profile:
            yield "fighters", key, profile_as_data(profile), profile_as_data(cards[key])
    for key, one in read_extras(document).items():
        if more.get(key, one) != one:
            yield "extras", key, as_table(one), as_table(more[key])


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
