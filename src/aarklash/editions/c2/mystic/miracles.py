"""Neither text prints a miracle. These are the project's own, open to every cult."""

from functools import partial

from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import CONTACT, IN_AURA, Aim, Chosen
from aarklash.editions.common.pieces import Adds, X
from aarklash.editions.skirmish.mystic.believers import Believer
from aarklash.editions.skirmish.mystic.define import miracle
from aarklash.editions.skirmish.mystic.outcomes import Around, Bestows, Harms, Healable, Heals
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_miracle = partial(miracle, "Aarklash's own", paths=("universal",), chapter=0)
_blessing = partial(_miracle, aim=Aim.FRIEND, reach=IN_AURA, until=Until.ROUND, fervour=1)

EFFECTS = (
    _blessing(
        N_("Shepherd's Ward"),
        N_("A friend has +2 RES."),
        Adds(VALUE[Stat.RES], 2),
        difficulty=6,
        aspects=(1, 0, 0),
        cost=6,
    ),
    _blessing(
        N_("Kindled Zeal"),
        N_("A friend has +1 INI and +1 ATT."),
        Adds(VALUE[Stat.INI], 1),
        Adds(VALUE[Stat.ATT], 1),
        difficulty=6,
        aspects=(0, 1, 0),
        cost=6,
    ),
    _blessing(
        N_("Trial of Strength"),
        N_("The faithful sets the difficulty, from 5 to 11. A friend has X more STR, which is 4 less than that."),
        Adds(VALUE[Stat.STR], X()),
        choices=range(1, 8),
        difficulty=Chosen(plus=4),
        texts={"difficulty": N_("Free")},
        aspects=(0, 0, 1),
        cost=8,
    ),
    _miracle(
        N_("Laying On of Hands"),
        N_("The wound of a friend in contact, or the faithful's own, improves by one degree."),
        outcomes=(Heals(),),
        needs=Healable(),
        aim=Aim.FRIEND,
        reach=CONTACT,
        difficulty=6,
        fervour=1,
        aspects=(1, 0, 0),
        cost=7,
    ),
    _miracle(
        N_("Anathema"),
        N_("An enemy suffers a Damage roll of STR 3."),
        outcomes=(Harms(3),),
        aim=Aim.ENEMY,
        reach=20,
        difficulty=7,
        fervour=2,
        aspects=(0, 0, 1),
        cost=10,
    ),
    _miracle(
        N_("Dust to Dust"),
        N_("An enemy has -3 RES. If that takes it below 0, he is Killed Outright."),
        Adds(VALUE[Stat.RES], -3),
        until=Until.ROUND,
        aim=Aim.ENEMY,
        reach=15,
        difficulty=8,
        fervour=2,
        aspects=(0, 1, 1),
        cost=11,
    ),
    _miracle(
        N_("Litany of Shields"),
        N_("The faithful and every believer in his aura have +1 DEF until the end of the round."),
        Adds(VALUE[Stat.DEF], 1),
        outcomes=(Around(IN_AURA, (Bestows(),), Believer(), target_too=True),),
        reach=IN_AURA,
        difficulty=7,
        fervour=2,
        aspects=(1, 1, 0),
        cost=10,
    ),
    _miracle(
        N_("Arm of the God"),
        N_("The faithful has +1 ATT and +3 STR."),
        Adds(VALUE[Stat.ATT], 1),
        Adds(VALUE[Stat.STR], 3),
        until=Until.ROUND,
        difficulty=6,
        fervour=1,
        cost=7,
    ),
)
