"""The Army General ("Building the Army")."""

from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.table import Table


def general_of(table: Table, seat: int, *, first: bool = False) -> int | None:
    """The costliest Character left, or with none the costliest fighter. The `first` General may be dead."""
    own = [one for one in table.state.fighters if one.seat == seat and one.summoner is None and (first or not one.out)]
    able = [one.id for one in own if not is_obstacle(table, one.id)]
    return max(able, key=lambda one: (table[one].profile.character, table.cost(one)), default=None)
