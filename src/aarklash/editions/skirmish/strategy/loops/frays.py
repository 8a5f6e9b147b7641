"""A forecast's combat phase: one combat after another, and the victors' pursuits."""

from aarklash.editions.skirmish.strategy.loops.blows import hurt, weigh
from aarklash.editions.skirmish.strategy.loops.conduct import pursue
from aarklash.editions.skirmish.strategy.loops.field import Field, Man


def fight(field: Field) -> None:
    """A fray is split from its fringe inwards, so that everyone keeps an opponent."""
    ringed = False
    while True:
        fought, waiting = False, False
        for man in field.everyone:
            if not man.fought and _opponents(man) > 0:
                if open_combat(field, man, ringed):
                    fought, ringed = True, False
                else:
                    waiting = True
        if not fought and not waiting:
            return
        ringed = not fought


def open_combat(field: Field, man: Man, ringed: bool) -> bool:
    """Fights his combat if he or an opponent is on the fray's fringe, or if it is a ring that has none."""
    loner: Man | None = None
    for enemy in man.foes:
        if not enemy.fought and _opponents(enemy) == 1:
            _resolve(field, man, _fringe(man))
            return True
        loner = loner if enemy.fought else enemy
    if loner is None or not (ringed or _opponents(man) == 1):
        return False
    gang = _fringe(loner)
    _resolve(field, loner, gang if _opponents(man) == 1 else [man, *gang])
    return True


def _opponents(man: Man) -> int:
    count = 0
    for enemy in man.foes:
        if not enemy.fought:
            count += 1
    return count


def _fringe(loner: Man) -> list[Man]:
    return [man for man in loner.foes if not man.fought and _opponents(man) == 1]


def _resolve(field: Field, loner: Man, gang: list[Man]) -> None:
    weigh(field.clash, loner, gang, False)
    loner.fought, loner.charged, beaten = True, False, True
    hurt(field, loner, loner.share)
    for man in gang:
        man.fought, man.charged = True, False
        hurt(field, man, man.share)
        beaten = beaten and not man.up
    if not loner.up:
        for man in gang:
            pursue(field, man)
    elif beaten:
        pursue(field, loner)
