"""The spells of Sorcery."""

from functools import partial

from aarklash.editions.common.conditions import Has, InMelee, Other
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Aim, ByX, Cast, Chosen, Targets
from aarklash.editions.common.pieces import Adds, Denies, X
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.define import spell
from aarklash.editions.skirmish.mystic.outcomes import Then
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.pieces import Bonus
from aarklash.editions.skirmish.state import NO_CARD, Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.leaping import lessen
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Grant, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_spell = partial(spell, "Sorcery", paths=("sorcery",))


def _still_to_act(table: Table, fighter: int, about: About) -> bool:
    return table.state.phase is Phase.ACTIVATION and not table[fighter].activated and table[fighter].card != NO_CARD


def _activate(table: Table, cast: Cast, fighter: int) -> Rule[None]:
    yield from ()
    table.emit("event.spurred", subject=fighter)
    table.then(step("turn.interrupt", fighter))


EFFECTS = (
    _spell(
        N_("Powerful Breeze"),
        N_("For the round, a friend has Master strike/2, or 2 more in the Master strike that he has."),
        grants=(Grant("master-strike", 2, raises=2),),
        price={"air": 2},
        difficulty=Targets(Stat.ATT, 5),
        reach=15,
        aim=Aim.FRIEND,
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=9,
        texts={"difficulty": N_("The target's ATT + 5")},
    ),
    _spell(
        N_("Force of the Four Winds"),
        N_("For the round, a friend has +1, +3 or +4 STR. The X that is picked is the gems spent: 1, 2 or 3."),
        Adds(VALUE[Stat.STR], X()),
        paths=("sorcery", "cabala"),
        price={"air": Chosen()},
        difficulty=8,
        reach=15,
        aim=Aim.FRIEND,
        choices=(1, 2, 3),
        x=ByX((1, 3, 4)),
        until=Until.ROUND,
        frequency=2,
        intensity=2,
        cost=14,
        texts={"price": N_("1 to 3 Air")},
    ),
    _spell(
        N_("Muscular Atrophy"),
        N_("For the round, the Light, Serious and Critical Wounds of an enemy's blows are one degree less."),
        Changes(Hook.DAMAGE_DEALT, lessen, when=InMelee()),
        paths=("sorcery", "mutation"),
        price={"air": 3},
        difficulty=Targets(Stat.STR),
        reach=15,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        intensity=2,
        cost=14,
        texts={"difficulty": N_("The target's STR")},
    ),
    _spell(
        N_("Trap of the Winds"),
        N_("For the round, an enemy cannot use sustained defence."),
        Denies(Hook.MAY_SUSTAIN),
        paths=("sorcery", "mutation"),
        price={"air": 3},
        difficulty=Targets(Stat.DEF, 1),
        reach=15,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        intensity=2,
        cost=11,
        texts={"difficulty": N_("The target's DEF + 1")},
    ),
    _spell(
        N_("The Strategist's Will"),
        N_("A friend who has not been activated yet is activated at once, and not when his card is played."),
        price={"air": 2},
        difficulty=8,
        reach=25,
        aim=Aim.FRIEND,
        needs=Other(Holds(_still_to_act)),
        outcomes=(Then(_activate),),
        frequency=2,
        intensity=2,
        cost=11,
    ),
    _spell(
        N_("Fatal Apathy"),
        N_("For the round, an enemy's Force is 1 lower, and any charge penalties that he suffers are 1 worse."),
        Adds(Hook.FORCE, -1),
        Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM), when=Has("charge-penalty")),
        paths=("sorcery", "mutation"),
        price={"air": 3},
        difficulty=7,
        reach=25,
        aim=Aim.ENEMY,
        until=Until.ROUND,
        intensity=1,
        cost=11,
    ),
)
