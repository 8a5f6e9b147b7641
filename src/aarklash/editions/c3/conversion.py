"""Cards of other editions, in the third."""

from typing import ClassVar

from aarklash.editions.converting import Converter, Draft
from aarklash.editions.skirmish.building.army_rules import MOST_ON_A_CARD


class Converter3(Converter):
    renamed: ClassVar = {
        "resolute": "Resolution",
        "enlightened": "Illuminated",
        "master-marksman": "Master archer",
        "cursed-by-the-gods": "Cursed",
    }
    nearest: ClassVar = {"war-staff": (), "robustness": ("Possessed",)}

    def adapt(self, draft: Draft) -> None:
        card = draft.card
        if card.per_card not in (None, MOST_ON_A_CARD) and not card.character:
            draft.note("changed", "card-of-three", "per_card", count=MOST_ON_A_CARD)
        if card.prints("incarnation"):
            cost = card.cost if card.character else min(card.cost * 2, 9999)
            kept = tuple(one for one in card.abilities if one.strip().casefold() != "incarnation")
            draft.change(character=True, cost=cost, abilities=kept)
            draft.note("changed", "incarnate", "Incarnation", cost=cost)
