"""Pasted text: stat lines, and lists as forums write them."""

from collections.abc import Sequence

from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.haul import Haul, Knowledge


def read(files: Sequence[File], knowledge: Knowledge) -> Haul | None:
    """None if these files are not of this kind."""
    return None
