"""Combats and wounds. Nobody rolls: a blow takes its mean share, so two plans differ by merit far more than by luck."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.field import Clash, Field, Man

# The most opponents that the factors tell apart.
_MOST: Final = 5
# What a failed Courage test costs a fighter.
_FRIGHT: Final = 0.2
# How far the first blows on one who is unhurt are wounds, and not his death.
_WOUNDS_FIRST: Final = 0.9
# How much more a second blow takes than a first.
SECOND: Final = 2.4


def share_taken(harm: float) -> float:
    """Blows add up, but nobody can lose more than all."""
    return 1.0 - 1.0 / (1.0 + harm + SECOND * harm * harm)


def blows(man: Man, enemy: Man) -> float:
    """A round of their duel, as both now are."""
    pairing = man.pairings[enemy.place]
    return pairing.blows * man.might * enemy.weakness * (pairing.charging if man.charged else 1.0)


def duel(man: Man, enemy: Man) -> float:
    """What he would gain by a round of it, in A.P."""
    dealt, taken = share_taken(blows(man, enemy)), share_taken(blows(enemy, man))
    return enemy.stake * enemy.vigour * dealt - man.stake * man.vigour * taken


def weigh(clash: Clash, loner: Man, gang: list[Man], shock: bool) -> float:
    """What a gang would gain by a combat, in A.P. Each fighter's `share` becomes what he would lose.

    With `shock`, the loner is about to be shaken.
    """
    count, hits, harm = min(len(gang), _MOST), 0.0, 0.0
    for man in gang:
        hits, harm = hits + man.pairings[loner.place].hit * man.vigour, harm + blows(man, loner)
    loner.share = share_taken(harm * clash.ganged[count] * (clash.shaking if shock else 1.0))
    gain, spread = loner.stake * loner.vigour * loner.share, clash.spread[count] * (clash.shaken if shock else 1.0)
    for man in gang:
        # The blows of the others may fell him before he strikes.
        beset = clash.beset * (hits - man.pairings[loner.place].hit * man.vigour)
        man.share = share_taken(blows(loner, man) * spread / (1.0 + beset + beset * beset / 2.0))
        gain -= man.stake * man.vigour * man.share
    return gain


def hurt(field: Field, man: Man, share: float) -> None:
    health = man.kind.health * man.vigour
    chance = share * (1.0 - _WOUNDS_FIRST * max(health - 0.3, 0.0) / 0.7 * (1.0 - share))
    man.lost += man.vigour * share * (man.alive if man.hunted else 1.0)
    man.vigour = max(man.vigour * (1.0 - share) / (1.0 - chance), 0.2)
    man.reckon(field.clash)
    fall(field, man, chance)


def fall(field: Field, man: Man, chance: float) -> None:
    if man.hunted:
        other = field.quarries[man.seat]
        man.risk += man.alive * chance
        field.lead -= man.sign * man.alive * chance * (other.alive if field.sudden and other is not None else 1.0)
    else:
        man.risk += chance
    man.doubt += chance * (1.0 - chance)
    man.alive *= 1.0 - chance
    if man.alive <= man.frailty and man.up:
        remove(man)


def remove(man: Man) -> None:
    man.up = False
    break_contact(man)


def break_contact(man: Man) -> None:
    for enemy in man.foes:
        enemy.foes.remove(man)
    man.foes = []


def assail(field: Field, man: Man, enemy: Man, charge: bool) -> None:
    """He goes to his berth."""
    man.go(field.land, man.berth_x, man.berth_y)
    man.face(enemy.x, enemy.y)
    man.charged = charge
    enemy.shaken = enemy.shaken or (charge and man.kind.force >= enemy.kind.force)
    meet(field, man, enemy)


def meet(field: Field, man: Man, enemy: Man) -> None:
    _frighten(field, man, enemy)
    _frighten(field, enemy, man)
    man.foes.append(enemy)
    enemy.foes.append(man)
    enemy.assaulted = True


def _frighten(field: Field, man: Man, enemy: Man) -> None:
    if not man.foes:
        loss = man.vigour * _FRIGHT * (1.0 - man.pairings[enemy.place].dares)
        man.lost += loss
        man.vigour -= loss
    man.reckon(field.clash)
