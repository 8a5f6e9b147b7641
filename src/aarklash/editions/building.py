"""What the army builder and `army check` need from an edition. Each struct here encodes as JSON."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from aarklash.cards.affiliations import Affiliation
from aarklash.cards.armies import Army, Card
from aarklash.cards.extras import LISTS, Extra, Kind
from aarklash.cards.profiles import Profile
from aarklash.editions.converting import Conversion
from aarklash.editions.rolls import UnitFacts


class Named(Struct, frozen=True):
    """A rule, a format or a people."""

    id: str
    name: str
    summary: str


class Quota(Struct, frozen=True):
    id: str
    name: str
    used: int
    limit: int
    least: int = 0


class Problem(Struct, frozen=True):
    rule: str
    message: str
    remedy: str
    # The index of the card at fault, if it is one card's.
    card: int | None = None
    waived: bool = False


class Asked(Struct, frozen=True):
    """What the book leaves to a card, for the effect named `what`. `default` stands in until it is `given`."""

    key: str
    label: str
    what: str
    default: str
    given: bool
    # The least and the most of a figure. A profile has none, and a people instead.
    span: tuple[float, float] | None = None
    people: str = ""


class Verdict(Struct, frozen=True):
    legal: bool
    cost: int
    # What each card costs, with all its fighters and all that they have.
    costs: tuple[int, ...]
    quotas: tuple[Quota, ...]
    problems: tuple[Problem, ...]
    # What is not enforced, and what converting its cards took.
    notes: tuple[str, ...]
    # The same, card by card, for those of another edition.
    conversions: tuple[Conversion, ...] = ()
    # In an army of Units, what the edition says of each.
    units: tuple[UnitFacts, ...] = ()
    # Card by card.
    asks: tuple[tuple[Asked, ...], ...] = ()


class Offer(Struct, frozen=True):
    kind: Kind
    name: str
    # For each fighter of the card.
    cost: int
    enforced: bool
    # It is the book's, so an army needs no copy of it.
    in_book: bool
    extra: Extra
    # The name of the book's card that it plays as, if any.
    plays_as: str = ""

    def given_to(self, card: Card) -> Card:
        return give(card, self.extra, copied=not self.in_book)


def give(card: Card, extra: Extra, *, copied: bool) -> Card:
    field, copies = LISTS[extra.kind], (extra,) * (copied and extra not in card.copies)
    return replace(card, copies=card.copies + copies, **{field: (*getattr(card, field), extra.name)})


class Builder(ABC):
    """An army given to it may have no cards yet. An unknown `format` or `waived` rule raises `BadInput`."""

    # Whether its armies are made of Units.
    makes_units = False
    usual_points = 300

    def unit_size(self, profile: Profile) -> int:
        """In an army of Units: how many such fighters make the least Unit, or 0 if he is an Independent."""
        return 1

    def posts(self, card: Card) -> list[str]:
        """Which of a Unit's keys `leader`, `chief` and `army_standard` a card might have."""
        return []

    @abstractmethod
    def check(self, army: Army, rival: Army | None = None, options: Sequence[str] = ()) -> Verdict:
        """With a `rival`, the rules on a pair of armies are checked too. `options` are the game's."""

    @abstractmethod
    def affiliations(self) -> list[Affiliation]:
        """Those that come with Aarklash, if the edition has any."""

    @abstractmethod
    def per_card(self, profile: Profile) -> int:
        """How many such fighters one card may stand for."""

    @abstractmethod
    def rules(self) -> list[Named]:
        """The rules that `Army.waived` may name. The summary of each is its remedy."""

    @abstractmethod
    def formats(self) -> list[Named]:
        """What `Army.format` may name. The first is that of an army that names none."""

    @abstractmethod
    def peoples(self) -> list[Named]: ...

    @abstractmethod
    def book(self) -> list[Extra]:
        """The edition's own spells, miracles, virtues, artefacts and capacities."""

    @abstractmethod
    def offers(self, army: Army, card_index: int, extras: Iterable[Extra] = ()) -> list[Offer]:
        """What a card's fighter may take now, from the book and from `extras`, whatever the points left."""

    @abstractmethod
    def may_join(self, army_people: str, profile: Profile) -> bool: ...

    @abstractmethod
    def complete(self, army: Army, fighters: Mapping[str, Profile], rng: Random) -> Army:
        """The army with its points filled, and no new problem. Raises `BadInput` if it has no limit."""

    @abstractmethod
    def random_army(
        self, people: str, points: int, fighters: Mapping[str, Profile], rng: Random, format: str | None = None
    ) -> Army:
        """A legal army. Raises `BadInput` if these fighters make none."""
