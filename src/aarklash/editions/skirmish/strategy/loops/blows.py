"""Combats and shots. Nobody rolls: a blow takes its mean share, so two plans differ by merit far more than by luck."""

from typing import Final

from aarklash.editions.skirmish.strategy.loops.field import Clash, Field, Man
from aarklash.editions.skirmish.strategy.loops.land import span

# The most opponents that the factors tell apart.
MOST: Final = 5
# What a failed Courage test costs a fighter.
_FRIGHT: Final = 0.2
# How far the first blows on one who is unhurt are wounds, and not his death.
_WOUNDS_FIRST: Final = 0.9


def share_taken(harm: float) -> float:
    """Blows add up, but nobody can lose more than all."""
    return 1.0 - 1.0 / (1.0 + harm + harm * harm)


def blows(clash: Clash, man: Man, enemy: Man) -> float:
    """A round of their duel, as both now are."""
    harm = man.pairings[enemy.place].blows * man.punch() / enemy.vigour
    if man.hunted:
        harm *= clash.by_quarry
    return harm * clash.on_quarry if enemy.hunted else harm


def hurt(field: Field, man: Man, share: float) -> None:
    health = man.kind.health * man.vigour
    chance = share * (1.0 - _WOUNDS_FIRST * max(health - 0.3, 0.0) / 0.7 * (1.0 - share))
    man.lost += man.vigour * share * (man.alive if man.hunted else 1.0)
    man.vigour = max(man.vigour * (1.0 - share) / (1.0 - chance), 0.2)
    fall(field, man, chance)


def fall(field: Field, man: Man, chance: float) -> None:
    if man.hunted:
        other = field.quarries[man.seat]
        man.risk += man.alive * chance
        field.lead -= man.sign * man.alive * chance * (other.alive if field.sudden and other is not None else 1.0)
    else:
        man.risk += chance
    man.alive *= 1.0 - chance
    if man.alive <= man.frailty and man.up:
        remove(man)


def remove(man: Man) -> None:
    man.up = False
    for enemy in man.foes:
        enemy.foes.remove(man)
    man.foes = []


def assail(field: Field, man: Man, enemy: Man, charge: bool) -> None:
    if man.foes or not enemy.up:
        return
    _frighten(man, enemy)
    _frighten(enemy, man)
    dx, dy = man.x - enemy.x, man.y - enemy.y
    share = (man.kind.radius + enemy.kind.radius) / max(span(dx, dy), 0.1)
    man.go(field.land, enemy.x + dx * share, enemy.y + dy * share)
    man.foes.append(enemy)
    enemy.foes.append(man)
    if charge and man.kind.force >= enemy.kind.force:
        enemy.shaken = True


def _frighten(man: Man, enemy: Man) -> None:
    loss = man.vigour * _FRIGHT * (1.0 - man.pairings[enemy.place].dares)
    if loss > 0.0 and len(man.foes) == 0:
        man.lost += loss
        man.vigour -= loss


def fight(field: Field) -> list[Man]:
    """Every combat of the round at once. Gives those who have won theirs."""
    clash = field.clash
    for man in field.everyone:
        man.opponents, man.harm = len(man.foes), 0.0
    pairs: list[Man] = []
    for man in field.sides[0]:
        for enemy in man.foes:
            # A fray is split into combats of one against one or several.
            if man.opponents > 1 and enemy.opponents > 1:
                man.opponents -= 1
                enemy.opponents -= 1
            elif not man.fought and not enemy.fought:
                pairs.append(man)
                pairs.append(enemy)
    for place in range(len(pairs)):
        man, enemy = pairs[place], pairs[place ^ 1]
        harm = blows(clash, man, enemy)
        harm *= clash.spread[min(man.opponents, MOST)] * clash.ganged[min(enemy.opponents, MOST)]
        enemy.harm += harm * (clash.shaken if man.shaken else 1.0) * (clash.shaking if enemy.shaken else 1.0)
    for man in field.everyone:
        man.shaken, man.acted, man.fought = False, False, False
        if man.harm > 0.0:
            hurt(field, man, share_taken(man.harm))
    return [man for man in field.everyone if man.up and man.opponents > 0 and not man.foes]
