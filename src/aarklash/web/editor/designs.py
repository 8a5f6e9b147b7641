"""Tables and scenarios as JSON, as TOML, and in the user's data folder."""

import re
from functools import cache
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Any, Literal, TypeVar

import msgspec
import tomlkit
from fastapi import HTTPException
from msgspec.structs import replace

from aarklash.cards.profiles import slug
from aarklash.editions.common.battlefield import Battlefield, battlefield_files, read_battlefield
from aarklash.editions.lookup import edition_of, editions, ruleset_for
from aarklash.editions.skirmish.rules.scenarios import SCENARIOS, book_scenarios
from aarklash.editions.skirmish.scenario_files import ScenarioFile, problems, read_scenario_file, scenario_files
from aarklash.kernel.causes import cause_of
from aarklash.kernel.documents import VERSION, Document
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import is_device, make_folder, write_whole
from aarklash.kernel.folders import home
from aarklash.kernel.language import tr

Kind = Literal["tables", "scenarios"]
Design = Battlefield | ScenarioFile
D = TypeVar("D", bound=Design)
_naming = Lock()


def to_toml(design: Design) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            named_first = sorted(value.items(), key=lambda item: item[0] != "name")
            return {key: plain(inner) for key, inner in named_first if inner not in ("", (), [])}
        if isinstance(value, list | tuple):
            return [plain(inner) for inner in value]
        if isinstance(value, str):
            # tomlkit writes some control characters with escapes that tomllib does not read.
            return re.sub(r"[\x00-\x09\x0b-\x1f\x7f]", " ", value)
        return int(value) if isinstance(value, float) and value.is_integer() else value

    return tomlkit.dumps({"version": VERSION, **plain(msgspec.to_builtins(design))})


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


def path_of(kind: Kind, key: str) -> Path:
    """An id is looked up among the files, and never joined to a path."""
    path = own_files(kind).get(key)
    if path is None:
        raise HTTPException(404, tr('There is no "{key}" among your designs. Save it as a new one.', key=key))
    return path


def stem_of(kind: Kind, design: Design) -> str:
    return slug(design.name)[:50].strip("-") or kind.removesuffix("s")


def read(kind: Kind, document: Document) -> Design:
    return read_battlefield(document) if kind == "tables" else read_scenario_file(document)


def decode(body: bytes, shape: type[D]) -> D:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(tr("The design cannot be used: {error}", error=cause_of(error))) from None


def playable(kind: Kind, body: bytes) -> Design:
    """The design in a request, if its file would be read back."""
    if kind == "tables":
        return decode(body, Battlefield)
    design = decode(body, ScenarioFile)
    for _, cause in problems(design):
        raise BadInput(sentence(cause))
    return design


def sentence(cause: str) -> str:
    return f"{cause[0].upper()}{cause[1:]}."


def keep_new(kind: Kind, design: Design) -> str:
    make_folder(folder := home() / kind)
    with _naming:
        stem, taken = stem_of(kind, design), {key.casefold() for key in (*built_in(kind), *own_files(kind))}
        keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        key = next(key for key in keys if key not in taken and not is_device(key))
        write_whole(folder / f"{key}.toml", to_toml(design).encode())
    return key
