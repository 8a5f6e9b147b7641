"""What the scenario wants of each fighter."""

from aarklash.editions.skirmish.incarnation import plans
from aarklash.editions.skirmish.rules.scenarios import contest, first_claims, strength_of
from aarklash.editions.skirmish.state import Bounds
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.geometry.shapes import Point, distance
from aarklash.kernel.readings import varies


def holds_back(odds: Prospects, fighter: int) -> bool:
    """Whether a fighter's life matters more than his sword."""
    if plans.by_cards(odds.table):
        return plans.shelters(odds.table, fighter)
    return odds.is_quarry(fighter) and len(odds.table.standing(odds.seat)) > 1


def hunted(table: Table, seat: int) -> int | None:
    """The enemy that a seat has still to execute."""
    quarry = table.state.camps[seat].quarry
    return None if quarry is None or table[quarry].out else quarry


@varies
def zone_to_take(table: Table, fighter: int) -> Bounds | None:
    """Towards the end of a game of zones, where a fighter adds the most of those that he can still reach."""
    scenario, me = table.setup.scenario, table[fighter]
    if plans.by_cards(table):
        return plans.place_for(table, fighter)
    rounds_left = scenario.rounds - table.state.round + 1
    if all(_spans(table, one.bounds, 0) and _spans(table, one.bounds, 1) for one in scenario.objectives):
        return None
    box, run = table.box(fighter), 2 * table.mov(fighter)
    ways = [_way_to(one.bounds, box.x, box.y) for one in scenario.objectives]
    # The book's zones lie on the way to the enemy. Others may take more than two rounds to reach.
    if rounds_left > 2 and not (scenario.designed and min(ways) > 0.7 * run * (rounds_left - 1)):
        return None
    claims = {one: index for one, index in first_claims(table).items() if one != fighter}
    reach, mine = run * rounds_left, strength_of(table, [fighter])

    def appeal(index: int) -> float:
        objective, far = scenario.objectives[index], ways[index]
        if far > reach * 0.85:
            return -far
        sides, _ = contest(table, claims, index)
        (numbers, value), (their_numbers, their_value) = sides[me.seat], sides[1 - me.seat]
        lead = min((numbers - their_numbers) * 15, value - their_value)
        after = min((numbers + mine[0] - their_numbers) * 15, value + mine[1] - their_value)
        return (_grip(after) - _grip(lead)) * (
            objective.points[me.seat] + objective.points[1 - me.seat] * bool(their_numbers)
        ) - far / 200

    return scenario.objectives[max(range(len(scenario.objectives)), key=appeal)].bounds


def inside(table: Table, zone: Bounds, point: Point, margin: float = 0.0) -> bool:
    """Whether a point is `margin` inside a zone, or near the middle of one too narrow for that."""

    def between(axis: int) -> bool:
        room = min(margin, (zone[axis + 2] - zone[axis]) * 3 / 8)
        return _spans(table, zone, axis) or zone[axis] + room < point[axis] < zone[axis + 2] - room

    return between(0) and between(1)


def post_in(table: Table, zone: Bounds, here: Point, lure: Point) -> Point:
    """Where to stand in a zone: on the side of the lure, but with no march along a strip that spans the table."""

    def coordinate(axis: int) -> float:
        if _spans(table, zone, axis):
            return here[axis]
        room = min(4, (zone[axis + 2] - zone[axis]) / 2)
        return min(max(lure[axis], zone[axis] + room), zone[axis + 2] - room)

    return coordinate(0), coordinate(1)


def _spans(table: Table, zone: Bounds, axis: int) -> bool:
    return zone[axis] <= 0 and zone[axis + 2] >= table.terrain.size[axis]


def _way_to(zone: Bounds, x: float, y: float) -> float:
    return distance(0, 0, max(zone[0] - x, x - zone[2], 0), max(zone[1] - y, y - zone[3], 0))


def _grip(lead: float) -> float:
    """How sure a zone is with this lead in A.P., from -1 to 1."""
    return lead / (abs(lead) + 15)
