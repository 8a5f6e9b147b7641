"""Lifting a fighter off the ground against his will."""

from aarklash.editions.skirmish.ground.movement import CLEARANCE, obstruction
from aarklash.editions.skirmish.rules.moving import offer_place
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import Tie
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.requests import Rule


def has_room_at(table: Table, fighter: int, level: int) -> bool:
    base = table.box(fighter)
    return obstruction(table, base, table.layout.around(base, CLEARANCE, fighter, level), level, fighter) is None


def lift_off(table: Table, fighter: int) -> None:
    """To altitude 1. What lasts only while he stands still ends."""
    table.keep_zones(lambda one: (one.owner, one.tie) != (fighter, Tie.STILL))
    table.update(fighter, bound=None)
    table.set_level(fighter, 1)
    table.emit("event.changes-level", subject=fighter, level=1)


def come_down(table: Table, fighter: int) -> Rule[None]:
    """If somebody has taken his place, he comes down as near to it as he can."""
    if table[fighter].pose is None:
        table.set_level(fighter, 0)
        return
    if has_room_at(table, fighter, 0):
        table.set_level(fighter, 0)
        table.emit("event.changes-level", subject=fighter, level=0)
        return
    above = table.box(fighter)
    table.place(fighter, None)
    table.set_level(fighter, 0)
    for reach in (3, 10, 30):
        if (yield from offer_place(table, fighter, "come-down", [above], reach)):
            return
    eliminate(table, fighter, "event.no-room")
