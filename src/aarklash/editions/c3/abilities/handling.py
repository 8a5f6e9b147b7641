"""What standing orders and gestures need to know of particular abilities."""

from aarklash.editions.c3.abilities import concentration
from aarklash.editions.c3.machines.passengers import has_room
from aarklash.editions.skirmish.table import Table

# The decisions that abilities bring up before or after almost any test.
FREQUENT_DECISIONS = (*concentration.DECISIONS, "luck", "resolution", "toxic-die", "toxic", "pressure")


def could_carry(table: Table, vehicle: int, fighter: int) -> bool:
    hold = table.kit(vehicle).find("transport")
    return hold is not None and has_room(table, vehicle, hold.x, fighter)
