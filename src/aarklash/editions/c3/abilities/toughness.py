"""Abilities that keep a fighter standing."""

from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.pieces import Adds, Denies, Sets
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.pieces import ReadsHigher, Styled
from aarklash.editions.skirmish.talents.dying import DYING, fight_on
from aarklash.editions.skirmish.talents.giants import Endures
from aarklash.editions.skirmish.talents.healing import REGENERATION, dodge_death, regenerate
from aarklash.kernel.messages import N_

EFFECTS = (
    passive(
        N_("Enormous"),
        N_("Force 3. Stays up, Critically Wounded, the first time that he is Killed Outright."),
        Sets(Hook.FORCE, 3),
        Endures(1),
    ),
    passive(
        N_("Colossal"),
        N_("Force 4. Stays up, Critically Wounded, the first two times that he is Killed Outright."),
        Sets(Hook.FORCE, 4),
        Endures(2),
    ),
    passive(
        N_("Gigantic"),
        N_("Force 5. Stays up, Critically Wounded, the first three times that he is Killed Outright."),
        Sets(Hook.FORCE, 5),
        Endures(3),
    ),
    mark(
        N_("Deathblows/X"),
        N_("Has endured being Killed Outright X times, and no longer regenerates."),
        Denies(Hook.HEALS, when=Styled(REGENERATION)),
    ),
    passive(
        N_("Fierce"),
        N_("When Killed Outright, fights on with a Critical Wound until the maintenance phase."),
        Script(Hook.SURVIVES, fight_on),
    ),
    mark(
        N_("Dying"),
        N_("Killed Outright: cannot be healed or sacrificed, and falls in the maintenance phase."),
        *DYING,
        tags=("fatal",),
    ),
    passive(
        N_("Hard-boiled"),
        N_("Damage to him is read one row higher, but for a double 6. His Force is 1 higher when he is charged."),
        ReadsHigher(1),
        Adds(Hook.FORCE_CHARGED, 1),
    ),
    passive(N_("Possessed"), N_("His wounds hinder him one degree less."), Adds(Hook.WOUND_PENALTY, -1)),
    passive(
        N_("Regeneration/X"),
        N_("In the maintenance phase, heals one degree on a roll of X or more, and then may heal a second."),
        Script(Hook.PASSIVE_UPKEEP, regenerate),
    ),
    passive(
        N_("Survival instinct"),
        N_("Before each Damage roll against him, a roll of 6 cancels it."),
        Script(Hook.SAVES, dodge_death),
    ),
)
