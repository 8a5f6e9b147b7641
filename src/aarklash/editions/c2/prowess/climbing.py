"""Climbing up and down, and dropping (section 8.2.3; guide, "Climbing")."""

from functools import lru_cache
from math import ceil

from msgspec.structs import replace

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.c2.prowess.feats import attempt, burden, land_badly, prowess
from aarklash.editions.common.battlefield import Footing, Terrain
from aarklash.editions.common.define import mark
from aarklash.editions.common.pieces import Ends, Makes
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.gaits import EASED, PERCH, Eased
from aarklash.editions.skirmish.ground.movement import CLEARANCE, Move, objection
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.deeds import FEAT
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.rules.moving import STOPPED, go, stuck
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.compiled import rects
from aarklash.geometry.paths import Route
from aarklash.geometry.shapes import TOLERANCE, Box, Pose, against, along, distance, gap, pose
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
UP, DOWN = Routine("climb-up", ("climb-up",)), Routine("climb-down", ("climb-down",))
DROP = Routine("drop", ("drop",))
# He is at the foot of what is this near.
_AT_THE_FOOT = 2.0


def _underfoot(table: Table, fighter: int) -> Box | None:
    at = table[fighter].pose
    if at is None or table[fighter].level:
        return None
    return next(filter(table.terrain.heights.get, rects.near_point(table.terrain.solid, at.x, at.y, 0.0)), None)


def _wall(table: Table, fighter: int) -> Box | None:
    return _wall_by(table.terrain, table.box(fighter))


@lru_cache(maxsize=256)
def _wall_by(terrain: Terrain, own: Box) -> Box | None:
    around = rects.near_point(terrain.solid, own.x, own.y, own.radius + _AT_THE_FOOT + TOLERANCE)
    walls = {box: gap(own, box) for box in around if terrain.heights[box]}
    return min((box for box in walls if walls[box] <= _AT_THE_FOOT), key=walls.__getitem__, default=None)


def climbs(table: Table, fighter: int) -> tuple[Routine, ...]:
    if table.modify(PERCH, fighter, None):
        return (DOWN, DROP)
    if table.has(fighter, "climbing"):
        return (UP, DOWN, DROP) if _wall(table, fighter) else (DROP,)
    return (UP,) if _wall(table, fighter) and not stuck(table, fighter) else ()


def _effort(table: Table, fighter: int) -> Rule[int | None]:
    """The centimetres that he may climb, or None if he slips. From a place to stand on, a slip does no harm."""
    test = attempt(table, fighter, [burden(table, fighter)], skilled=not table.plays_with(FIRST_EDITION))
    result = yield from take(table, replace(test, margin=ANY_MARGIN))
    if result is not None and test.passed(result):
        return result - burden(table, fighter)[1]
    height = table.count(fighter, "climbing")
    table.lose(fighter, "climbing")
    table.emit("event.slips", subject=fighter)
    if height:
        yield from inflict(table, "fall", fighter, height)
    return None


def _hang(table: Table, fighter: int, height: int) -> None:
    if height > 0:
        table.gain(fighter, "climbing", x=height)
    else:
        table.lose(fighter, "climbing")
    table.emit("event.climbs", subject=fighter, height=max(height, 0))


def _shift(table: Table, fighter: int, to: Pose, event: str) -> Rule[None]:
    own = table.box(fighter)
    return go(
        table, fighter, Move(to, Route(((own.x, own.y), (to.x, to.y)), distance(own.x, own.y, to.x, to.y))), event
    )


def _place_on(top: Box, own: Box) -> Pose:
    """The nearest that is clear of the edge, or on the middle line of something narrow."""
    dx, dy, margin = own.x - top.x, own.y - top.y, own.radius + CLEARANCE
    deep, wide = max(top.half_depth - margin, 0), max(top.half_width - margin, 0)
    u, v = max(-deep, min(deep, dx * top.ux + dy * top.uy)), max(-wide, min(wide, dy * top.ux - dx * top.uy))
    return pose(top.x + u * top.ux - v * top.uy, top.y + u * top.uy + v * top.ux, own.facing)


@steps("turn.climb-up")
def climb_up(table: Table, fighter: int) -> Rule[None]:
    wall = _wall(table, fighter)
    if wall is None or (climbed := (yield from _effort(table, fighter))) is None:
        return
    height, top = table.count(fighter, "climbing") + climbed, ceil(table.terrain.heights[wall])
    if height >= top:
        was, at = table.pose(fighter), _place_on(wall, table.box(fighter))
        # The place is judged as it would be for him once he is there.
        table.gain(fighter, "on-top")
        table.place(fighter, at)
        fits = objection(table, fighter, at) is None
        table.place(fighter, was)
        if fits:
            table.lose(fighter, "climbing")
            yield from _shift(table, fighter, at, "event.reaches-the-top")
            return
        table.lose(fighter, "on-top")
    _hang(table, fighter, min(height, top))


def _way_down(table: Table, fighter: int, top: Box) -> Rule[Pose | None]:
    """The place at the foot of an edge that he picks, among those that he can walk to."""
    own, options = table.box(fighter), []
    table.lose(fighter, "on-top")
    for edge in range(4):
        offset = max(-top.half_edge(edge), min(top.half_edge(edge), along(top, edge, own.x, own.y)))
        at = against(top, edge, offset, 2 * own.half_depth)
        if distance(own.x, own.y, at.x, at.y) <= table.mov(fighter) + own.radius and not objection(table, fighter, at):
            options.append(Answer("down-by", fighter, name=f"{(at.facing + 45) // 90 % 4 * 90}", at=at))
    table.gain(fighter, "on-top")
    options.append(Answer("stay", fighter))
    return (yield from choose(table[fighter].seat, "way-down", options, subject=fighter)).at


def _leave_the_top(table: Table, fighter: int, foot: Pose) -> Rule[None]:
    table.lose(fighter, "on-top")
    return _shift(table, fighter, foot, "event.leaves-the-top")


@steps("turn.climb-down")
def climb_down(table: Table, fighter: int) -> Rule[None]:
    top = table.modify(PERCH, fighter, None)
    foot = None if top is None else (yield from _way_down(table, fighter, top))
    if (top and not foot) or (climbed := (yield from _effort(table, fighter))) is None:
        return
    height = ceil(table.terrain.heights[top]) if top else table.count(fighter, "climbing")
    if foot:
        yield from _leave_the_top(table, fighter, foot)
    _hang(table, fighter, height - climbed)


@steps("turn.drop")
def drop(table: Table, fighter: int) -> Rule[None]:
    height, top = table.count(fighter, "climbing"), table.modify(PERCH, fighter, None)
    if top:
        if (foot := (yield from _way_down(table, fighter, top))) is None:
            return
        height = ceil(table.terrain.heights[top])
        yield from _leave_the_top(table, fighter, foot)
    table.note(fighter, FEAT)
    table.lose(fighter, "climbing")
    table.emit("event.drops", subject=fighter, height=height)
    if height > prowess(table, fighter):
        yield from land_badly(table, fighter, height - prowess(table, fighter))


def _perch(table: Table, bearer: int, borne: Borne, value: Box | None) -> Box | None:
    return _underfoot(table, bearer)


def _level_top(table: Table, bearer: int, borne: Borne, value: Eased) -> Eased:
    return (*value, (top, Footing.OPEN)) if (top := _underfoot(table, bearer)) else value


EFFECTS = (
    mark(
        N_("Climbing/X"),
        N_("Is X cm up a wall, and can only climb or drop. He is assailed and shot at as if he stood at its foot."),
        Makes(STOPPED),
        Ends(Hook.ACTED, when=Holds(lambda table, bearer, about: table[bearer].level > 0)),
    ),
    mark(
        N_("On top"),
        N_("Stands on scenery that he has climbed, and leaves it only by climbing down or dropping."),
        Changes(PERCH, _perch),
        Changes(EASED, _level_top),
        Ends(Hook.ACTED, when=Holds(lambda table, bearer, about: _underfoot(table, bearer) is None)),
    ),
)
