"""The editor's routes. Anyone may design, and only the host may save."""

from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import HTTPException, Query

from aarklash.editions import designs
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.designs import Design, Kind
from aarklash.editions.skirmish.random_tables import PRESETS, random_table
from aarklash.editions.skirmish.scenario_files import ScenarioFile, problems
from aarklash.kernel.causes import cause_of
from aarklash.kernel.documents import Document, spare_newer
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import delete_file, write_whole
from aarklash.kernel.language import tr
from aarklash.web.shared.asking import AT_THE_TOOLS, ONLY_HOST, FileName, Upload
from aarklash.web.shared.replies import Download, as_file
from aarklash.web.shared.routing import routes_at

Length = Annotated[float, Query(ge=50, le=500)]
Width = Annotated[float, Query(ge=20, le=500)]
D = TypeVar("D", bound=Design)
router = routes_at("/api/designs", "designs", AT_THE_TOOLS)


def _path_of(kind: Kind, key: str) -> Path:
    """An id is looked up among the files, and never joined to a path."""
    if (path := designs.own_files(kind).get(key)) is None:
        raise HTTPException(404, tr('There is no "{key}" among your designs. Save it as a new one.', key=key))
    return path


def _decode(body: bytes, shape: type[D]) -> D:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(tr("The design cannot be used: {error}", error=cause_of(error))) from None


def _sentence(cause: str) -> str:
    return f"{cause[0].upper()}{cause[1:]}."


def _playable(kind: Kind, body: bytes) -> Design:
    """The design in a request, if its file would be read back."""
    if kind == "tables":
        return _decode(body, Battlefield)
    design = _decode(body, ScenarioFile)
    for _, cause in problems(design):
        raise BadInput(_sentence(cause))
    return design


@router.get("/presets")
def presets() -> Any:
    """A ready-made piece of scenery for each look."""
    return msgspec.to_builtins(PRESETS)


@router.get("/random")
def random(seed: Annotated[int, Query(ge=0, lt=2**53)], length: Length = 120, width: Width = 60) -> Any:
    """The table that this seed lays out."""
    return msgspec.to_builtins(random_table(seed, float(length), float(width)))


@router.get("/built-in/{kind}")
def list_built_in(kind: Kind, length: Length = 120, width: Width = 60) -> Any:
    """The built-in tables, or the book's scenarios on a table of this size, each with its `design`."""
    found = designs.built_in(kind, length, width)
    return [{"id": key, "name": one.name, "design": msgspec.to_builtins(one)} for key, one in found.items()]


@router.post("/check")
def check(body: Upload, length: Length = 120, width: Width = 60) -> list[str]:
    """Why a scenario cannot be played on a table of this size."""
    return [_sentence(cause) for _, cause in problems(_decode(body, ScenarioFile), (length, width))]


@router.post("/import")
def import_file(body: Upload, name: FileName = "The file") -> Any:
    """The table or the scenario in a file, whose bytes are the body. `name` is only for messages."""
    document = Document(Path(name), body)
    kind = designs.kind_of(document)
    return {"kind": kind, "design": msgspec.to_builtins(designs.read(kind, document))}


@router.post("/export/{kind}")
def export(kind: Kind, body: Upload) -> Download:
    """A design as the text of its file."""
    design = _playable(kind, body)
    return as_file(designs.to_toml(design), f"{designs.stem_of(kind, design)}.toml")


@router.get("/own/{kind}", dependencies=[ONLY_HOST])
def listing(kind: Kind) -> Any:
    """The user's own. One that cannot be read has an `error`."""

    def entry(key: str, path: Path) -> dict[str, str]:
        try:
            return {"id": key, "name": designs.read(kind, Document(path)).name}
        except BadInput as error:
            return {"id": key, "name": path.name, "error": str(error)}

    return [entry(key, path) for key, path in designs.own_files(kind).items()]


@router.post("/own/{kind}", status_code=201, dependencies=[ONLY_HOST])
def add(kind: Kind, body: Upload) -> dict[str, str]:
    """Save a design under a new id, made from its name. No other file is touched."""
    return {"id": designs.keep_new(kind, _playable(kind, body))}


@router.get("/own/{kind}/{key}", dependencies=[ONLY_HOST])
def read(kind: Kind, key: str) -> Any:
    """One of the user's own."""
    return msgspec.to_builtins(designs.read(kind, Document(_path_of(kind, key))))


@router.put("/own/{kind}/{key}", dependencies=[ONLY_HOST])
def save(kind: Kind, key: str, body: Upload) -> dict[str, str]:
    """Replace one of the user's own."""
    spare_newer(path := _path_of(kind, key))
    write_whole(path, designs.to_toml(_playable(kind, body)).encode())
    return {"id": key}


@router.delete("/own/{kind}/{key}", status_code=204, dependencies=[ONLY_HOST])
def delete(kind: Kind, key: str) -> None:
    """Delete one of the user's own."""
    delete_file(_path_of(kind, key))
