"""Shots in a forecast, and powers, which it takes for shots."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.blows import hurt
from aarklash.editions.skirmish.strategy.loops.field import Field, Man
from aarklash.editions.skirmish.strategy.loops.land import span

# What is left of a shot on the move, and of one into a fray.
MOVING: Final = 0.7
_INTO_FRAY: Final = 0.3


def aim(field: Field, man: Man) -> Man | None:
    best: Man | None = None
    most = 0.0
    for enemy in field.sides[1 - man.seat]:
        if enemy.up:
            gain = shot_at(field, man, enemy)
            if gain > most:
                best, most = enemy, gain
    return best


def shot_at(field: Field, man: Man, enemy: Man) -> float:
    """What it would bring, in A.P."""
    return _share(field, man, enemy) * enemy.stake * enemy.vigour


def _share(field: Field, man: Man, enemy: Man) -> float:
    kind = man.kind
    far = span(enemy.x - man.x, enemy.y - man.y) - kind.radius - enemy.kind.radius
    if far > kind.range:
        return 0.0
    share = kind.hits[0 if far <= kind.ranges[0] else 1 if far <= kind.ranges[1] else 2]
    share *= man.pairings[enemy.place].shot * field.land.sight(man.square, enemy.square)
    return share * _INTO_FRAY if enemy.foes and not kind.mystic else share


def shoot(field: Field, man: Man, mark: Man | None, steadiness: float) -> None:
    if mark is not None:
        share = _share(field, man, mark) * man.punch() * (1.0 if man.kind.mystic else steadiness)
        hurt(field, mark, min(share / mark.vigour, 0.9))
