"""The spells of Hermetism."""

from functools import partial

from aarklash.editions.common.conditions import All, Friend, Kin, Not, OtherHas
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, ByX, Cast, Chosen
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Harms, Healable, Heals, Worked
from aarklash.editions.skirmish.mystic.standings import InHisCombat, InHisLeadership, XUpTo
from aarklash.editions.skirmish.pieces import Radiates
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_spell = partial(spell, "Hermetism", paths=("hermetism",))


def _wounded_enough(table: Table, caster: int, about: About) -> bool:
    return about.other is not None and about.figure <= table[about.other].wound


def _glow_difficulty(table: Table, cast: Cast) -> int:
    return 6 + table[cast.target].wound + cast.x


EFFECTS = (
    _spell(
        N_("Chastisement of Light"),
        N_("X enemies, no more than the magician's POW, each suffer a Damage roll of STR 5."),
        price={"light": Chosen(times=2)},
        difficulty=Chosen(plus=7),
        reach=20,
        aim=Aim.ENEMY,
        needs=XUpTo(Stat.POW),
        choices=tuple(range(1, 21)),
        many=True,
        outcomes=(Harms(5),),
        intensity=4,
        cost=16,
        texts={"price": N_("2 Light for each target"), "difficulty": N_("7, and 1 for each target")},
    ),
    _spell(
        N_("Calming Glow"),
        N_("Heals a friend by X degrees: one, or two."),
        price={"light": ByX((2, 5))},
        difficulty=Worked(_glow_difficulty),
        reach=15,
        aim=Aim.FRIEND,
        needs=All((Healable(), Holds(_wounded_enough))),
        choices=(1, 2),
        outcomes=(Heals(Chosen()),),
        intensity=3,
        cost=15,
        texts={
            "price": N_("2 Light, or 5 for two degrees"),
            "difficulty": N_("8, 9 or 10 by wound, and 1 more for two degrees"),
        },
    ),
    _spell(
        N_("Fiery Assault"),
        N_("For the round, a friend has Assault fire."),
        grants=("assault-fire",),
        paths=("hermetism", "circaeus"),
        price={"light": 2},
        difficulty=8,
        reach=20,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("assault-fire")),
        until=Until.ROUND,
        frequency=3,
        intensity=3,
        cost=13,
    ),
    _spell(
        N_("Crown of Glory"),
        N_(
            "For the round, a friend's Leadership reaches 10 cm further, and those of his camp and people in his own "
            "aura have +1 STR."
        ),
        Adds(Hook.LEADERSHIP, 10),
        Radiates(Adds(VALUE[Stat.STR], 1), All((Kin(), InHisLeadership()))),
        tags=("leadership",),
        price={"light": 3},
        difficulty=10,
        reach=20,
        aim=Aim.FRIEND,
        needs=OtherHas("leadership"),
        until=Until.ROUND,
        intensity=3,
        cost=15,
    ),
    _spell(
        N_("Troubling Aura"),
        N_("For the round, the enemies in the magician's combat have -1 on Attack and Defence tests."),
        Radiates(Bonus(-1, on=(Stat.ATT, Stat.DEF)), All((Not(Friend()), InHisCombat()))),
        price={"light": 2},
        difficulty=8,
        until=Until.ROUND,
        intensity=1,
        cost=7,
    ),
)
