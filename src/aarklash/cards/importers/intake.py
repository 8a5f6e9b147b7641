"""From a user's files to the library: finding the reader, and keeping all that it found or nothing."""

from collections.abc import Sequence

from aarklash.cards.importers import battlescribe, confede, sheets, texts
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.haul import Haul, Knowledge
from aarklash.kernel.errors import BadInput

_READERS = (confede.read, battlescribe.read, sheets.read, texts.read)


def read_files(files: Sequence[File], place: str, knowledge: Knowledge) -> Haul:
    for reader in _READERS:
        if haul := reader(files, knowledge):
            return haul
    raise BadInput(f"{place}: holds no cards or army that Aarklash can read")
