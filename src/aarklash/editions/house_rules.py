"""What rule packs change in an edition."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar, cast

from msgspec import Struct, defstruct

from aarklash.cards.profiles import Profile
from aarklash.kernel.effects import Effect
from aarklash.kernel.packs import Pack

Cells = tuple[tuple[int, ...], ...]
S = TypeVar("S", bound=Struct)


class Unplayable(Exception):
    """An edition has nothing that stands for a piece, a condition or an outcome."""


class PackScenario(NamedTuple):
    """One of the book's with another length, or else a scenario `file`."""

    name: str
    summary: str
    based_on: str = ""
    rounds: int = 0
    file: Any = None


@dataclass
class HouseRules:
    """Filled in as packs are read. An edition is then assembled with it, and it changes no more."""

    packs: tuple[Pack, ...] = ()
    # By id. One of the book's ids replaces that effect.
    effects: dict[str, Effect] = field(default_factory=dict)
    fighters: dict[str, Profile] = field(default_factory=dict)
    # By the slug of a fighter's name, since armies hold their own copies of cards.
    costs: dict[str, int] = field(default_factory=dict)
    scenarios: dict[str, PackScenario] = field(default_factory=dict)
    # As `packs/adventures.py` reads them.
    adventures: dict[str, Any] = field(default_factory=dict)
    wound_table: Cells | None = None
    # In place of the figures that the book has lost.
    figures: dict[str, tuple[float, ...]] = field(default_factory=dict)
    # For each language, the packs' texts by what they are in play.
    translations: dict[str, dict[str, str]] = field(default_factory=dict)

    def amend(self, effects: Sequence[Effect]) -> Sequence[Effect]:
        return tuple(({one.id: one for one in effects} | self.effects).values()) if self.effects else effects

    def damage(self, roll: type[S]) -> type[S]:
        """The edition's Damage roll. With another Wound Table it is a type of its own, so no cache confuses the two."""
        if self.wound_table is None:
            return roll
        return cast(type[S], defstruct(roll.__name__, (), bases=(roll,), namespace={"cells": self.wound_table}))
