"""The spells of Chthonian."""

from functools import partial

from aarklash.editions.common.conditions import All, AnyOf, Has, Not, OfPeople, Other, OtherHas
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import Aim, Targets
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import ByWound, Upkeep
from aarklash.editions.skirmish.rules.pieces import SpoilsAFace
from aarklash.kernel.effects import Grant, Until
from aarklash.kernel.messages import N_

_spell = partial(spell, "Chthonian", paths=("chthonian",))
_POSSESSED_DWARF = Other(All((OfPeople(("mid-nor",)), Has("possessed"))))
_UNNATURAL = AnyOf((OtherHas("possessed"), OtherHas("mutagenic"), OtherHas("living-dead")))


EFFECTS = (
    _spell(
        N_("Demonic Will"),
        N_("For the round, a Possessed, Mutagenic or Living-dead friend is Fierce."),
        grants=("fierce",),
        paths=("chthonian", "corruption"),
        price={"darkness": 2},
        difficulty=Targets(Stat.STR, 2),
        reach=15,
        aim=Aim.FRIEND,
        needs=All((_UNNATURAL, Not(OtherHas("fierce")))),
        until=Until.ROUND,
        intensity=2,
        cost=10,
        texts={"difficulty": N_("The target's STR + 2")},
    ),
    _spell(
        N_("Tentacular Outgrowth"),
        N_(
            "A Possessed friend of Mid-Nor has Additional limb, and Concentration/2 for STR and RES. It lasts while "
            "the magician pays 2 gems of Darkness in each maintenance phase."
        ),
        Upkeep({"darkness": 2}),
        grants=("additional-limb", Grant("concentration", 2, label="str res")),
        price={"darkness": 2},
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        needs=All((_POSSESSED_DWARF, Not(OtherHas("tentacular-outgrowth")))),
        until=Until.GAME,
        intensity=2,
        cost=12,
    ),
    _spell(
        N_("Curse of the Possessed"),
        N_("For the round, a 2 counts as a 1 on an enemy's Initiative, Attack, Defence and Aim tests."),
        SpoilsAFace(on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM)),
        guesses=("spoilt-face",),
        price={"darkness": 3},
        difficulty=10,
        reach=15,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        intensity=2,
        cost=12,
    ),
    _spell(
        N_("Demonic Regeneration"),
        N_("For the round, a Possessed friend of Mid-Nor has Regeneration/5 in place of Possessed."),
        grants=(Grant("regeneration", 5),),
        strips=("possessed",),
        price={"darkness": 1},
        difficulty=ByWound((5, 6, 7, 8)),
        reach=15,
        aim=Aim.FRIEND,
        needs=All((_POSSESSED_DWARF, Not(OtherHas("regeneration")))),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=11,
        texts={"difficulty": N_("5 if unhurt; 6, 7 or 8 by wound")},
    ),
    _spell(
        N_("Harassment"),
        N_("For the round, an enemy has -2 STR."),
        Adds(VALUE[Stat.STR], -2),
        id="harassment-spell",
        paths=("chthonian", "corruption"),
        price={"darkness": 1},
        difficulty=7,
        reach=10,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=10,
    ),
    _spell(
        N_("Celerity of the Shadows"),
        N_("For the round, a friend has +2.5 MOV."),
        Adds(VALUE[Stat.MOV], 2.5),
        paths=("chthonian", "corruption"),
        price={"darkness": 1},
        difficulty=7,
        reach=10,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=7,
    ),
)
