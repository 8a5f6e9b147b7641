"""What an army on parade is worth, and the conditions on who may join it."""

from math import ceil

from aarklash.editions.common.building.alliances import PATH_OF
from aarklash.editions.common.building.army_hooks import Limit, Requires, agreed_points
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Makes, Modifier
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import varies


@varies
def limit_of(table: Table) -> int | None:
    """The A.P. agreed for an army on parade, if any."""
    return agreed_points(table.setup.armies[0])


def army_cost(table: Table) -> int:
    return sum(table.cost(one.id) for one in table.state.fighters)


def army_value(table: Table) -> int:
    """The A.P. that an army on parade is built for."""
    return limit_of(table) or army_cost(table)


def is_ally(table: Table, fighter: int) -> bool:
    me = table[fighter]
    return table.modify(Limit.ALLY, fighter, me.profile.people != table.setup.armies[me.seat].people)


class OneForEvery(Condition, frozen=True):
    """His army has the effect that the style names at most once for every so many A.P., even incomplete."""

    points: int

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        army = [one.id for one in table.state.fighters if one.seat == table[bearer].seat and one.id <= bearer]
        return sum(table.has(one, about.style) for one in army) <= ceil(army_value(table) / self.points)


class OfPath(Condition, frozen=True):
    """The bearer's people follows this path of Alliance."""

    path: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return PATH_OF.get(table[bearer].profile.people) == self.path


def bound_to(path: str) -> tuple[Modifier, ...]:
    """The pieces of one who may join any army of this path, and no other."""

    def same_path(table: Table, bearer: int, about: About) -> bool:
        return PATH_OF.get(table.setup.armies[table[bearer].seat].people, path) == path

    return Makes(Limit.WELCOME), Requires(Holds(same_path), "army.other-path")
