"""A Mutagenic roll for a fighter who need not have the ability."""

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Trigger
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.mutagen import MUTATIONS, roll_points, spend_points
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

SURGE = mark(
    N_("Mutagenic surge/X"),
    N_("Spends his Mutagenic points this round as one who has Mutagenic/X does."),
    *(piece for piece in MUTATIONS if isinstance(piece, Trigger)),
)
EFFECTS = (SURGE,)


def roll_as_mutagenic(table: Table, fighter: int, x: int) -> Rule[None]:
    if table[fighter].out:
        return
    yield from roll_points(table, fighter, x)
    table.gain(fighter, SURGE.id, Until.ROUND, max(x, table.count(fighter, SURGE.id)))
    # MOV is offered as an activation begins, which is past, but he may still have his move to make.
    if table.state.turn is not None and fighter in table.turn.waiting:
        yield from spend_points(table, fighter, Borne(SURGE.id, x), Stat.MOV)
