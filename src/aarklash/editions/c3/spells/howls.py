"""The spells of the Devourers' path of Howls."""

from functools import partial
from itertools import pairwise
from math import ceil, fsum

from msgspec.structs import replace

from aarklash.editions.common.conditions import Not, OtherBelow, OtherHas
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Aim, Cast, Chosen, Targets
from aarklash.editions.common.pieces import Ends
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.opposing import RECOVERY
from aarklash.editions.skirmish.mystic.outcomes import Worked
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import Bonus, Styled, source_of
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import distance
from aarklash.kernel.effects import Borne, Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Howls", paths=("howls",))
_MOST_IMPLACABLE = 3


def _lower_res(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    """RES stops at 0, and a roll that takes no account of it gains nothing."""
    sources = [source for source, _ in roll.terms]
    if f"stat.{Stat.RES}" not in sources:
        return roll
    before = table.value(bearer, Stat.RES)
    after = max(before - 3 * int(borne.x), 0)
    # Burn of Steel has halved his RES already, and halves what is left of it too.
    lost = before // 2 - after // 2 if "effect.burn-of-steel" in sources else before - after
    return replace(roll, terms=(*roll.terms, (source_of(borne), lost)))


def _printed_nerve(table: Table, cast: Cast) -> int:
    card = table[cast.target].profile
    return card.res if card.cou is None and card.fear is None else card.morale


def _spring_the_trap(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    # The route's cost would count slow ground twice.
    moved = round(fsum(distance(*start, *end) for start, end in pairwise(about.detail.route.points)), 1)
    if moved:
        yield from inflict(table, borne.effect, bearer, ceil(moved / 2), borne.by)


EFFECTS = (
    _spell(
        N_("Inevitable Decline"),
        N_("An enemy has 3 less RES for each of X gems, up to 3, against the next Damage roll that he suffers."),
        Changes(Hook.DAMAGE_TAKEN, _lower_res),
        Ends(Hook.DAMAGED),
        paths=("howls", "torments"),
        price={"water": Chosen()},
        difficulty=9,
        reach=15,
        aim=Aim.ENEMY,
        choices=(1, 2, 3),
        until=Until.GAME,
        intensity=2,
        cost=15,
        texts={"price": N_("1 to 3 Water")},
    ),
    _spell(
        N_("Agility of the Nymphs"),
        N_("For the round, a friend has Fine blade."),
        grants=("fine-blade",),
        price={"water": 1},
        difficulty=Targets(Stat.ATT, 2),
        reach=15,
        aim=Aim.FRIEND,
        needs=Not(OtherHas("fine-blade")),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=8,
        texts={"difficulty": N_("The target's ATT + 2")},
    ),
    _spell(
        N_("Bite of the Soul"),
        N_(
            "For the round, an enemy has -1 on Initiative, Attack, Defence, Aim, Power and divination tests, but "
            "not on mana recovery."
        ),
        Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM, Stat.POW, Stat.FAITH), when=Not(Styled(RECOVERY))),
        paths=("howls", "torments"),
        price={"water": 2},
        difficulty=Worked(_printed_nerve),
        reach=20,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=14,
        texts={"difficulty": N_("The target's printed COU or FEAR, or else his RES")},
    ),
    _spell(
        N_("Massacre"),
        N_("For the round, a friend has Implacable/1, or 1 more than he had, up to 3."),
        paths=("howls", "torments"),
        grants=(Grant("implacable", 1, raises=1, cap=_MOST_IMPLACABLE),),
        price={"water": 1},
        difficulty=Targets(Stat.STR, -2),
        reach=20,
        aim=Aim.FRIEND,
        needs=OtherBelow("implacable", _MOST_IMPLACABLE),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=9,
        texts={"difficulty": N_("The target's STR - 2")},
    ),
    _spell(
        N_("Trap of Wolves"),
        N_("For the round, each move of an enemy ends in a Damage roll whose STR is half the cm moved, rounded up."),
        Script(Hook.MOVED, _spring_the_trap),
        price={"water": 2},
        difficulty=8,
        reach=20,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        intensity=2,
        cost=13,
    ),
)
