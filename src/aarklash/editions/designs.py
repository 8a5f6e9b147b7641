"""Tables and scenarios as the editor has them: the built-in ones, and the user's files."""

import re
from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from aarklash.cards.army_files import as_toml
from aarklash.cards.numbering import free_stem
from aarklash.cards.profiles import slug
from aarklash.editions.common.battlefield import Battlefield, battlefield_files, read_battlefield
from aarklash.editions.lookup import edition_of, editions, ruleset_for
from aarklash.editions.skirmish.rules.scenarios import SCENARIOS, book_scenarios
from aarklash.editions.skirmish.scenario_files import ScenarioFile, read_scenario_file, scenario_files
from aarklash.kernel.documents import VERSION, Document
from aarklash.kernel.files import make_folder, write_whole
from aarklash.kernel.folders import home

Kind = Literal["tables", "scenarios"]
Design = Battlefield | ScenarioFile
_naming = Lock()


def to_toml(design: Design) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            named_first = sorted(value.items(), key=lambda item: item[0] != "name")
            return {key: plain(inner) for key, inner in named_first if inner not in ("", (), [])}
        if isinstance(value, list | tuple):
            return [plain(inner) for inner in value]
        if isinstance(value, str):
            # A name or a summary has no use for control characters.
            return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", value)
        return int(value) if isinstance(value, float) and value.is_integer() else value

    return as_toml({"version": VERSION, **plain(msgspec.to_builtins(design))})


@cache
def _tables() -> dict[str, Battlefield]:
    """Those of every edition."""
    every = [edition_of(ruleset_for(key)) for key in editions()]
    return {key: one.battlefield(key) for one in every for key in one.tables()}


def built_in(kind: Kind, length: float = 120, width: float = 60) -> dict[str, Design]:
    if kind == "tables":
        return dict(_tables())
    words = {effect.id: effect for effect in SCENARIOS}
    return {
        one.id: ScenarioFile.of(replace(one, name=words[one.id].name, summary=words[one.id].summary))
        for one in book_scenarios(Battlefield(name="", length=length, width=width))
    }


def own_files(kind: Kind) -> dict[str, Path]:
    if kind == "scenarios":
        return scenario_files()
    built_in = battlefield_files(own=False)
    return {key: path for key, path in battlefield_files().items() if key not in built_in}


def stem_of(kind: Kind, design: Design) -> str:
    return slug(design.name)[:50].strip("-") or kind.removesuffix("s")


def kind_of(document: Document) -> Kind:
    return "scenarios" if document.data.keys() & {"rounds", "victory", "deployment", "objectives"} else "tables"


def read(kind: Kind, document: Document) -> Design:
    return read_battlefield(document) if kind == "tables" else read_scenario_file(document)


def keep_new(kind: Kind, design: Design) -> str:
    make_folder(folder := home() / kind)
    with _naming:
        key = free_stem(stem_of(kind, design), (*built_in(kind), *own_files(kind)))
        write_whole(folder / f"{key}.toml", to_toml(design).encode())
    return key
