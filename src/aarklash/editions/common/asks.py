"""Figures and profiles that the book leaves to a card. An army's card gives them, and ours stand in until it does."""

from collections.abc import Mapping

from msgspec import Struct

from aarklash.cards.armies import Card
from aarklash.cards.profiles import Profile
from aarklash.editions.common.arena import Arena
from aarklash.editions.common.define import mark
from aarklash.kernel.effects import Borne, Effect
from aarklash.kernel.messages import N_

# A figure is borne like an effect, so that the odds see it being read.
NOTE = mark(N_("Card figure"), N_("A figure that the book leaves to this fighter's own card."))


class Ask(Struct, frozen=True):
    """A figure. Its key is the army file's, and is unique in the edition."""

    key: str
    label: str
    default: float
    least: float = 0
    most: float = 99
    # Whether it is the effect's cost in A.P.
    prices: bool = False

    def of(self, table: Arena, fighter: int) -> float:
        notes = (one.x for one in table[fighter].effects if one.effect == NOTE.id and one.label == self.key)
        return min(max(next(notes, self.default), self.least), self.most)

    def whole(self, table: Arena, fighter: int) -> int:
        return int(self.of(table, fighter))


class AskProfile(Struct, frozen=True):
    """A fighter whom an effect brings into play."""

    key: str
    label: str
    default: Profile

    def of(self, table: Arena, fighter: int) -> Profile:
        cards: list[Card] = [card for army in table.setup.armies for card in army.cards]
        number: int = table[fighter].card
        return dict(cards[number].summons if number < len(cards) else ()).get(self.key, self.default)


def noted(figures: Mapping[str, float]) -> list[Borne]:
    return [Borne(NOTE.id, int(x) if x == int(x) else x, label=key, known=True) for key, x in figures.items()]


def price(effect: Effect, figures: Mapping[str, float]) -> int:
    given = (figures[ask.key] for ask in effect.asks if isinstance(ask, Ask) and ask.prices and ask.key in figures)
    return int(next(given, effect.cost))
