"""Aarklash's own TOML: an army file, or a file of `[fighters.*]` and `[extras.*]` alone."""

import re
from pathlib import Path

from aarklash.cards.army_files import read_army, read_extras, read_fighters
from aarklash.cards.extras import Extra
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.haul import Haul, Knowledge, shelve_new, source_for
from aarklash.cards.profiles import Profile
from aarklash.cards.wording import Wording
from aarklash.kernel.documents import Document
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr

_TABLES = re.compile(rb"(?m)^[ \t]*(?:\[\[ ?(?:cards|units) ?\]\]|\[ ?(?:fighters|extras) ?[.\]]|cards *= *\[)")
_KEYS = ("name", "edition", "people", "fighters", "extras")


def read_file(file: File, knowledge: Knowledge, *, alone: bool = True) -> Haul | None:
    """None if it is another program's TOML, or none."""
    if not (alone and file.suffix == ".toml") and not _TABLES.search(file.data[: 2**20].replace(b"\0", b"")):
        return None
    path = Path(file.place)
    document = Document(path, file.data)
    haul = Haul(source_for(file.stem), file.name)
    if "cards" in document.data or "units" in document.data:
        haul.armies.append(read_army(path, knowledge.fighters, file.data, knowledge.extras.values()))
    elif unknown := next((key for key in document.data if key not in _KEYS), None):
        document.fail((unknown,), tr("unknown key{hint}", hint=did_you_mean(unknown, (*_KEYS, "cards", "units"))))
    people = document.convert(document.data.get("people", ""), str, ("people",))
    fighters, extras = read_fighters(document, people), read_extras(document)
    cards: list[tuple[str, Profile | Extra]] = [*fighters.items(), *extras.items()]
    cards = [(key.rpartition("/")[2], one) for key, one in cards]
    if haul.armies:
        shelve_new(haul, cards, knowledge)
    elif not cards:
        document.fail((), tr("holds no [[cards]], [fighters.*] or [extras.*]"))
    else:
        for key, one in cards:
            haul.add(one, key)
    wording = Wording(knowledge.enforces)
    for key, profile in fighters.items():
        wording.note_abilities(profile, tr("{place}, at fighters.{key}", place=file.place, key=key))
    haul.warnings += wording.warnings()
    return haul
