"""Neither text prints a spell. These are the project's own, open to any magician who masters their elements."""

from functools import partial

from aarklash.cards.profiles import Profile, Rank
from aarklash.editions.c2.mystic.areas import OnHisCard
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import CONTACT, NO_RANGE, Aim, Boost, Chosen
from aarklash.editions.common.mystic.reserves import ANY
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Around, ByWound, Harms, Healable, Heals
from aarklash.editions.skirmish.mystic.summoning import Controls, Summons
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

# These cards set no Frequency of their own below what a Virtuoso can cast, unless they say so.
_spell = partial(spell, "Aarklash's own", paths=("elemental",), intensity=1, frequency=5, chapter=0)
_hostile = partial(_spell, aim=Aim.ENEMY, reach=20)
_friendly = partial(_spell, aim=Aim.FRIEND, reach=15)
_GHOUL = Profile(
    name="Grave ghoul",
    people="acheron",
    rank=Rank.CREATURE,
    cost=8,
    mov=10.0,
    ini=1,
    att=2,
    strength=4,
    defence=1,
    res=4,
    fear=4,
    abilities=("Living-dead",),
)

EFFECTS = (
    _hostile(
        N_("Mana Spark"),
        N_("An enemy suffers a Damage roll of STR 1."),
        outcomes=(Harms(1),),
        difficulty=6,
        price={ANY: 2},
        cost=7,
    ),
    _hostile(
        N_("Firebrand"),
        N_("The magician sets the difficulty X, from 5 to 12. An enemy suffers a Damage roll of STR X - 4."),
        outcomes=(Harms(Chosen(plus=-4)),),
        choices=range(5, 13),
        difficulty=Chosen(),
        texts={"difficulty": N_("Free")},
        price={"fire": 2},
        intensity=2,
        cost=13,
    ),
    _spell(
        N_("Ring of Embers"),
        N_("Every other fighter within range, friend or enemy, suffers a Damage roll of STR 2."),
        outcomes=(Around(8, (Harms(2),)),),
        reach=8,
        difficulty=8,
        price={"fire": 3},
        frequency=1,
        intensity=2,
        cost=10,
    ),
    _friendly(
        N_("Edge of Dawn"),
        N_("A friend, and the others of his card who are in range, have +1 ATT and +1 STR."),
        Adds(VALUE[Stat.ATT], 1),
        Adds(VALUE[Stat.STR], 1),
        outcomes=(OnHisCard(),),
        until=Until.ROUND,
        difficulty=7,
        price={"light": 2},
        cost=10,
    ),
    _friendly(
        N_("Balm of Noon"),
        N_("A friend's wound improves by one degree."),
        outcomes=(Heals(),),
        needs=Healable(),
        difficulty=ByWound((6, 6, 8, 10)),
        texts={"difficulty": N_("6, 8 or 10, for a Light, Serious or Critical Wound")},
        price={"light": 2},
        cost=9,
    ),
    _hostile(
        N_("Withering"),
        N_("An enemy has X less RES, where X is 1 to 3. If that takes it below 0, he is Killed Outright."),
        Adds(VALUE[Stat.RES], X(-1)),
        choices=(1, 2, 3),
        until=Until.ROUND,
        difficulty=Chosen(plus=6),
        texts={"price": N_("X Darkness"), "difficulty": N_("X + 6")},
        price={"darkness": Chosen()},
        intensity=2,
        cost=11,
    ),
    _spell(
        N_("Open Grave"),
        N_("Summons a Grave ghoul: Living-dead, MOV 10, INI 1, ATT 2, STR 4, DEF 1, RES 4, FEAR 4."),
        outcomes=(Summons(_GHOUL, 10),),
        needs=Controls(_GHOUL),
        reach=10,
        difficulty=8,
        price={"darkness": 3},
        frequency=1,
        intensity=2,
        cost=16,
    ),
    _hostile(
        N_("Stinging Gale"),
        N_("An enemy, and the others of his card who are in range, have -1 on the die of Initiative and Aim tests."),
        Bonus(-1, on=(Stat.INI, Stat.AIM)),
        outcomes=(OnHisCard(),),
        until=Until.ROUND,
        reach=30,
        difficulty=6,
        price={"air": 1},
        cost=7,
    ),
    _hostile(
        N_("Far Lightning"),
        N_("An enemy in sight, however far, suffers a Damage roll of STR 3."),
        outcomes=(Harms(3),),
        reach=NO_RANGE,
        difficulty=9,
        price={"air": 3},
        frequency=1,
        intensity=2,
        cost=14,
    ),
    _hostile(
        N_("Fist of Flint"),
        N_("An enemy in contact suffers a Damage roll of STR 6."),
        outcomes=(Harms(6),),
        reach=CONTACT,
        difficulty=7,
        price={"earth": 2},
        cost=8,
    ),
    _friendly(
        N_("Bones of the Hill"),
        N_("A friend has +2 RES for the rest of the game. It does not add to itself."),
        Adds(VALUE[Stat.RES], 2),
        until=Until.GAME,
        difficulty=8,
        price={"earth": 3},
        intensity=2,
        cost=12,
    ),
    _hostile(
        N_("Water Lash"),
        N_("An enemy suffers a Damage roll of STR X, which is 2. After a success, 2 more gems of Water make it 5."),
        outcomes=(Harms(Chosen()),),
        x=2,
        boosts=(Boost(5, {"water": 2}),),
        difficulty=7,
        price={"water": 2},
        cost=11,
    ),
    _friendly(
        N_("Mirror of Rain"),
        N_("A friend has +2 DEF."),
        Adds(VALUE[Stat.DEF], 2),
        until=Until.ROUND,
        difficulty=6,
        price={"water": 1},
        cost=7,
    ),
    _hostile(
        N_("Sucking Mire"),
        N_("An enemy has -1 on the die of Attack and Defence tests."),
        Bonus(-1, on=(Stat.ATT, Stat.DEF)),
        until=Until.ROUND,
        difficulty=7,
        price={"earth": 1, "water": 1},
        cost=9,
    ),
)
