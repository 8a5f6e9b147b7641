"""The spells of Necromancy."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.conditions import All, InMelee, Not, OtherHas
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Targets
from aarklash.editions.common.mystic.reserves import DARKNESS
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.consequences import DrawsGems
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import ByWound, Harms, Healable, Then
from aarklash.editions.skirmish.mystic.standings import TargetsForce
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.trials import roll_die
from aarklash.editions.skirmish.rules.wounds import heal, may_heal, worsen, wound_penalty
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Necromancy", paths=("necromancy",))
_DEAD = OtherHas("living-dead")


def _respite(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    face = yield from roll_die(table, fighter, cast.power)
    if face == 1:
        yield from worsen(table, cast.power, fighter)
    elif face >= 4 and may_heal(table, fighter):
        heal(table, fighter)


def _make_up_for_wounds(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    penalty = total_of(wound_penalty(table, bearer))
    return replace(roll, terms=(*roll.terms, (source_of(borne), -penalty))) if penalty else roll


EFFECTS = (
    _spell(
        N_("Diversion of the Shadows"),
        N_("For the round, an enemy has one combat die fewer in each combat."),
        Adds(Hook.COMBAT_DICE, -1),
        paths=("necromancy", "circaeus"),
        price={"darkness": 2},
        difficulty=Targets(Stat.ATT, 4),
        reach=15,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        intensity=3,
        cost=14,
        texts={"difficulty": N_("The target's ATT + 4")},
    ),
    _spell(
        N_("Clutch of the Necromant"),
        N_("For the round, a Living-dead friend has Concentration/2, for INI, ATT and STR."),
        grants=(Grant("concentration", 2, label="ini att str"),),
        price={"darkness": 3},
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        needs=All((_DEAD, Not(OtherHas("concentration")))),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=14,
    ),
    _spell(
        N_("Respite of the Dead"),
        N_(
            "A die is rolled for a wounded Living-dead friend. On 4 or more he heals one degree, and on a 1 he "
            "worsens by one."
        ),
        price={"darkness": 1},
        difficulty=8,
        reach=10,
        aim=Aim.FRIEND,
        needs=All((_DEAD, Healable())),
        outcomes=(Then(_respite),),
        frequency=3,
        intensity=2,
        cost=14,
    ),
    _spell(
        N_("Devotion of the Dead"),
        N_("A Living-dead friend suffers a Damage roll of STR 10, and the magician gains 3 gems of Darkness."),
        price={"darkness": 1},
        difficulty=6,
        reach=20,
        aim=Aim.FRIEND,
        needs=_DEAD,
        outcomes=(Harms(10), DrawsGems(3, DARKNESS)),
        intensity=1,
        cost=6,
    ),
    _spell(
        N_("Force from the Beyond"),
        N_("For the round, neither wounds nor being Stunned weaken a Living-dead friend's hand-to-hand damage."),
        Changes(Hook.DAMAGE_DEALT, _make_up_for_wounds, when=InMelee()),
        paths=("necromancy", "circaeus"),
        price={"darkness": 1},
        difficulty=ByWound((4, 5, 6, 7)),
        reach=10,
        aim=Aim.FRIEND,
        needs=_DEAD,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=8,
        texts={"difficulty": N_("4 if unhurt; 5, 6 or 7 by wound")},
    ),
    _spell(
        N_("Defiance of Death"),
        N_("For the round, an enemy's Force is 2 lower, down to 0."),
        Adds(Hook.FORCE, -2),
        paths=("necromancy", "circaeus"),
        price={"darkness": 1},
        difficulty=TargetsForce(4),
        reach=30,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=7,
        texts={"difficulty": N_("The target's Force + 4")},
    ),
)
