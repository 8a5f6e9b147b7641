"""What a fighter does with his activation, by the part that he plays."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.blows import MOST, assail, blows, hurt, share_taken
from aarklash.editions.skirmish.strategy.loops.field import (
    BOLD,
    CHASE,
    CONTROL,
    EXIT,
    POST,
    PRESS,
    SHUN,
    STALK,
    WAIT,
    Field,
    Man,
    Zone,
)
from aarklash.editions.skirmish.strategy.loops.land import clamp, span

# In shares of a fighter: what one who is bold will lose by a fight, and what one who holds back must gain by it.
_BOLD: Final = 0.3
_CHOOSY: Final = 0.08
# How much it weighs with one who is bold that other enemies may join in.
_EXPOSURE: Final = 0.5
# How near he comes to an enemy whom he cannot reach, in his MOV; and a mystic, in centimetres.
_STANDOFF: Final = 1.45
_MYSTICS_DISTANCE: Final = 14.0
# What is left of a shot on the move, and of one into a fray.
MOVING: Final = 0.7
_INTO_FRAY: Final = 0.3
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


def is_free(man: Man) -> bool:
    return man.up and not man.foes and not man.kind.idle


def act(field: Field, man: Man, assaults: bool) -> None:
    """An assault if it is worth it; or else a march to his post, a shot, or a move."""
    man.acted = True
    if not is_free(man):
        return
    kind, role, quarry = man.kind, _part(field, man), _quarry_for(field, man)
    post = _post(field, man, role)
    astray = post is not None and not post.holds(man.x, man.y, 0.0)
    mark = aim(field, man) if kind.range > 0.0 and not astray else None
    shot = 0.0 if mark is None else _shot(field, man, mark) * mark.stake * mark.vigour
    if assaults and _assault(field, man, man.run, role, post, shot):
        return
    nearest = _nearest(field, man)
    if post is not None and astray:
        _go_to(field, man, post)
    elif nearest is None or (role == SHUN and _shun(field, man)):
        return
    elif mark is not None and (role != CHASE or mark is quarry):
        pressed = not kind.mystic and _peril(field, man, man.x, man.y, None) > shot / 2.0
        shoot(field, man, mark, MOVING if pressed else 1.0)
        if pressed:
            _back_off(field, man, nearest, kind.mov)
    elif role == STALK and kind.range == 0.0:
        _stalk(field, man, nearest)
    elif post is None and role == PRESS and kind.range == 0.0:
        _advance(field, man)
    elif post is None and role != WAIT and role != SHUN:
        _close_in(field, man, nearest if quarry is None or (role != BOLD and role != CHASE) else quarry)


def pursue(field: Field, man: Man) -> None:
    if is_free(man):
        role = _part(field, man)
        _assault(field, man, man.kind.mov / 2.0, role, _post(field, man, role), 0.0)


def _part(field: Field, man: Man) -> int:
    if man.role == BOLD and man.hunted:
        return SHUN
    return PRESS if man.role == CHASE and _quarry_for(field, man) is None else man.role


def _quarry_for(field: Field, man: Man) -> Man | None:
    """The quarry, if he stands and there is time to reach him."""
    quarry = field.quarries[man.seat]
    if quarry is None or not quarry.up:
        return None
    reach = 2.0 * man.kind.mov * field.rounds_left + 3.0 + man.kind.range
    return quarry if span(quarry.x - man.x, quarry.y - man.y) < reach else None


def _assault(field: Field, man: Man, reach: float, role: int, post: Zone | None, shot: float) -> bool:
    """The best assault within reach, if it brings more than his part asks, and more than his shot."""
    quarry, worth = _quarry_for(field, man), man.kind.worth * man.vigour
    only = quarry if role == CHASE or (role == BOLD and 1 < field.rounds_left <= 3) else None
    if role == SHUN:
        most = worth / 20.0
    elif man.kind.range > 0.0:
        habit = field.habits.assailing
        most = shot if role == BOLD else shot * (1.0 + 3.0 * habit.shot) + worth * habit.safety
    else:
        most = worth * (-_BOLD if role == BOLD else _CHOOSY if role in (STALK, WAIT) else 0.0)
    # In the last round nobody leaves his post.
    if role < POST and field.rounds_left > 1:
        post = None
    best: Man | None = None
    for enemy in field.sides[1 - man.seat]:
        dx, dy, touch = enemy.x - man.x, enemy.y - man.y, man.kind.radius + enemy.kind.radius
        if not enemy.up or dx * dx + dy * dy > (reach + touch) * (reach + touch):
            continue
        if len(enemy.foes) >= (4 if enemy.hunted else 3) or (only is not None and enemy is not only):
            continue
        if post is not None and not post.holds(enemy.x, enemy.y, 0.0):
            continue
        dares = man.pairings[enemy.place].dares
        # The first in contact have taken the nearest places.
        far = span(dx, dy) * field.land.way(man.square, enemy.square).toil + 2.0 * len(enemy.foes)
        if far <= reach + touch and dares > man.whim / 2.0:
            gain = gain_of(field, man, enemy)
            if role == BOLD:
                gain += (0.06 + 0.08 * _fancy(man, enemy)) * enemy.kind.worth * enemy.vigour
                if gain > most and not enemy.hunted:
                    gain -= _EXPOSURE * _peril(field, man, enemy.x, enemy.y, enemy)
            else:
                gain += _afterthought(field, man, enemy, far)
            gain *= dares
            if gain > most:
                best, most = enemy, gain
    if best is not None:
        assail(field, man, best, reach == man.run)
    return best is not None


def _peril(field: Field, man: Man, x: float, y: float, but: Man | None) -> float:
    """What the worst of the free enemies would cost a fighter there. One who has acted must wait, and counts half."""
    worst, worth = 0.0, man.kind.worth * man.vigour
    for enemy in field.sides[1 - man.seat]:
        dx, dy, reach = enemy.x - x, enemy.y - y, 2.0 * enemy.kind.mov + 3.5
        if dx * dx + dy * dy < reach * reach and enemy is not but and is_free(enemy):
            loss = worth * share_taken(blows(field.clash, enemy, man))
            loss -= enemy.kind.worth * enemy.vigour * share_taken(blows(field.clash, man, enemy))
            worst = max(worst, (max(loss, 0.0) + worth / 10.0) * (0.5 if enemy.acted else 1.0))
    return worst


def _fancy(man: Man, enemy: Man) -> float:
    """From 0 to 1. Nobody can tell just whom the opponent will pick, or where he will stop."""
    fancy = man.whim * 17.0 + enemy.whim * 31.0
    return fancy - int(fancy)


def _afterthought(field: Field, man: Man, enemy: Man, far: float) -> float:
    habit, crowd = field.habits.assailing, len(enemy.foes)
    mine, his = man.kind.worth * man.vigour, enemy.kind.worth * enemy.vigour
    dealt, taken = blows(field.clash, man, enemy), blows(field.clash, enemy, man)
    own = habit.risk + habit.far * far / 20.0 + habit.taken * min(taken, 1.0)
    other = habit.prize + habit.dealt * min(dealt, 1.0) + (habit.marksman if enemy.kind.range > 0.0 else 0.0)
    if crowd > 0:
        other += habit.second if crowd == 1 else habit.third
        if len(enemy.foes[0].foes) > 1:
            other += habit.relief
    else:
        other += 0.0 if enemy.acted else habit.unplayed
        soon, later, help = 0, 0, 0
        for one in field.everyone:
            if one is not man and one is not enemy and one.kind.range == 0.0 and is_free(one):
                dx, dy, reach = one.x - enemy.x, one.y - enemy.y, 2.0 * one.kind.mov + 2.0
                if dx * dx + dy * dy < reach * reach:
                    if one.seat == man.seat:
                        help += not one.acted
                    elif one.acted:
                        later += 1
                    else:
                        soon += 1
        own += habit.peril_now * min(soon, 2) + habit.peril_later * min(later, 2)
        other += habit.help * min(help, 2)
    return own * mine + other * his + habit.anyway * field.fighter


def _advance(field: Field, man: Man) -> None:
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
    edge = min(blows(field.clash, man, prey), 1.0) - min(blows(field.clash, prey, man), 1.0)
    standoff = habit.standoff + habit.dear * (man.kind.worth / field.fighter - 1.0) + habit.edge * edge
    standoff += (habit.beset if prey.foes else habit.played if prey.acted else 0.0) + (
        habit.marksman if prey.kind.range > 0.0 else 0.0
    )
    standoff += habit.swift * (man.kind.mov - 10.0) / 5.0 + habit.swift_prey * (prey.kind.mov - 10.0) / 5.0
    standoff += habit.late if field.rounds_left <= 2 else 0.0
    dx, dy = prey.x - man.x, prey.y - man.y
    far = max(span(dx, dy), 0.1)
    share = clamp(far - max(18.0 + 40.0 * standoff, 4.0), -man.run, man.run) / far
    # Sideways, towards his friends.
    aside = 3.0 * habit.together * (y * dx - x * dy) / count / far / far
    march(field, man, man.x + dx * share - dy * aside, man.y + dy * share + dx * aside, man.run)


def gain_of(field: Field, man: Man, enemy: Man) -> float:
    """What one more fighter changes in this round's combats, in A.P."""
    clash, friends = field.clash, 0
    dealt, gain = 0.0, 0.0
    for friend in enemy.foes:
        friends += len(friend.foes) == 1
    before, after = min(friends, MOST - 1), min(friends + 1, MOST)
    for friend in enemy.foes:
        taken, stake = blows(clash, enemy, friend), friend.stake * friend.vigour
        if len(friend.foes) == 1:
            dealt += blows(clash, friend, enemy)
            gain += stake * (share_taken(taken * clash.spread[before]) - share_taken(taken * clash.spread[after]))
        elif friends == 0:
            # The enemy is drawn off one who is outnumbered.
            gain += stake * share_taken(taken) * 0.6
    more = (dealt + blows(clash, man, enemy)) * clash.ganged[after] * clash.shaking
    gain += enemy.stake * enemy.vigour * (share_taken(more) - share_taken(dealt * clash.ganged[before]))
    return gain - man.stake * man.vigour * share_taken(blows(clash, enemy, man) * clash.spread[after] * clash.shaken)


def aim(field: Field, man: Man) -> Man | None:
    best: Man | None = None
    most = 0.0
    for enemy in field.sides[1 - man.seat]:
        if enemy.up:
            gain = _shot(field, man, enemy) * enemy.stake * enemy.vigour
            if gain > most:
                best, most = enemy, gain
    return best


def _shot(field: Field, man: Man, enemy: Man) -> float:
    kind = man.kind
    far = span(enemy.x - man.x, enemy.y - man.y) - kind.radius - enemy.kind.radius
    if far > kind.range:
        return 0.0
    share = kind.hits[0 if far <= kind.ranges[0] else 1 if far <= kind.ranges[1] else 2]
    share *= man.pairings[enemy.place].shot * field.land.sight(man.square, enemy.square)
    return share * _INTO_FRAY if enemy.foes and not kind.mystic else share


def shoot(field: Field, man: Man, mark: Man | None, steadiness: float) -> None:
    if mark is not None:
        share = _shot(field, man, mark) * man.punch() * (1.0 if man.kind.mystic else steadiness)
        hurt(field, mark, min(share / mark.vigour, 0.9))


def _nearest(field: Field, man: Man) -> Man | None:
    """Those who are beset seem further."""
    best: Man | None = None
    least = 1e9
    for enemy in field.sides[1 - man.seat]:
        if enemy.up and enemy.stake > 0.0:
            crowd = len(enemy.foes)
            far = span(enemy.x - man.x, enemy.y - man.y) + 4.0 * crowd * crowd + (25.0 if enemy.kind.routed else 0.0)
            far += 5.0 * _fancy(man, enemy)
            if far < least:
                best, least = enemy, far
    return best


def _close_in(field: Field, man: Man, enemy: Man) -> None:
    kind, far = man.kind, span(enemy.x - man.x, enemy.y - man.y)
    if kind.range == 0.0:
        standoff = 4.0 if enemy.hunted else (_STANDOFF + 0.7 * (man.whim - 0.5)) * kind.mov
        march(field, man, enemy.x, enemy.y, min(far - standoff, man.run))
        return
    walks = far < kind.range + kind.mov
    standoff = _MYSTICS_DISTANCE if kind.mystic else min(kind.ranges[1], 30.0)
    march(field, man, enemy.x, enemy.y, min(max(far - standoff, 4.0), man.run / 2.0 if walks else man.run))
    if walks:
        shoot(field, man, aim(field, man), MOVING)


def _stalk(field: Field, man: Man, prey: Man) -> None:
    threat, room = prey, span(prey.x - man.x, prey.y - man.y) - _STANDOFF * man.kind.mov
    safe = True
    for enemy in field.sides[1 - man.seat]:
        if is_free(enemy) and enemy.kind.range == 0.0:
            reach = 2.0 * enemy.kind.mov + enemy.kind.radius + man.kind.radius + 1.0
            spare = span(enemy.x - man.x, enemy.y - man.y) - reach
            if spare < room:
                threat, room, safe = enemy, spare, False
    if room > 0.0:
        march(field, man, prey.x, prey.y, min(room, man.run))
    elif not safe:
        _back_off(field, man, threat, min(-room, man.run))


def _back_off(field: Field, man: Man, threat: Man, far: float) -> None:
    dx, dy = man.x - threat.x, man.y - threat.y
    share = far / max(span(dx, dy), 0.1)
    march(field, man, man.x + dx * share, man.y + dy * share, far)


def _shun(field: Field, man: Man) -> bool:
    """As far from the nearest free enemy as a run goes, if he is near enough to matter."""
    land, most = field.land, _room(field, man, man.x, man.y)
    if most > (45.0 if man.kind.range == 0.0 else 25.0):
        return False
    best_x, best_y = man.x, man.y
    for ux, uy in _AROUND:
        x = clamp(man.x + ux * man.run, EDGE, land.length - EDGE)
        y = clamp(man.y + uy * man.run, EDGE, land.width - EDGE)
        share = 1.0 / land.way(man.square, land.square(x, y)).toil
        room = _room(field, man, man.x + (x - man.x) * share, man.y + (y - man.y) * share)
        if room > most:
            best_x, best_y, most = x, y, room
    march(field, man, best_x, best_y, man.run)
    return True


def _room(field: Field, man: Man, x: float, y: float) -> float:
    least = 1e9
    for enemy in field.sides[1 - man.seat]:
        if is_free(enemy):
            least = min(least, span(enemy.x - x, enemy.y - y) + 20.0 - 2.0 * enemy.kind.mov)
    return least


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
    man.go(land, at_x + (x - at_x) * share, at_y + (y - at_y) * share)


def _post(field: Field, man: Man, role: int) -> Zone | None:
    """The zone that his part names; or the one where he adds the most, once it is time to think of that."""
    if role >= POST:
        return field.posts[role - POST]
    if not field.posts or (field.race == CONTROL and field.rounds_left > 2):
        return None
    if field.race == EXIT:
        return exit_for(field, man) if role in (BOLD, PRESS) else None
    best: Zone | None = None
    most, mine = -1e9, man.kind.worth * man.vigour
    for zone in field.posts:
        far = way_to(zone, man)
        if far > man.run * field.rounds_left:
            appeal = -far
        else:
            own, other = _presence(field, zone, man.seat, man), _presence(field, zone, 1 - man.seat, man)
            before, after = own - other, own - other + mine
            grip = after / (abs(after) + 15.0) - before / (abs(before) + 15.0)
            appeal = grip * (zone.points[man.seat] + (zone.points[1 - man.seat] if other > 0.0 else 0.0))
            appeal -= far / (200.0 if field.race == CONTROL else 40.0)
        if appeal > most:
            best, most = zone, appeal
    return best


def exit_for(field: Field, man: Man) -> Zone:
    return field.zones[0] if field.zones[0].points[man.seat] > 0.0 else field.zones[-1]


def way_to(zone: Zone, man: Man) -> float:
    return span(clamp(man.x, zone.left, zone.right) - man.x, clamp(man.y, zone.top, zone.bottom) - man.y)


def _presence(field: Field, zone: Zone, seat: int, without: Man) -> float:
    total = 0.0
    for man in field.sides[seat]:
        if man.up and man is not without and zone.holds(man.x, man.y, 0.0):
            total += man.kind.worth * man.vigour
    return total


def _go_to(field: Field, man: Man, zone: Zone) -> None:
    x, y = clamp(man.x, zone.left + 3.0, zone.right - 3.0), clamp(man.y, zone.top + 3.0, zone.bottom - 3.0)
    march(field, man, x, y, man.run)
