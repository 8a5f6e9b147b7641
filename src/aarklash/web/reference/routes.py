"""The routes of the rules reference."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter

from aarklash.cards import DEFAULT_EDITION
from aarklash.editions.comparing import comparison
from aarklash.editions.lookup import edition_of
from aarklash.editions.translating import reference_for_reader, row_for_reader
from aarklash.web.packs.routes import Chosen, choosing
from aarklash.web.shared.shapes import Word


def reference_routes(is_host: Callable[..., Any]) -> APIRouter:
    router = APIRouter()

    @router.get("/api/rules")
    def rules(chosen: Annotated[Chosen, choosing(is_host)], edition: Word = DEFAULT_EDITION) -> list[dict[str, Any]]:
        """The core rules as short topics, then every ability, piece of equipment, state and scenario."""
        book = edition_of(chosen.rules(edition))
        return reference_for_reader(book.reference(), book.wording)

    @router.get("/api/comparison")
    def compared() -> list[dict[str, Any]]:
        """Every rule, with its `entries` in the reference of each edition that has it."""
        return list(map(row_for_reader, comparison()))

    return router
