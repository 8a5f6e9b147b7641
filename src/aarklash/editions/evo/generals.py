"""The Army General ("Building the Army")."""

from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.table import Table


def general_of(table: Table, seat: int, *, first: bool = False) -> int | None:
    """The costliest Character left, or with none the costliest fighter. The `first` General may be dead."""
    return next((one for one in succession(table, seat) if first or not table[one].out), None)


def succession(table: Table, seat: int) -> list[int]:
    own = [one for one in table.state.fighters if one.seat == seat and one.summoner is None]
    able = [one.id for one in own if not is_obstacle(table, one.id)]
    return sorted(able, key=lambda one: (not table[one].profile.character, -table.cost(one)))
