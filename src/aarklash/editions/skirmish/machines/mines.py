"""Counters laid face down near a machine: a trap and a decoy."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from math import sqrt

from msgspec.structs import replace

from aarklash.editions.common.arena import box_at
from aarklash.editions.skirmish.ground.movement import Move
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.state import Marker
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.paths import length_of
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Box, Point, Pose, distance, pose
from aarklash.kernel.decisions import Answer, Area, Decision, Placement, rings
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

steps = Steps()
# How far from its machine a counter or a barricade may be put.
FIELDWORKS = 20.0
_BERTH, _TRIP, _BLAST, _STRENGTH = 6.0, 5.0, 10.0, 6


def spots_near(table: Table, machine: int, distances: tuple[float, ...], swerves: tuple[int, ...]) -> Iterator[Pose]:
    """Places round a machine, each facing away from it."""
    base = table.box(machine)
    for far in distances:
        for swerve in swerves:
            ux, uy = HEADINGS[(base.facing + swerve) % 360]
            yield pose(base.x + ux * far, base.y + uy * far, base.facing + swerve)


def _check(table: Table, machine: int, at: Pose) -> Pose:
    length, width = table.terrain.size
    if not (0 <= at.x <= length and 0 <= at.y <= width):
        raise Refused("refusal.off-table")
    if table.box(machine).distance_to(at.x, at.y) > FIELDWORKS + TOLERANCE:
        raise Refused("refusal.not-near", reach=FIELDWORKS)
    enemy = 1 - table[machine].seat
    for one in table.standing(enemy):
        base = table.box(one)
        if base.distance_to(at.x, at.y) < _BERTH and base.within(*table.setup.scenario.deployment[enemy]):
            raise Refused("refusal.too-close", target=one, reach=_BERTH)
    return at


def lay(table: Table, effect: str, fighter: int, machine: int) -> Rule[None]:
    """Two counters are put down in the open. Which is the trap is then chosen in secret, in a step of its own."""
    seat, first = table[fighter].seat, len(table.state.markers)
    area = Area((0, 0, *table.terrain.size), rings=rings([table.box(machine)], FIELDWORKS))
    check = partial(_check, table, machine)

    def suggest() -> Iterator[Pose]:
        taken = [(one.x, one.y) for one in table.state.markers]
        spots = spots_near(table, machine, (20, 13, 6), (20, -20, 50, -50, 0, 90, -90, 180))
        return iter(sorted(spots, key=lambda at: (at.x, at.y) in taken))

    if not Placement(seat, "lay-mine", fighter, area, check, suggest).candidates():
        return
    for real in (True, False):
        at = yield Placement(seat, "lay-mine", fighter, area, check, suggest)
        table.state.markers += (Marker(effect, seat, fighter, at.x, at.y, real),)
        table.emit("event.lays-mine", subject=fighter)
    table.then(step("mine.arm", first))


@steps("mine.arm")
def arm(table: Table, first: int) -> Rule[None]:
    markers = table.state.markers
    seat, owner = markers[first].seat, markers[first].owner
    decision = Decision(seat, "arm-mine", [Answer("arm-mine", owner, values=(n,)) for n in (1, 2)], {"subject": owner})
    decision.secret = True
    chosen = (yield decision).values[0]
    pair = [replace(one, real=number == chosen) for number, one in enumerate(markers[first : first + 2], 1)]
    table.state.markers = (*markers[:first], *pair, *markers[first + 2 :])
    table.whisper(seat, "event.arms-mine", subject=owner, values=(chosen,))


def _first_within(points: tuple[Point, ...], x: float, y: float, reach: float) -> float | None:
    """How far along a way it first comes within reach of a point."""
    gone = 0.0
    for (ax, ay), (bx, by) in pairwise(points):
        if length := distance(ax, ay, bx, by):
            ahead = ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / length
            slack = reach * reach - ((x - ax) * (x - ax) + (y - ay) * (y - ay) - ahead * ahead)
            if slack >= 0 and ahead >= 0 and (entry := ahead - sqrt(slack)) <= length:
                return gone + entry
        gone += length
    return None


def _is_near(base: Box, mine: Marker) -> bool:
    return base.distance_to(mine.x, mine.y) <= _TRIP + TOLERANCE


def first_met(table: Table, fighter: int, move: Move, *, on_foot: bool) -> tuple[float, int] | None:
    """How far along a move he first comes near a counter that is face down, and its number.

    One who flies meets only those that he lands by.
    """
    end, met = box_at(move.to, table[fighter].profile.base), []
    reach = _TRIP + end.half_width + TOLERANCE
    lands = not (table[fighter].level if move.level is None else move.level)
    for index, one in enumerate(table.state.markers):
        if one.shown or (on_foot and distance(*move.route.points[0], one.x, one.y) <= reach):
            continue
        if on_foot and (far := _first_within(move.route.points, one.x, one.y, reach)) is not None:
            met.append((far, index))
        elif lands and _is_near(end, one):
            met.append((length_of(move.route), index))
    return min(met, default=None)


def appear(table: Table, fighter: int, before: Box | None) -> None:
    """Turn over the counters that a fighter has been put down by, unless he was by them `before`."""
    if not table[fighter].level:
        near = [(index, one) for index, one in enumerate(table.state.markers) if _is_near(table.box(fighter), one)]
        fresh = [index for index, one in near if before is None or not _is_near(before, one)]
        table.then(*(step("mine.turn-over", index, fighter) for index in fresh))


@steps("mine.turn-over")
def turn_over(table: Table, index: int, fighter: int) -> None:
    """A step of its own, so that no decision comes between a checkpoint and the telling of a secret."""
    markers = table.state.markers
    if table[fighter].out or markers[index].shown:
        return
    table.state.markers = (*markers[:index], replace(markers[index], shown=True), *markers[index + 1 :])
    table.emit("event.trap" if markers[index].real else "event.decoy", subject=fighter)
    if markers[index].real:
        table.then(step("mine.explode", index, fighter))


@steps("mine.explode")
def explode(table: Table, index: int, fighter: int) -> Rule[None]:
    """Whoever set it off is in the blast, even if there was no room to stop him there."""
    mine = table.state.markers[index]
    table.emit("event.template", subject=mine.owner, x=mine.x, y=mine.y, radius=_BLAST)
    grounded = [one.id for one in table.state.fighters if one.pose is not None and not one.level and one.id != fighter]
    for one in [fighter, *(one for one in grounded if table.box(one).distance_to(mine.x, mine.y) <= _BLAST)]:
        yield from inflict(table, mine.effect, one, _STRENGTH)
