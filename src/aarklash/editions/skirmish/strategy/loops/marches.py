"""Where a fighter goes in a forecast, when he assails nobody. Each way takes the potential that he has."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.assaults import menace
from aarklash.editions.skirmish.strategy.loops.berths import make_room
from aarklash.editions.skirmish.strategy.loops.blows import blows
from aarklash.editions.skirmish.strategy.loops.field import BOLD, CHASE, Field, Man, Zone
from aarklash.editions.skirmish.strategy.loops.land import clamp, span

# How near one comes to an enemy whom he cannot reach, in his MOV; and a mystic, in centimetres.
_STANDOFF: Final = 1.5
_MYSTICS_DISTANCE: Final = 14.0
# The shares of his way at which one who is bold may stop, and the centimetres that he would go for all his worth.
_STOPS: Final = [1.0, 0.85, 0.7, 0.5, 0.3, 0.0]
_HASTE: Final = 80.0
# His ways round a menace, in shares of his potential ahead and aside, and how near the table's side they may end.
_SWERVES: Final = [(0.707, 0.707), (0.707, -0.707), (0.354, 0.354), (0.354, -0.354), (0.0, 0.5), (0.0, -0.5)]
_BRINK: Final = 3.0
# How far aside he may stray, for each centimetre ahead.
_STRAY: Final = 0.3
# Rout near an edge is death.
EDGE: Final = 5.0
_AROUND: Final = [
    (1.0, 0.0),
    (0.707, 0.707),
    (0.0, 1.0),
    (-0.707, 0.707),
    (-1.0, 0.0),
    (-0.707, -0.707),
    (0.0, -1.0),
    (0.707, -0.707),
]


def march(field: Field, man: Man, x: float, y: float, potential: float) -> None:
    """Along the way to a point, as far as a potential goes."""
    if potential <= 0.0:
        return
    land = field.land
    x, y = clamp(x, 2.0, land.length - 2.0), clamp(y, 2.0, land.width - 2.0)
    way = land.way(man.square, land.square(x, y))
    at_x, at_y = man.x, man.y
    if not way.corners:
        potential /= way.toil
    for corner_x, corner_y in way.corners:
        leg = span(corner_x - at_x, corner_y - at_y)
        if leg >= potential:
            x, y = corner_x, corner_y
            break
        at_x, at_y, potential = corner_x, corner_y, potential - leg
    share = min(potential / max(span(x - at_x, y - at_y), 0.1), 1.0)
    man.x, man.y = at_x + (x - at_x) * share, at_y + (y - at_y) * share
    make_room(field, man)


def nearest_to(field: Field, man: Man) -> Man | None:
    """Those who are beset seem further."""
    best: Man | None = None
    least = 1e9
    for enemy in field.sides[1 - man.seat]:
        if enemy.up and enemy.stake > 0.0:
            crowd = len(enemy.foes)
            far = span(enemy.x - man.x, enemy.y - man.y) + 4.0 * crowd * crowd + (25.0 if enemy.kind.routed else 0.0)
            far += 2.0 * man.fancy(enemy)
            if far < least:
                best, least = enemy, far
    return best


class Approach:
    """The best place so far on a fighter's way to an enemy. He gives up a little ground to keep clear of a menace."""

    def __init__(self, field: Field, man: Man, enemy: Man, potential: float) -> None:
        kind, self._man, self._enemy = man.kind, man, enemy
        self._standoff, caution = 0.0 if enemy.hunted else _STANDOFF * kind.mov, 0.35
        if kind.range > 0.0:
            self._standoff, caution = (_MYSTICS_DISTANCE, 0.2) if kind.mystic else (min(kind.ranges[1], 30.0), 1.0)
            if man.role != BOLD:
                habit = field.habits.advancing
                self._standoff += 40.0 * (habit.casting if kind.mystic else habit.shooting)
        if man.role == CHASE:
            caution = field.habits.advancing.wary * max(field.rounds_left - 3, 0)
        elif enemy.hunted and field.rounds_left < 5:
            caution = 0.1
        self._menaces: list[Man] = []
        for other in field.sides[1 - man.seat]:
            x, y, reach = other.x - man.x, other.y - man.y, other.threat(man) + potential
            if x * x + y * y < reach * reach and other.is_free() and not other.hunted:
                other.appeal = menace(man, other) * caution * (0.7 + 0.6 * man.whim)
                self._menaces.append(other)
        self.x, self.y, self.cost, self.menaced = man.x, man.y, 1e9, False

    def consider(self, x: float, y: float) -> bool:
        man, left, worst = self._man, span(self._enemy.x - x, self._enemy.y - y), 0.0
        astray = abs(left - self._standoff) if man.kind.range > 0.0 else max(left - self._standoff, 0.0) + left / 10.0
        cost = man.kind.worth * man.vigour * astray / _HASTE
        if cost >= self.cost:
            return False
        for other in self._menaces:
            dx, dy, reach = other.x - x, other.y - y, other.threat(man)
            if other.appeal > worst and dx * dx + dy * dy < reach * reach:
                worst, self.menaced = other.appeal, True
        if cost + worst >= self.cost:
            return False
        self.x, self.y, self.cost = x, y, cost + worst
        return True


def close_in(field: Field, man: Man, enemy: Man, potential: float) -> None:
    land, approach = field.land, Approach(field, man, enemy, potential)
    far = max(span(enemy.x - man.x, enemy.y - man.y), 0.1)
    ux, uy, toil = (enemy.x - man.x) / far, (enemy.y - man.y) / far, land.way(man.square, enemy.square).toil
    most = clamp(
        far - man.kind.radius - enemy.kind.radius - 0.5, 0.0, potential / toil * (1.0 - 0.2 * man.whim * man.whim)
    )
    ahead, swerves = 0.0, False
    for stop in _STOPS:
        if approach.consider(man.x + ux * most * stop, man.y + uy * most * stop):
            ahead = most * stop
    if approach.menaced:
        for along, across in _SWERVES:
            x, y = man.x + (ux * along - uy * across) * potential, man.y + (uy * along + ux * across) * potential
            if _BRINK < y < land.width - _BRINK and approach.consider(x, y):
                swerves = True
    if swerves:
        march(field, man, approach.x, approach.y, potential)
    else:
        # Nobody can tell just where the opponent will stop.
        aside = _STRAY * far * (2.0 * man.lot(field.rounds_left) - 1.0) if man.role == BOLD else 0.0
        march(field, man, enemy.x - uy * aside, enemy.y + ux * aside, ahead * toil)


def advance(field: Field, man: Man, potential: float) -> None:
    """As the champion's habits have it."""
    habit = field.habits.advancing
    prey: Man | None = None
    least, x, y, count = 1e9, 0.0, 0.0, 0
    for enemy in field.sides[1 - man.seat]:
        if enemy.up and enemy.stake > 0.0:
            crowd = len(enemy.foes)
            far = span(enemy.x - man.x, enemy.y - man.y) + (25.0 if enemy.kind.routed else 0.0)
            far += 40.0 * (habit.prey_beset * min(crowd, 1) + habit.prey_crowded * max(crowd - 1, 0))
            far += 40.0 * habit.prey_marksman if enemy.kind.range > 0.0 else 0.0
            if far < least:
                prey, least = enemy, far
    if prey is None:
        return
    for friend in field.sides[man.seat]:
        if friend.up:
            x, y, count = x + friend.x - man.x, y + friend.y - man.y, count + 1
    edge = min(blows(man, prey), 1.0) - min(blows(prey, man), 1.0)
    standoff = habit.standoff + habit.dear * (man.kind.worth / field.fighter - 1.0) + habit.edge * edge
    standoff += (habit.beset if prey.foes else habit.played if prey.acted else 0.0) + (
        habit.marksman if prey.kind.range > 0.0 else 0.0
    )
    standoff += habit.swift * (man.kind.mov - 10.0) / 5.0 + habit.swift_prey * (prey.kind.mov - 10.0) / 5.0
    standoff += habit.late if field.rounds_left <= 2 else 0.0
    dx, dy = prey.x - man.x, prey.y - man.y
    far = max(span(dx, dy), 0.1)
    share = clamp(far - max(18.0 + 40.0 * standoff, 4.0), -potential, potential) / far
    # Sideways, towards his friends.
    aside = 3.0 * habit.together * (y * dx - x * dy) / count / far / far
    march(field, man, man.x + dx * share - dy * aside, man.y + dy * share + dx * aside, potential)


def stalk(field: Field, man: Man, prey: Man, potential: float) -> None:
    threat, room = prey, span(prey.x - man.x, prey.y - man.y) - _STANDOFF * man.kind.mov
    safe = True
    for enemy in field.sides[1 - man.seat]:
        if enemy.is_free() and enemy.kind.range == 0.0:
            spare = span(enemy.x - man.x, enemy.y - man.y) - enemy.threat(man)
            if spare < room:
                threat, room, safe = enemy, spare, False
    if room > 0.0:
        march(field, man, prey.x, prey.y, min(room, potential))
    elif not safe:
        back_off(field, man, threat, min(-room, potential))


def back_off(field: Field, man: Man, threat: Man, far: float) -> None:
    dx, dy = man.x - threat.x, man.y - threat.y
    share = far / max(span(dx, dy), 0.1)
    march(field, man, man.x + dx * share, man.y + dy * share, far)


def shun(field: Field, man: Man, potential: float, enough: float) -> bool:
    """As far from the nearest free enemy as he can go, unless that is `enough` already."""
    land, most = field.land, room_at(field, man, man.x, man.y)
    if most > enough:
        return False
    best_x, best_y = man.x, man.y
    for ux, uy in _AROUND:
        x = clamp(man.x + ux * potential, EDGE, land.length - EDGE)
        y = clamp(man.y + uy * potential, EDGE, land.width - EDGE)
        share = 1.0 / land.way(man.square, land.square(x, y)).toil
        room = room_at(field, man, man.x + (x - man.x) * share, man.y + (y - man.y) * share)
        if room > most:
            best_x, best_y, most = x, y, room
    march(field, man, best_x, best_y, potential)
    return True


def room_at(field: Field, man: Man, x: float, y: float) -> float:
    """How far the nearest free enemy is, if each had MOV 10."""
    least = 1e9
    for enemy in field.sides[1 - man.seat]:
        if enemy.is_free():
            least = min(least, span(enemy.x - x, enemy.y - y) + 20.0 - 2.0 * enemy.kind.mov)
    return least


def go_to(field: Field, man: Man, zone: Zone, potential: float) -> None:
    x, y = clamp(man.x, zone.left + 3.0, zone.right - 3.0), clamp(man.y, zone.top + 3.0, zone.bottom - 3.0)
    march(field, man, x, y, potential)
