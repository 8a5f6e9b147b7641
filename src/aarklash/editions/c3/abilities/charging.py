"""Abilities of the charge, and of getting about."""

from aarklash.editions.common.conditions import AnyOf, Not
from aarklash.editions.common.define import active, mark, passive
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Adds, AtMost, Ends, Makes, Sets, X
from aarklash.editions.skirmish.conditions import FoeWithin, OtherWithin
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Gains
from aarklash.editions.skirmish.rules.pieces import Rerolls
from aarklash.editions.skirmish.talents.awareness import Sensed
from aarklash.editions.skirmish.talents.nerve import CRIES_OUT
from aarklash.editions.skirmish.talents.swordplay import KILLING_BLOW, MOMENTUM
from aarklash.kernel.effects import Until
from aarklash.kernel.messages import N_

_SPOTTED_WITHIN = 10

EFFECTS = (
    passive(
        N_("Assassin"),
        N_("After a charge, his first Damage roll in his first combat takes three dice, of which he keeps two."),
        Gains(Hook.CHARGED_HOME, "killing-blow", Until.COMBAT),
    ),
    KILLING_BLOW,
    MOMENTUM,
    passive(
        N_("Brutal"),
        N_("May re-roll a 5 on Attack tests. His Force is 1 higher when he charges."),
        Rerolls(5, on=(Stat.ATT,)),
        Adds(Hook.FORCE_CHARGING, 1),
    ),
    passive(
        N_("Brutish charge"),
        N_("After a charge, has one more attack die in his first combat."),
        Gains(Hook.CHARGED_HOME, "momentum", Until.COMBAT),
    ),
    passive(
        N_("Disengagement/X"),
        N_("Disengaging by agility is never harder than X."),
        AtMost(Hook.DISENGAGEMENT, X()),
    ),
    active(
        N_("Rapidity"),
        N_("Charges and runs at three times his MOV, and may flee so, even in rout."),
        Sets(Hook.PACE, 3),
        tags=(),
    ),
    passive(
        N_("Ruthless"),
        N_("Every assault of his inflicts charge penalties, whatever his Force."),
        Makes(Hook.ALWAYS_SHAKES),
    ),
    passive(
        N_("Scout"),
        N_("Deploys anywhere that is 10 cm from the enemy, and starts hidden if none comes closer."),
        Sets(Hook.SCOUTING, _SPOTTED_WITHIN),
        Gains(Hook.DEPLOYED, "hidden", Until.GAME, when=Not(AnyOf((FoeWithin(_SPOTTED_WITHIN), Sensed())))),
    ),
    mark(
        N_("Hidden"),
        N_(
            "Cannot be targeted until he assaults, fires, casts, calls or gives a Rallying cry, or an enemy ends an "
            "activation within 10 cm, or one with Consciousness is within 20 cm."
        ),
        Makes(Hook.UNTARGETABLE, when=Not(Sensed())),
        Ends(Hook.ASSAULTING),
        Ends(Hook.FIRING),
        Ends(Hook.INVOKING),
        Ends(CRIES_OUT),
        Ends(Hook.ENEMY_ACTED, when=AnyOf((OtherWithin(_SPOTTED_WITHIN), Sensed()))),
        Ends(Hook.MOVED, when=Sensed()),
        Ends(Hook.PHASE_BEGINS, when=Sensed()),
    ),
    passive(N_("Steadfast"), N_("Never suffers charge penalties."), Makes(Hook.UNSHAKEABLE)),
)
