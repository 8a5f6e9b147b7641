"""Deployment (chapter 12)."""

from collections.abc import Iterator

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.layout import box_at
from aarklash.editions.skirmish.machines.passengers import lose_passengers
from aarklash.editions.skirmish.moments import for_everyone
from aarklash.editions.skirmish.movement import objection
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import Bounds
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Pose, pose, within_reach
from aarklash.kernel.decisions import Area, Placement
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

steps = Steps()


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
        for_everyone(Hook.DEPLOYED),
        step("scenario.begin"),
        step("round.begin"),
    )


@steps("approach.deploy")
def deploy(table: Table, seat: int, *cards: int) -> None:
    table.then(*(step("approach.place", one.id) for one in table.state.fighters if one.card in cards))


@steps("approach.place")
def place(table: Table, fighter: int) -> Rule[None]:
    me = table[fighter]
    if me.aboard is not None or me.out:
        return
    # How far from the enemy a fighter must keep if he may deploy anywhere, or 0 if he may not.
    berth = table.modify(Hook.SCOUTING, fighter, 0)
    bounds = (0.0, 0.0, *table.terrain.size) if berth else table.setup.scenario.deployment[me.seat]

    def check(at: Pose) -> Pose:
        box = box_at(at, me.profile.base)
        if refusal := objection(table, fighter, at):
            raise refusal
        if not box.within(*bounds):
            raise Refused("refusal.outside-zone")
        for enemy in table.standing(1 - me.seat) if berth else ():
            if within_reach(box, table.box(enemy), berth - 2 * TOLERANCE):
                raise Refused("refusal.too-close", target=enemy, reach=berth)
        return at

    def fits(at: Pose) -> bool:
        try:
            return bool(check(at))
        except Refused:
            return False

    places = list(_ranks(table, fighter, bounds, 4, 8))
    if not any(map(fits, places)):
        places = [at for at in _ranks(table, fighter, bounds, 30, 50) if fits(at)]
    if not places:
        eliminate(table, fighter, "event.no-room")
        lose_passengers(table, fighter)
        return
    at = yield Placement(me.seat, "deploy", fighter, Area(bounds), check, lambda: iter(places))
    table.place(fighter, at)
    table.emit("event.deploys", subject=fighter, path=[(at.x, at.y)], facing=at.facing)


def _ranks(table: Table, fighter: int, bounds: Bounds, ranks: int, files: int) -> Iterator[Pose]:
    """A grid over a zone, facing the enemy: the front rank first, and each rank from its middle."""
    me = table[fighter]
    facing = table.setup.scenario.facing(me.seat)
    (width, depth), axis = BASE_SIZE[me.profile.base], facing // 90 % 2
    low, high, first, last = bounds[axis] + depth / 2, bounds[axis + 2] - depth / 2, bounds[1 - axis], bounds[3 - axis]
    front, back = (high, low) if facing < 180 else (low, high)
    for rank in range(ranks):
        for file in sorted(range(files), key=lambda file: abs(2 * file + 1 - files)):
            across = first + width / 2 + (last - first - width) * (file + 0.5) / files
            yield in_line(front + (back - front) * rank / ranks, across, facing)


def in_line(along: float, across: float, facing: int) -> Pose:
    """A pose from its coordinates along and across the axis that a line of battle looks down."""
    return pose(across, along, facing) if facing % 180 else pose(along, across, facing)
