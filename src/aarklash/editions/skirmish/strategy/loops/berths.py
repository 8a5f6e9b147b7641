"""Where an assailant can come into contact, and by how long a way. Bases are taken for discs."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.field import Field, Man
from aarklash.editions.skirmish.strategy.loops.land import span

# In shares of two radii: how near another base may be to a berth, and to the way there.
_SNUG: Final = 0.88
_CLEAR: Final = 1.05
# What going round a base costs beyond two straight lines, for each centimetre aside.
_ROUNDING: Final = 0.45
# Bases that are further aside than this are not in the way.
_NEAR: Final = 9.0


def find_berth(field: Field, man: Man, enemy: Man, reach: float) -> bool:
    """Whether one of an enemy's four edges is free and within reach. The nearest becomes the assailant's berth."""
    touch, land = man.kind.radius + enemy.kind.radius, field.land
    toil = 0.25 + 0.75 * land.way(man.square, enemy.square).toil
    near = _near_the_way(field, man, enemy)
    # A long edge takes two small bases.
    room = 2 if enemy.kind.radius > 1.4 * man.kind.radius else 1
    ux, uy, found = enemy.ux, enemy.uy, False
    while ux * (man.x - enemy.x) + uy * (man.y - enemy.y) < abs(ux * (man.y - enemy.y) - uy * (man.x - enemy.x)) - 0.01:
        ux, uy = -uy, ux
    for _ in range(4):
        x, y = enemy.x + ux * touch, enemy.y + uy * touch
        ux, uy = -uy, ux
        far = span(x - man.x, y - man.y) * toil
        if (
            far + min(man.slack, 0.0) < reach
            and _neighbours(near, man, x, y) < room
            and land.room(x, y) > 0.8 * man.kind.radius
        ):
            detour = _detour(near, man, enemy, x, y)
            # The longer the way round, the less sure its length.
            far += detour + man.slack * (1.0 if detour > 0.0 or toil > 1.0 else 0.2)
            if far < reach:
                man.berth_x, man.berth_y, reach, found = x, y, far, True
    return found


def _near_the_way(field: Field, man: Man, enemy: Man) -> list[Man]:
    dx, dy = enemy.x - man.x, enemy.y - man.y
    far, near = max(span(dx, dy), 0.1), [enemy]
    for other in field.everyone:
        x, y = other.x - man.x, other.y - man.y
        aside, ahead = abs(x * dy - y * dx), x * dx + y * dy
        if aside < _NEAR * far and 0.0 < ahead < far * (far + 7.0) and other.up and other is not enemy:
            near.append(other)
    return near


def _neighbours(near: list[Man], man: Man, x: float, y: float) -> int:
    count = 0
    for other in near:
        dx, dy, least = other.x - x, other.y - y, _SNUG * (other.kind.radius + man.kind.radius)
        if dx * dx + dy * dy < least * least:
            count += 1
    return count


def _detour(near: list[Man], man: Man, enemy: Man, x: float, y: float) -> float:
    """Past the bases in the way, on the better side. Those of his own card let him through."""
    far = max(span(x - man.x, y - man.y), 0.1)
    ux, uy, least, side = (x - man.x) / far, (y - man.y) / far, 1e9, 1.0
    for _ in range(2):
        aside, ahead, blocked = 0.0, 0.0, True
        while blocked and aside < least:
            blocked = False
            for other in near:
                dx, dy = other.x - man.x, other.y - man.y
                along, across = dx * ux + dy * uy, side * (dy * ux - dx * uy)
                clear = _CLEAR * (other.kind.radius + man.kind.radius)
                passes = other.card == man.card and other is not enemy
                if abs(across - aside) < clear - 0.001 and 0.0 < along < far and not passes:
                    aside, ahead, blocked = across + clear, along, True
        if aside == 0.0:
            return 0.0
        if not blocked:
            least = min(least, span(ahead, aside) + span(far - ahead, aside) - far + _ROUNDING * aside)
        side = -side
    return least


def make_room(field: Field, man: Man) -> None:
    """One who has stopped on another's base steps off it."""
    x, y = man.x, man.y
    for other in field.everyone:
        dx, dy, least = x - other.x, y - other.y, other.kind.radius + man.kind.radius + 0.2
        if dx * dx + dy * dy < least * least and other is not man and other.up:
            far = span(dx, dy)
            if far < 0.1:
                dx, dy, far = -man.ux, -man.uy, 1.0
            x, y = other.x + dx * least / far, other.y + dy * least / far
    man.go(field.land, x, y)
