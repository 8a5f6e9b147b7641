"""Rallying and flight (1.3.6.3, 6.3.2, 8.M)."""

from itertools import count

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import (
    Obstacle,
    ahead_of,
    centre_of,
    has_room,
    on_table,
    passage,
    settle,
    way,
)
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.moments import for_everyone
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.command import obeys
from aarklash.editions.ragnarok.units.measures import mov, pace
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()
STANDING_ORDERS = {"reactions": ("flee-at",)}
_RALLY = 6
_DETOURS = (0, 20, -20, 40, -40, 60, -60)
FLED = "fled"
# A moment for a Unit's members: it is about to flee, and true keeps it where it is.
STANDS_GROUND = "stands-ground"


@steps("rallying.phase")
def phase(field: Field) -> None:
    field.then(
        step("weather.roll"),
        for_everyone(Hook.STRATEGY),
        step("command.appoint"),
        step("tactics.roll"),
        for_everyone(Hook.BEFORE_RALLYING),
        step("rallying.all"),
    )


@steps("rallying.all")
def everyone(field: Field) -> None:
    first = field.state.tactician
    routed = [one for seat in (first, 1 - first) for one in field.standing(seat) if one.morale is Morale.ROUT]
    field.then(*(step("rallying.one", one.id) for one in routed))


@steps("rallying.one")
def rally(field: Field, unit: int) -> Rule[None]:
    """A Unit in a fray that fails is given a Disengage Order, and flees when that succeeds."""
    if (yield from obeys(field, unit, "rally", _RALLY)):
        set_morale(field, unit, Morale.DISORGANISED)
    elif not field.unit(unit).engaged:
        yield from flee(field, unit)


def homeward(field: Field, unit: int) -> int:
    """The heading of the nearest edge."""
    at = field.pose(unit)
    return field.terrain.nearest_edge(at.x, at.y)


def _refuge(field: Field, unit: int, first: int, reach: float) -> Pose:
    """Where its flight ends: by a clear way if there is one, and beyond whatever it would end on."""
    at, ranks, stops = field.pose(unit), ranks_of(field, unit), passage(field, unit)
    left = set(field.engaged_with(unit))

    def bars(one: Obstacle) -> bool:
        return stops(one) and not (one.unit and one.unit.id in left)

    def fits(goal: Pose) -> bool:
        return not on_table(field, ranks.footprint(goal)) or has_room(field, unit, ranks, goal)

    for heading in ((first + turn) % 360 for turn in _DETOURS):
        road = way(field, unit, ranks.footprint(Pose(at.x, at.y, heading)), heading, reach, bars)
        if road.stopped_by is None and fits(goal := ahead_of(at, heading, reach, heading)):
            return goal
    return next(goal for more in count() if fits(goal := ahead_of(at, first, reach + more, first)))


def flee(field: Field, unit: int, heading: int | None = None) -> Rule[None]:
    """Towards the nearest edge, unless a heading is given."""
    field.update_unit(unit, orders=(), shown=(), volleys=(), activated=True)
    if (yield from field.witness(STANDS_GROUND, field.unit(unit).members)) or field.unit(unit).pose is None:
        return
    at, ranks, most = field.pose(unit), ranks_of(field, unit), pace(field, unit, Order.FLEE, 2)
    if most > 2:
        # From an assailant it had best run far, and towards the edge as little as it may.
        options = [Answer("flee-at", unit, values=(one,)) for one in range(2, int(most) + 1)]
        options = options if heading is None else options[::-1]
        (most,) = (yield from choose(field.unit(unit).seat, "flee-at", options, subject=unit)).values
    reach = mov(field, unit) * most
    goal = _refuge(field, unit, homeward(field, unit) if heading is None else heading, reach)
    places = ranks.at(goal)
    gone = [one for one, to in places.items() if not on_table(field, box_at(to, field[one].profile.base))]
    field.note(unit, FLED)
    field.emit("event.flees", subject=unit, length=reach)
    if gone:
        field.emit("event.leave-the-field", subject=unit, count=len(gone))
        remove(field, *gone)
    if staying := {one: to for one, to in places.items() if one not in gone}:
        settle(field, unit, staying, goal)
        if gone:
            field.update_unit(unit, pose=centre_of(field, unit))
        yield from field.witness(Hook.MOVED, staying, About(style=Order.FLEE, detail=(at, goal)))
