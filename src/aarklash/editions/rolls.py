"""A muster roll: all that an edition has to say of an army, for those who print it."""

from typing import NamedTuple

from msgspec import Struct

from aarklash.cards.armies import Army
from aarklash.cards.profiles import Profile


class Summary(NamedTuple):
    """A rule that the army uses. `kind` is "ability", "equipment", or the kind of an extra."""

    kind: str
    name: str
    text: str = ""
    # Headings, with what the card prints under each.
    figures: tuple[tuple[str, str], ...] = ()
    cost: int | None = None
    enforced: bool = True
    # The text of the army's own copy, beside the summary of what the table plays.
    own_text: str = ""
    caveat: str = ""
    # The abilities that a spell or an artefact gives.
    gives: tuple["Summary", ...] = ()


class Entry(NamedTuple):
    """Fighters of one card who are alike."""

    profile: Profile
    number: int
    # "staff" or "crew", or nothing for the card's own fighters.
    part: str
    # For all of them, with their extras and discounts.
    cost: int
    # What he has without its being printed, and what is printed but not enforced.
    by_right: tuple[str, ...]
    unenforced: tuple[str, ...]
    rules: tuple[Summary, ...]
    extras: tuple[Summary, ...]
    # 0 in an edition whose wounds have names.
    hit_points: int = 0
    # In an army of Units: what he is in it, such as "Leader", and his combat dice.
    posts: tuple[str, ...] = ()
    combat_dice: int = 0


class UnitFacts(Struct, frozen=True):
    """A Unit as it will deploy. `cards` are indexes among the army's."""

    name: str
    cards: tuple[int, ...]
    cost: int
    numbers: int
    front: int
    scattered: bool
    category: int
    domination: int


class MusterRoll(NamedTuple):
    army: Army
    cost: int
    cards: tuple[tuple[Entry, ...], ...]
    warnings: tuple[str, ...]
    units: tuple[UnitFacts, ...] = ()

    @property
    def entries(self) -> list[Entry]:
        return [entry for card in self.cards for entry in card]

    @property
    def summaries(self) -> list[Summary]:
        """Each rule once, in the order of the cards."""
        found = [one for entry in self.entries for one in entry.rules + entry.extras]
        return list(dict.fromkeys(found + [given for one in found for given in one.gives]))
