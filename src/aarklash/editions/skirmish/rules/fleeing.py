"""The flight of a fighter in rout (chapter 7)."""

from collections.abc import Collection

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.ground.movement import ground_for, last_stop, way_towards
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.passengers import lose_passengers
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules.moving import go, stuck
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import HEADINGS
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# The way is planned to a point this far past the end of the flight, so that it goes round what stands there.
_BEYOND = 15
# A moment: the other has fled the field.
DESERTS = "deserts"


def nearest_edge(table: Table, fighter: int) -> int:
    """The direction of the nearest edge of the table."""
    box = table.box(fighter)
    return table.terrain.nearest_edge(box.x, box.y)


@varies
def bolts(table: Table, fighter: int) -> bool:
    """Whether the activation of one in rout is the step `turn.flee`, and nothing else."""
    return not table.foes(fighter) and not is_inert(table, fighter)


@varies
def flight_pace(table: Table, fighter: int, seat: int) -> Rule[int]:
    """The multiple of MOV that he flees at. `seat` chooses, where there is a choice."""
    paces = dict.fromkeys((2, table.modify(Hook.PACE, fighter, 2)))
    options = [Answer("flee-pace", fighter, values=(pace,)) for pace in paces]
    return int((yield from choose(seat, "flee-pace", options, subject=fighter)).values[0])


@varies
def flee(table: Table, fighter: int, direction: int, ignoring: Collection[int] = ()) -> Rule[None]:
    if stuck(table, fighter):
        table.emit("event.cannot-budge", subject=fighter)
        return
    potential = table.mov(fighter) * (yield from flight_pace(table, fighter, table[fighter].seat))
    box, (ux, uy), (length, width) = table.box(fighter), HEADINGS[direction], table.terrain.size
    goal = (box.x + ux * (potential + _BEYOND), box.y + uy * (potential + _BEYOND))
    ground = ground_for(table, fighter, potential, ignoring)
    ground.bounds = None
    route = way_towards(ground, (box.x, box.y), goal, potential)
    if not all(0 <= x <= length and 0 <= y <= width for x, y in route.points):
        eliminate(table, fighter, "event.flees-the-field")
        lose_passengers(table, fighter)
        yield from table.witness(DESERTS, table.mourners(), About(fighter))
    elif move := last_stop(table, fighter, ground, route, goal):
        yield from go(table, fighter, move, "event.flees")
    else:
        table.emit("event.cornered", subject=fighter)
