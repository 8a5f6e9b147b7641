"""What the scenario wants of each fighter."""

from aarklash.editions.c3.scenarios import contest, first_claims, strength_of
from aarklash.editions.c3.tactics.prospects import Prospects
from aarklash.editions.skirmish.state import Bounds
from aarklash.editions.skirmish.table import Table


def holds_back(odds: Prospects, fighter: int) -> bool:
    """Whether a fighter's life matters more than his sword."""
    return odds.is_quarry(fighter) and len(odds.table.standing(odds.seat)) > 1


def hunted(table: Table, seat: int) -> int | None:
    """The enemy that a seat has still to execute."""
    quarry = table.state.camps[seat].quarry
    return None if quarry is None or table[quarry].out else quarry


def zone_to_take(table: Table, fighter: int) -> Bounds | None:
    """In the last two rounds of a game of zones, where a fighter adds the most of those that he can still reach."""
    scenario, me = table.setup.scenario, table[fighter]
    rounds_left = scenario.rounds - table.state.round + 1
    if len(scenario.objectives) < 2 or rounds_left > 2:
        return None
    claims = {one: index for one, index in first_claims(table).items() if one != fighter}
    x, reach, mine = table.box(fighter).x, 2 * table.mov(fighter) * rounds_left, strength_of(table, [fighter])

    def appeal(index: int) -> float:
        objective = scenario.objectives[index]
        far = max(objective.bounds[0] - x, x - objective.bounds[2], 0)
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


def _grip(lead: float) -> float:
    """How sure a zone is with this lead in A.P., from -1 to 1."""
    return lead / (abs(lead) + 15)
