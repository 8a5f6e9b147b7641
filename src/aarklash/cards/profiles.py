"""A fighter's reference card."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

from msgspec import Meta, Struct, field

from aarklash.kernel.language import tr

_NO_LETTERS = re.compile(r"[\W_]+")
Name = Annotated[str, Meta(min_length=1, max_length=200)]
Figure = Annotated[int, Meta(ge=0, le=99)]
Cost = Annotated[int, Meta(ge=0, le=9999)]
Length = Annotated[float, Meta(ge=0, le=1000)]
Names = Annotated[tuple[Name, ...], Meta(max_length=100)]


class Size(StrEnum):
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"
    VERY_LARGE = "very-large"


class Base(StrEnum):
    INFANTRY = "infantry"
    CAVALRY = "cavalry"
    CREATURE = "creature"
    LARGE_CREATURE = "large-creature"


class Role(StrEnum):
    MUSICIAN = "musician"
    STANDARD_BEARER = "standard-bearer"


class Rank(StrEnum):
    IRREGULAR = "irregular"
    REGULAR = "regular"
    VETERAN = "veteran"
    CREATURE = "creature"
    INITIATE = "initiate"
    DEVOUT = "devout"
    SPECIAL = "special"
    ELITE = "elite"
    ADEPT = "adept"
    ZEALOT = "zealot"
    LIVING_LEGEND = "living-legend"
    MASTER = "master"
    DEAN = "dean"
    MAJOR_ALLY = "major-ally"
    VIRTUOSO = "virtuoso"
    AVATAR = "avatar"


RANK_CATEGORY = dict(zip(Rank, (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4), strict=True))
# Width of the front, then depth.
BASE_SIZE = {
    Base.INFANTRY: (2.5, 2.5),
    Base.CAVALRY: (2.5, 5.0),
    Base.CREATURE: (3.75, 3.75),
    Base.LARGE_CREATURE: (5.0, 5.0),
}
SMALL_PEOPLES = ("no-dan-kar", "tir-na-bor", "mid-nor")
STATURE = {Size.SMALL: 1, Size.MEDIUM: 2, Size.LARGE: 3, Size.VERY_LARGE: 4}


class Calibre(StrEnum):
    LIGHT = "light"
    HEAVY = "heavy"


class Access(StrEnum):
    FRONT = "front"
    SIDES = "sides"
    REAR = "rear"


class Weapon(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: Name
    strength: Figure = field(name="str")
    ranges: tuple[Length, Length, Length]
    # Artillery perforates, unless it has a zone effect.
    artillery: Calibre | None = None
    zone: bool = False

    def __post_init__(self) -> None:
        if list(self.ranges) != sorted(self.ranges):
            raise ValueError(tr("ranges go from short to long, as in [20, 40, 60]"))
        if self.zone and self.artillery is None:
            raise ValueError(tr('a weapon with a zone effect needs artillery = "light" or "heavy"'))


class Machine(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a war machine's cards add. One with a `crew` is immobile."""

    structure: Figure = 0
    weight: Figure = 0
    crew: Figure = 0
    # The least AIM and DIS of a substitute for a servant. With neither, it takes no substitutes.
    substitute_aim: Figure | None = None
    substitute_dis: Figure | None = None
    # Added to the difficulty of its shots for each missing crewman. Without it, a short crew cannot fire.
    undermanned: Figure | None = None
    # Its marksman can fire in any direction.
    turret: bool = False
    access: Access = Access.SIDES


class Profile(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """The printed values. A characteristic that the card lacks is None where the rules ask, and otherwise 0."""

    name: Name
    people: Name
    rank: Rank = Rank.REGULAR
    character: bool = False
    role: Role | None = None
    cost: Cost
    size: Size = Size.MEDIUM
    base: Base = Base.INFANTRY
    mov: Length = 0.0
    mov_flying: Length | None = None
    ini: Figure = 0
    att: Figure = 0
    strength: Figure = field(default=0, name="str")
    defence: Figure = field(default=0, name="def")
    res: Figure = 0
    aim: Figure | None = None
    cou: Figure | None = None
    fear: Figure | None = None
    dis: Figure = 0
    pow: Figure | None = None
    aspects: tuple[Figure, Figure, Figure] | None = None
    cult: Name | None = None
    aura: Length | None = None
    elements: Names = ()
    paths: Names = ()
    abilities: Names = ()
    equipment: Names = ()
    weapon: Weapon | None = None
    machine: Machine | None = None
    # A second costing, where the source has one.
    other_cost: Cost | None = None
    # The name of a file among the data folder's pictures, for his token.
    picture: Annotated[str, Meta(pattern=r"^[0-9a-f]{16,64}\.png$")] | None = None
    # The edition that the card was written for. One that names none is read as a card of the default edition.
    edition: Name | None = None
    # How many such fighters one card stands for, in the editions that leave this to the card.
    per_card: Annotated[int, Meta(ge=1, le=99)] | None = None

    def __post_init__(self) -> None:
        if self.cou is not None and self.fear is not None:
            raise ValueError(tr("a card has cou or fear, never both"))

    @property
    def morale(self) -> int:
        """COU, or the FEAR that stands in for it."""
        return self.cou or self.fear or 0

    @property
    def marksman(self) -> bool:
        return self.aim is not None and self.weapon is not None

    def prints(self, *abilities: str) -> bool:
        """Whether the card prints one of these abilities, given as slugs."""
        names = _bare_names(self.abilities)
        return any(ability.replace("-", "") in names for ability in abilities)


@lru_cache(4096)
def _bare_names(abilities: tuple[str, ...]) -> frozenset[str]:
    return frozenset(slug(re.split(r"[/\d]", printed)[0]).replace("-", "") for printed in abilities)


def slug(name: str) -> str:
    """A name without its case, accents or punctuation: "Tir-Nâ-Bor" and "tir na bor" are the same."""
    if not name.isascii():
        name = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not unicodedata.combining(letter))
    return _NO_LETTERS.sub("-", name.casefold()).strip("-")
