"""What kind of machine a fighter is, and the state that it is in."""

from aarklash.editions.skirmish.state import NO_CARD
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import Term


def structure(table: Table, fighter: int) -> int:
    """The S.P. that a machine began with, or 0 for whoever suffers wounds."""
    machine = table[fighter].profile.machine
    return machine.structure if machine else 0


def structure_left(table: Table, fighter: int) -> int:
    return structure(table, fighter) - table[fighter].breaches


def is_immobile(table: Table, fighter: int) -> bool:
    machine = table[fighter].profile.machine
    return machine is not None and machine.crew > 0


def is_obstacle(table: Table, fighter: int) -> bool:
    """A barricade or the like: it can be destroyed, and counts for nothing."""
    return table.state.fighters[fighter].card == NO_CARD


def is_inert(table: Table, fighter: int) -> bool:
    """An immobile machine or an obstacle, which has no combat dice, Initiative or Courage."""
    me = table.state.fighters[fighter]
    return (me.profile.machine is not None and is_immobile(table, fighter)) or me.card == NO_CARD


def structure_penalty(table: Table, fighter: int) -> list[Term]:
    """On Initiative, Attack, Defence and Aim tests: 1 for each quarter of its S.P. that a mobile machine has lost."""
    lost = table[fighter].breaches
    if not lost or is_immobile(table, fighter):
        return []
    quarters = min(4 * lost // structure(table, fighter), 3)
    return [("source.structure", -quarters)] if quarters else []


def weight(table: Table, fighter: int) -> int:
    machine = table[fighter].profile.machine
    return machine.weight if machine else 0
