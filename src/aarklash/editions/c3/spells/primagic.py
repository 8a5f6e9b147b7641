"""The spells of Primagic, which any magician may learn and pay for with any gems."""

from functools import partial

from aarklash.editions.c3.mystic.define import spell
from aarklash.editions.c3.mystic.opposing import RECOVERY
from aarklash.editions.c3.mystic.outcomes import Harms, Healable, Heals
from aarklash.editions.c3.mystic.powers import Aim, Casters
from aarklash.editions.c3.mystic.reserves import ANY
from aarklash.editions.c3.pieces import Bonus, Styled
from aarklash.editions.skirmish.conditions import Not
from aarklash.editions.skirmish.hooks import Stat
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_spell = partial(spell, "Primagic", paths=("primagic",))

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
)
