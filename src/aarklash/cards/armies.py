"""An army, with every profile written out."""

from typing import Annotated

from msgspec import Meta, Struct

from aarklash.cards.affiliations import Affiliation
from aarklash.cards.extras import LISTS, Extra
from aarklash.cards.profiles import Name, Names, Profile, slug
from aarklash.kernel.language import tr

MOST_FIGHTERS = 100
# The fighters that an import puts on one card, where its list does not say.
ON_A_CARD = 3
# For an army of Units.
MOST_UNITS, MOST_CARDS, MOST_IN_UNITS = 200, 1000, 2000
Count = Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)]
Datum = Annotated[float, Meta(ge=0, le=9999)]
Points = Annotated[int, Meta(ge=1, le=100_000)]


class Card(Struct, frozen=True, omit_defaults=True):
    """A reference card: `count` fighters of one profile, or a commander with the rest of his war-staff."""

    fighter: Profile
    count: Count = 1
    staff: Annotated[tuple[Profile, ...], Meta(max_length=10)] = ()
    spells: Names = ()
    miracles: Names = ()
    virtues: Names = ()
    artefacts: Names = ()
    capacities: Names = ()
    # The servants of an immobile war machine.
    crew: Annotated[tuple[Profile, ...], Meta(max_length=10)] = ()
    # The army's own copies of the cards that the lists above name, where it has any.
    copies: Annotated[tuple[Extra, ...], Meta(max_length=500)] = ()
    # In an army of Units: the index of its Unit, how many of its fighters are Leaders, and what the first of them is.
    unit: Annotated[int, Meta(ge=0, lt=MOST_UNITS)] | None = None
    leaders: Annotated[int, Meta(ge=0, le=MOST_FIGHTERS)] = 0
    chief: bool = False
    army_standard: bool = False
    # What the book leaves to its fighters' own cards, by the key that an effect asks for it with.
    figures: Annotated[tuple[tuple[Name, Datum], ...], Meta(max_length=100)] = ()
    summons: Annotated[tuple[tuple[Name, Profile], ...], Meta(max_length=20)] = ()

    @property
    def profiles(self) -> tuple[Profile, ...]:
        return (self.fighter,) * self.count + self.staff + self.crew

    @property
    def extras(self) -> tuple[str, ...]:
        return self.spells + self.miracles + self.virtues + self.artefacts + self.capacities

    @property
    def gifts(self) -> tuple[str, ...]:
        """What the copies that it names give to its fighters."""
        giving = [one for one in self.copies if one.gives]
        named = [one for one in giving if slug(one.name) in map(slug, getattr(self, LISTS[one.kind]))]
        return tuple(gift for one in named for gift in one.gives)


class UnitPlan(Struct, frozen=True, omit_defaults=True):
    """A Unit, which the cards that name it make up. `front` is the number of files that it deploys in."""

    name: Name | None = None
    front: Count | None = None
    scattered: bool = False


class Army(Struct, frozen=True, kw_only=True):
    name: Name
    edition: Name
    people: Name
    points: Points | None = None
    # The format that it is built for, such as "tournament", and the rules that its players have switched off.
    format: Name | None = None
    waived: Names = ()
    cards: Annotated[tuple[Card, ...], Meta(min_length=1, max_length=MOST_CARDS)]
    affiliation: Affiliation | None = None
    units: Annotated[tuple[UnitPlan, ...], Meta(max_length=MOST_UNITS)] = ()

    def __post_init__(self) -> None:
        total = sum(card.count + len(card.staff) + len(card.crew) for card in self.cards)
        if total > (most := MOST_IN_UNITS if self.units else MOST_FIGHTERS):
            raise ValueError(tr("{total} fighters are over the limit of {most} for an army", total=total, most=most))
        if len(self.cards) > MOST_CARDS:
            raise ValueError(tr("{count} cards are over the limit of {most}", count=len(self.cards), most=MOST_CARDS))
        if any(card.unit is not None and card.unit >= len(self.units) for card in self.cards):
            raise ValueError(tr("a card names a Unit that the army does not have"))

    def by_unit(self) -> list[tuple[UnitPlan, list[int]]]:
        """Each Unit with the indexes of its cards. A card that names none, as for a skirmish, is a Unit by itself."""
        units: list[tuple[UnitPlan, list[int]]] = [(plan, []) for plan in self.units]
        for number, card in enumerate(self.cards):
            if card.unit is None:
                units.append((UnitPlan(), [number]))
            else:
                units[card.unit][1].append(number)
        return [unit for unit in units if unit[1]]

    @property
    def profiles(self) -> list[Profile]:
        return [profile for card in self.cards for profile in card.profiles]

    @property
    def cost(self) -> int:
        """The printed A.P. alone. An edition's `cost` adds spells and artefacts."""
        return sum(profile.cost for profile in self.profiles)
