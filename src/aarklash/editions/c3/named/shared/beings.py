"""Elementals and Immortals, and the Elements that they are bound to. Cards tell most of this by their names alone."""

from aarklash.cards.profiles import slug
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.table import Table

_IN_FRENCH = {"light": "lumiere", "darkness": "tenebres", "air": "air", "fire": "feu", "earth": "terre", "water": "eau"}
_ELEMENTAL = {"elemental", "elementaire", "familiar", "familier"}


class IsElemental(Condition, frozen=True):
    def holds(self, table: Table, bearer: int, about: About) -> bool:
        card = table[bearer].profile
        named = not card.character and not _ELEMENTAL.isdisjoint(slug(card.name).split("-"))
        return named or card.people == "elemental"


class BoundTo(Condition, frozen=True):
    """The bearer is an elemental being or an Immortal of this Element."""

    element: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        if table.has(bearer, f"being-of-{self.element}"):
            return True
        card = table[bearer].profile
        words = {*slug(card.name).split("-"), *map(slug, card.elements)}
        return IsElemental().holds(table, bearer, about) and not words.isdisjoint(
            (self.element, _IN_FRENCH[self.element])
        )
