"""What a reader found, before any of it is kept."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any, NamedTuple

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.armies import Army
from aarklash.cards.extras import Extra
from aarklash.cards.profiles import Profile, slug


class Skipped(NamedTuple):
    name: str
    # With its place: the file, and the row or the entry.
    reason: str


class Knowledge(NamedTuple):
    """What a reader may ask of the edition, and of the library as it stands."""

    # Whether an ability or a piece of equipment, as printed in English, is enforced.
    enforces: Callable[[str], bool]
    # The book's spells, miracles, virtues and artefacts, under their English names.
    book: Sequence[Extra]
    fighters: Mapping[str, Profile]
    extras: Mapping[str, Extra]
    # The ids of the editions that can be played.
    editions: Sequence[str] = (DEFAULT_EDITION,)
    # That of the cards and the lists that name none.
    edition: str = DEFAULT_EDITION
    # The editions whose armies are made of Units.
    of_units: Sequence[str] = ()


@dataclass
class Haul:
    # A slug that names where the cards come from. Importing it again replaces them.
    source: str
    title: str = ""
    fighters: dict[str, Profile] = field(default_factory=dict)
    extras: dict[str, Extra] = field(default_factory=dict)
    armies: list[Army] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    # Each guess and each thing not understood, with its place.
    warnings: list[str] = field(default_factory=list)
    # Its cards join those that the source already has, and replace only those of the same id.
    adds: bool = False
    _numbers: dict[tuple[type, str], Iterator[int]] = field(default_factory=dict, init=False, repr=False, compare=False)

    def cards(self) -> list[tuple[str, Profile | Extra]]:
        return [*self.fighters.items(), *self.extras.items()]

    def add(self, card: Profile | Extra, key: str = "") -> str:
        """Take a card under its name, or under `key`, numbered if that is taken. The id is returned."""
        cards: dict[str, Any] = self.fighters if isinstance(card, Profile) else self.extras
        wanted = f"{self.source}/{slug(key or card.name)[:90] or 'card'}"
        numbers = self._numbers.setdefault((type(card), wanted), count(2))
        found = next(one for one in chain([wanted], (f"{wanted}-{n}" for n in numbers)) if one not in cards)
        cards[found] = card
        return found
