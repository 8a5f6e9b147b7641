"""The route of the rules reference."""

from typing import Any

from fastapi import APIRouter

from aarklash.editions.lookup import edition_of, ruleset_for

router = APIRouter()


@router.get("/api/rules")
def rules() -> list[dict[str, Any]]:
    """The core rules as short topics, then every ability, piece of equipment, state and scenario."""
    return edition_of(ruleset_for("c3")).reference()
