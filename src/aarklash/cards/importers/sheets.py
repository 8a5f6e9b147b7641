"""Spreadsheets of cards or of an army: CSV and XLSX."""

from collections.abc import Sequence

from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.haul import Haul, Knowledge


def read(files: Sequence[File], knowledge: Knowledge) -> Haul | None:
    """None if these files are not of this kind."""
    return None


def read_file(file: File, knowledge: Knowledge, *, alone: bool = True) -> Haul | None:
    return read([file], knowledge)


def may_list_an_army(file: File) -> bool:
    return b"[[cards]]" in file.data
