"""The Confédé's card database: a workbook for each table. docs/importing-confede.md lists what is guessed."""

from collections.abc import Sequence

from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.confede.extras import read_extras
from aarklash.cards.importers.confede.fighters import read_fighters
from aarklash.cards.importers.confede.notes import Notes
from aarklash.cards.importers.confede.tables import Tables, find_tables
from aarklash.cards.importers.haul import CONFEDE, Haul, Knowledge


def read(files: Sequence[File], knowledge: Knowledge) -> Haul | None:
    """None if these files are not of this kind."""
    notes = Notes(Haul(CONFEDE, "Confédération du Dragon Rouge"))
    tables = find_tables(files, notes)
    return None if tables is None else read_tables(tables, knowledge, notes)


def read_tables(tables: Tables, knowledge: Knowledge, notes: Notes) -> Haul:
    haul = notes.haul
    fighters = read_fighters(tables, knowledge, notes)
    for _, profile in fighters:
        haul.add(profile)
    for extra in read_extras(tables, fighters, knowledge, notes):
        haul.add(extra)
    notes.finish()
    return haul
