"""What a pack is and holds, for lists and pages, in the reader's language where the pack has it."""

from typing import Any

from aarklash.kernel.language import language as readers_language
from aarklash.packs.files import PackFile, in_play
from aarklash.packs.sections import SECTIONS, contents
from aarklash.packs.shelf import installed


def _in(language: str | None, written: Any) -> str:
    language = language or readers_language()
    if isinstance(written, dict) and written and all(isinstance(one, str) for one in written.values()):
        return str(written.get(language) or written.get(language.partition("-")[0]) or in_play(written))
    return written if isinstance(written, str) else ""


def describe(file: PackFile, language: str | None = None) -> dict[str, Any]:
    head, held = file.head, contents(file)
    tables = [
        (name, key, table)
        for name in held
        if SECTIONS[name].has_entries
        for key, table in file.sections[name].items()
        if isinstance(table, dict)
    ]
    texts = [head.name, head.text, *(table.get(key) for *_, table in tables for key in ("name", "text"))]
    return {
        "id": file.pack.id,
        "name": _in(language, head.name),
        "text": _in(language, head.text),
        "author": head.author,
        "release": head.release,
        "editions": list(file.editions),
        "languages": sorted({key for text in texts if isinstance(text, dict) for key in text}),
        "contents": held,
        "entries": [
            {"section": name, "name": _in(language, table.get("name", key)), "text": _in(language, table.get("text"))}
            for name, key, table in tables
        ],
    }


def listing(
    edition: str | None = None, language: str | None = None, *, own: bool = True
) -> tuple[list[dict[str, Any]], list[str]]:
    """The installed packs, and what is wrong with each file that is none."""
    shelf, errors = installed(own=own)
    rows: list[dict[str, Any]] = [
        describe(PackFile.of(one.pack), language) | {"example": one.example} for one in shelf.values()
    ]
    return [row for row in rows if edition is None or edition in row["editions"]], errors
