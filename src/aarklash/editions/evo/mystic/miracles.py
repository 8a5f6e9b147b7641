"""The demo prints no miracle. These are the project's own, open to every cult."""

from functools import partial

from aarklash.cards.profiles import Profile, Rank, Size
from aarklash.editions.common.conditions import Friend
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import IN_AURA, Aim
from aarklash.editions.common.pieces import Adds
from aarklash.editions.evo.mystic.summoning import Mourns, Resurrects
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.editions.skirmish.mystic.outcomes import Around, Bestows, Harms, Healable, Heals
from aarklash.editions.skirmish.mystic.summoning import Controls, Summons
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_miracle = partial(miracle, "Aarklash's own", paths=("universal",), chapter=0)
_WISP = Profile(
    name="Votive wisp",
    people="elemental",
    rank=Rank.CREATURE,
    cost=6,
    size=Size.SMALL,
    mov=12.5,
    ini=4,
    att=1,
    strength=2,
    defence=3,
    res=1,
    cou=6,
)

EFFECTS = (
    _miracle(
        N_("Guided Hand"),
        N_("A friend has +1 ATT and +1 DEF."),
        Adds(VALUE[Stat.ATT], 1),
        Adds(VALUE[Stat.DEF], 1),
        aspects=(0, 1, 0),
        fervour=1,
        difficulty=6,
        reach=IN_AURA,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        cost=6,
    ),
    _miracle(
        N_("Closing of Wounds"),
        N_("A friend gets back 1 hit point."),
        aspects=(1, 0, 0),
        fervour=2,
        difficulty=6,
        reach=10,
        aim=Aim.FRIEND,
        needs=Healable(),
        outcomes=(Heals(),),
        cost=8,
    ),
    _miracle(
        N_("Smiting Word"),
        N_("An enemy suffers a Damage roll of STR 4."),
        aspects=(0, 0, 1),
        fervour=2,
        difficulty=7,
        reach=15,
        aim=Aim.ENEMY,
        outcomes=(Harms(4),),
        cost=9,
    ),
    _miracle(
        N_("Mantle of the Devout"),
        N_("The faithful has +3 RES."),
        Adds(VALUE[Stat.RES], 3),
        fervour=1,
        difficulty=6,
        until=Until.ROUND,
        cost=5,
    ),
    _miracle(
        N_("Chorus of Wrath"),
        N_("The faithful and every friend in his aura have +2 STR until the end of the round."),
        Adds(VALUE[Stat.STR], 2),
        aspects=(0, 1, 1),
        fervour=3,
        difficulty=7,
        reach=IN_AURA,
        outcomes=(Around(IN_AURA, (Bestows(),), Friend(), target_too=True),),
        cost=11,
    ),
    _miracle(
        N_("Weight of Doubt"),
        N_("An enemy has -1 ATT and -2 COU."),
        Adds(VALUE[Stat.ATT], -1),
        Adds(VALUE[Stat.COU], -2),
        aspects=(0, 1, 0),
        fervour=1,
        difficulty=6,
        reach=20,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        cost=6,
    ),
    _miracle(
        N_("Second Dawn"),
        N_("A killed friend of 20 A.P. or less, who is no Character and was not summoned, is resurrected."),
        aspects=(2, 0, 0),
        fervour=4,
        difficulty=9,
        reach=10,
        needs=Mourns(20),
        outcomes=(Resurrects(20),),
        cost=16,
    ),
    _miracle(
        N_("Votive Flame"),
        N_("Summons a Votive wisp: Small, MOV 12.5, INI 4, ATT 1, STR 2, DEF 3, RES 1, COU 6."),
        aspects=(1, 1, 0),
        fervour=3,
        difficulty=7,
        reach=10,
        needs=Controls(_WISP),
        outcomes=(Summons(_WISP, 10),),
        cost=12,
    ),
)
