"""Scouts, and those who spot them."""

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.conditions import AnyOf, Did, Not
from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Ends, Makes, Sets
from aarklash.editions.skirmish.conditions import Holds, within
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Gains
from aarklash.editions.skirmish.rules.characteristics import running_move
from aarklash.editions.skirmish.rules.deeds import DODGED, FEAT
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.awareness import SENSES, Sensed
from aarklash.geometry.sight import Sight
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_


def _walk(table: Table, bearer: int, borne: Borne, value: float) -> float:
    return table.mov(bearer)


def _poised(table: Table, scout: int, about: About) -> bool:
    """Whether an enemy is within his charging distance."""
    return any(within(table, scout, foe, running_move(table, scout)) for foe in table.standing(1 - table[scout].seat))


def _found(table: Table, scout: int, about: About) -> bool:
    foes = table.standing(1 - table[scout].seat)
    if table.plays_with(FIRST_EDITION):
        return any(
            within(table, foe, scout, running_move(table, foe)) and line_of_sight(table, foe, scout) for foe in foes
        )
    return any(within(table, foe, scout, table.mov(foe)) for foe in foes)


_SPOTTED = AnyOf((Holds(_found), Sensed()))

EFFECTS = (
    passive(
        N_("Consciousness"),
        N_("May charge an enemy that he does not see, ignores Assassin, and spots Scouts within charging distance."),
        Sets(Hook.SIGHT, Sight.CLEAR, when=Styled("charge")),
        Changes(SENSES, lambda table, scout, borne, reach: running_move(table, scout)),
    ),
    passive(
        N_("Scout"),
        N_(
            "Deploys after the others, anywhere that is more than his MOV from the enemy. He starts Hidden if no enemy "
            "is within his charging distance."
        ),
        Changes(Hook.SCOUTING, _walk),
        Gains(Hook.DEPLOYED, "hidden", Until.GAME, when=Not(AnyOf((Holds(_poised), Sensed())))),
        aliases=("Éclaireur",),
    ),
    mark(
        N_("Hidden"),
        N_(
            "Cannot be targeted until he moves or acts, or an enemy is within a walk of him. In the first edition, "
            "that enemy must see him, from within a charge."
        ),
        Makes(Hook.UNTARGETABLE, when=Not(Sensed())),
        *(Ends(moment) for moment in (Hook.MOVED, Hook.ASSAULTING, Hook.FIRING, Hook.INVOKING)),
        Ends(Hook.ACTED, when=AnyOf((Did(DODGED), Did(FEAT)))),
        *(Ends(moment, when=_SPOTTED) for moment in (Hook.ENEMY_ACTED, Hook.PHASE_BEGINS)),
    ),
)
