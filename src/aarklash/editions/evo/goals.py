"""The missions as `champion` sees them."""

from aarklash.editions.evo.generals import general_of
from aarklash.editions.evo.missions import ALTARS, CROSSINGS, HEADHUNT
from aarklash.editions.skirmish.state import NO_CARD
from aarklash.editions.skirmish.strategy import fencing, goals
from aarklash.editions.skirmish.strategy.goals import Goal, Race
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings, shared

readings = Readings()
# Their points, in the A.P. that it takes to score as many.
_GENERAL, _ALTAR = 50.0, 100.0


@readings(goals.goal_of)
def goal_of(table: Table) -> Goal:
    mission = table.setup.scenario.id if table.setup.scenario.victory == "own" else ""
    if mission == HEADHUNT:
        generals = [general_of(table, seat, first=True) for seat in (0, 1)]
        return Goal(Race.TOLL, {one: _GENERAL for one in generals if one is not None})
    if mission == ALTARS:
        return Goal(Race.TOLL, {one.id: _ALTAR for one in table.state.fighters if one.card == NO_CARD})
    return Goal(Race.HOLDING) if mission == CROSSINGS else shared(goals.goal_of)(table)


@readings(fencing.can_fence)
def can_fence(table: Table) -> bool:
    return False
