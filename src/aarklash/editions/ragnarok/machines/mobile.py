"""Mobile machines: firing on the move, and what a Weight forbids (9.1.1, 9.1.3, 9.2.1, 9.5.1, 9.8.1)."""

from collections.abc import Callable, Sequence

from aarklash.cards.profiles import Profile
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Adds, Makes, Sets
from aarklash.editions.ragnarok.activation.charges import heading_to, press
from aarklash.editions.ragnarok.activation.disengagement import EVADE, FORCE, WAYS_OUT
from aarklash.editions.ragnarok.activation.fleeing import STANDS_GROUND
from aarklash.editions.ragnarok.activation.marching import (
    BACKWARDS,
    HALF_TURN,
    MANOEUVRE_COST,
    MANOEUVRES,
    QUARTER_TURN,
    RAN,
    SIDEWAYS,
    STEERS,
    March,
    Move,
)
from aarklash.editions.ragnarok.activation.moving import make, straight
from aarklash.editions.ragnarok.activation.reactions import CLOSES
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import Obstacle, has_room, on_table, passage, way
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines import courses
from aarklash.editions.ragnarok.machines.common import bars, machine_of, machine_state
from aarklash.editions.ragnarok.machines.courses import Leg
from aarklash.editions.ragnarok.melee.assaults import RUN_UP
from aarklash.editions.ragnarok.melee.outcome import THRUSTS
from aarklash.editions.ragnarok.pieces import Amends, Changes, Script, Styled, When
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.measures import between, is_war_machine, mov
from aarklash.geometry.shapes import Pose, distance
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

# A machine pulls up so far from its target, and may then slide so far to lie flat against it.
_SHORT_OF, SLIDE = 0.3, 5.0
# It tries a course to so many of the nearest enemies.
_AIMS = 4
Stops = Callable[[Obstacle], bool]


def turning_cost(machine_with: Callable[[Field, int], int | None]) -> tuple[Changes, ...]:
    """Half its Weight for a quarter-turn, and all of it for a half-turn."""

    def costs(share: float) -> Callable[[Field, int, Borne, float], float]:
        def cost(field: Field, bearer: int, borne: Borne, usual: float) -> float:
            machine = machine_with(field, bearer)
            return usual if machine is None else machine_of(field, machine).weight * share

        return cost

    shares = {QUARTER_TURN: 0.5, HALF_TURN: 1.0}
    return tuple(Changes(MANOEUVRE_COST, costs(share), when=Styled((turn,))) for turn, share in shares.items())


def _follow(field: Field, unit: int, legs: Sequence[Leg], stops: Stops) -> tuple[Move, Obstacle | None]:
    """As far along a course as it can go, and what stops it there."""
    me, at, ranks = field.unit(unit), field.pose(unit), ranks_of(field, unit)
    gone, crossed, stopper = list[Leg](), list[int](), None
    for leg in legs:
        road = way(field, unit, ranks.footprint(Pose(at.x, at.y, leg.heading)), leg.heading, leg.length, stops)
        gone.append(Leg(leg.heading, road.length))
        crossed += [other for _, other in road.crossed if other not in crossed]
        at, stopper = courses.corners(at, gone[-1:])[0], road.stopped_by
        if stopper or not on_table(field, ranks.footprint(at)):
            break
    *via, end = courses.corners(field.pose(unit), gone)
    return Move(unit, end, me.shape, length=courses.length_of(gone), crossed=tuple(crossed), via=tuple(via)), stopper


def _furthest(field: Field, unit: int, legs: Sequence[Leg], stops: Stops) -> Move | None:
    """Where it last has room along a course."""
    length = _follow(field, unit, legs, stops)[0].length
    while length > 0:
        move = _follow(field, unit, courses.cut(legs, length), stops)[0]
        if has_room(field, unit, ranks_of(field, unit), move.to):
            return move
        length -= 1
    return None


def _steer(march: March, x: float, y: float, facing: int | None) -> Move | None:
    """A move with curves to a place, or with no facing as near to a point as it can get. None if it has no curve."""
    field, unit, start, (least, most) = march.field, march.unit, march.start, march.span()
    weight, stops = (
        machine_of(field, march.me.members[0]).weight,
        passage(field, unit, headlong=march.order is Order.RUN),
    )
    if march.me.engaged or most < weight:
        return None
    if facing is None:
        legs = courses.towards(start, weight, x, y)
        legs[-1] = Leg(legs[-1].heading, legs[-1].length + max(least - courses.length_of(legs), 0))
        move = _furthest(field, unit, courses.cut(legs, most), stops)
        return move and _steer(march, move.to.x, move.to.y, move.to.facing)
    for legs in courses.between(start, weight, Pose(x, y, facing)):
        if least - 0.05 <= courses.length_of(legs) <= most + 0.05:
            move, stopper = _follow(field, unit, legs, stops)
            arrives = stopper is None and distance(move.to.x, move.to.y, x, y) < 0.2
            if arrives and has_room(field, unit, ranks_of(field, unit), move.to):
                return move
    return None


def _course_to(field: Field, machine: int, target: int, reach: float, usual: Stops) -> tuple[Move | None, bool]:
    """Straight on if that will do, and whether it gets there. If no course does, as far as it can go."""
    me, start = field.unit_of(machine), field.pose(field[machine].unit)

    def is_target(one: Obstacle | None) -> bool:
        return one is not None and one.unit is not None and one.unit.id == target

    def stops(one: Obstacle) -> bool:
        return is_target(one) or usual(one)

    aims = sorted(field.boxes(target), key=lambda box: distance(start.x, start.y, box.x, box.y))[:_AIMS]
    curved = [
        courses.cut(courses.towards(start, machine_of(field, machine).weight, box.x, box.y), reach) for box in aims
    ]
    for legs in ([Leg(start.facing, reach + 0.05)], *curved):
        move, stopper = _follow(field, me.id, legs, stops)
        if is_target(stopper):
            return _follow(field, me.id, courses.cut(legs, move.length - _SHORT_OF), stops)[0], True
    return _furthest(field, me.id, curved[0], stops), False


def _run_up(field: Field, machine: int, borne: Borne, about: About, reach: float) -> Rule[float]:
    me, target = field.unit_of(machine), about.detail
    if me.engaged or field.unit(target).pose is None:
        return reach
    usual = passage(field, me.id, headlong=me.order is not Order.MARCH)
    move, arrives = _course_to(field, machine, target, reach, usual)
    if move:
        yield from make(field, move)
    return max(reach - move.length - _SHORT_OF, SLIDE) if move and arrives else 0


def _closes(field: Field, unit: int, enemy: int, length: float) -> Move:
    move, _ = _course_to(field, field.voice(unit), enemy, length, passage(field, unit, headlong=True))
    fits = move and has_room(field, unit, ranks_of(field, unit), move.to)
    return move if move and fits else straight(field, unit, field.pose(unit).facing, length)


def _thrusts(field: Field, machine: int, borne: Borne, about: About) -> Rule[bool]:
    """It drives at an enemy whom a course leads to, or else may turn to face the nearest (9.5.1.2)."""
    me = field.unit_of(machine)
    enemies = sorted(about.detail, key=lambda one: between(field, me.id, one))
    if me.engaged or not enemies:
        return True
    found = (_course_to(field, machine, one, mov(field, me.id), passage(field, me.id)) for one in enemies)
    ways = {"thrust": next((move for move, arrives in found if arrives), None)}
    at = field.pose(me.id)
    turned = Pose(at.x, at.y, heading_to(field, me.id, enemies[0]))
    if turned != at and has_room(field, me.id, ranks_of(field, me.id), turned):
        ways["face-enemy"] = Move(me.id, turned, me.shape)
    options = [*(Answer(verb, me.id) for verb, move in ways.items() if move), Answer("stand", me.id)]
    verb = (yield from choose_routinely(me.seat, "thrust", options, subject=me.id)).verb
    if move := ways.get(verb):
        yield from make(field, move)
    if verb == "thrust" and field.unit(me.id).pose:
        press(field, me.id, enemies, SLIDE)
    return True


def _stalls(field: Field, machine: int, borne: Borne, about: About) -> Rule[bool]:
    yield from ()
    field.emit("event.stalls", subject=field[machine].unit)
    return True


def _is_mobile(card: Profile) -> bool:
    return is_war_machine(card) and not (card.machine and card.machine.crew)


_ROUTED = When(lambda field, bearer, about: field.unit_of(bearer).morale is Morale.ROUT)
_TURRET = When(lambda field, bearer, about: about.style == "shot" and machine_of(field, bearer).turret)

EFFECTS = (
    machine_state(
        N_("Mobile machine"),
        N_("Under Move and fire it may move twice its MOV, and its shot is then 2 harder in place of 1."),
        Sets(Hook.PACE, 2, when=Styled((Order.MOVE_AND_FIRE,))),
        Adds(Hook.MOVING_SHOT, 1, when=When(lambda field, bearer, about: RAN in field.unit_of(bearer).did)),
        Makes(Hook.SENSES, when=_TURRET),
        by_right=lambda card: 0 if _is_mobile(card) and card.mov else None,
    ),
    machine_state(
        N_("Weight/X"),
        N_(
            "It goes only forwards, and may curve by 45 degrees after each X cm. A quarter-turn costs half of X in "
            "MOV and a half-turn X, and it makes neither before a charge. It cannot retreat or receive a charge, "
            "disengages only by force, and stands still in rout."
        ),
        bars(Hook.ORDERS, Order.CHARGE_RECEPTION, Order.RETREAT),
        bars(MANOEUVRES, BACKWARDS, SIDEWAYS),
        bars(MANOEUVRES, QUARTER_TURN, when=Styled(("charge", "engage"))),
        *turning_cost(lambda field, bearer: bearer),
        Changes(STEERS, lambda field, bearer, borne, nothing: _steer),
        Changes(CLOSES, lambda field, bearer, borne, usual: _closes),
        Amends(RUN_UP, _run_up),
        Script(THRUSTS, _thrusts),
        bars(WAYS_OUT, EVADE),
        bars(WAYS_OUT, FORCE, when=_ROUTED),
        Script(STANDS_GROUND, _stalls),
        by_right=lambda card: card.machine.weight or None if card.machine and _is_mobile(card) else None,
    ),
)
