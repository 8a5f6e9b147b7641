"""The states that the core rules put fighters in."""

from aarklash.editions.common.conditions import InMelee
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.pieces import Adds, AtMost, Denies, Makes
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.batteries import machines_card, stand_down
from aarklash.editions.skirmish.machines.crews import SUBSTITUTE
from aarklash.editions.skirmish.machines.hauling import TURNED
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.disengagement import HOLDS_BACK
from aarklash.editions.skirmish.rules.pieces import Bonus, DamageBonus
from aarklash.editions.skirmish.rules.piles import CARD
from aarklash.kernel.effects import Effect
from aarklash.kernel.messages import N_

# What an immobile machine and an obstacle have in common.
INERT = (
    Makes(Hook.FEARLESS),
    Makes(Hook.UNSHAKEABLE),
    AtMost(Hook.PURSUITS, 0),
    AtMost(VALUE[Stat.MOV], 0),
    Denies(Hook.BELIEVES),
    Denies(Hook.FLIES),
)

MACHINE_STATES = (
    Effect(
        id=SUBSTITUTE,
        kind="state",
        chapter=11,
        name=N_("Substitute"),
        summary=N_("Stands in for a machine's servant, and acts with its card. He cannot move it, and aims it at -1."),
        pieces=(Changes(CARD, machines_card), Script(Hook.ROUND_BEGINS, stand_down)),
    ),
    Effect(
        id=TURNED,
        kind="state",
        chapter=11,
        name=N_("Turned"),
        summary=N_("An immobile machine that has been turned has -1 on its Aim tests for the rest of the round."),
        pieces=(Bonus(-1, on=(Stat.AIM,)),),
    ),
    Effect(
        id="obstacle",
        kind="state",
        chapter=11,
        name=N_("Obstacle"),
        summary=N_("It can be attacked and shot at, but does nothing, holds nobody back and counts for nothing."),
        pieces=(
            *INERT,
            AtMost(Hook.FORCE, 0),
            Denies(HOLDS_BACK),
        ),
    ),
)

# The third edition's. The others define their own.
STATES = (
    Effect(
        id="stunned",
        kind="state",
        chapter=2,
        name=N_("Stunned"),
        summary=N_(
            "Until the end of the round, suffers the -1 of a Light Wound. It does not add to a wound's penalty."
        ),
    ),
    Effect(
        id="charge-penalty",
        kind="state",
        chapter=4,
        name=N_("Charged"),
        summary=N_("Until the end of the round, -1 on Initiative, Attack, Defence and Aim tests."),
        pieces=(Bonus(-1, on=(Stat.INI, Stat.ATT, Stat.DEF, Stat.AIM)),),
    ),
    Effect(
        id="under-cover",
        kind="state",
        chapter=4,
        name=N_("Under cover"),
        summary=N_("Until his next activation, is 2 harder to shoot and blocks nobody's line of sight."),
        pieces=(Adds(Hook.SHOT_AT, 2), Makes(Hook.UNOBTRUSIVE)),
    ),
    Effect(
        id="held",
        kind="state",
        chapter=4,
        name=N_("Forced to defend"),
        summary=N_("Failed to disengage: all his combat dice go in defence this round."),
        pieces=(Makes(Hook.ALL_IN_DEFENCE),),
    ),
    Effect(
        id="dive",
        kind="state",
        chapter=5,
        name=N_("Dive attack"),
        summary=N_("Charged from the altitude above: +2 on Initiative, Attack and Damage in his first combat."),
        pieces=(Bonus(2, on=(Stat.INI, Stat.ATT)), DamageBonus(2, when=InMelee())),
    ),
    Effect(
        id="rout",
        kind="state",
        chapter=7,
        name=N_("Rout"),
        summary=N_(
            "Until rallied, flees when free, cannot fire, pursue, lead, cast, call or use active abilities, places no "
            "more dice in attack than in defence, and does not count for objectives."
        ),
        mutes=("active", "leadership", "commanding"),
    ),
    *MACHINE_STATES,
)
