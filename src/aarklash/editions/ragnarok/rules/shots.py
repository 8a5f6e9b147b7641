"""Who can fire at whom, and how hard that is (4.1 to 4.3)."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aarklash.cards.profiles import STATURE, Size, Weapon
from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.marching import BACKWARDS, TURNED
from aarklash.editions.ragnarok.field import Field, spacing
from aarklash.editions.ragnarok.ground.sight import FOR_MARKSMEN, Lookout
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.state import Order, Volley
from aarklash.editions.ragnarok.units.measures import able, is_loose, stature
from aarklash.geometry.shapes import TOLERANCE, distance, gap
from aarklash.geometry.sight import Sight
from aarklash.kernel.messages import Term

RANGES = (("source.short", 4), ("source.medium", 7), ("source.long", 10))
# Hooks: his `Weapon`; and the furthest of `RANGES` that he may fire at, from 2.
WEAPON, FURTHEST = "weapon", "furthest"
# A marksman tries so many of the nearest targets for a clear line.
_TRIED = 6


class Shot(NamedTuple):
    marksman: int
    against: tuple[Term, ...]


def weapon_of(field: Field, fighter: int) -> Weapon | None:
    card = field[fighter].profile
    return field.modify(WEAPON, fighter, card.weapon if card.marksman else None)


def marksmen(field: Field, unit: int) -> list[int]:
    """Nobody fires from a Unit that is in a fray."""
    me = field.unit(unit)
    groups = [] if me.engaged or me.pose is None else field.groups(me.members)
    armed = [group for group in groups if weapon_of(field, group[0]) and field.modify(Hook.MAY_FIRE, group[0], True)]
    return [one for group in armed for one in group if able(field, one)]


def moving_terms(field: Field, marksman: int) -> list[Term]:
    me = field.unit_of(marksman)
    if me.order is Order.RAPID_FIRE:
        return [("effect.rapid-fire", 2)]
    if me.order is Order.MOVE_AND_FIRE:
        return [("effect.move-and-fire", field.modify(Hook.MOVING_SHOT, marksman, 3 if BACKWARDS in me.did else 1))]
    return [("source.turned", 1)] * (TURNED in me.did)


class Aim:
    """One Unit's marksmen, and an enemy Unit."""

    def __init__(self, field: Field, unit: int, target: int) -> None:
        self.field, self.unit, self.target = field, unit, target
        self.lookout = Lookout(field, unit, target, FOR_MARKSMEN, "shot")
        self._bases = field.boxes(target)

    def candidates(self, marksman: int, independent: int | None) -> list[int]:
        """Nearest first."""
        shown = self.lookout.exposed(marksman)
        if independent is not None:
            return [independent] * (independent in shown)
        return [one for one in shown if not self.field[one].independent]

    def shot(self, marksman: int, independent: int | None = None) -> Shot | None:
        field, weapon = self.field, weapon_of(self.field, marksman)
        if weapon is None or not (targets := self.candidates(marksman, independent)):
            return None
        own, it, about = field.box(marksman), field.unit(self.target), About(targets[0])
        bases = self._bases if independent is None else [field.box(independent)]
        nearest = min(bases, key=lambda box: (box.x - own.x) ** 2 + (box.y - own.y) ** 2)
        far = gap(own, nearest)
        band = sum([far > limit + TOLERANCE for limit in weapon.ranges])
        risky = it.engaged and not field.modify(Hook.FIRES_INTO_FRAYS, marksman, False)
        if band + risky > 2 or band > field.modify(FURTHEST, marksman, 2):
            return None
        if not (seen := self.lookout.best(marksman, targets[:_TRIED]) or self.lookout.best(marksman, targets[_TRIED:])):
            return None
        terms = [
            RANGES[band],
            ("source.into-a-fray", 3 * risky),
            *moving_terms(field, marksman),
            ("source.partly-hidden", int(seen is Sight.PARTIAL)),
            ("source.loose-target", int(is_loose(field, self.target) and not field.inert(it))),
            ("source.large-target", -(stature(field, targets[0]) >= STATURE[Size.LARGE])),
            ("source.altitude", 2 * (it.level != field[marksman].level)),
            *field.explain(Hook.SHOT, marksman, 0, about),
            *field.explain(Hook.SHOT_AT, targets[0], 0, About(marksman)),
        ]
        return Shot(marksman, tuple(term for term in terms if term[1]))

    def shots(self, who: Sequence[int], independent: int | None = None) -> Iterator[Shot]:
        return (shot for one in who if (shot := self.shot(one, independent)))

    def in_sight(self, who: Sequence[int], independent: int | None) -> list[int]:
        """Those among whom the Losses are taken."""
        return [one for one in self.candidates(who[0], independent) if any(self.lookout.sees(eye, one) for eye in who)]


def volleys(field: Field, unit: int, who: Sequence[int]) -> Iterator[Volley]:
    """Each target that some of these marksmen could fire at, with those who could: nearest first, and frays last."""
    me, at = field.unit(unit), field.pose(unit)
    reach = max([weapon.ranges[2] for one in who if (weapon := weapon_of(field, one))], default=0)
    enemies = [one for one in field.around(me.bounds or (0, 0, 0, 0), reach) if one.seat != me.seat]
    enemies.sort(key=lambda one: (one.engaged, distance(at.x, at.y, field.pose(one.id).x, field.pose(one.id).y)))
    for enemy in enemies if who else ():
        if me.bounds and enemy.bounds and spacing(me.bounds, enemy.bounds) > reach + TOLERANCE:
            continue
        aim = Aim(field, unit, enemy.id)
        for independent in (None, *(one for one in enemy.members if field[one].independent)):
            if found := tuple(shot.marksman for shot in aim.shots(who, independent)):
                yield Volley(found, enemy.id, independent)
