"""Making a move in ranks: its manoeuvre's test, the detachments that it ignores, and the move itself (6.4, 6.5)."""

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.altitudes import bound_for, level_off
from aarklash.editions.ragnarok.activation.marching import MANOEUVRED, MOVED, RAN, REFORMATION, STILL, TURNED, Move
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of, has_room, passage, way
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules import fear
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.command import obeys
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.editions.ragnarok.units.states import set_shape, worsen
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from aarklash.kernel.requests import Rule


def attempt(field: Field, move: Move) -> Rule[None]:
    """After a failed manoeuvre the Unit carries out its Order without one."""
    unit = move.unit
    if move.manoeuvre:
        field.note(unit, MANOEUVRED)
    if move.test and not (yield from obeys(field, unit, move.manoeuvre, move.test)):
        if field.unit(unit).order not in STILL:
            field.then(step("unit.move", unit))
        return
    for other in move.crossed:
        if not (yield from fear.face(field, unit, fear.dread(field, other, unit))):
            return
        yield from fear.face(field, other, fear.dread(field, unit, other))
    yield from make(field, move)


def make(field: Field, move: Move) -> Rule[None]:
    unit, start = move.unit, field.pose(move.unit)
    me = field.unit(unit)
    level = bound_for(field, unit)
    if level != me.level:
        level = level if has_room(field, unit, ranks_of(field, unit, move.shape), move.to) else me.level
        level_off(field, unit, level)
    if (move.to, move.shape, level) == (start, me.shape, me.level):
        return
    ran, moved = move.length > mov(field, unit) + 0.05, move.length or level != me.level
    for deed in filter(None, (MOVED if moved else TURNED, RAN * ran, move.manoeuvre)):
        field.note(unit, deed)
    if move.manoeuvre == REFORMATION and me.order is Order.IMMOBILE:
        field.update_unit(unit, shown=())
    set_shape(field, unit, move.shape)
    for corner in move.via:
        field.place(unit, ranks_of(field, unit).at(corner), corner)
        yield from field.witness(Hook.MOVED, me.members, About(style=me.order or "", detail=(start, corner)))
        if field.unit(unit).pose is None:
            return
        start = corner
    field.place(unit, ranks_of(field, unit).at(move.to), move.to)
    field.emit("event.moves" if move.length else "event.turns", subject=unit, length=move.length)
    yield from field.witness(Hook.MOVED, me.members, About(style=me.order or "", detail=(start, move.to)))


def straight(field: Field, unit: int, heading: int, reach: float, facing: int | None = None) -> Move:
    """As far as it can go on a heading, with no choice and no test."""
    me, at, ranks = field.unit(unit), field.pose(unit), ranks_of(field, unit)
    facing = heading if facing is None else facing
    stops = passage(field, unit, headlong=facing == heading, charging=me.order is Order.CHARGE)
    length = way(field, unit, ranks.footprint(Pose(at.x, at.y, facing)), heading, reach, stops).length
    while length > 0:
        if has_room(field, unit, ranks, goal := ahead_of(at, heading, length, facing)):
            return Move(unit, goal, me.shape, length=length)
        length -= 1
    return Move(unit, at, me.shape)


def fall_short(field: Field, unit: int, heading: int, reach: float) -> Rule[None]:
    field.emit("event.falls-short", subject=unit)
    yield from make(field, straight(field, unit, heading, reach))
    if field.unit(unit).pose:
        yield from worsen(field, unit, Morale.DISORGANISED, "charge")
