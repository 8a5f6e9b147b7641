"""The routes of the rules reference."""

from typing import Any

from fastapi import APIRouter

from aarklash.cards import DEFAULT_EDITION
from aarklash.editions.comparing import comparison
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.web.shapes import Word

router = APIRouter()


@router.get("/api/rules")
def rules(edition: Word = DEFAULT_EDITION) -> list[dict[str, Any]]:
    """The core rules as short topics, then every ability, piece of equipment, state and scenario."""
    return edition_of(ruleset_for(edition)).reference()


@router.get("/api/comparison")
def compared() -> list[dict[str, Any]]:
    """Every rule, with its `entries` in the reference of each edition that has it."""
    return comparison()
