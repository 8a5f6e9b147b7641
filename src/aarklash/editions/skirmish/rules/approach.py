"""Deployment (chapter 12)."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from aarklash.cards.profiles import BASE_SIZE, Base
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.offers import passes
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.passengers import lose_passengers
from aarklash.editions.skirmish.rules.moments import for_everyone
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import Bounds
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.compiled import rects
from aarklash.geometry.shapes import TOLERANCE, Box, Pose, pose
from aarklash.kernel.decisions import MOST_PLACES, Area, Placement
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

steps = Steps()
# A figure: how far from him enemy Scouts must keep, outside their own zone.
WATCHES = "watches"
# A hook: a `Zone` of his own that he deploys in, or None.
OWN_ZONE = "own-zone"


@steps("approach.begin")
def begin(table: Table) -> None:
    table.emit("event.approach")
    table.then(
        for_everyone(Hook.MUSTERED),
        step("piles.gather"),
        for_everyone(Hook.APPROACH),
        step("tactics.roll"),
        step("draw.begin"),
        step("round.time-out"),
        *last_moves(table),
        for_everyone(Hook.DEPLOYED),
        step("scenario.begin"),
        step("round.begin"),
    )


@varies
def last_moves(table: Table) -> list[Step]:
    """What comes once everyone is on the table, and before anyone hides."""
    return []


@steps("approach.deploy")
def deploy(table: Table, seat: int, *cards: int) -> None:
    table.then(*(step("approach.place", one.id) for one in table.state.fighters if one.card in cards))


class Zone(NamedTuple):
    """Where a fighter may deploy. `settle` refuses a place in it, or gives the place that he takes for it."""

    bounds: Bounds
    settle: Callable[[Pose], Pose] = lambda at: at
    suggestions: Sequence[Pose] = ()


def clear_of(table: Table, fighter: int, reach: Callable[[int], float]) -> Callable[[Pose], Pose]:
    """Refuses a place that is within so far of an enemy."""
    enemies: list[tuple[int, Box, float]] = []

    def settle(at: Pose) -> Pose:
        box = box_at(at, table[fighter].profile.base)
        if not enemies:  # nothing changes while a fighter is being placed
            enemies.extend((one, table.box(one), reach(one)) for one in table.standing(1 - table[fighter].seat))
        for enemy, base, far in enemies:
            if rects.within_reach(box, base, far - 2 * TOLERANCE):
                raise Refused("refusal.too-close", target=enemy, reach=far)
        return at

    return settle


def beyond(table: Table, fighter: int, far: float) -> Callable[[Pose], Pose]:
    """Like `clear_of`, where it is as far for every enemy."""

    def settle(at: Pose) -> Pose:
        fighters, layout = table.state.fighters, table.layout
        box = box_at(at, fighters[fighter].profile.base)
        for other, base in rects.around(layout.boxes, layout.rects(), box.rect, far, fighter):
            if fighters[other].seat != fighters[fighter].seat and rects.within_reach(box, base, far - 2 * TOLERANCE):
                raise Refused("refusal.too-close", target=other, reach=far)
        return at

    return settle


@varies
def scouting_zone(table: Table, fighter: int) -> Zone | None:
    """Where a fighter may deploy who is not held to his army's zone."""
    berth = table.modify(Hook.SCOUTING, fighter, 0)
    return _clear_by(table, fighter, berth) if berth else None


def _clear_by(table: Table, fighter: int, berth: float) -> Zone:
    at_home = beyond(table, fighter, berth)
    abroad = clear_of(table, fighter, lambda enemy: max(berth, table.modify(WATCHES, enemy, 0)))
    me, zones = table[fighter], table.setup.scenario.deployment

    def settle(at: Pose) -> Pose:
        return (at_home if box_at(at, me.profile.base).within(*zones[me.seat]) else abroad)(at)

    return Zone((0.0, 0.0, *table.terrain.size), settle)


@varies
def army_zones(table: Table, fighter: int) -> Iterable[Zone]:
    """He deploys in the first of these that has room."""
    return [Zone(table.setup.scenario.deployment[table[fighter].seat])]


@steps("approach.place")
def place(table: Table, fighter: int) -> Rule[None]:
    me = table[fighter]
    if me.aboard is not None or me.out:
        return
    scouting = scouting_zone(table, fighter) or table.modify(OWN_ZONE, fighter, None)
    for zone in chain([scouting] if scouting else [], army_zones(table, fighter)):
        if decision := _offer(table, fighter, zone):
            at = yield decision
            table.place(fighter, at)
            table.emit("event.deploys", subject=fighter, path=[(at.x, at.y)], facing=at.facing)
            return
    eliminate(table, fighter, "event.no-room")
    lose_passengers(table, fighter)


def _offer(table: Table, fighter: int, zone: Zone) -> Placement | None:
    me = table[fighter]

    def check(at: Pose) -> Pose:
        at = zone.settle(at)
        if refusal := objection(table, fighter, at):
            raise refusal
        if not box_at(at, me.profile.base).within(*zone.bounds):
            raise Refused("refusal.outside-zone")
        return at

    places = table.once(_places_in, fighter, zone, check)
    return Placement(me.seat, "deploy", fighter, Area(zone.bounds), check, lambda: places) if places else None


def _places_in(table: Table, fighter: int, zone: Zone, check: Callable[[Pose], Pose]) -> Sequence[Pose]:
    """Those to propose, of which one at least fits."""
    me = table[fighter]

    def fits(at: Pose) -> bool:
        return passes(check, at)

    grid = (me.profile.base, table.setup.scenario.facing(me.seat), zone.bounds)
    places = zone.suggestions or _ranks(*grid, 4, 8)
    # The rear rank is the likeliest to have room.
    if any(map(fits, reversed(places[:MOST_PLACES]))):
        return places
    return list(islice(filter(fits, zone.suggestions or _ranks(*grid, 30, 50)), MOST_PLACES))


@lru_cache(maxsize=32)
def _ranks(base: Base, facing: int, bounds: Bounds, ranks: int, files: int) -> tuple[Pose, ...]:
    """A grid over a zone, facing the enemy: the front rank first, and each rank from its middle."""
    (width, depth), axis = BASE_SIZE[base], facing // 90 % 2
    low, high, first, last = bounds[axis] + depth / 2, bounds[axis + 2] - depth / 2, bounds[1 - axis], bounds[3 - axis]
    front, back = (high, low) if facing < 180 else (low, high)
    order = sorted(range(files), key=lambda file: abs(2 * file + 1 - files))
    line = [first + width / 2 + (last - first - width) * (file + 0.5) / files for file in order]
    return tuple(
        in_line(front + (back - front) * rank / ranks, across, facing) for rank in range(ranks) for across in line
    )


def in_line(along: float, across: float, facing: int) -> Pose:
    """A pose from its coordinates along and across the axis that a line of battle looks down."""
    return pose(across, along, facing) if facing % 180 else pose(along, across, facing)
