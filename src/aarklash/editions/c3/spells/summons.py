"""The book has rules for summoning, and prints no card that summons. These are the project's own."""

from typing import Any

from aarklash.cards.profiles import Base, Profile, Rank, Size
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.summoning import Controls, Summons
from aarklash.kernel.effects import Effect
from aarklash.kernel.messages import N_


def _summons(name: str, summary: str, creature: Profile, **card: Any) -> Effect:
    outcomes = (Summons(creature, 10),)
    return spell("Aarklash's own", name, summary, needs=Controls(creature), outcomes=outcomes, intensity=2, **card)


_RISEN = Profile(
    name="Risen bones",
    people="acheron",
    rank=Rank.CREATURE,
    cost=6,
    mov=7.5,
    ini=1,
    att=1,
    strength=3,
    defence=1,
    res=3,
    fear=4,
    abilities=("Living-dead",),
)
_EFFIGY = Profile(
    name="Clay effigy",
    people="elemental",
    rank=Rank.CREATURE,
    cost=14,
    size=Size.LARGE,
    base=Base.CREATURE,
    mov=7.5,
    ini=1,
    att=2,
    strength=6,
    defence=1,
    res=7,
    cou=5,
    abilities=("Construct",),
)

EFFECTS = (
    _summons(
        N_("Call of the Barrow"),
        N_("Not in the book. Summons Risen bones within 10 cm: Living-dead, ATT 1, STR 3, DEF 1, RES 3, FEAR 4."),
        _RISEN,
        paths=("necromancy",),
        price={"darkness": 3},
        difficulty=8,
        cost=18,
    ),
    _summons(
        N_("Waking of the Clay"),
        N_("Not in the book. Summons a Clay effigy within 10 cm: a Large Construct, ATT 2, STR 6, DEF 1, RES 7."),
        _EFFIGY,
        paths=("elemental",),
        price={"earth": 5},
        difficulty=10,
        cost=24,
    ),
)
