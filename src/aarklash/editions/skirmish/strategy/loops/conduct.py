"""What a fighter does with his activation, by the part that he plays."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.assaults import assault, gain_of, peril, stake_in_fray
from aarklash.editions.skirmish.strategy.loops.blows import break_contact
from aarklash.editions.skirmish.strategy.loops.field import BOLD, CHASE, PRESS, SHUN, STALK, WAIT, Field, Man, Zone
from aarklash.editions.skirmish.strategy.loops.land import span
from aarklash.editions.skirmish.strategy.loops.marches import (
    advance,
    back_off,
    close_in,
    go_to,
    march,
    nearest_to,
    room_at,
    shun,
    stalk,
)
from aarklash.editions.skirmish.strategy.loops.posts import post_of, station
from aarklash.editions.skirmish.strategy.loops.shots import MOVING, aim, shoot, shot_at

# Distances from the nearest free enemy. Within these, a shy marksman runs, and a mystic walks so as to cast.
_PRESSED: Final = 25.0
_CASTING: Final = 35.0
# Beyond these, one who shuns the enemy feels safe, and the opponent's quarry runs back towards the battle.
_SAFE: Final = 45.0
_UNSEEN: Final = 53.0


def act(field: Field, man: Man, assaults: bool) -> None:
    """An assault if it is worth it; or else a march to his post, a shot, or a move."""
    man.acted, kind = True, man.kind
    if not man.up or kind.idle:
        return
    role = _part(field, man)
    if man.foes:
        if would_leave(field, man, role):
            _disengage(field, man, role, assaults)
        return
    if (place := station(field, man)) is not None:
        _take_station(field, man, place[0], place[1])
        return
    post = post_of(field, man, role)
    astray = post is not None and not post.holds(man.x, man.y, 0.0)
    mark = aim(field, man) if kind.range > 0.0 and not astray else None
    shot = 0.0 if mark is None else shot_at(field, man, mark)
    if assaults and assault(field, man, 2.0 * kind.mov, role, post, shot):
        return
    nearest = nearest_to(field, man)
    if nearest is None or astray or not _shoots(field, man, role, nearest, shot):
        # A run would cost a mystic his powers.
        walks = kind.mystic and man.role == BOLD and not astray and room_at(field, man, man.x, man.y) < _CASTING
        _move(field, man, role, post, nearest, kind.mov if walks else 2.0 * kind.mov)
    else:
        _fire(field, man, role, post is None and role != WAIT and role != SHUN, nearest, mark)


def _fire(field: Field, man: Man, role: int, roams: bool, nearest: Man, mark: Man | None) -> None:
    """A shot from where he stands; or, if he `roams`, a move towards a better one."""
    kind = man.kind
    if mark is not None and (role != CHASE or mark.hunted) and not (kind.mystic and role == BOLD):
        pressed = not kind.mystic and peril(field, man, man.x, man.y, None) > shot_at(field, man, mark) / 2.0
        shoot(field, man, mark, MOVING if pressed else 1.0)
        if pressed:
            back_off(field, man, nearest, kind.mov)
    elif roams:
        prey = _prey(field, man, role, nearest)
        walks = span(nearest.x - man.x, nearest.y - man.y) < kind.range + (kind.mov if kind.mystic else 0.0)
        walks = walks and (role != CHASE or span(prey.x - man.x, prey.y - man.y) < kind.range + kind.mov)
        close_in(field, man, prey, kind.mov if walks else 2.0 * kind.mov)
        if walks:
            shoot(field, man, aim(field, man), MOVING)
    else:
        shoot(field, man, mark, 1.0)


def _take_station(field: Field, man: Man, x: float, y: float) -> None:
    far = span(x - man.x, y - man.y)
    if far * field.land.way(man.square, field.land.square(x, y)).toil > 2.0 * man.kind.mov:
        march(field, man, x, y, 2.0 * man.kind.mov)
        return
    man.go(field.land, x, y)
    man.ux, man.uy = 1.0, 0.0
    if far < 1.0 and man.kind.range > 0.0:
        shoot(field, man, aim(field, man), 1.0)


def _shoots(field: Field, man: Man, role: int, nearest: Man, shot: float) -> bool:
    """One who shuns the enemy runs once they are near. One who presses on leaves a poor shot for a fray."""
    if man.kind.range == 0.0:
        return False
    if role == SHUN:
        return not man.kind.mystic and room_at(field, man, man.x, man.y) > _PRESSED
    return role != PRESS or not nearest.foes or shot >= man.kind.worth * man.vigour * field.habits.assailing.poor


def _move(field: Field, man: Man, role: int, post: Zone | None, nearest: Man | None, potential: float) -> None:
    if post is not None and not post.holds(man.x, man.y, 0.0):
        go_to(field, man, post, potential)
    elif nearest is None:
        return
    elif role == SHUN:
        if not shun(field, man, potential, _SAFE) and man.role == BOLD:
            room = room_at(field, man, man.x, man.y)
            march(field, man, nearest.x, nearest.y, potential if room > _UNSEEN else min(room - _SAFE - 2.0, potential))
    elif role == STALK:
        stalk(field, man, nearest, potential)
    elif post is None and role == PRESS:
        advance(field, man, potential)
    elif post is None and role != WAIT:
        close_in(field, man, _prey(field, man, role, nearest), potential)
    if nearest is not None:
        man.face(nearest.x, nearest.y)


def _prey(field: Field, man: Man, role: int, nearest: Man) -> Man:
    quarry = field.quarries[man.seat]
    return quarry if quarry is not None and quarry.up and role in (BOLD, CHASE) else nearest


def would_leave(field: Field, man: Man, role: int) -> bool:
    """Whether one who is in a fray tries to disengage. One who is bold does so only to fall on the quarry."""
    quarry, foe = field.quarries[man.seat], man.foes[0]
    if man.assaulted or len(man.foes) > 3 or station(field, man) is not None:
        return False
    if role in (BOLD, CHASE) and quarry is not None and quarry.up:
        near = span(quarry.x - man.x, quarry.y - man.y) < man.kind.mov + 2.0
        return (near or role == CHASE) and quarry not in man.foes
    if man.role == BOLD:
        return False
    habit, worth = field.habits.leaving, man.kind.worth * man.vigour
    if role == SHUN:
        return stake_in_fray(field.clash, man) < worth / 10.0
    least = habit.anyway + habit.hurt * (1.0 - man.kind.health * man.vigour) + habit.slow * (1.0 - man.slip())
    least += (0.0 if foe.acted else habit.unplayed) + (habit.helped if len(foe.foes) > 1 else 0.0)
    least += (habit.last if field.rounds_left == 1 else 0.0) + (habit.marksman if man.kind.range > 0.0 else 0.0)
    return stake_in_fray(field.clash, man) < worth * least


def _disengage(field: Field, man: Man, role: int, assaults: bool) -> None:
    if man.lot(field.rounds_left) > man.slip():
        man.held = True
        man.reckon(field.clash)
        return
    foe, post = man.foes[0], post_of(field, man, role)
    break_contact(man)
    if assaults and assault(field, man, man.kind.mov, role, post, 0.0):
        return
    if post is None and role in (PRESS, WAIT):
        back_off(field, man, foe, man.kind.mov * field.habits.leaving.retreat)
    else:
        _move(field, man, role, post, foe, man.kind.mov)


def pursue(field: Field, man: Man) -> None:
    """A victor who meets someone who has not fought yet fights again."""
    if man.pursued or not man.up or man.kind.idle or station(field, man) is not None:
        return
    man.pursued, role = True, _part(field, man)
    if man.foes:
        man.fought = role == SHUN or gain_of(field.clash, man, man.foes[0], False) < 0.0
        return
    post, potential = post_of(field, man, role), man.kind.mov / 2.0
    if assault(field, man, potential, role, post, 0.0):
        man.fought = False
    else:
        _move(field, man, role, post, nearest_to(field, man), potential)


def _part(field: Field, man: Man) -> int:
    """A chaser presses on if there is no time left to reach the quarry."""
    if man.role == BOLD:
        return man.part_in(BOLD)
    quarry = field.quarries[man.seat]
    if man.role != CHASE or quarry is None:
        return man.role
    reach = 2.0 * man.kind.mov * field.rounds_left + 3.0 + man.kind.range
    return CHASE if quarry.up and span(quarry.x - man.x, quarry.y - man.y) < reach else PRESS
