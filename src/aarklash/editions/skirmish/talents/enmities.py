"""What abilities that single out some enemies have in common."""

from collections.abc import Mapping

from msgspec.structs import replace

from aarklash.editions.common.conditions import Friend, Not
from aarklash.editions.common.define import passive
from aarklash.editions.common.enemies import NAMES_AN_ENEMY, designates
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _bite_deeper(table: Table, bearer: int, borne: Borne, roll: DamageRoll) -> DamageRoll:
    shift = (source_of(borne), 1)
    if shift in roll.shifts or not designates(table, borne.label, roll.target):
        return roll
    return replace(roll, shifts=(*roll.shifts, shift))


def learn_one(table: Table, bearer: int, spoils: Mapping[str, int]) -> Rule[None]:
    """He gains one of these abilities that he lacks, with its X."""
    lacking = [one for one in spoils if one in table.ruleset.effects and not table.has(bearer, one)]
    if lacking:
        options = [Answer("learn", bearer, name=one) for one in lacking]
        answer = yield from choose(table[bearer].seat, "spoils", options, subject=bearer)
        table.confer(bearer, answer.name, x=spoils[answer.name])


BITES_DEEPER = Changes(Hook.DAMAGE_DEALT, _bite_deeper, when=Not(Friend()))
BANE = passive(
    N_("Bane/X"),
    N_("His Damage rolls are read one row lower against X: a name, a people, an ability, a rank or a status."),
    BITES_DEEPER,
    **NAMES_AN_ENEMY,
)
