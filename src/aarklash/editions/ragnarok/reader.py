"""What the lists of a card may name in Rag'Narok."""

from collections.abc import Iterable
from typing import ClassVar

from aarklash.cards.armies import Card
from aarklash.cards.profiles import Profile
from aarklash.editions.common.reader import CardReader
from aarklash.editions.ragnarok.building.catalogue import BOUGHT, PRINTABLE
from aarklash.kernel.effects import Borne, Effect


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
        self._printable |= {key: one for key, one in self._by_name("card").items() if PRINTABLE in one.tags}

    def outfit(self, profile: Profile, card: Card | None) -> tuple[tuple[Borne, ...], int]:
        """A card that is his by name, or is printed on his own, does not work twice for being listed too."""
        effects, cost = super().outfit(profile, card)
        own = self.read(profile).effects
        has = {one.effect for one in own if PRINTABLE in self._effects[one.effect].tags}
        return (*own, *(one for one in effects[len(own) :] if one.effect not in has)), cost
