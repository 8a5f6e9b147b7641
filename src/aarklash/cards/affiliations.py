"""Affiliations and their Solos, and what they give to a fighter."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from aarklash.cards.extras import Extra, Kind, Text
from aarklash.cards.profiles import Cost, Name, Names, Profile, slug
from aarklash.kernel.documents import Document
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr

_RAISE = re.compile(r"(?i)(MOV|INI|ATT|STR|DEF|RES|AIM|COU|FEAR|DIS|POW) ?([-+]\d{1,2}(?:\.\d)?)")
_FIELDS = {"str": "strength", "def": "defence"}


class Solo(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    cost: Cost = 0
    gives: Names = ()
    # The fighters who may take it. An empty list rules nobody out.
    bearers: Names = ()
    text: Text = ""

    @property
    def card(self) -> Extra:
        """A card buys a Solo as one of its capacities."""
        text = self.text or ", ".join(self.gives)
        return Extra(
            kind=Kind.CAPACITY, name=self.name, cost=self.cost, gives=self.gives, bearers=self.bearers, text=text
        )


class Affiliation(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """Every fighter of the army has what it `gives`, and all but the `chief` pay its `cost`."""

    name: Name
    people: Name | None = None
    chief: Name | None = None
    cost: Cost = 0
    gives: Names = ()
    # The names, ranks and abilities of those who may not serve in it.
    bars: Names = ()
    text: Text = ""
    solos: Annotated[tuple[Solo, ...], Meta(max_length=50)] = ()
    # The edition whose book has it. Such a one binds only its own people, and that edition's effects charge its cost.
    edition: Name | None = None

    def gifts(self, profile: Profile) -> Names:
        return () if self.edition and profile.people != self.people else self.gives

    def dues(self, profile: Profile) -> int:
        if self.edition:
            return 0
        names = (profile.name, profile.name.partition("(")[0])
        return 0 if self.chief and slug(self.chief) in map(slug, names) else self.cost

    def barring(self, profile: Profile) -> str | None:
        own = (slug(profile.name), profile.rank.value)
        return next((one for one in self.bars if slug(one) in own or profile.prints(slug(one))), None)


@cache
def starter_affiliations() -> tuple[Affiliation, ...]:
    document = Document(Path(__file__).parent / "starter" / "affiliations.toml")
    return document.convert(document.data["affiliations"], tuple[Affiliation, ...], ("affiliations",))


def affiliation_named(name: str) -> Affiliation:
    known = {slug(one.name): one for one in starter_affiliations()}
    if slug(name) not in known:
        hint = did_you_mean(name, [one.name for one in known.values()]) or tr(
            "; write yours out as an [affiliation] table"
        )
        raise BadInput(tr('no affiliation is named "{name}"{hint}', name=name[:200], hint=hint))
    return known[slug(name)]


def gifted(profile: Profile, gifts: Iterable[str]) -> Profile:
    """A gift is an ability as cards print it, or a change such as "RES +1" to a characteristic that he has."""
    for gift in gifts:
        if not (found := _RAISE.fullmatch(gift)):
            profile = replace(profile, abilities=tuple(dict.fromkeys((*profile.abilities, gift))))
            continue
        field = _FIELDS.get(found[1].lower(), found[1].lower())
        if (value := getattr(profile, field)) is not None:
            profile = replace(profile, **{field: type(value)(min(max(value + float(found[2]), 0), 99))})
    return profile
