"""Pasted text: stat lines, and lists as forums write them."""

from collections.abc import Sequence

from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.haul import Haul, Knowledge


def read(files: Sequence[File], knowledge: Knowledge) -> Haul | None:
    """None if these files are not of this kind."""
    return None


def read_file(file: File, knowledge: Knowledge, *, alone: bool = True) -> Haul | None:
    return read([file], knowledge)


def read_pasted(text: str, knowledge: Knowledge) -> Haul:
    return read_file(File("pasted text", text.encode()), knowledge) or Haul("pasted")
