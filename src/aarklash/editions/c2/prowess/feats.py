"""The Prowess test, falls, and the assault that may end a feat."""

from collections.abc import Sequence

from msgspec.structs import replace

from aarklash.editions.c2.wound_table import DamageRoll2
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.assaults import ANNOUNCED, declare
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.editions.skirmish.rules.deeds import FEAT
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Step, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.requests import Rule

_MOV_PER_POINT = 2.5


def prowess(table: Table, fighter: int) -> int:
    return int(table.mov(fighter) / _MOV_PER_POINT)


def attempt(table: Table, fighter: int, against: Sequence[Term], *, skilled: bool = True) -> Test:
    """The test of a feat, which he has then made for the round."""
    table.note(fighter, FEAT)
    return roll_of(table, fighter, Stat.MOV, against, value=[("source.prowess", prowess(table, fighter) * skilled)])


def burden(table: Table, fighter: int) -> Term:
    return ("stat.res", table.value(fighter, Stat.RES))


def land_badly(table: Table, fighter: int, strength: int) -> Rule[None]:
    table.gain(fighter, "hard-landing", Until.PHASE)
    yield from inflict(table, "hard-landing", fighter, strength)
    table.lose(fighter, "hard-landing")


def assail(table: Table, assault: Assault, potential: float, arrived: Step) -> None:
    """The turn's announced assaults are over by now, so this one is resolved alone."""
    table.update_turn(assaults=())
    declare(table, assault)
    closing = step("assault.close", assault.fighter, potential, ANNOUNCED)
    table.then(closing, arrived, step("assault.meet"), step("assault.impact"))


def _to_the_legs(table: Table, bearer: int, borne: Borne, roll: DamageRoll2) -> DamageRoll2:
    return replace(roll, always="legs")


EFFECTS = (
    mark(
        N_("Hard landing"),
        N_("A failed jump or a drop: a Damage roll to the legs, whose STR is the height in cm."),
        Changes(Hook.DAMAGE_TAKEN, _to_the_legs),
    ),
    mark(N_("Fall"), N_("A failed climb: a Damage roll whose STR is the height that he began it from, in cm.")),
)
