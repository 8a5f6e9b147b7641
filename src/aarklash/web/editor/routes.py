"""The editor's routes: tables and scenarios as JSON, as TOML, and in the user's data folder."""

import re
from collections.abc import Callable
from functools import cache
from itertools import count
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal, TypeVar
from urllib.parse import quote

import msgspec
import tomlkit
from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from msgspec.structs import replace

from aarklash.cards.documents import MOST_BYTES, VERSION, Document
from aarklash.cards.folders import home
from aarklash.cards.profiles import slug
from aarklash.editions.common.battlefield import Battlefield, battlefield_files, read_battlefield
from aarklash.editions.lookup import edition_of, editions, ruleset_for
from aarklash.editions.skirmish.random_tables import PRESETS, random_table
from aarklash.editions.skirmish.rules.scenarios import SCENARIOS, book_scenarios
from aarklash.editions.skirmish.scenario_files import ScenarioFile, problems, read_scenario_file, scenario_files
from aarklash.kernel.errors import BadInput
from aarklash.kernel.files import write_whole
from aarklash.kernel.language import tr

Kind = Literal["tables", "scenarios"]
Design = Battlefield | ScenarioFile
D = TypeVar("D", bound=Design)
Length = Annotated[float, Query(ge=50, le=500)]
Width = Annotated[float, Query(ge=20, le=500)]
# Windows keeps these names for devices.
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


async def _body(request: Request) -> bytes:
    data = bytearray()
    async for chunk in request.stream():
        data += chunk
        if len(data) > MOST_BYTES:
            raise HTTPException(413, tr("The file is over the limit of {limit} MB.", limit=MOST_BYTES // 2**20))
    return bytes(data)


Body = Annotated[bytes, Depends(_body)]


def design_routes(is_host: Callable[..., object]) -> APIRouter:
    router = APIRouter(prefix="/api/designs", tags=["designs"])

    @router.get("/presets")
    def presets() -> Any:
        """A ready-made piece of scenery for each look."""
        return msgspec.to_builtins(PRESETS)

    @router.get("/random")
    def random(seed: Annotated[int, Query(ge=0, lt=2**53)], length: Length = 120, width: Width = 60) -> Any:
        """The table that this seed lays out."""
        return msgspec.to_builtins(random_table(seed, float(length), float(width)))

    @router.get("/built-in/{kind}")
    def built_in(kind: Kind, length: Length = 120, width: Width = 60) -> Any:
        """The built-in tables, or the book's scenarios on a table of this size, each with its `design`."""
        designs = _built_in(kind, length, width)
        return [{"id": key, "name": one.name, "design": msgspec.to_builtins(one)} for key, one in designs.items()]

    @router.post("/check")
    def check(body: Body, length: Length = 120, width: Width = 60) -> list[str]:
        """Why a scenario cannot be played on a table of this size."""
        return [_sentence(cause) for _, cause in problems(_decode(body, ScenarioFile), (length, width))]

    @router.post("/import")
    def import_file(body: Body, name: Annotated[str, Query(max_length=255)] = "The file") -> Any:
        """The table or the scenario in a file, whose bytes are the body. `name` is only for messages."""
        document = Document(Path(name), body)
        keys = document.data.keys() & {"rounds", "victory", "deployment", "objectives"}
        kind: Kind = "scenarios" if keys else "tables"
        return {"kind": kind, "design": msgspec.to_builtins(_read(kind, document))}

    @router.post("/export/{kind}")
    def export(kind: Kind, body: Body) -> Response:
        """A design as the text of its file."""
        design = _playable(kind, body)
        disposition = f"attachment; filename*=UTF-8''{quote(_stem(kind, design))}.toml"
        return Response(to_toml(design), media_type="application/toml", headers={"Content-Disposition": disposition})

    router.include_router(_own_routes(is_host))
    return router


def _own_routes(is_host: Callable[..., object]) -> APIRouter:
    def only_the_host(host: Annotated[bool, Depends(is_host)]) -> None:
        if not host:
            raise HTTPException(403, tr("Only the host may use the tables and scenarios saved on this server."))

    router, naming = APIRouter(prefix="/own", dependencies=[Depends(only_the_host)]), Lock()

    @router.get("/{kind}")
    def listing(kind: Kind) -> Any:
        """The user's own. One that cannot be read has an `error`."""

        def entry(key: str, path: Path) -> dict[str, str]:
            try:
                return {"id": key, "name": _read(kind, Document(path)).name}
            except BadInput as error:
                return {"id": key, "name": path.name, "error": str(error)}

        return [entry(key, path) for key, path in _own(kind).items()]

    @router.post("/{kind}", status_code=201)
    def add(kind: Kind, body: Body) -> dict[str, str]:
        """Save a design under a new id, made from its name. No other file is touched."""
        design, folder = _playable(kind, body), home() / kind
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(tr("{folder}: cannot be made: {cause}", folder=folder, cause=error.strerror)) from None
        with naming:
            stem, taken = _stem(kind, design), {key.casefold() for key in (*_built_in(kind), *_own(kind))}
            keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
            key = next(key for key in keys if key not in taken and not _DEVICES.fullmatch(key))
            write_whole(folder / f"{key}.toml", to_toml(design).encode())
        return {"id": key}

    @router.get("/{kind}/{key}")
    def read(kind: Kind, key: str) -> Any:
        """One of the user's own."""
        return msgspec.to_builtins(_read(kind, Document(_path(kind, key))))

    @router.put("/{kind}/{key}")
    def save(kind: Kind, key: str, body: Body) -> dict[str, str]:
        """Replace one of the user's own."""
        write_whole(_path(kind, key), to_toml(_playable(kind, body)).encode())
        return {"id": key}

    @router.delete("/{kind}/{key}", status_code=204)
    def delete(kind: Kind, key: str) -> None:
        """Delete one of the user's own."""
        path = _path(kind, key)
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(tr("{path}: cannot be deleted: {cause}", path=path, cause=error.strerror)) from None

    return router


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


def _built_in(kind: Kind, length: float = 120, width: float = 60) -> dict[str, Design]:
    if kind == "tables":
        return dict(_tables())
    words = {effect.id: effect for effect in SCENARIOS}
    return {
        one.id: ScenarioFile.of(replace(one, name=words[one.id].name, summary=words[one.id].summary))
        for one in book_scenarios(Battlefield(name="", length=length, width=width))
    }


def _own(kind: Kind) -> dict[str, Path]:
    if kind == "scenarios":
        return scenario_files()
    built_in = battlefield_files(own=False)
    return {key: path for key, path in battlefield_files().items() if key not in built_in}


def _path(kind: Kind, key: str) -> Path:
    """An id is looked up among the files, and never joined to a path."""
    path = _own(kind).get(key)
    if path is None:
        raise HTTPException(404, tr('There is no "{key}" among your {kind}. Save it as a new one.', key=key, kind=kind))
    return path


def _stem(kind: Kind, design: Design) -> str:
    return slug(design.name)[:50].strip("-") or kind.removesuffix("s")


def _read(kind: Kind, document: Document) -> Design:
    return read_battlefield(document) if kind == "tables" else read_scenario_file(document)


def _decode(body: bytes, shape: type[D]) -> D:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise BadInput(tr("The design cannot be used: {error}", error=error)) from None


def _playable(kind: Kind, body: bytes) -> Design:
    """The design in a request, if its file would be read back."""
    if kind == "tables":
        return _decode(body, Battlefield)
    design = _decode(body, ScenarioFile)
    for _, cause in problems(design):
        raise BadInput(_sentence(cause))
    return design


def _sentence(cause: str) -> str:
    return f"{cause[0].upper()}{cause[1:]}."
