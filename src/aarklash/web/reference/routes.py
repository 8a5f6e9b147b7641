"""The routes of the rules reference."""

from typing import Any

from aarklash.cards import DEFAULT_EDITION
from aarklash.editions.comparing import comparison
from aarklash.editions.lookup import edition_of
from aarklash.editions.translating import reference_for_reader, row_for_reader
from aarklash.web.shared.asking import AT_THE_TOOLS, Packs
from aarklash.web.shared.routing import routes_at
from aarklash.web.shared.shapes import Word

router = routes_at("/api", "reference", AT_THE_TOOLS)


@router.get("/rules")
def rules(chosen: Packs, edition: Word = DEFAULT_EDITION) -> list[dict[str, Any]]:
    """The core rules as short topics, then every ability, piece of equipment, state and scenario."""
    book = edition_of(chosen.rules(edition))
    return reference_for_reader(book.reference(), book.wording)


@router.get("/comparison")
def compared() -> list[dict[str, Any]]:
    """Every rule, with its `entries` in the reference of each edition that has it."""
    return list(map(row_for_reader, comparison()))
