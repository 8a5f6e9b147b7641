"""The demo prints no spell. These are the project's own, open to any magician who masters their elements."""

from functools import partial

from aarklash.cards.profiles import Base, Profile, Rank, Size
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import Aim, Casters, Chosen, Targets
from aarklash.editions.common.mystic.reserves import ANY
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, Healable, Heals
from aarklash.editions.skirmish.mystic.summoning import Controls, Summons
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_spell = partial(spell, "Aarklash's own", paths=("elemental",), intensity=1, chapter=0)
_attack = partial(_spell, aim=Aim.ENEMY)
_boon = partial(_spell, aim=Aim.FRIEND, reach=15, until=Until.ROUND)
_creature = partial(Profile, people="elemental", rank=Rank.CREATURE, ini=2, att=2, defence=1)
_SHADE = _creature(name="Lesser shade", cost=7, mov=10.0, strength=3, res=2, fear=4)
_CAIRN = _creature(
    name="Walking cairn",
    cost=15,
    size=Size.LARGE,
    base=Base.CREATURE,
    mov=7.5,
    strength=6,
    res=7,
    cou=6,
)

EFFECTS = (
    _attack(
        N_("Raw Bolt"),
        N_("An enemy suffers a Damage roll of STR 2."),
        price={ANY: 2},
        difficulty=6,
        reach=20,
        outcomes=(Harms(2),),
        cost=6,
    ),
    _attack(
        N_("Ember Dart"),
        N_("An enemy suffers a Damage roll of STR 4."),
        price={"fire": 2},
        difficulty=7,
        reach=20,
        outcomes=(Harms(4),),
        frequency=2,
        cost=10,
    ),
    _attack(
        N_("Cinder Burst"),
        N_("An enemy and every fighter within 3 cm of him suffer a Damage roll of STR 3."),
        price={"fire": 3},
        difficulty=8,
        reach=15,
        outcomes=(Around(3, (Harms(3),), target_too=True),),
        intensity=2,
        cost=12,
    ),
    _attack(
        N_("Ice Needle"),
        N_("An enemy suffers a Damage roll whose STR is the magician's POW."),
        price={"water": 2},
        difficulty=7,
        reach=20,
        outcomes=(Harms(Casters(Stat.POW)),),
        cost=8,
    ),
    _attack(
        N_("Numbing Sleet"),
        N_("An enemy has -2 INI and -2.5 MOV."),
        Adds(VALUE[Stat.INI], -2),
        Adds(VALUE[Stat.MOV], -2.5),
        price={"water": 1},
        difficulty=6,
        reach=25,
        until=Until.ROUND,
        frequency=2,
        cost=5,
    ),
    _attack(
        N_("Thunderclap"),
        N_("An enemy suffers a Damage roll of STR 7."),
        price={"air": 2, "fire": 1},
        difficulty=9,
        reach=25,
        outcomes=(Harms(7),),
        intensity=2,
        cost=13,
    ),
    _boon(
        N_("Tailwind"),
        N_("A friend has +2.5 MOV and +1 INI."),
        Adds(VALUE[Stat.MOV], 2.5),
        Adds(VALUE[Stat.INI], 1),
        price={"air": 1},
        difficulty=6,
        frequency=2,
        cost=5,
    ),
    _spell(
        N_("Whirling Guard"),
        N_("Cast only as the magician's combat begins. He has +3 DEF in it."),
        Adds(VALUE[Stat.DEF], 3),
        price={"air": 2},
        difficulty=6,
        until=Until.COMBAT,
        ready=(Occasion(Hook.BEFORE_COMBAT),),
        cost=6,
    ),
    _boon(
        N_("Granite Hide"),
        N_("A friend has +2 RES for each gem of the price, which is X, from 1 to 3."),
        Adds(VALUE[Stat.RES], X(2)),
        price={"earth": Chosen()},
        choices=(1, 2, 3),
        difficulty=Chosen(plus=5),
        texts={"price": N_("X Earth"), "difficulty": N_("X + 5")},
        cost=8,
    ),
    _spell(
        N_("Rouse the Cairn"),
        N_("Summons a Walking cairn: Large, MOV 7.5, INI 2, ATT 2, STR 6, DEF 1, RES 7, COU 6."),
        price={"earth": 5},
        difficulty=9,
        reach=10,
        needs=Controls(_CAIRN),
        outcomes=(Summons(_CAIRN, 10),),
        intensity=3,
        cost=18,
    ),
    _boon(
        N_("Sunlit Blade"),
        N_("A friend has +1 ATT and +2 STR."),
        Adds(VALUE[Stat.ATT], 1),
        Adds(VALUE[Stat.STR], 2),
        price={"light": 2},
        difficulty=7,
        frequency=2,
        cost=8,
    ),
    _boon(
        N_("Mending Ray"),
        N_("A friend gets back 1 hit point."),
        price={"light": 2},
        difficulty=7,
        until=None,
        needs=Healable(),
        outcomes=(Heals(),),
        cost=8,
    ),
    _attack(
        N_("Leeching Gloom"),
        N_("An enemy has -1 ATT and -1 DEF."),
        Adds(VALUE[Stat.ATT], -1),
        Adds(VALUE[Stat.DEF], -1),
        price={"darkness": 2},
        difficulty=Targets(Stat.DIS, 4),
        reach=20,
        until=Until.ROUND,
        frequency=2,
        cost=7,
    ),
    _spell(
        N_("Beckon the Shade"),
        N_("Summons a Lesser shade: MOV 10, INI 2, ATT 2, STR 3, DEF 1, RES 2, FEAR 4."),
        price={"darkness": 3},
        difficulty=8,
        reach=10,
        needs=Controls(_SHADE),
        outcomes=(Summons(_SHADE, 10),),
        intensity=2,
        cost=14,
    ),
)
