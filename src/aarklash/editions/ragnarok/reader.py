"""What the lists of a card may name in Rag'Narok."""

from collections.abc import Iterable
from typing import ClassVar

from aarklash.editions.ragnarok.building.catalogue import BOUGHT
from aarklash.editions.skirmish.reader import CardReader
from aarklash.kernel.effects import Effect


class Reader(CardReader):
    """A revised card is of one kind, whether it is a spell, a miracle, an object or a capacity."""

    kinds: ClassVar[dict[str, tuple[str, ...]]] = {
        "spells": ("spell", "ritual", "card"),
        "miracles": ("miracle", "communion", "card"),
        "virtues": (),
        "artefacts": ("artefact", "card", "equipment"),
        "capacities": ("card", "equipment"),
    }

    def __init__(self, effects: Iterable[Effect]) -> None:
        super().__init__(effects)
        self._extras["capacities"] |= {key: one for key, one in self._printable.items() if BOUGHT in one.tags}
