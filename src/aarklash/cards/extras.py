"""The card of a spell, a miracle, a virtue, an artefact or a capacity that comes from a library or an army file."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from aarklash.cards.profiles import Cost, Figure, Name, Names, slug

Text = Annotated[str, Meta(max_length=20_000)]


class Kind(StrEnum):
    SPELL = "spell"
    MIRACLE = "miracle"
    VIRTUE = "virtue"
    ARTEFACT = "artefact"
    CAPACITY = "capacity"


# The list of an army's card that names each kind.
LISTS = dict(zip(Kind, ("spells", "miracles", "virtues", "artefacts", "capacities"), strict=True))


class Extra(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """It plays if the edition knows its name or `plays_as`, at the edition's cost. Otherwise it is not enforced."""

    kind: Kind
    name: Name
    plays_as: Name | None = None
    # None where the source gives none.
    cost: Cost | None = None
    other_cost: Cost | None = None
    text: Text = ""
    # What else the card prints, as pairs such as ("difficulty", "8").
    facts: Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=20)] = ()
    # Who may take it. An empty list rules nobody out. `paths` are a spell's paths or a miracle's cults.
    peoples: Names = ()
    bearers: Annotated[tuple[Name, ...], Meta(max_length=2000)] = ()
    paths: Names = ()
    elements: Names = ()
    intensity: Figure = 0
    aspects: tuple[Figure, Figure, Figure] | None = None
    # What its bearer has by it: abilities as cards print them, and changes such as "RES +1".
    gives: Names = ()


Copies = dict[tuple[Kind, str], Extra]


def by_name(extras: Iterable[Extra]) -> Copies:
    """As an army's cards know them: by their kind and the slug of their name."""
    return {(one.kind, slug(one.name)): one for one in extras}


def copies_named(lists: Mapping[str, Iterable[str]], copies: Mapping[tuple[Kind, str], Extra]) -> tuple[Extra, ...]:
    """Those that a card's lists name, each once."""
    names = dict.fromkeys((kind, slug(name)) for kind, field in LISTS.items() for name in lists.get(field, ()))
    return tuple(copies[name] for name in names if name in copies)
