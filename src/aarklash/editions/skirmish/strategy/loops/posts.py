"""The ground that a fighter makes for in a forecast: a zone, or a station in a corner."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.field import (
    BOLD,
    CONTROL,
    DEN,
    EXIT,
    GUARD,
    OTHER_GUARD,
    POST,
    PRESS,
    Field,
    Man,
    Zone,
)
from aarklash.editions.skirmish.strategy.loops.land import clamp, span

# Between the bases in a corner: room for a long base, and none for an enemy.
_GAP: Final = 0.7


def post_of(field: Field, man: Man, role: int) -> Zone | None:
    """The zone that his part names; or the one where he adds the most, once it is time to think of that."""
    if role >= POST:
        return field.posts[role - POST]
    if not field.posts or (field.race == CONTROL and field.rounds_left > 2):
        return None
    if field.race == EXIT:
        return exit_for(field, man) if role in (BOLD, PRESS) else None
    best: Zone | None = None
    most, reach = -1e9, man.kind.mov * field.rounds_left * (1.7 if role == BOLD else 1.9)
    for zone in field.posts:
        far = way_to(zone, man)
        appeal = -far if far > reach else _needed(field, zone, man) - far / (200.0 if field.race == CONTROL else 40.0)
        if appeal > most:
            best, most = zone, appeal
    return best


def station(field: Field, man: Man) -> tuple[float, float] | None:
    """His place in the corner that is nearest his hunted friend, if that is his part and the friend stands."""
    ward = field.quarries[1 - man.seat]
    if not DEN <= man.role <= OTHER_GUARD or ward is None or not ward.up:
        return None
    near, beyond = max(ward.kind.radius, man.kind.radius) + _GAP, 2.0 * (ward.kind.radius + _GAP) + man.kind.radius
    x, y = beyond if man.role == GUARD else near, beyond if man.role == OTHER_GUARD else near
    length, width = field.land.length, field.land.width
    return x if ward.first_x < length / 2.0 else length - x, y if ward.first_y < width / 2.0 else width - y


def exit_for(field: Field, man: Man) -> Zone:
    return field.zones[0] if field.zones[0].points[man.seat] > 0.0 else field.zones[-1]


def way_to(zone: Zone, man: Man) -> float:
    return span(clamp(man.x, zone.left, zone.right) - man.x, clamp(man.y, zone.top, zone.bottom) - man.y)


def _needed(field: Field, zone: Zone, man: Man) -> float:
    """The points that he would add there."""
    numbers, value, contested = 0.0, 0.0, False
    for other in field.everyone:
        if other.up and other is not man and zone.holds(other.x, other.y, 0.0):
            sign = other.sign * man.sign
            numbers, value = numbers + sign * other.kind.force, value + sign * other.kind.cost
            contested = contested or sign < 0.0
    before, after = min(15.0 * numbers, value), min(15.0 * (numbers + man.kind.force), value + man.kind.cost)
    grip = after / (abs(after) + 15.0) - before / (abs(before) + 15.0)
    return grip * (zone.points[man.seat] + (zone.points[1 - man.seat] if contested else 0.0))
