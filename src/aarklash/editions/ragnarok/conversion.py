"""Cards of other editions, in Rag'Narok. It was made to use Confrontation's, so no figure changes."""

from typing import ClassVar

from aarklash.cards import DEFAULT_EDITION
from aarklash.cards.armies import MOST_IN_UNITS
from aarklash.editions.converting import Converter


class RagnarokConverter(Converter):
    most_fighters = MOST_IN_UNITS
    borrows_from = (DEFAULT_EDITION,)
    renamed: ClassVar = {
        "cursed": "Cursed by the Gods",
        "fine-blade": "Master swordsman",
        "master-marksman": "Master archer/crossbowman",
        "sacred-weapon": "Sacred weapons",
        "sword-axe": "Sword-axes",
    }
    # Its Characters counter-attack and strike as masters, and its faithful re-roll, by rules with no name.
    implied: ClassVar = ("Counter-attack", "Master strike", "Sequence", "Illuminated", "Enlightened")
    nearest: ClassVar = {
        "war-staff": (),
        "assault-fire": ("Instinctive firing",),
        "infiltration": ("Scout",),
        "precision": ("Sharp shooter",),
        "reflexes": ("Vivacity",),
        "rigour": ("Fanaticism",),
        "robustness": ("Possessed",),
    }
