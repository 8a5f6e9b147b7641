"""Rule packs: listing and installing them, and help with writing one. A guest has only the examples."""

from pathlib import Path
from typing import Any

from fastapi import HTTPException

from aarklash.cards import DEFAULT_EDITION
from aarklash.editions.lookup import edition_of
from aarklash.packs import shelf
from aarklash.rooms.charter import Denied
from aarklash.web.shared.asking import AT_THE_TOOLS, ONLY_HOST, FileName, Host, Upload
from aarklash.web.shared.replies import Download, as_file
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word
from aarklash.web.wording import page_words

router = routes_at("/api", "packs", AT_THE_TOOLS)


@router.get("/packs")
def list_packs(host: Host, language: Word = "") -> dict[str, Any]:
    """The installed packs with what they hold, and what is wrong with each file that is none."""
    from aarklash.packs.describing import listing

    packs, errors = listing(None, language, own=host)
    return {"host": host, "packs": packs, "errors": errors}


@router.post("/packs", status_code=201, dependencies=[ONLY_HOST])
def install(data: Upload, name: FileName = "pack.toml", replace: bool = False) -> dict[str, Any]:
    """Check and install the file that is sent as the body. The status is 409 if another has its name."""
    from aarklash.packs.sections import checked

    found = checked(Path(name), data)
    try:
        shelf.install(found.pack, replace=replace)
    except shelf.AlreadyInstalled:
        raise HTTPException(409, page_words()["packs.exists"].format(name=found.pack.name)) from None
    return {"id": found.pack.id, "name": found.pack.name, "warnings": found.warnings}


@router.get("/packs/{key}")
def download(key: str, host: Host) -> Download:
    if (found := shelf.installed(own=host)[0].get(key)) is None:
        raise Denied("no-such-choice", name=key)
    return as_file(found.pack.text, f"{key}.toml")


@router.delete("/packs/{key}", status_code=204, dependencies=[ONLY_HOST])
def remove(key: str) -> None:
    """Games that use it keep their own copy."""
    shelf.remove(key)


@router.get("/pack-schema")
def pack_schema() -> dict[str, Any]:
    """The JSON Schema of a pack."""
    from aarklash.packs.schema import schema

    return schema()


@router.get("/pack-phrases")
def phrases() -> dict[str, list[str]]:
    """One of each effect, outcome, condition and moment that a card can say."""
    from aarklash.packs.vocabulary import samples

    return samples()


@router.get("/pack-card")
def card(name: Word, edition: Word = DEFAULT_EDITION) -> Download:
    """A built-in card as a pack, to start from."""
    from aarklash.packs.writing import starting_point

    return as_file(starting_point(edition_of(edition), name), "pack.toml")
