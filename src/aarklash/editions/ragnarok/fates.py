"""Who fell in a battle, and to which card."""

from aarklash.editions.base import Fate
from aarklash.editions.ragnarok.field import Field


def fates(field: Field) -> list[Fate]:
    # In the order of the muster, Unit by Unit.
    places = [
        (seat, number)
        for seat, army in enumerate(field.setup.armies)
        for _, numbers in army.by_unit()
        for number in numbers
        for _ in army.cards[number].profiles
    ]

    def slayer(by: int | None, seat: int) -> int | None:
        return None if by is None or by >= len(places) or places[by][0] == seat else places[by][1]

    return [
        Fate(seat, card, field.cost(one.id), one.out, slayer(one.felled_by, seat) if one.out else None)
        for one, (seat, card) in zip(field.state.fighters, places, strict=False)
    ]
