"""What a reader found, before any of it is kept."""

from collections import ChainMap, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, cast

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.armies import Army
from aarklash.cards.extras import Extra
from aarklash.cards.numbering import Numbering
from aarklash.cards.profiles import Profile, slug
from aarklash.cards.shelves import OWN, STARTER, card_id
from aarklash.kernel.files import is_device

PASTED, CONFEDE = "pasted", "confede"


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

    def joined(self, fighters: dict[str, Profile], extras: dict[str, Extra]) -> "Knowledge":
        """With these cards too, as they are when it is asked. Nothing is copied, however large the library."""
        return self._replace(
            fighters=ChainMap(fighters, cast(Any, self.fighters)), extras=ChainMap(extras, cast(Any, self.extras))
        )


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
    _numberings: dict[type, Numbering] = field(
        default_factory=lambda: defaultdict(Numbering), init=False, repr=False, compare=False
    )

    def cards(self) -> list[tuple[str, Profile | Extra]]:
        return [*self.fighters.items(), *self.extras.items()]

    def add(self, card: Profile | Extra, key: str = "") -> str:
        """Take a card under its name, or under `key`, numbered if that is taken. The id is returned."""
        cards: dict[str, Any] = self.fighters if isinstance(card, Profile) else self.extras
        found = self._numberings[type(card)].free(card_id(self.source, key or card.name), cards)
        cards[found] = card
        return found


def source_for(name: str, longest: int = 50) -> str:
    """A file's name must not take the shelf of another kind of source, nor one that Windows cannot store."""
    source = slug(slug(name)[:longest]) or "cards"
    return f"{source}-file" if source in (STARTER, OWN, PASTED, CONFEDE) or is_device(source) else source


def shelve_new(haul: Haul, cards: Iterable[tuple[str, Profile | Extra]], knowledge: Knowledge) -> None:
    """Take those of an army's cards, with their keys, that no other source has."""
    known = (*knowledge.fighters.items(), *knowledge.extras.items())
    held = {one for key, one in known if not key.startswith(f"{haul.source}/")}
    for key, card in cards:
        if card not in held:
            held.add(card)
            haul.add(card, key)
