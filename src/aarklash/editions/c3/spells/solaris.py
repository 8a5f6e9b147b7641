"""The spells of Solaris, the path of the Cynwälls and the Sphinxes."""

from functools import partial

from msgspec.structs import replace

from aarklash.editions.c3.abilities import swordplay
from aarklash.editions.common.conditions import All, Friend, Not, OtherHas
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.mystic.powers import Aim, Boost, ByX, Chosen, Targets
from aarklash.editions.common.pieces import Ends
from aarklash.editions.skirmish.conditions import OtherWithin
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Around, Harms, OnRoll
from aarklash.editions.skirmish.pieces import Changes, lends
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import Bonus, source_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_

_spell = partial(spell, "Solaris", paths=("solaris",))

_FEROCIOUS = next(one for one in swordplay.EFFECTS if one.id == "ferocious")
_STAR, _FLARE = Harms(ByX((5, 8, 10, 12), first=0)), Harms(ByX((3, 4, 5, 6), first=0))


def _soften(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    return replace(roll, terms=(*roll.terms, (source_of(borne), -int(borne.x))))


EFFECTS = (
    _spell(
        N_("Protection of the Light"),
        N_("The next Damage roll against a friend is X lower. X is the difficulty, which the player picks, up to 10."),
        Changes(Hook.DAMAGE_TAKEN, _soften),
        Ends(Hook.DAMAGED),
        price={"light": 3},
        difficulty=Chosen(),
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("protection-of-the-light")),
        choices=(6, 1, 2, 3, 4, 5, 7, 8, 9, 10),
        until=Until.GAME,
        intensity=2,
        cost=14,
        texts={"difficulty": N_("Free")},
    ),
    _spell(
        N_("Solar Favour"),
        N_("For the round, a friend has Luck."),
        paths=("solaris", "chronomancy"),
        grants=("luck",),
        price={"light": 2},
        difficulty=Targets(Stat.INI, 2),
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("luck")),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=10,
        texts={"difficulty": N_("The target's INI + 2")},
    ),
    _spell(
        N_("Merciless Blades"),
        N_("For Cynwälls only. For the round, the magician and his friends within 10 cm of him are Ferocious."),
        *lends(_FEROCIOUS, All((Friend(), OtherWithin(10)))),
        peoples=("cynwall",),
        price={"light": 3},
        difficulty=10,
        until=Until.ROUND,
        intensity=3,
        cost=18,
    ),
    _spell(
        N_("Solar Star"),
        N_(
            "An enemy suffers a Damage roll of STR 5, or of 8, 10 or 12 for X = 1, 2 or 3 more gems of Light once "
            "it is cast. Anyone within 2.5 cm of him suffers one of half that STR, rounded up, on a roll of 5 or "
            "more."
        ),
        price={"light": 2},
        difficulty=10,
        reach=15,
        aim=Aim.ENEMY,
        boosts=tuple(Boost(gems, {"light": gems}) for gems in (1, 2, 3)),
        outcomes=(Around(2.5, (OnRoll(5, (_FLARE,)),), first=(_STAR,)),),
        frequency=2,
        intensity=4,
        cost=20,
    ),
    _spell(
        N_("Curse of Cowards"),
        N_("For the round, an enemy has -1 on Defence tests."),
        Bonus(-1, on=(Stat.DEF,)),
        paths=("solaris", "chronomancy"),
        price={"light": 1},
        difficulty=6,
        reach=10,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=6,
    ),
)
