"""Steps that play triggers, one fighter at a time."""

from collections.abc import Iterable

from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()


def moments(table: Table, hook: str, fighters: Iterable[int]) -> list[Step]:
    return [step("moment.one", str(hook), fighter) for fighter in fighters if table.listens(hook, fighter)]


def for_everyone(hook: str) -> Step:
    return step("moment.all", str(hook))


@steps("moment.all")
def everyone(table: Table, hook: str) -> None:
    first = table.state.tactician
    table.then(*moments(table, hook, table.standing(first) + table.standing(1 - first)))


@steps("moment.one")
def one(table: Table, hook: str, fighter: int) -> Rule[None]:
    yield from table.trigger(hook, fighter)
