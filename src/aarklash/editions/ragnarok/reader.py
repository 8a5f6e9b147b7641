"""What the lists of a card may name in Rag'Narok."""

from typing import ClassVar

from aarklash.editions.skirmish.reader import CardReader


class Reader(CardReader):
    """A revised card is of one kind, whether it is a spell, a miracle, an object or a capacity."""

    kinds: ClassVar[dict[str, tuple[str, ...]]] = {
        "spells": ("spell", "ritual", "card"),
        "miracles": ("miracle", "communion", "card"),
        "virtues": (),
        "artefacts": ("artefact", "card", "equipment"),
        "capacities": ("card", "equipment"),
    }
