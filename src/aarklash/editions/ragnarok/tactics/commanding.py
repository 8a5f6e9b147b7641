"""Which Orders to give, whom to activate, and which Order or reaction to carry out."""

from math import fsum
from typing import cast

from aarklash.editions.ragnarok.rules.lead import ASK, REFUSE
from aarklash.editions.ragnarok.rules.orders import Orders, ordered
from aarklash.editions.ragnarok.rules.shots import marksmen, volleys
from aarklash.editions.ragnarok.state import Order, Unit
from aarklash.editions.ragnarok.tactics.marching import stride_wanted
from aarklash.editions.ragnarok.tactics.plans import Plans, ranges, space
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.geometry.shapes import distance
from aarklash.kernel.decisions import Answer, Decision

# An Order, after how much it is wanted. Only the order of these figures matters.
Wish = tuple[float, Order]
# Marksmen charge only for a gain of this share of their worth.
_TEMPTING = 0.25


def _reaction(plans: Plans, unit: int) -> list[Wish]:
    if not (threats := plans.threats(unit)):
        return []
    worst = min(plans.clash(unit, one.id) for one in threats)
    return [(8, Order.COUNTER_CHARGE)] if worst > 0 else [(4, Order.CHARGE_RECEPTION)]


def _marksmen_wishes(plans: Plans, me: Unit, reach: tuple[float, ...]) -> list[Wish]:
    field, course = plans.field, plans.course(me.id)
    pace, near = mov(field, me.id), plans.nearest(me.id)
    if course is None or not near:
        return [(10, Order.MARCH)] * bool(course and course.length)
    if plans.raid(me.id):
        order = Order.RUN if course.length > 1.2 * pace else Order.MOVE_AND_FIRE
        return [(30, order if pace and course.length else Order.FIRE)]
    if pace and course.length and (course.enemy is None or space(me, near[0]) > reach[2] + 2 * pace):
        hurries = course.length > pace * (1 if course.enemy else max(plans.rounds_left - 1, 1))
        return [(20, Order.RUN if hurries else Order.MOVE_AND_FIRE)]
    volley = next(volleys(field, me.id, marksmen(field, me.id)), None)
    pressed = any(space(me, one) <= min(reach[0], 1.5 * mov(field, one.id)) for one in plans.threats(me.id))
    if volley and pressed and not ranges(field, volley.unit) and not field.unit(volley.unit).engaged:
        return [(25, Order.RAPID_FIRE)]
    stays = not pace or course.enemy is None or (volley and space(me, field.unit(volley.unit)) <= reach[1] + 10)
    return [(20, Order.FIRE if stays else Order.MOVE_AND_FIRE), *_reaction(plans, me.id)]


def _wishes(plans: Plans, me: Unit) -> list[Wish]:
    """A Unit's first Order, and then its second."""
    field, unit = plans.field, me.id
    if me.engaged:
        return [(1, Order.PURSUIT)]
    reach, prey = ranges(field, unit), plans.prey(unit)
    if prey and not (reach and prey[0] < _TEMPTING * field.worth(unit)):
        return [(40 + prey[0], Order.CHARGE), *(_reaction(plans, unit) or [(2, Order.MARCH)])]
    if reach:
        return _marksmen_wishes(plans, me, reach)
    course, pace = plans.course(unit), mov(field, unit)
    if course is None or not pace or (length := stride_wanted(plans, unit, course)) < pace / 4:
        return _reaction(plans, unit)
    first = (30 if course.enemy is None or plans.raid(unit) else 15, Order.RUN if length > 1.2 * pace else Order.MARCH)
    if plans.raid(unit) or (unit in plans.posts and plans.posts[unit].unit):
        return [first]
    coming = course.enemy is not None and space(me, field.unit(course.enemy)) <= 2 * pace + mov(field, course.enemy)
    return [first, *(_reaction(plans, unit) or [(6, Order.CHARGE)] * coming)]


def give_orders(plans: Plans, decision: Decision) -> Answer:
    """The additional Orders go to whoever wants them most, and a second Order never without the first."""
    orders, wishes = cast(Orders, decision), []
    for unit, allowed in orders.allowed.items():
        own = [wish for wish in _wishes(plans, plans.field.unit(unit)) if wish[1] in allowed]
        wishes += [(-min(want, own[0][0]), place, unit, order) for place, (want, order) in enumerate(own)]
    given: dict[int, list[Order]] = {unit: [] for unit in orders.allowed}
    counts = dict.fromkeys(given, 0)
    for _, place, unit, order in sorted(wishes):
        free = place == 0 and unit in orders.basic
        if place == counts[unit] and (free or orders.spare(counts | {unit: place + 1}) >= 0):
            given[unit].append(order)
            counts[unit] += 1
    return ordered(given)


def activate(plans: Plans, decision: Decision) -> Answer:
    """Charges cannot wait. Otherwise the enemy is made to move first, and then the foremost clear the way."""
    field, enemies = plans.field, plans.enemies
    units = {field.unit(one.subject).id: one for one in decision.options if one.verb == "activate" and one.subject}
    if not enemies:
        return decision.default
    places = [field.pose(one.id) for one in enemies]
    x, y = fsum([at.x for at in places]) / len(places), fsum([at.y for at in places]) / len(places)
    queue = sorted(map(field.unit, units), key=lambda one: distance(x, y, one.pose.x, one.pose.y) if one.pose else 0)
    for me in queue:
        if not me.engaged and Order.CHARGE in (me.orders + me.shown)[:1]:
            return units[me.id]
    if stalling := [one for one in decision.options if one in (ASK, REFUSE)]:
        return stalling[0]
    # Those who stay where they are give nothing away, but for the marksmen, who turn to what has moved.
    patient = {Order.FIRE: 2, Order.CHARGE: 3, Order.MOVE_AND_FIRE: 1, Order.MARCH: 1, Order.RUN: 1}
    return units[min(queue, key=lambda me: max([patient.get(one, 0) for one in me.orders + me.shown], default=0)).id]


def pick_order(plans: Plans, decision: Decision) -> Answer:
    offered, unit = {one.name: one for one in decision.options}, decision.options[0].subject
    if unit is not None and Order.CHARGE in offered and len(offered) > 1:
        if plans.prey(unit):
            return offered[Order.CHARGE]
        del offered[Order.CHARGE]
    return next(iter(offered.values()))


def react(plans: Plans, decision: Decision) -> Answer:
    """Meet the enemy if the clash is good, and never flee unless that saves most of the Unit."""
    offered, facts = {one.name: one for one in decision.options}, decision.prompt.params
    unit, enemy = facts["subject"], facts["target"]
    doomed = plans.havoc(enemy, unit) > 0.7 * plans.field.worth(unit) > 4 * plans.havoc(unit, enemy)
    liked = [Order.COUNTER_CHARGE, Order.CHARGE_RECEPTION, Order.RETREAT]
    liked = liked if plans.clash(unit, enemy) > 0 else [Order.RETREAT, *[Order.FLEE] * doomed, *liked]
    return next((offered[one] for one in liked if one in offered), decision.options[-1])
