"""Whom a fighter assails in a forecast, and when he would be better out of his fray."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.berths import find_berth
from aarklash.editions.skirmish.strategy.loops.blows import assail, blows, duel, weigh
from aarklash.editions.skirmish.strategy.loops.field import (
    BOLD,
    CHASE,
    POST,
    SHUN,
    STALK,
    WAIT,
    Clash,
    Field,
    Man,
    Zone,
)
from aarklash.editions.skirmish.strategy.loops.land import span

# In shares of a fighter: what one who is bold will lose by a fight, and what one who holds back must gain by it.
_BOLD: Final = 0.3
_CHOOSY: Final = 0.08
# With one who is bold: the share of his target that a charge is worth, and how much it weighs that others may join in.
_CHARGE: Final = 0.1
_EXPOSURE: Final = 0.5
# How far he may misjudge a fight, in shares of his target.
_CAPRICE: Final = 0.2


def assault(field: Field, man: Man, reach: float, role: int, post: Zone | None, shot: float) -> bool:
    """The best assault within reach, if it brings more than his part asks, and more than his shot."""
    least, charge = _asked(field, man, role, shot), reach > man.kind.mov
    # In the last round nobody leaves his post.
    if role < POST and field.rounds_left > 1:
        post = None
    targets: list[Man] = []
    for enemy in field.sides[1 - man.seat]:
        dx, dy, touch = enemy.x - man.x, enemy.y - man.y, man.kind.radius + enemy.kind.radius
        if dx * dx + dy * dy > (reach + touch) * (reach + touch) or not enemy.up:
            continue
        if len(enemy.foes) >= (4 if enemy.hunted else 3) or not _serves_the_hunt(field, man, role, enemy):
            continue
        dares = man.pairings[enemy.place].dares
        if dares > man.whim / 2.0 and (post is None or post.holds(enemy.x, enemy.y, 0.0)):
            if man.role == BOLD:
                gain = _bold_gain(field, man, enemy, charge, least)
            else:
                gain = gain_of(field.clash, man, enemy, charge) + _afterthought(field, man, enemy, span(dx, dy))
            if gain > least:
                enemy.appeal, place = (gain - least) * dares, 0
                while place < len(targets) and targets[place].appeal > enemy.appeal:
                    place += 1
                targets.insert(place, enemy)
    for enemy in targets:
        if find_berth(field, man, enemy, reach):
            assail(field, man, enemy, charge)
            return True
    return False


def _asked(field: Field, man: Man, role: int, shot: float) -> float:
    worth, habit = man.kind.worth * man.vigour, field.habits.assailing
    if role == SHUN:
        return man.stake * man.vigour / 20.0
    if role == BOLD:
        return 0.0 if man.pursued else shot if man.kind.range > 0.0 else -_BOLD * worth
    if man.kind.range > 0.0 and shot >= worth * habit.poor:
        return shot * (1.0 + 3.0 * habit.shot) + worth * (habit.mystic if man.kind.mystic else habit.safety)
    return worth * _CHOOSY if role in (STALK, WAIT) else 0.0


def _serves_the_hunt(field: Field, man: Man, role: int, enemy: Man) -> bool:
    """One who is bold stops for others only early on, or when it is too late for the quarry."""
    quarry = field.quarries[man.seat]
    if quarry is None or not quarry.up or enemy is quarry or role not in (BOLD, CHASE):
        return True
    if role == CHASE:
        return False
    far = span(quarry.x - man.x, quarry.y - man.y)
    if field.rounds_left == 1 or far > 2.0 * man.kind.mov * field.rounds_left + 2.5:
        return True
    if field.rounds_left <= 3:
        return False
    if field.standing(man.seat) <= field.standing(enemy.seat) or span(quarry.x - enemy.x, quarry.y - enemy.y) < far - 5:
        return True
    ward = field.quarries[enemy.seat]
    return ward is not None and span(ward.x - enemy.x, ward.y - enemy.y) < 2.0 * enemy.kind.mov + 2.5


def _bold_gain(field: Field, man: Man, enemy: Man, charge: bool, least: float) -> float:
    """He counts on all who touch his target, whoever else they touch."""
    gain, worth = man.pairings[enemy.place].misjudged * man.vigour * enemy.vigour, enemy.kind.worth * enemy.vigour
    if enemy.foes:
        gain += weigh(field.clash, enemy, [man, *enemy.foes], False) - weigh(field.clash, enemy, enemy.foes, False)
    else:
        gain += duel(man, enemy)
    gain += ((_CHARGE if charge else 0.0) + _CAPRICE * (man.fancy(enemy) - 0.5)) * worth
    if gain > least and not enemy.hunted and not man.pursued:
        gain -= _EXPOSURE * peril(field, man, enemy.x, enemy.y, enemy)
    return gain


def menace(man: Man, enemy: Man) -> float:
    """What a free enemy would cost a fighter within his reach. One who has acted must wait, and counts half."""
    loss = max(-duel(man, enemy) - man.pairings[enemy.place].misjudged * man.vigour * enemy.vigour, 0.0)
    return (loss + man.stake * man.vigour / 10.0) * (0.5 if enemy.acted else 1.0)


def peril(field: Field, man: Man, x: float, y: float, but: Man | None) -> float:
    """The worst menace there."""
    worst = 0.0
    for enemy in field.sides[1 - man.seat]:
        dx, dy, reach = enemy.x - x, enemy.y - y, enemy.threat(man)
        if dx * dx + dy * dy < reach * reach and enemy is not but and enemy.is_free():
            worst = max(worst, menace(man, enemy))
    return worst


def _afterthought(field: Field, man: Man, enemy: Man, far: float) -> float:
    habit, crowd = field.habits.assailing, len(enemy.foes)
    mine, his = man.kind.worth * man.vigour, enemy.kind.worth * enemy.vigour
    own = habit.risk + habit.far * far / 20.0 + habit.taken * min(blows(enemy, man), 1.0)
    other = habit.prize + habit.dealt * min(blows(man, enemy), 1.0)
    other += habit.marksman if enemy.kind.range > 0.0 else 0.0
    if crowd > 0:
        other += habit.second if crowd == 1 else habit.third
        if len(enemy.foes[0].foes) > 1:
            other += habit.relief
    else:
        other += 0.0 if enemy.acted else habit.unplayed
        soon, later, help = 0, 0, 0
        for one in field.everyone:
            dx, dy, reach = one.x - enemy.x, one.y - enemy.y, 2.0 * one.kind.mov + 2.0
            near = dx * dx + dy * dy < reach * reach and one is not man and one is not enemy
            if near and one.kind.range == 0.0 and one.is_free():
                if one.seat == man.seat:
                    help += not one.acted
                elif one.acted:
                    later += 1
                else:
                    soon += 1
        own += habit.peril_now * min(soon, 2) + habit.peril_later * min(later, 2)
        other += habit.help * min(help, 2)
    return own * mine + other * his + habit.anyway * field.fighter


def _gang(loner: Man, but: Man | None) -> list[Man]:
    """Those of his opponents who have no other."""
    return [man for man in loner.foes if len(man.foes) == 1 and man is not but]


def gain_of(clash: Clash, man: Man, enemy: Man, charge: bool) -> float:
    """What one fighter adds to this round's combats against an enemy, in A.P."""
    gang, gain = _gang(enemy, man), 0.0
    if gang:
        gain = -weigh(clash, enemy, gang, False)
    else:
        for friend in enemy.foes:
            if friend is not man and (others := _gang(friend, enemy)):
                # The enemy is drawn off one who is outnumbered.
                gain = weigh(clash, friend, [enemy, *others], False) - weigh(clash, friend, others, False)
                break
    gang.append(man)
    charged, man.charged = man.charged, man.charged or charge
    gain += weigh(clash, enemy, gang, charge and not enemy.shaken and man.kind.force >= enemy.kind.force)
    man.charged = charged
    return gain


def stake_in_fray(clash: Clash, man: Man) -> float:
    """What his side gains by his staying where he is."""
    gang = _gang(man, None)
    return -weigh(clash, man, gang, False) if len(gang) > 1 else gain_of(clash, man, (gang or man.foes)[0], False)
