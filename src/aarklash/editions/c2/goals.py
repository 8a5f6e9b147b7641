"""The objectives as `champion` sees them."""

from aarklash.editions.c2.objectives import EXIT, FLAWLESSLY, GREATEST, LEAST
from aarklash.editions.skirmish.strategy import fencing, goals
from aarklash.editions.skirmish.strategy.goals import Goal, Race
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings, shared

readings = Readings()
# Where the first loss loses the game, the cheapest fighter weighs nearly as much as the dearest.
_FIRST_LOSS = 100.0


@readings(goals.goal_of)
def goal_of(table: Table) -> Goal:
    scenario = table.setup.scenario
    if scenario.victory != "own":
        return shared(goals.goal_of)(table)
    if scenario.id in (LEAST, GREATEST):
        return Goal(Race.HUNT, sudden=True, humble=scenario.id == LEAST)
    if scenario.id == FLAWLESSLY:
        return Goal(Race.FIRST_BLOOD, {one.id: _FIRST_LOSS for one in table.state.fighters})
    return Goal(Race.EXIT if scenario.id == EXIT else Race.TOLL)


@readings(goals.orders_own_cards)
def orders_own_cards(table: Table) -> bool:
    return False


@readings(fencing.can_fence)
def can_fence(table: Table) -> bool:
    return False
