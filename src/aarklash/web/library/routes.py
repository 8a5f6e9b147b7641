"""The routes of the Cards page: importing, the sources and the collection."""

from typing import Annotated, Any, Literal

from fastapi import Body, HTTPException

from aarklash.cards import DEFAULT_EDITION, collection, library, pictures, shelves
from aarklash.cards.importers import intake
from aarklash.cards.importers.bundles import MOST_ENTRIES, MOST_FILE_BYTES, READABLE, UNWANTED, File
from aarklash.cards.templates import template
from aarklash.editions.lookup import knowledge_for
from aarklash.kernel.language import tr
from aarklash.web.library.uploads import files_in
from aarklash.web.shared.asking import ONLY_HOST, FileName, Upload
from aarklash.web.shared.replies import Download, as_file
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word

router = routes_at("/api/library", "library", ONLY_HOST)


@router.get("/limits")
def limits() -> dict[str, Any]:
    """What may be uploaded. Of a folder, only files with these `suffixes` matter, outside `unwanted` folders."""
    sizes = {"bytes": MOST_FILE_BYTES, "files": MOST_ENTRIES, "picture": pictures.MOST_BYTES}
    return {**sizes, "owned": collection.MOST_OWNED, "suffixes": READABLE, "unwanted": UNWANTED}


@router.post("/import")
def import_files(body: Upload, name: FileName = "", edition: Word = DEFAULT_EDITION) -> dict[str, Any]:
    """Import the file that is the body. With no `name`: a line of JSON, `[[name, size], ...]`, then the files."""
    files = [File(name, body)] if name else files_in(body)
    tops = list(dict.fromkeys(file.place.partition("/")[0] for file in files))
    place = ", ".join(tops[:5]) + ", ..." * (len(tops) > 5)
    return intake.import_files(files, place, knowledge_for(edition)).as_data()


@router.post("/paste")
def paste(text: Annotated[str, Body(embed=True)], edition: Word = DEFAULT_EDITION) -> dict[str, Any]:
    """Import stat lines, a list, or cells copied from a spreadsheet."""
    return intake.import_text(text, knowledge_for(edition)).as_data()


@router.get("/template.{suffix}")
def download_template(suffix: Literal["csv", "xlsx"]) -> Download:
    """A spreadsheet to fill in."""
    return as_file(template(f".{suffix}"), f"my-cards.{suffix}")


@router.post("/pictures", status_code=201)
def add_picture(body: Upload, name: FileName = "The file") -> dict[str, str]:
    """Keep the PNG, JPEG or WebP that is the body, for a fighter's `picture`."""
    return {"picture": pictures.keep(body, name)}


@router.get("/sources")
def sources() -> dict[str, Any]:
    """Where the cards come from, the `errors` of those that cannot be read, and the `damaged` ones' ids."""
    found, errors = shelves.shelves()
    starter = shelves.Shelf(source=shelves.STARTER, title=tr("Starter cards"), fighters=library.starter_fighters())
    rows = [
        {"source": one.source, "title": one.title or one.source, "has_other_costs": one.has_other_costs}
        | {"fighters": len(one.fighters), "extras": len(one.extras)}
        | {"costs": "other" if one.other_costs else "printed"}
        for one in (starter, *found)
    ]
    return {"sources": rows, "errors": errors, "damaged": shelves.damaged() if errors else []}


@router.put("/sources/{source}/costs", status_code=204)
def choose_costs(source: str, costs: Annotated[Literal["printed", "other"], Body(embed=True)]) -> None:
    """Choose between a source's two costings."""
    shelves.choose_costs(source, costs)


@router.delete("/sources/{source}", status_code=204)
def remove(source: str) -> None:
    """Remove a source's cards. Saved armies keep their own copies."""
    with shelves.LOCK:
        shelves.remove(source)


@router.get("/collection")
def owned() -> dict[str, int]:
    """The number of miniatures owned, by fighter's id."""
    known = library.fighters()
    return {key: count for key, count in collection.owned().items() if key in known}


@router.put("/collection/{fighter:path}", status_code=204)
def own(fighter: str, count: Annotated[int, Body(embed=True)]) -> None:
    """Say how many of a fighter are owned."""
    if fighter not in library.fighters():
        raise HTTPException(404, tr('There is no fighter "{fighter}" in the library.', fighter=fighter))
    collection.own(fighter, count)
