"""Cards of other editions, in the second. The guide changes no figure, so most of a card carries over as it is."""

from typing import ClassVar

from aarklash.cards.profiles import Rank
from aarklash.editions.converting import Converter, Draft
from aarklash.editions.skirmish.building.army_rules import MOST_ON_A_CARD


class Converter2(Converter):
    renamed: ClassVar = {"cursed": "Cursed by the gods", "master-marksman": "Master archer"}
    # The guide keeps the re-roll of the Griffin and Mid-Nor faithful, with no name for it.
    implied: ClassVar = ("Illuminated",)
    nearest: ClassVar = {"robustness": ("Possessed",)}

    def adapt(self, draft: Draft) -> None:
        card = draft.card
        if card.per_card is None and not (card.character or card.machine):
            draft.note("assumed", "per-card", "per_card", count=MOST_ON_A_CARD)
        if card.rank is Rank.AVATAR:
            draft.change(rank=Rank.DEAN)
            draft.note("assumed", "avatar", "rank")
