"""Cards of other editions, in EVO. The demo has no flight, no war machines and no Size above Large."""

from typing import ClassVar

from msgspec.structs import replace

from aarklash.cards.profiles import Size
from aarklash.editions.converting import Converter, Draft
from aarklash.editions.skirmish.building.army_rules import MOST_ON_A_CARD

# That of a machine whose servants aimed for it.
_GUNNERS_AIM = 3


class ConverterEvo(Converter):
    affiliations = True
    renamed: ClassVar = {
        "resolution": "Resolute",
        "illuminated": "Enlightened",
        "master-archer-crossbowman": "Master marksman",
    }
    nearest: ClassVar = {
        "war-staff": (),
        "enormous": ("Divine blood", "Robustness"),
        "colossal": ("Divine blood", "Robustness", "Steadfast"),
        "gigantic": ("Divine blood", "Robustness", "Steadfast"),
        "being-of-light": ("Righteous",),
        "being-of-darkness": ("Righteous",),
        "being-of-destiny": ("Consciousness",),
        "loved-by-the-gods": ("Luck",),
        "hardened": ("Luck",),
    }

    def adapt(self, draft: Draft) -> None:
        card = draft.card
        if card.per_card is None and not card.character:
            draft.note("assumed", "per-card", "per_card", count=MOST_ON_A_CARD)
        if card.size is Size.VERY_LARGE:
            draft.note("assumed", "very-large", "size")
        if card.mov_flying is not None:
            draft.change(mov_flying=None, mov=card.mov or card.mov_flying)
            draft.note("lost", "grounded", "mov_flying", mov=draft.card.mov)
        if card.weapon and card.weapon.artillery:
            draft.change(weapon=replace(card.weapon, artillery=None, zone=False))
            draft.note("lost", "artillery", card.weapon.name)
        if card.machine:
            draft.change(machine=None)
            draft.give("Construct")
            draft.note("assumed", "machine", "machine")
            if card.weapon and card.aim is None:
                draft.change(aim=_GUNNERS_AIM)
                draft.note("assumed", "gunner", "aim", aim=_GUNNERS_AIM)
