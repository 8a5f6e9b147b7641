"""Abilities that single out some enemies."""

from aarklash.editions.common.define import passive
from aarklash.editions.common.enemies import NAMES_AN_ENEMY, is_called
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules.wounds import heal, may_heal
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.enmities import BANE, learn_one
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# What killing a Personal enemy may teach, with its X.
_SPOILS = {"survival-instinct": 0, "fierce": 0, "implacable": 1, "authority": 0, "rallying-cry": 0}


def _avenge(table: Table, bearer: int, borne: Borne, about: About) -> Rule[None]:
    if about.other is None:
        return
    fallen = table[about.other]
    if fallen.slain_by != bearer or not fallen.profile.character or not is_called(fallen.profile, borne.label):
        return
    table.emit("event.avenged", subject=bearer, target=fallen.id)
    if may_heal(table, bearer):
        heal(table, bearer)
    yield from learn_one(table, bearer, _SPOILS)


ENMITIES = (
    BANE,
    passive(
        N_("Personal enemy/X"),
        N_(
            "When the Character X falls to his Damage roll, he heals one degree and gains one of Fierce, Authority, "
            "Rallying cry, Implacable/1 and Survival instinct."
        ),
        Script(Hook.FALLS, _avenge),
        **NAMES_AN_ENEMY,
    ),
)
