"""The book has rules for miracles and communions, and prints no card. These are the project's own."""

from functools import partial

from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import IN_AURA, Aim
from aarklash.editions.common.pieces import Adds
from aarklash.editions.ragnarok.mystic import define
from aarklash.editions.ragnarok.mystic.define import at_start_of
from aarklash.editions.ragnarok.mystic.grimoire import OWN
from aarklash.editions.ragnarok.mystic.outcomes import WOUNDED, Harms, Heals
from aarklash.editions.ragnarok.state import Phase
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_miracle, _communion = (partial(one, group=OWN) for one in (define.miracle, define.communion))

EFFECTS = (
    _miracle(
        N_("Hallowed Edge"),
        N_("Not in the book. For the round a friendly Unit in his aura of faith has +1 STR."),
        Adds(VALUE[Stat.STR], 1),
        until=Until.ROUND,
        units=True,
        aspects=(1, 0, 0),
        difficulty=7,
        fervour=2,
        reach=IN_AURA,
        aim=Aim.FRIEND,
        cost=12,
    ),
    _miracle(
        N_("Rebuke"),
        N_("Not in the book. An enemy suffers a Damage Roll of STR 5."),
        does=(Harms(5),),
        aspects=(0, 0, 1),
        difficulty=7,
        fervour=2,
        reach=25,
        aim=Aim.ENEMY,
        cost=10,
    ),
    _miracle(
        N_("Laying On of Hands"),
        N_("Not in the book. Heals a Wound of the faithful's or of a friend in contact."),
        does=(Heals(),),
        needs=WOUNDED,
        aspects=(1, 0, 0),
        difficulty=6,
        fervour=1,
        aim=Aim.FRIEND,
        cost=8,
    ),
    _miracle(
        N_("Steadfast Hearts"),
        N_(
            "Not in the book. Called as the movement phase begins, with the T.F. left from the last round. For the "
            "round a friendly Unit in his aura of faith has +2 COU."
        ),
        Adds(VALUE[Stat.COU], 2),
        until=Until.ROUND,
        units=True,
        ready=(at_start_of(Phase.MOVEMENT),),
        aspects=(0, 1, 0),
        difficulty=6,
        fervour=1,
        reach=IN_AURA,
        aim=Aim.FRIEND,
        cost=6,
        share=0.05,
    ),
    _communion(
        N_("Mantle of the Host"),
        N_("Not in the book. For the round a friendly Unit has +1 in ATT, DEF and RES."),
        *(Adds(VALUE[stat], 1) for stat in (Stat.ATT, Stat.DEF, Stat.RES)),
        until=Until.ROUND,
        aspects=(1, 2, 1),
        difficulty=11,
        fervour=3,
        reach=30,
        aim=Aim.FRIEND,
        cost=20,
        share=0.4,
    ),
    _communion(
        N_("Verdict of Heaven"),
        N_("Not in the book. An enemy Unit suffers four Damage Rolls of STR 6."),
        does=(Harms(6, 4),),
        aspects=(1, 0, 2),
        difficulty=11,
        fervour=3,
        reach=35,
        aim=Aim.ENEMY,
        cost=22,
    ),
)
