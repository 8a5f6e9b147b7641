"""Lifting a fighter off the ground against his will."""

from aarklash.editions.skirmish.state import Tie
from aarklash.editions.skirmish.table import Table


def lift_off(table: Table, fighter: int) -> None:
    """To altitude 1. What lasts only while he stands still ends."""
    table.keep_zones(lambda one: (one.owner, one.tie) != (fighter, Tie.STILL))
    table.update(fighter, bound=None)
    table.set_level(fighter, 1)
    table.emit("event.changes-level", subject=fighter, level=1)
