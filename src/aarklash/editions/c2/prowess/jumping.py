"""Long and high jumps (section 8.2.2)."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.editions.c2.prowess.feats import assail, attempt, burden, land_badly
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.battlefield import Terrain
from aarklash.editions.common.define import mark
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.ground.contact import Berth, berths
from aarklash.editions.skirmish.ground.gaits import PASSES_THROUGH, PERCH, height_of
from aarklash.editions.skirmish.ground.movement import Move, last_stop, may_stop
from aarklash.editions.skirmish.rules.assaults import assailable, may_charge
from aarklash.editions.skirmish.rules.characteristics import routed, running_move
from aarklash.editions.skirmish.rules.moving import afterwards, go, stuck
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.compiled import rects, routes
from aarklash.geometry.paths import Ground, Route, crossed, crosses
from aarklash.geometry.shapes import TOLERANCE, Box, Pose, bearing, distance, near, pose
from aarklash.kernel.decisions import Answer, Area, Placement
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import N_, Term
from aarklash.kernel.requests import Rule

steps = Steps()
JUMP = Routine("jump", ("jump",))
# The landing place is sought in steps of this many cm, which do not count towards the length of the jump.
_STRIDE = 0.25
_MOST_SUGGESTED = 4


class Jump(NamedTuple):
    move: Move
    run_up: Route
    against: tuple[Term, ...]
    # The STR of the wound if it fails.
    peril: int


def _obstacles(table: Table, fighter: int) -> dict[Box, float]:
    """What he could jump, with its height."""
    near = table.layout.around(table.box(fighter), running_move(table, fighter), fighter)
    return {box: table.terrain.heights[box] for box in table.terrain.solid} | {
        box: height_of(table, other) for other, box in near
    }


def _promising(table: Table, fighter: int) -> Iterator[Box]:
    """The obstacles that leave him room both for a run-up and to land."""
    own, reach = table.box(fighter), running_move(table, fighter)
    yield from _promising_scenery(table.terrain, own, reach)
    for other, box in table.layout.around(own, reach, fighter):
        if _leaves_room(box, height_of(table, other), own, reach):
            yield box


@lru_cache(maxsize=256)
def _promising_scenery(terrain: Terrain, own: Box, reach: float) -> list[Box]:
    around = rects.near_point(terrain.solid, own.x, own.y, reach)
    return [box for box in around if _leaves_room(box, terrain.heights[box], own, reach)]


def _leaves_room(box: Box, height: float, own: Box, reach: float) -> bool:
    far, thickness = box.distance_to(own.x, own.y) - own.half_width, 2 * min(box.half_width, box.half_depth)
    return (height or thickness) <= far <= reach - thickness - 2 * own.half_width


def jumps(table: Table, fighter: int) -> tuple[Routine, ...]:
    if stuck(table, fighter) or table.modify(PERCH, fighter, None):
        return ()
    return (JUMP,) if any(_promising(table, fighter)) else ()


def _run_up(table: Table, fighter: int, obstacles: dict[Box, float], at: Pose) -> Route:
    own = table.box(fighter)
    return Ground(own.half_width, list(obstacles), table.terrain.slow, None).straight((own.x, own.y), (at.x, at.y))


def _jump_to(table: Table, fighter: int, obstacles: dict[Box, float], at: Pose) -> Jump:
    """He goes straight, and is in the air from the first obstacle on."""
    own = table.box(fighter)
    clearance = own.half_width - 2 * TOLERANCE
    ahead = {box: obstacles[box] for box in crossed(obstacles, own.x, own.y, at.x, at.y, clearance)}
    if not ahead:
        raise Refused("refusal.nothing-to-jump")
    run_up = _run_up(table, fighter, ahead, at)
    aloft = distance(*run_up.points[-1], at.x, at.y)
    span, height = max(aloft - 2 * own.half_width - _STRIDE, TOLERANCE), ceil(max(ahead.values()))
    lengths = ceil(span / (2 * own.half_depth))
    is_long = not height or lengths > 2
    needed = max(height, span * is_long)
    if distance(own.x, own.y, *run_up.points[-1]) < needed - TOLERANCE:
        raise Refused("refusal.no-run-up", reach=needed)
    if (cost := run_up.cost + aloft) > (reach := table.recall(running_move, fighter)) + TOLERANCE:
        raise Refused("refusal.too-far", reach=reach, far=cost)
    long: tuple[Term, ...] = (("source.long-jump", 4), ("source.base-lengths", lengths))
    high: tuple[Term, ...] = (("source.high-jump", height), burden(table, fighter))
    high += (("source.lower-obstacle", -2),) * (height < height_of(table, fighter))
    # Something both high and long is as hard as the harder of the two.
    against = max([*[high] * bool(height), *[long] * is_long], key=total_of)
    return Jump(Move(at, Route(((own.x, own.y), (at.x, at.y)), cost)), run_up, against, height or ceil(span))


def _jump_towards(table: Table, fighter: int, obstacles: dict[Box, float], aim: Pose) -> Jump:
    """A jump ends his move, so he comes down at the first free place past the obstacle."""
    own = table.box(fighter)
    whole = distance(own.x, own.y, aim.x, aim.y)
    far = distance(own.x, own.y, *_run_up(table, fighter, obstacles, aim).points[-1])
    if far >= whole - TOLERANCE:
        raise Refused("refusal.nothing-to-jump")
    far += 2 * own.half_width
    reach = running_move(table, fighter)
    while far <= reach:
        at = pose(own.x + (aim.x - own.x) * far / whole, own.y + (aim.y - own.y) * far / whole, aim.facing)
        if may_stop(table, fighter, at):
            return _jump_to(table, fighter, obstacles, at)
        far += _STRIDE
    raise Refused("refusal.no-room-to-land")


def jump_on(
    table: Table, fighter: int, target: int, around: dict[Box, float] | None = None
) -> tuple[Jump, Berth] | None:
    """The easiest jump into contact with an enemy, over anything but himself. He must bear the mark `jumping`."""
    own, base, found = table.box(fighter), table.box(target), []
    if not near(own, base, reach := table.recall(running_move, fighter)):
        return None
    way, far = (own.x, own.y, base.x, base.y), distance(own.x, own.y, base.x, base.y)
    # No place in contact with him is further than this from his centre.
    aside = base.radius + 2 * own.radius
    heights = around or _obstacles(table, fighter)
    between = crossed(heights, *way, own.half_width + base.half_width)
    if not any(box is not base and heights[box] <= box.distance_to(own.x, own.y) < far for box in between):
        return None
    obstacles = {box: heights[box] for box in crossed(heights, *way, aside + own.half_width) if box is not base}
    for berth in berths(table, fighter, target, reach, routes.edges_behind(base.rect, own.rect, own.half_width / 2)):
        at = berth.move.to
        if not crosses(base, own.x, own.y, at.x, at.y, own.half_width / 2):
            try:
                jump = _jump_to(table, fighter, obstacles, at)
            except Refused:
                continue
            found.append((jump, replace(berth, move=jump.move)))
    return min(found, key=lambda pair: (total_of(pair[0].against), pair[0].move.route.cost), default=None)


def _decision(table: Table, fighter: int, obstacles: dict[Box, float], onto: dict[Answer, Jump]) -> Placement:
    own = table.box(fighter)

    def suggest() -> Iterator[Pose]:
        for box in sorted(_promising(table, fighter), key=lambda box: box.distance_to(own.x, own.y))[:_MOST_SUGGESTED]:
            yield pose(box.x, box.y, bearing(own.x, own.y, box.x, box.y))

    area = Area((0, 0, *table.terrain.size), running_move(table, fighter))
    options = [Answer("stay", fighter), Answer("run-instead", fighter), *onto]
    return Placement(
        table[fighter].seat,
        "jump",
        fighter,
        area,
        lambda at: _jump_towards(table, fighter, obstacles, at).move,
        suggest,
        options,
    )


@steps("turn.jump")
def jump(table: Table, fighter: int) -> Rule[None]:
    table.gain(fighter, "jumping", Until.PHASE)
    bold = may_charge(table, fighter) and not routed(table, fighter)
    own, reach = table.box(fighter), running_move(table, fighter)
    enemies = assailable(table, fighter, changing_level=False) if bold else []
    around = _obstacles(table, fighter)
    with table.at_rest():
        ways = {one: jump_on(table, fighter, one, around) for one in enemies if near(own, table.box(one), reach)}
    table.lose(fighter, "jumping")
    onto = {Answer("jump-on", fighter, one, (total_of(way[0].against),)): way[0] for one, way in ways.items() if way}
    answer = yield _decision(table, fighter, around, onto)
    if isinstance(answer, Move):
        yield from _make(table, fighter, _jump_to(table, fighter, around, answer.to), None)
    elif answer in onto:
        yield from _make(table, fighter, onto[answer], answer.target)
    elif answer.verb == "run-instead":
        table.then(step("turn.carry-out", fighter, 0, -1.0, "run"))


def _make(table: Table, fighter: int, jump: Jump, target: int | None) -> Rule[None]:
    if not (yield from passes(table, attempt(table, fighter, jump.against))):
        later, ground = len(table.state.agenda), Ground(table.box(fighter).half_width, [], table.terrain.slow, None)
        if move := last_stop(table, fighter, ground, jump.run_up, (jump.move.to.x, jump.move.to.y)):
            yield from go(table, fighter, move, "event.misses-a-jump")
        afterwards(table, later, step("jump.fail", fighter, jump.peril))
    elif target is None:
        yield from go(table, fighter, jump.move, "event.jumps")
    else:
        table.gain(fighter, "jumping", Until.PHASE)
        assail(table, Assault(fighter, target, charge=True), jump.move.route.cost, step("jump.land", fighter))


@steps("jump.fail")
def fail(table: Table, fighter: int, strength: int) -> Rule[None]:
    return land_badly(table, fighter, strength)


@steps("jump.land")
def land(table: Table, fighter: int) -> None:
    table.lose(fighter, "jumping")


EFFECTS = (mark(N_("Jumping"), N_("Is coming down on an enemy, over what lies between."), Makes(PASSES_THROUGH)),)
