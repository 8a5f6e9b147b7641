"""Singling a fighter out from a distance, which some effects make chancy or forbid."""

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.requests import Rule

# Yes or no: whether he may aim something at the other, which starts at yes. The style is "" for a shot or an assault.
MAY_SINGLE_OUT = "may-single-out"
# A moment: the other, an enemy, has picked him as a target. True cancels that, and must deny `MAY_SINGLE_OUT`.
ELUDES = "eludes"


def may_single_out(table: Table, fighter: int, target: int, style: str = "") -> bool:
    return not table.listens(MAY_SINGLE_OUT, fighter) or table.modify(
        MAY_SINGLE_OUT, fighter, True, About(target, style=style)
    )


def eludes(table: Table, target: int, fighter: int) -> Rule[bool]:
    """Whether a fighter fails to find the target that he has picked, and must think again."""
    if not table.listens(ELUDES, target) or table[target].seat == table[fighter].seat:
        return False
    return (yield from table.trigger(ELUDES, target, About(fighter)))
