"""Blood Bath, Conquest and Execution, and who wins them (chapter 12)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from aarklash.cards.profiles import slug
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.rules.characteristics import force, routed
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.scenario_files import read_scenario, scenario_files
from aarklash.editions.skirmish.state import NO_CARD, Bounds, Objective, Phase, Scenario
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, Pose, overlap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Result, Steps
from aarklash.kernel.effects import Effect
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

steps = Steps()
_LOST_VALUE = {int(Harm.SERIOUS): 5, int(Harm.CRITICAL): 10}
# A line of battle deploys between these distances from the median line.
_NEAR, _FAR = 15.0, 50.0

SCENARIOS = tuple(
    Effect(id=slug(name), kind="scenario", group="generic", chapter=12, name=name, summary=summary)
    for name, summary in (
        (
            N_("Blood Bath"),
            N_("After six rounds, win by having both more Force and more A.P. on the table than the enemy."),
        ),
        (
            N_("Conquest"),
            N_(
                "After six rounds, score 1 for controlling your deployment zone, 2 for the middle and 3 for the "
                "enemy's zone. Control takes both more Force and more A.P. there."
            ),
        ),
        (
            N_("Execution"),
            N_("Within five rounds, eliminate the enemy's costliest fighter while keeping your own alive."),
        ),
    )
)


def book_scenarios(battlefield: Battlefield) -> tuple[Scenario, ...]:
    middle, width = battlefield.length / 2, battlefield.width
    west = (max(middle - _FAR, 0.0), 0.0, middle - _NEAR, width)
    east = (middle + _NEAR, 0.0, min(middle + _FAR, battlefield.length), width)
    centre = (middle - _NEAR, 0.0, middle + _NEAR, width)
    zones = (Objective(west, (1, 3)), Objective(centre, (2, 2)), Objective(east, (3, 1)))
    field = Objective((0.0, 0.0, battlefield.length, width), (1, 1))
    return (
        Scenario("blood-bath", 6, "control", (west, east), (field,)),
        Scenario("conquest", 6, "control", (west, east), zones),
        Scenario("execution", 5, "execution", (west, east)),
    )


def scenario_on(name: str | Path, battlefield: Battlefield, printed: Sequence[Scenario] = ()) -> Scenario:
    """The scenario of the book or of the user that has this id, or the one in this file."""
    book, files = {scenario.id: scenario for scenario in printed or book_scenarios(battlefield)}, scenario_files()
    path, name = Path(name), str(name)
    if name in book:
        return book[name]
    if name in files or name != path.name or path.suffix:
        return read_scenario(files.get(name, path), battlefield)
    for key, scenario in book.items():
        if key.replace("-", "") == slug(name).replace("-", ""):
            return scenario
    ids = list(book | files)
    raise BadInput(
        tr(
            "{name}: no such scenario{hint}; there are {names}",
            name=name,
            hint=did_you_mean(name, ids),
            names=", ".join(ids),
        )
    )


def alive(table: Table, seat: int) -> list[int]:
    """A seat's fighters on the table or aboard a vehicle, without its obstacles."""
    camp = [one for one in table.state.fighters if one.seat == seat and one.card != NO_CARD]
    return [one.id for one in camp if one.pose is not None or (one.aboard is not None and not one.out)]


@steps("scenario.begin")
def name_the_quarries(table: Table) -> Rule[None]:
    if table.setup.scenario.victory == "execution":
        yield from pick_quarries(table, max)


def pick_quarries(table: Table, extreme: Callable[[Iterable[int]], int]) -> Rule[None]:
    for seat in (0, 1):
        costs = {enemy: table.cost(enemy) for enemy in alive(table, 1 - seat)}
        options = [Answer("quarry", target=enemy) for enemy, cost in costs.items() if cost == extreme(costs.values())]
        if options:
            answer = yield from choose(seat, "quarry", options)
            table.update_camp(seat, quarry=answer.target)
            table.emit("event.quarry", seat=seat, target=answer.target)


@varies
def value_of(table: Table, fighter: int) -> int:
    return max(table.cost(fighter) - _LOST_VALUE.get(table[fighter].wound, 0), 0)


def losses(table: Table, seat: int) -> tuple[int, int]:
    """The A.P. that a seat has lost of the army that it began with, and those of that army."""
    own = [one for one in table.state.fighters if one.seat == seat and one.summoner is None]
    costs = [(one.out, table.cost(one.id)) for one in own if not is_obstacle(table, one.id)]
    return sum([cost for out, cost in costs if out]), sum([cost for _, cost in costs])


def counts(table: Table, fighter: int) -> bool:
    """Obstacles, and those in rout, in the air or brought in during the last round, do not count for an objective."""
    me = table[fighter]
    late = me.arrived == table.setup.scenario.rounds
    return not (routed(table, fighter) or me.level or late or is_obstacle(table, fighter))


def strength_of(table: Table, fighters: Iterable[int]) -> tuple[int, int]:
    """The numbers and the value of some fighters."""
    steady = [fighter for fighter in fighters if counts(table, fighter)]
    return sum(force(table, one) for one in steady), sum(value_of(table, one) for one in steady)


def zone(bounds: Bounds) -> Box:
    left, top, right, bottom = bounds
    return Box(Pose((left + right) / 2, (top + bottom) / 2), bottom - top, right - left)


def objectives_under(table: Table) -> dict[int, list[int]]:
    """For each fighter who counts, the objectives that his base is on."""
    zones = [zone(objective.bounds) for objective in table.setup.scenario.objectives]
    return {
        fighter: [index for index, box in enumerate(zones) if overlap(box, table.box(fighter))]
        for fighter in table.everyone()
        if counts(table, fighter)
    }


def contest(table: Table, claims: Mapping[int, int], index: int) -> tuple[list[tuple[int, int]], int | None]:
    """Each camp's numbers and value on an objective, and the seat that controls it."""
    there = [fighter for fighter, claimed in claims.items() if claimed == index]
    sides = [strength_of(table, [one for one in there if table[one].seat == seat]) for seat in (0, 1)]
    ahead = [
        seat for seat in (0, 1) if all(mine > theirs for mine, theirs in zip(sides[seat], sides[1 - seat], strict=True))
    ]
    return sides, ahead[0] if ahead else None


def points_for(table: Table, claims: Mapping[int, int]) -> list[int]:
    points = [int(camp.quarry is not None and table[camp.quarry].out) for camp in table.state.camps]
    for index, objective in enumerate(table.setup.scenario.objectives):
        if (seat := contest(table, claims, index)[1]) is not None:
            points[seat] += objective.points[seat]
    return points


def first_claims(table: Table) -> dict[int, int]:
    return _firsts(objectives_under(table))


def _firsts(under: Mapping[int, list[int]]) -> dict[int, int]:
    return {fighter: indices[0] for fighter, indices in under.items() if indices}


@varies
def settled(table: Table) -> bool:
    """Whether a camp is wiped out, and playing on could not change who wins."""
    left = [alive(table, 0), alive(table, 1)]
    if all(left):
        return False
    scenario = table.setup.scenario
    if scenario.victory == "execution" and any(routed(table, fighter) for fighter in left[0] + left[1]):
        return False
    if not any(left) or not scenario.objectives:
        return True
    points, survivor = points_for(table, first_claims(table)), int(bool(left[1]))
    return points[survivor] > points[1 - survivor]


@steps("scenario.score")
def score(table: Table) -> Rule[None]:
    under = objectives_under(table)
    claims = _firsts(under)
    for fighter, indices in under.items():
        if len(indices) > 1:
            seat = table[fighter].seat
            lead = {index: points_for(table, {**claims, fighter: index}) for index in indices}
            best_first = sorted(indices, key=lambda index: lead[index][1 - seat] - lead[index][seat])
            options = [Answer("claim", fighter, values=(index,)) for index in best_first]
            claims[fighter] = (yield from choose(seat, "claim", options, subject=fighter)).values[0]
    for index in range(len(table.setup.scenario.objectives)) if table.log is not None else ():
        sides, holder = contest(table, claims, index)
        table.emit("event.contested" if holder is None else "event.controls", zone=index, sides=sides, seat=holder)
    conclude(table, *points_for(table, claims))


def conclude(table: Table, first: int, second: int) -> None:
    winner = None if first == second else int(second > first)
    table.state.phase = Phase.OVER
    table.state.result = Result(winner, table.state.round, (first, second))
    table.emit("event.draw" if winner is None else "event.victory", seat=winner, points=sorted((first, second))[::-1])
