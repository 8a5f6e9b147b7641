"""Steps that play triggers, one fighter at a time."""

from collections.abc import Iterable

from aarklash.editions.skirmish.ground.zoning import nature_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
_OFF_THE_TABLE_TOO = (Hook.MUSTERED, Hook.APPROACH, Hook.RETURNS)


def moments(table: Table, hook: str, fighters: Iterable[int]) -> list[Step]:
    found: list[Step] = []
    if hook in table.heard:
        bearers = table.heard[hook]
        for fighter in fighters:
            if (bearers is None or fighter in bearers) and table.listens(hook, fighter):
                found.append(Step("moment.one", (str(hook), fighter)))
    return found


def for_everyone(hook: str) -> Step:
    return step("moment.all", str(hook))


@steps("moment.all")
def everyone(table: Table, hook: str) -> None:
    if hook in table.heard or table.state.zones:
        _tell_everyone(table, hook)


def _tell_everyone(table: Table, hook: str) -> None:
    first = table.state.tactician
    if hook in _OFF_THE_TABLE_TOO:
        fighters = [one.id for seat in (first, 1 - first) for one in table.state.fighters if one.seat == seat]
    else:
        fighters = table.standing(first) + table.standing(1 - first)
    zones = [step("zone.moment", hook, one.id) for one in table.state.zones if hook in nature_of(table, one).moments]
    table.then(*moments(table, hook, fighters), *zones)


@steps("moment.one")
def one(table: Table, hook: str, fighter: int) -> Rule[object]:
    return table.trigger(hook, fighter)
