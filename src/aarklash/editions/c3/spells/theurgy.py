"""The spells of Theurgy."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.common.conditions import All, Has, InMelee, Not, Other, OtherHas
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Aim, Casters, Targets
from aarklash.editions.common.mystic.reserves import ANY
from aarklash.editions.common.pieces import Adds
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Upkeep
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_

_spell = partial(spell, "Theurgy", paths=("theurgy",))


def _halve_resilience(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    resilience = table.value(roll.target, Stat.RES)
    return replace(roll, terms=(*roll.terms, (source_of(borne), resilience - resilience // 2))) if resilience else roll


EFFECTS = (
    _spell(
        N_("Martial Devotion"),
        N_("For the round, a friend has one more attack die in each combat."),
        Adds(Hook.ATTACK_DICE, 1),
        price={"fire": 2},
        difficulty=Targets(Stat.STR),
        reach=10,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=15,
        texts={"difficulty": N_("The target's STR")},
    ),
    _spell(
        N_("Burn of Steel"),
        N_("For the round, RES counts for half, rounded down, against a friend's hand-to-hand blows."),
        Changes(Hook.DAMAGE_DEALT, _halve_resilience, when=InMelee()),
        paths=("theurgy", "redemption"),
        price={"fire": 2},
        difficulty=Targets(Stat.STR, 2),
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=15,
        texts={"difficulty": N_("The target's STR + 2")},
    ),
    _spell(
        N_("Elemental Warrior"),
        N_(
            "The magician is a Warrior-mage, and keeps all his spells. It lasts while he pays 2 gems in each "
            "maintenance phase."
        ),
        Upkeep({ANY: 2}),
        grants=("warrior-mage",),
        price={ANY: 2},
        difficulty=Casters(Stat.POW, 3),
        needs=Not(Has("warrior-mage")),
        until=Until.GAME,
        intensity=2,
        cost=10,
        texts={"difficulty": N_("His POW + 3")},
    ),
    _spell(
        N_("Anger of the Warrior"),
        N_("For the round, a friend with Fanaticism has War fury."),
        grants=("war-fury",),
        paths=("theurgy", "redemption"),
        price={"fire": 2},
        difficulty=6,
        reach=10,
        aim=Aim.FRIEND,
        needs=All(
            (Other(Holds(lambda table, bearer, about: table.enjoys(bearer, "fanaticism"))), Not(OtherHas("war-fury")))
        ),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=9,
    ),
    _spell(
        N_("Mark of Infamy"),
        N_("For the round, an enemy has Target/-1: shots at him are 1 easier."),
        grants=(Grant("target", -1),),
        paths=("theurgy", "exorcism"),
        price={"fire": 2},
        difficulty=5,
        reach=50,
        aim=Aim.ENEMY,
        needs=Not(OtherHas("target")),
        until=Until.ROUND,
        frequency=2,
        intensity=1,
        cost=8,
    ),
)
