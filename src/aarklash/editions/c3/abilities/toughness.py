"""Abilities that keep a fighter standing."""

from aarklash.editions.skirmish.define import mark, passive
from aarklash.editions.skirmish.hooks import About, Hook
from aarklash.editions.skirmish.pieces import Adds, Denies, Script, Sets
from aarklash.editions.skirmish.rules.pieces import ReadsHigher, Styled
from aarklash.editions.skirmish.rules.trials import roll_for
from aarklash.editions.skirmish.rules.wounds import heal, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.dying import DYING, fight_on
from aarklash.editions.skirmish.talents.giants import Endures
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_REGENERATION = "regeneration"
# A figure, added to the roll for Survival instinct.
SURVIVAL_BONUS = "survival-bonus"


def _regenerate(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for _ in range(2):
        if not may_heal(table, bearer, _REGENERATION):
            return
        if not (yield from roll_for(table, bearer, borne.effect, int(borne.x))):
            return
        heal(table, bearer)


def _dodge_death(table: Table, bearer: int, borne: Borne, about: About) -> Rule[bool]:
    saved = yield from roll_for(table, bearer, borne.effect, 6, table.modify(SURVIVAL_BONUS, bearer, 0))
    if saved:
        table.emit("event.saved", subject=bearer)
    return saved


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
        Denies(Hook.HEALS, when=Styled(_REGENERATION)),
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
        Script(Hook.PASSIVE_UPKEEP, _regenerate),
    ),
    passive(
        N_("Survival instinct"),
        N_("Before each Damage roll against him, a roll of 6 cancels it."),
        Script(Hook.SAVES, _dodge_death),
    ),
)
