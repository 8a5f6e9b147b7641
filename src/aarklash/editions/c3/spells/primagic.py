"""The spells of Primagic, which any magician may learn and pay for with any gems."""

from functools import partial

from aarklash.editions.c3.spells.targets import lacks_dis
from aarklash.editions.common.conditions import Has, Not, Other
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Casters
from aarklash.editions.common.mystic.reserves import ANY
from aarklash.editions.common.pieces import AtMost
from aarklash.editions.skirmish.conditions import Free
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.consequences import Walks
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.invoking import Occasion
from aarklash.editions.skirmish.mystic.opposing import RECOVERY
from aarklash.editions.skirmish.mystic.outcomes import Harms, Healable, Heals, Worked
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_spell = partial(spell, "Primagic", paths=("primagic",))


def _discipline(table: Table, cast: Cast) -> int:
    return 5 if lacks_dis(table, cast.target) else table.value(cast.target, Stat.DIS)


EFFECTS = (
    _spell(
        N_("Arrow of Mana"),
        N_("An enemy suffers a Damage roll whose STR is the magician's POW."),
        price={ANY: 2},
        difficulty=Casters(Stat.POW, 4),
        reach=20,
        aim=Aim.ENEMY,
        outcomes=(Harms(Casters(Stat.POW)),),
        frequency=2,
        intensity=1,
        cost=15,
        texts={"difficulty": N_("His POW + 4")},
    ),
    _spell(
        N_("Minor Cure"),
        N_("Heals a friend by one degree."),
        price={ANY: 3},
        difficulty=9,
        reach=10,
        aim=Aim.FRIEND,
        needs=Healable(),
        outcomes=(Heals(),),
        frequency=2,
        intensity=3,
        cost=16,
    ),
    _spell(
        N_("Aura of Authority"),
        N_("Cast as the round begins. The magician has Authority for the round."),
        grants=("authority",),
        ready=(Occasion(Hook.ROUND_BEGINS),),
        price={ANY: 2},
        difficulty=6,
        needs=Not(Has("authority")),
        until=Until.ROUND,
        intensity=2,
        cost=10,
    ),
    _spell(
        N_("Mystical Galvanisation"),
        N_("For the round, a friend has +1 on Initiative, Attack, Defence, Aim, Power and divination tests."),
        Bonus(1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.POW, Stat.FAITH), when=Not(Styled(RECOVERY))),
        price={ANY: 3},
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=12,
    ),
    _spell(
        N_("Elemental Chains"),
        N_("For the round, an enemy cannot pursue."),
        AtMost(Hook.PURSUITS, 0),
        price={ANY: 2},
        difficulty=Worked(_discipline),
        reach=20,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        intensity=1,
        cost=10,
        texts={"difficulty": N_("The target's DIS, or 5 if he has none")},
    ),
    _spell(
        N_("Forced March"),
        N_("A friend who is free of any opponent walks at once. It takes nothing from his own activation."),
        price={ANY: 2},
        difficulty=7,
        reach=15,
        aim=Aim.FRIEND,
        needs=Other(Free()),
        outcomes=(Walks(),),
        frequency=2,
        intensity=2,
        cost=16,
    ),
)
