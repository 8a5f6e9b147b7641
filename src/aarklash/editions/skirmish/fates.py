"""Who fell in a skirmish, and to which card."""

from aarklash.editions.base import Fate
from aarklash.editions.skirmish.table import Table


def fates(table: Table) -> list[Fate]:
    """What a summoned creature slays counts for the card that summoned it."""
    armies, fighters = table.setup.armies, table.state.fighters
    places = [
        (seat, number)
        for seat, army in enumerate(armies)
        for number, card in enumerate(army.cards)
        for _ in card.profiles
    ]

    def slayer(by: int | None, seat: int) -> int | None:
        while by is not None and by >= len(places):
            by = fighters[by].summoner
        return None if by is None or places[by][0] == seat else places[by][1]

    return [
        Fate(seat, card, table.cost(one.id), one.out, slayer(one.slain_by, seat) if one.out else None)
        for one, (seat, card) in zip(fighters, places, strict=False)
    ]
