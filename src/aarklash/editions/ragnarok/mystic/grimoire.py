"""The book has rules for spells and rituals, and prints no card. These are the project's own."""

from functools import partial

from aarklash.cards.profiles import Profile, Rank
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import Aim, Boost, Cast, Casters, Chosen, School
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic import define
from aarklash.editions.ragnarok.mystic.define import ON_HIS_TURN, at_start_of
from aarklash.editions.ragnarok.mystic.outcomes import (
    WOUNDED,
    Dissipates,
    Harms,
    Heals,
    Injures,
    Splashes,
    Unless,
    under_a,
)
from aarklash.editions.ragnarok.mystic.powers import Worked
from aarklash.editions.ragnarok.mystic.summoning import Summons
from aarklash.editions.ragnarok.mystic.working import Maintained
from aarklash.editions.ragnarok.pieces import lowers
from aarklash.editions.ragnarok.rules.wound_table import SERIOUS
from aarklash.editions.ragnarok.state import Phase
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

OWN = N_("Aarklash's own")
_spell, _ritual = (partial(one, group=OWN, paths=("primagic",)) for one in (define.spell, define.ritual))
_elemental = partial(_spell, paths=("elemental",))

SHAMBLER = Profile(
    name="Barrow shambler",
    people="acheron",
    cost=6,
    mov=7.5,
    ini=1,
    att=1,
    strength=3,
    defence=1,
    res=3,
    fear=4,
    rank=Rank.IRREGULAR,
    abilities=("Living-dead",),
)


def _half_its_numbers(field: Field, cast: Cast) -> int:
    return (len(field.unit(cast.target).members) + 1) // 2


EFFECTS = (
    _spell(
        N_("Mana Dart"),
        N_("Not in the book. An enemy suffers a Damage Roll whose STR is the magician's POW."),
        does=(Harms(Casters(Stat.POW)),),
        price={"any": 2},
        difficulty=8,
        reach=30,
        aim=Aim.ENEMY,
        frequency=2,
        intensity=1,
        cost=12,
    ),
    _spell(
        N_("Unweaving"),
        N_("Not in the book. Ends one spell that a fighter or his Unit is under. It cannot end a ritual."),
        does=(Dissipates(School.SPELL),),
        needs=under_a(School.SPELL),
        price={"any": 2},
        difficulty=7,
        reach=30,
        aim=Aim.ANYONE,
        intensity=1,
        cost=6,
    ),
    _elemental(
        N_("Burst of Cinders"),
        N_("Not in the book. A Damage Roll of STR 5 on an enemy, and on a 5 or a 6 on each miniature within 2.5 cm."),
        does=(Splashes((Harms(5),)),),
        price={"fire": 3},
        difficulty=8,
        reach=25,
        aim=Aim.ENEMY,
        intensity=3,
        cost=18,
    ),
    _elemental(
        N_("Hide of Slate"),
        N_("Not in the book. For the round a friendly Unit has +1 RES, or +2 for two more gems paid after the roll."),
        Adds(VALUE[Stat.RES], X()),
        until=Until.ROUND,
        units=True,
        x=1,
        boosts=(Boost(2, {"earth": 2}),),
        price={"earth": 3},
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        intensity=3,
        cost=15,
    ),
    _elemental(
        N_("Following Wind"),
        N_("Not in the book. Cast as the movement phase begins. For the round a friendly Unit has +2.5 MOV."),
        Adds(VALUE[Stat.MOV], 2.5),
        until=Until.ROUND,
        units=True,
        ready=(at_start_of(Phase.MOVEMENT),),
        price={"air": 2},
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        intensity=2,
        cost=10,
        share=0.03,
    ),
    _elemental(
        N_("Undertow"),
        N_(
            "Not in the book. The magician sets the difficulty X. An enemy who fails an Initiative test of X suffers "
            "a Damage Roll in the column 1/2."
        ),
        does=(Unless((Injures(SERIOUS),), Stat.INI, Chosen()),),
        choices=(8, 6, 7, 9, 10, 11, 12),
        price={"water": 2},
        difficulty=Chosen(),
        reach=25,
        aim=Aim.ENEMY,
        frequency=2,
        intensity=2,
        cost=12,
        texts={"difficulty": N_("Free")},
    ),
    _elemental(
        N_("Mending Touch"),
        N_("Not in the book. Heals a Wound of the magician's or of a friend in contact. Also cast as combat begins."),
        does=(Heals(),),
        needs=WOUNDED,
        ready=(ON_HIS_TURN, at_start_of(Phase.COMBAT)),
        price={"light": 2},
        difficulty=7,
        aim=Aim.FRIEND,
        intensity=2,
        cost=10,
    ),
    _elemental(
        N_("Clinging Gloom"),
        N_("Not in the book. Each Unit that lies half within 8 cm of an enemy has -1 INI and ATT for the round."),
        *lowers(Stat.INI, Stat.ATT),
        until=Until.ROUND,
        area=8,
        price={"darkness": 3},
        difficulty=8,
        reach=25,
        aim=Aim.ENEMY,
        intensity=3,
        cost=14,
    ),
    _spell(
        N_("Warding Sigil"),
        N_("Not in the book. The magician has +3 RES, for as long as he pays a gem at the end of each round."),
        Adds(VALUE[Stat.RES], 3),
        Maintained({"any": 1}),
        until=Until.GAME,
        price={"any": 2},
        difficulty=7,
        intensity=1,
        cost=6,
    ),
    _spell(
        N_("Barrow Levy"),
        N_("Not in the book. Summons X Barrow shamblers, up to four: Living-dead, ATT 1, STR 3, DEF 1, RES 3, FEAR 4."),
        does=(Summons(SHAMBLER, Chosen(), 15),),
        paths=("necromancy",),
        choices=(1, 2, 3, 4),
        price={"darkness": Chosen(plus=1)},
        difficulty=Chosen(plus=6),
        intensity=3,
        cost=22,
        texts={"price": N_("1 Darkness, and 1 for each"), "difficulty": N_("6, and 1 for each")},
    ),
    _ritual(
        N_("Hail of Shards"),
        N_("Not in the book. An enemy Unit suffers six Damage Rolls of STR 6."),
        does=(Harms(6, 6),),
        price={"any": 8},
        difficulty=9,
        reach=50,
        aim=Aim.ENEMY,
        cost=25,
    ),
    _ritual(
        N_("Leaden Sky"),
        N_("Not in the book. For the round an enemy Unit has -2 in INI, ATT and DEF."),
        *lowers(Stat.INI, Stat.ATT, Stat.DEF, by=2),
        until=Until.ROUND,
        price={"any": Worked(_half_its_numbers)},
        difficulty=9,
        reach=40,
        aim=Aim.ENEMY,
        cost=20,
        share=0.4,
        texts={"price": N_("A gem for every two miniatures in the Unit")},
    ),
    _ritual(
        N_("Tide of Fury"),
        N_("Not in the book. It takes two rounds. For the rest of the battle, a friendly Unit has another combat die."),
        Adds(Hook.COMBAT_DICE, 1),
        until=Until.GAME,
        rounds=2,
        paths=("elemental",),
        price={"water": 8},
        difficulty=9,
        reach=40,
        aim=Aim.FRIEND,
        cost=35,
        share=0.4,
    ),
)
