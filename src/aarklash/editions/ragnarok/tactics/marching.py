"""Where a Unit goes under its Order, whom it charges, and whom it fires at."""

from math import fsum

from aarklash.editions.ragnarok.activation import charges
from aarklash.editions.ragnarok.activation.altitudes import bound_for, shifting_mov
from aarklash.editions.ragnarok.activation.marching import March, Move
from aarklash.editions.ragnarok.ground.placing import placed
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import NARROW, turn_between
from aarklash.editions.ragnarok.ground.sight import faces
from aarklash.editions.ragnarok.rules.shots import Aim, marksmen
from aarklash.editions.ragnarok.state import FIRST_UNIT, Morale, Order
from aarklash.editions.ragnarok.tactics.plans import Course, Plans, ranges, space
from aarklash.editions.ragnarok.units.measures import levels_left, mov
from aarklash.geometry.shapes import Box, Point, Pose, bearing, clip, distance
from aarklash.kernel.decisions import Answer, Decision

# In cm: how far a Unit looks for its neighbours in the line, and how far it may get ahead of them.
_NEIGHBOURHOOD, _AHEAD = 25, 8
_DETOURS = (25, -25, 50, -50, 85, -85)
_TARGETS_WEIGHED = 6


def stride_wanted(plans: Plans, unit: int, course: Course) -> float:
    """How far it would go in this round. In the line it waits for its slower neighbours, and it shuns a bad fight."""
    field, me = plans.field, plans.field.unit(unit)
    if course.enemy is None or me.bounds is None or ranges(field, unit):
        return course.length
    enemy = field.unit(course.enemy)
    far = space(me, enemy)
    if enemy.engaged or enemy.morale is Morale.ROUT or field.inert(enemy) or plans.rounds_left <= 2:
        return course.length
    if plans.clash(unit, enemy.id) < -0.1 * field.worth(unit) and not ranges(field, enemy.id):
        return min(course.length, max(far - 2 * mov(field, enemy.id) - 1, 0))
    friends = [one for one in field.around(me.bounds, _NEIGHBOURHOOD) if one.seat == me.seat and one.id != unit]
    line = [one for one in friends if not (one.engaged or field.inert(one) or ranges(field, one.id))]
    ends = [space(one, enemy) - (0 if one.activated else 2 * mov(field, one.id)) for one in line]
    return min(course.length, max(far - min(ends) + _AHEAD, mov(field, unit))) if ends else course.length


def _waypoint(plans: Plans, unit: int, goal: Point) -> Point:
    """The goal, or the corner of the scenery that is in the way."""
    field, at = plans.field, plans.field.pose(unit)
    berth, (length, width) = ranks_of(field, unit).width / 2 + 1, field.terrain.size
    walls = [
        box
        for box in field.terrain.solid_at(bound_for(field, unit))
        if 2 * max(box.half_width, box.half_depth) > NARROW
    ]

    def detour(corner: Point) -> float:
        return distance(at.x, at.y, *corner) + distance(*corner, *goal)

    for box in sorted(walls, key=lambda box: box.distance_to(at.x, at.y)):
        tight, wide = (
            Box(Pose(box.x, box.y, box.facing), 2 * (box.half_width + more), 2 * (box.half_depth + more))
            for more in (min(berth, box.distance_to(at.x, at.y) / 2), berth + 1)
        )
        if clip(tight, at.x, at.y, *goal) and tight.distance_to(*goal) > 0:
            corners = [(x, y) for x, y in wide.corners if berth < x < length - berth and berth < y < width - berth]
            corners = [one for one in corners if distance(at.x, at.y, *one) > 3 and not clip(tight, at.x, at.y, *one)]
            return min(corners, key=detour, default=goal)
    return goal


def _advance(plans: Plans, march: March, course: Course) -> Move | None:
    """The move that ends nearest to where it would be."""
    unit, at = march.unit, march.start
    x, y = _waypoint(plans, unit, (course.x, course.y))
    heading, (least, most) = bearing(at.x, at.y, x, y), march.span()
    length = min(max(stride_wanted(plans, unit, course), least), most)
    best, nearest = None, 0.0
    # Straight on keeps the line, where a neighbour leaves no room to turn.
    for turn in dict.fromkeys((0, turn_between(heading, at.facing), *_DETOURS)):
        way = heading + turn
        # A half-turn takes a test, which two quarter-turns in two rounds do not.
        if 90 < abs(swing := turn_between(at.facing, way)) <= 120:
            way = at.facing + (90 if swing > 0 else -90)
        if (move := march.along(way, None, length)) is None:
            continue
        if not turn and move.length >= length - 1:
            return move
        left = distance(move.to.x, move.to.y, x, y) - move.length / 5
        if best is None or left < nearest:
            best, nearest = move, left
    return best


def _face(plans: Plans, march: March) -> Move | None:
    """Marksmen turn only if they must, since that spoils their aim."""
    field, unit, at = plans.field, march.unit, march.start
    spoil = plans.raid(unit)
    if not (near := [spoil] if spoil else sorted(plans.nearest(unit), key=lambda one: one.engaged)):
        return None
    if march.order is Order.FIRE and any(faces(field, unit, one.id) for one in near[:2]):
        return None
    turn = turn_between(at.facing, charges.heading_to(field, unit, near[0].id))
    return march.along(at.facing + min(max(turn, -90), 90), None, 0) if abs(turn) > 20 else None


def move(plans: Plans, decision: Decision) -> Answer | None:
    field, unit = plans.field, decision.prompt.params["subject"]
    me = field.unit(unit)
    if me.engaged or me.order is None:
        return None
    assaults = [one for one in decision.options if one.verb == "engage" and not ranges(field, unit)]
    for gain, answer in sorted([(plans.gain(unit, one.target or 0), one) for one in assaults], key=lambda one: -one[0]):
        if gain > 0 and decision.refusal(answer) is None:
            return answer
    march, course = March(field, unit, me.order), plans.course(unit)
    # One level up, fliers pass over the enemy and dive on whom they please.
    if (Answer("fly-to", unit, values=(1,)) in decision.options and not ranges(field, unit)) and (
        me.level or (course and course.length > 5 and shifting_mov(field, unit) >= mov(field, unit))
    ):
        return Answer("fly-to", unit, values=(1,))
    least, most = march.span()
    found = _advance(plans, march, course) if course and most and (course.length or least) else _face(plans, march)
    if found and (found.length or found.to.facing != march.start.facing):
        return placed(unit, found.to)
    return next((one for one in decision.options if one.verb == "hold"), None)


def charge(plans: Plans, decision: Decision) -> Answer | None:
    """The best target that it will reach. With none, it tries to cancel its Order."""
    field, unit = plans.field, decision.prompt.params["subject"]
    reach, offered = charges.charge_reach(field, unit), {one.verb: one for one in decision.options}
    near = [(one.target, one) for one in decision.options if one.verb == "charge" and one.target]
    near = [(enemy, one) for enemy, one in near if space(field.unit(unit), field.unit(enemy)) <= reach]
    for enemy, answer in sorted(near[:_TARGETS_WEIGHED], key=lambda pair: -plans.gain(unit, pair[0])):
        if decision.refusal(answer) is None and charges.reaches(field, unit, enemy, reach, charging=True):
            return answer
    return offered.get("cancel") or offered.get("follow")


def _volley(plans: Plans, unit: int, answer: Answer) -> float | None:
    """What firing is worth, less the friends that it may hit. None if these are no ordinary shots."""
    field, target, count = plans.field, answer.target or 0, answer.values[0]
    enemy = field.unit(target) if target >= FIRST_UNIT else field.unit_of(target)
    victims = field.troops(target) if target >= FIRST_UNIT else [target]
    shots = Aim(field, unit, enemy.id).shots(marksmen(field, unit), None if target >= FIRST_UNIT else target)
    if not victims or (shot := next(shots, None)) is None:
        return None
    wounds = count * plans.shot(shot.marksman, victims[0], shot.against)
    worth = min(wounds, len(victims) * levels_left(field, victims[0])) * plans.price(victims[0])
    friends = sorted({one for victim in victims for one in field[victim].foes})[:3]
    risks = [plans.shot(shot.marksman, one) * plans.price(one) for one in friends]
    return worth - (count / 6 * fsum(risks) / len(risks) if risks else 0.0)


def target(plans: Plans, decision: Decision) -> Answer | None:
    options = [one for one in decision.options if one.verb == "fire" and one.subject]
    hunted = plans.quarry | {one.id for one in plans.spoils}
    options = sorted(options, key=lambda one: one.target not in hunted)[:_TARGETS_WEIGHED]
    worths = {one: worth for one in options if (worth := _volley(plans, one.subject or 0, one)) is not None}
    best = max(worths, key=worths.__getitem__, default=None)
    return decision.options[-1] if best and worths[best] < 0 else best
