"""Where the deployment zones touch, a line further back."""

from aarklash.editions.skirmish.strategy.goals import Race, goal_of
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import HEADINGS, pose
from aarklash.kernel.decisions import Answer, Placement

# From the enemy's zone: for the line, and for a humble fighter who is likely to be hunted.
_ROOM, _REFUGE = 22.0, 44.0
_FILE, _RANK = 4.2, 5.0
# Files aside and ranks behind, the nearest first.
_PLACES = sorted(((file, rank) for file in range(-4, 5) for rank in range(3)), key=lambda at: abs(at[0]) + 2.5 * at[1])


def stand_back(table: Table, placement: Placement, usual: Answer) -> Answer:
    """Out of a charge's reach of the enemy's zone, so that he has to come forward one card at a time."""
    scenario, seat, goal = table.setup.scenario, placement.seat, goal_of(table)
    if usual.at is None or scenario.victory == "cards" or goal.race is Race.EXIT:
        return usual
    (left, top, right, bottom), (ux, uy) = scenario.deployment[1 - seat], HEADINGS[scenario.facing(seat)]
    x, y = usual.at.x, usual.at.y
    costs = [table.cost(one.id) for one in table.state.fighters if one.seat == seat and one.card >= 0]
    # A costly quarry is safer among his friends, and they need his sword.
    hunted = goal.humble and table.cost(placement.subject) == min(costs, default=0)
    back = (_REFUGE if hunted else _ROOM) - max(left - x, x - right, top - y, y - bottom)
    for file, rank in _PLACES if back > 0 and placement.area.bounds == scenario.deployment[seat] else ():
        behind, aside = back + _RANK * rank, _FILE * file
        at = pose(x - ux * behind - uy * aside, y - uy * behind + ux * aside, usual.at.facing)
        walled = any(box.distance_to(at.x + ux * 4, at.y + uy * 4) < 1.3 for box in table.terrain.solid)
        if not walled and placement.refusal(placement.place(at)) is None:
            return placement.place(at)
    return usual
