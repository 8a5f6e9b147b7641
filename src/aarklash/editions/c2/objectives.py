"""The six objectives of table 23, which both players play for, and the end of the game (section 13)."""

from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.define import effect
from aarklash.editions.skirmish.incarnation.roles import DEPARTED
from aarklash.editions.skirmish.machines.passengers import passengers
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules import rounds, scenarios
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.scenarios import alive, losses
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import Bounds, Objective, Scenario
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import aims
from aarklash.geometry.shapes import overlap
from aarklash.kernel.edition import Steps
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
LEAST, EXIT, GREATEST, ALL, CHEAPLY, FLAWLESSLY = (f"objective-{number}" for number in range(1, 7))
# The first has no limit in the book. A game between two who will not fight must still end.
_ROUNDS = {LEAST: 20, EXIT: 8, GREATEST: 6, ALL: 5, CHEAPLY: 4, FLAWLESSLY: 3}
# The share of his own A.P. that a player may lose.
_AFFORDS = {CHEAPLY: 0.5, FLAWLESSLY: 0.0}
# A fighter leaves the table from this near its edge.
_BRINK = 2.5
_FULFILLED, _AHEAD = 2, 1

EFFECTS = tuple(
    effect("scenario", "objective", name, summary)
    for name, summary in (
        (N_("Objective 1"), N_("Kill the enemy's cheapest fighter. The game stops after twenty rounds.")),
        (N_("Objective 2"), N_("Within eight rounds, take more A.P. off the table by the enemy's edge than he does.")),
        (N_("Objective 3"), N_("Within six rounds, kill the enemy's costliest fighter.")),
        (N_("Objective 4"), N_("Within five rounds, eliminate the whole enemy army.")),
        (N_("Objective 5"), N_("Within four rounds, eliminate the whole enemy army, losing at most half of your A.P.")),
        (N_("Objective 6"), N_("Within three rounds, eliminate the whole enemy army without a loss.")),
    )
)


def objectives(battlefield: Battlefield) -> tuple[Scenario, ...]:
    length, width = battlefield.length, battlefield.width
    halves = ((0.0, 0.0, length / 2, width), (length / 2, 0.0, length, width))
    edges = (
        Objective((length - _BRINK, 0.0, length, width), (2, 0), N_("Exit")),
        Objective((0.0, 0.0, _BRINK, width), (0, 2), N_("Exit")),
    )
    return tuple(Scenario(key, most, "own", halves, edges if key == EXIT else ()) for key, most in _ROUNDS.items())


def _way_out(table: Table, seat: int) -> Bounds:
    return next(one.bounds for one in table.setup.scenario.objectives if one.points[seat])


@steps("scenario.begin")
def name_the_quarries(table: Table) -> Rule[None]:
    if table.setup.scenario.own_id in (LEAST, GREATEST):
        yield from scenarios.pick_quarries(table, min if table.setup.scenario.own_id == LEAST else max)
    else:
        yield from scenarios.name_the_quarries(table)


@steps("round.end")
def end_round(table: Table) -> None:
    for seat in (0, 1) if table.setup.scenario.own_id == EXIT else ():
        edge = scenarios.zone(_way_out(table, seat))
        for fighter in table.standing(seat):
            able = not (table.foes(fighter) or routed(table, fighter) or is_inert(table, fighter))
            if able and overlap(edge, table.box(fighter)):
                _leave(table, fighter)
    rounds.end(table)


def _leave(table: Table, fighter: int) -> None:
    seat = table[fighter].seat
    for one in (*passengers(table, fighter), fighter):
        worth = table.cost(one)
        table.update_camp(seat, points=table.state.camps[seat].points + worth)
        # He is no casualty, so nothing of his may bring him back. He keeps the worth that his abilities gave him.
        table.bear(one, ())
        table.update(one, aboard=None, extras=worth - table[one].profile.cost)
        eliminate(table, one, "event.exits")
        if table.setup.incarnation is not None:
            table.gain(one, DEPARTED)


def _within_means(table: Table, seat: int) -> bool:
    """Whether he can still fulfil the objective."""
    if not alive(table, seat):
        return False
    if (share := _AFFORDS.get(table.setup.scenario.own_id)) is None:
        return True
    lost, whole = losses(table, seat)
    return lost <= whole * share


def _fulfilled(table: Table, seat: int) -> bool:
    camps = table.state.camps
    if table.setup.scenario.own_id == EXIT:
        return camps[seat].points > camps[1 - seat].points
    if (quarry := camps[seat].quarry) is not None:
        return table[quarry].out
    return not alive(table, 1 - seat) and _within_means(table, seat)


@readings(scenarios.settled)
def settled(table: Table) -> bool:
    if not table.setup.scenario.own_id:
        return shared(scenarios.settled)(table)
    if table.setup.scenario.own_id == EXIT:
        # Those who are left play on while they could still overtake.
        left = [sum(table.cost(one) for one in alive(table, seat)) for seat in (0, 1)]
        points = [camp.points for camp in table.state.camps]
        return not any(left) or any(points[seat] > points[1 - seat] + left[1 - seat] for seat in (0, 1))
    return any(_fulfilled(table, seat) or not _within_means(table, seat) for seat in (0, 1))


@steps("scenario.score")
def score(table: Table) -> Rule[None]:
    if not table.setup.scenario.own_id:
        yield from scenarios.score(table)
        return
    points = [_FULFILLED * _fulfilled(table, seat) for seat in (0, 1)]
    for seat in (0, 1):
        table.emit("event.fulfils" if points[seat] else "event.falls-short-of-objective", seat=seat)
    if not any(points):
        lost = [losses(table, seat)[0] - table.state.camps[seat].points for seat in (0, 1)]
        merits = [(_within_means(table, seat), -lost[seat]) for seat in (0, 1)]
        table.emit("event.on-losses", first=lost[0], second=lost[1], seat=0, other=1)
        points = [_AHEAD * (merits[seat] > merits[1 - seat]) for seat in (0, 1)]
    scenarios.conclude(table, *points)


@readings(aims.zone_to_take)
def zone_to_take(table: Table, fighter: int) -> Bounds | None:
    if table.setup.scenario.own_id == EXIT:
        return _way_out(table, table[fighter].seat)
    return shared(aims.zone_to_take)(table, fighter)
