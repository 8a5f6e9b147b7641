"""Looking through the library."""

from typing import Any, NamedTuple

from aarklash.cards import DEFAULT_EDITION, library
from aarklash.cards.army_files import as_table, profile_as_data
from aarklash.cards.naming import mentions
from aarklash.cards.profiles import slug

Data = dict[str, Any]
_FIGURES = ("mov", "ini", "att", "str", "def", "res", "dis")


class Wanted(NamedTuple):
    """What is left empty fits every card. Each that fits is given as data, with its id and its source."""

    search: str = ""
    people: str = ""
    rank: str = ""
    ability: str = ""
    source: str = ""
    edition: str = ""
    min_cost: int = 0
    max_cost: int | None = None

    def fighters(self) -> list[Data]:
        # A file leaves these out.
        blank: Data = {"character": False, **dict.fromkeys(_FIGURES, 0), "abilities": [], "equipment": []}
        return [
            card | {field: value for field, value in blank.items() if field not in card}
            for card in self._among({key: profile_as_data(one) for key, one in library.fighters().items()})
            if slug(self.people) in ("", card["people"]) and self.edition in ("", card.get("edition", DEFAULT_EDITION))
        ]

    def extras(self) -> list[Data]:
        cards, people = {key: as_table(one) for key, one in library.extras().items()}, slug(self.people)
        return [card for card in self._among(cards) if not people or people in card.get("peoples", [people])]

    def _among(self, cards: dict[str, Data]) -> list[Data]:
        return [
            {"id": key, "source": library.source_of(key), **card}
            for key, card in cards.items()
            if (slug(self.search) in slug(key) or mentions([card["name"]], self.search))
            and slug(self.source) in ("", library.source_of(key))
            and slug(self.rank) in ("", card.get("rank"))
            and mentions(card.get("abilities", []) + card.get("equipment", []), self.ability)
            and self.min_cost <= card.get("cost", 0)
            and (self.max_cost is None or card.get("cost", 0) <= self.max_cost)
        ]
