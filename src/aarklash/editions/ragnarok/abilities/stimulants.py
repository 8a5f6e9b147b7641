"""Mutagenic and Toxic: an army has a few points each round, to share among its Units."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.ragnarok.abilities.boosts import Points
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Script, When
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.wounds import Blows, inflict, is_immune
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import distance
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

STANDING_ORDERS = {"mutagen": ("doses",)}
MUTAGEN, ENVENOMED = "mutagen", "envenomed"
# An `Amends` hook: the faces of his Mutagenic Roll, of which the best counts. Whoever has it rolls by himself.
MUTAGENIC_ROLL = "mutagenic-roll"
_PER_POINT = 300
_BLOODLESS = ("living-dead", "construct", "immortal", "being-of-light", "being-of-destiny", "being-of-darkness")


class Dose(NamedTuple):
    """The members of a Unit who have the same X, and the points that it takes to affect them all."""

    fighters: list[int]
    x: int
    price: int


def mutagenic_price(x: int, fighters: int) -> int:
    return fighters * (x - 1) if x >= 2 else ceil(fighters / {1: 3, 0: 5, -1: 10}.get(x, 15))


def toxic_price(x: int, fighters: int) -> int:
    return fighters * (x // 2 - 2) if x >= 6 else ceil(fighters / {2: 3, 1: 5}.get(x // 2, 10))


def _bearers(field: Field, unit: int, ability: str) -> dict[int, list[int]]:
    """Its members who have the ability, by their X."""
    found: dict[int, list[int]] = {}
    for group in field.groups(field.unit(unit).members):
        if borne := field.kit(group[0]).find(ability):
            found.setdefault(int(borne.x), []).extend(group)
    return found


def points_of(field: Field, seat: int, ability: str) -> int:
    """Reserves count too."""
    units = [unit.id for unit in field.state.units if unit.seat == seat]
    bearers = [one for unit in units for some in _bearers(field, unit, ability).values() for one in some]
    return ceil(sum(map(field.cost, bearers)) / _PER_POINT)


def _doses(field: Field, seat: int, ability: str, price: Callable[[int, int], int]) -> list[Dose]:
    """Those in a fray come first, and then the nearest to an enemy."""
    enemies = [field.pose(one.id) for one in field.standing(1 - seat)]

    def safety(dose: Dose) -> float:
        unit = field.unit_of(dose.fighters[0])
        at = field.pose(unit.id)
        return 0 if unit.engaged else min([distance(at.x, at.y, one.x, one.y) for one in enemies], default=0)

    found = [
        Dose(fighters, x, price(x, len(fighters)))
        for unit in field.standing(seat)
        for x, fighters in _bearers(field, unit.id, ability).items()
    ]
    return sorted(found, key=safety)


def _affordable(doses: list[Dose], points: int) -> list[Dose]:
    chosen = []
    for dose in doses:
        if dose.price <= points:
            chosen.append(dose)
            points -= dose.price
    return chosen


def _share(field: Field, bearer: int, ability: str, price: Callable[[int, int], int]) -> Rule[list[Dose]]:
    """The first bearer whose moment comes does this for his whole camp."""
    seat, chosen = field[bearer].seat, list[Dose]()
    if ability in field.unit_of(bearer).did:
        return chosen
    points, doses = points_of(field, seat, ability), _doses(field, seat, ability, price)
    for unit in dict.fromkeys(field[dose.fighters[0]].unit for dose in doses):
        field.note(unit, ability)
    while len(suggested := _affordable(doses, points)) < len(doses := [one for one in doses if one.price <= points]):
        ways = {Answer("dose", one.fighters[0], values=(len(one.fighters), one.price)): one for one in doses}
        first = Answer("dose-nearest", values=tuple(one.fighters[0] for one in suggested))
        answer = yield from choose(seat, "doses", [first, *ways], name=ability, points=points)
        if answer == first:
            break
        doses.remove(dose := ways[answer])
        chosen.append(dose)
        points -= dose.price
    return chosen + suggested


def _inject(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for dose in (yield from _share(field, bearer, borne.effect, mutagenic_price)):
        for fighters in _rolling_together(field, dose.fighters):
            faces = yield from roll(borne.effect, field[bearer].seat, 1)
            faces = yield from field.amend(MUTAGENIC_ROLL, fighters[0], faces)
            points = 0 if min(best := max(faces), best + dose.x) <= 1 else best + dose.x
            field.emit("event.mutagen-roll", subject=fighters[0], rolls=(faces,), x=dose.x, points=points)
            for one in fighters if points else ():
                field.gain(one, MUTAGEN, Until.ROUND, points)


def _rolling_together(field: Field, fighters: list[int]) -> list[list[int]]:
    alone = [one for one in fighters if field.listens(MUTAGENIC_ROLL, one)]
    return [some for some in ([one for one in fighters if one not in alone], *([one] for one in alone)) if some]


def _same_dose(field: Field, bearer: int, borne: Borne) -> list[int]:
    alike = _bearers(field, field[bearer].unit, "mutagenic").values()
    doses = [some for fighters in alike for some in _rolling_together(field, fighters)]
    return [one for one in next((some for some in doses if bearer in some), [bearer]) if field.has(one, MUTAGEN)]


def _envenom(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    for dose in (yield from _share(field, bearer, borne.effect, toxic_price)):
        field.emit("event.gains", subject=dose.fighters[0], name=ENVENOMED)
        for one in dose.fighters:
            field.gain(one, ENVENOMED, Until.ROUND, dose.x)


def _poisons(field: Field, bearer: int, about: About) -> bool:
    if about.other is None or field[about.other].seat == field[bearer].seat or is_immune(field, about.other, "toxic"):
        return False
    return (about.melee or about.style == "shot") and field.kit(about.other).ids.isdisjoint(_BLOODLESS)


def _poison(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    blows: Blows = about.detail
    if count := sum([not hit.wounds or able(field, hit.victim) for hit in blows.hits]):
        strength = [("effect.toxic", int(borne.x))]
        yield from inflict(field, bearer, blows.victims, strength, About(style="toxic"), count=count)


_MUTATION = Points("mutated", _same_dose, (Stat.POW, Stat.FAITH))

EFFECTS = (
    passive(
        N_("Mutagenic/X"),
        N_(
            "Each round, every 300 A.P. of such fighters, rounded up, give a point to share out. A point affects 15 "
            "fighters at -2, 10 at -1, 5 at 0, 3 at 1; above that, each takes X - 1. Those of a Unit who are affected "
            "add 1d6 + X to their characteristics, except POW and aspects. A 1 or less gives nothing."
        ),
        Script(Hook.STRATEGY, _inject),
    ),
    mark(N_("Mutagen/X"), N_("He has X points in all to add to his characteristics this round."), *_MUTATION.pieces()),
    _MUTATION.mark(N_("Mutated/X")),
    passive(
        N_("Toxic/X"),
        N_(
            "Each round, every 300 A.P. of such fighters, rounded up, give a point to share out. A point affects 10 "
            "fighters at 0 or 1, 5 at 2 or 3, 3 at 4 or 5, and 1 at 6 or 7. Each of their Damage Rolls that does not "
            "kill is followed by one of STR X. The Living-dead, Constructs and Immortals are immune."
        ),
        Script(Hook.STRATEGY, _envenom),
    ),
    mark(
        N_("Envenomed/X"),
        N_("Each of his Damage Rolls that does not kill is followed by one of STR X."),
        Script(Hook.AFTER_DAMAGE, _poison, when=When(_poisons)),
    ),
)
