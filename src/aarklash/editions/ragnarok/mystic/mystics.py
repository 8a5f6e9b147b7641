"""Who may use a power just now, and whom he can reach (5.3, 5.4.2, 7.3.2, 10-3.1.10)."""

from collections.abc import Iterator
from math import inf
from typing import Any

from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import CONTACT, IN_AURA, NO_RANGE, Aim, School
from aarklash.editions.ragnarok.activation.fleeing import FLED
from aarklash.editions.ragnarok.activation.marching import JOINED, RAN
from aarklash.editions.ragnarok.field import Field, bounds_of, in_contact
from aarklash.editions.ragnarok.ground.sight import FOR_MYSTICS, Lookout
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.powers import RESISTS, members_of, power_of, uses
from aarklash.editions.ragnarok.rules.firing import FIRED
from aarklash.editions.ragnarok.rules.moments import independents
from aarklash.editions.ragnarok.rules.wounds import DAMAGED
from aarklash.editions.ragnarok.state import FIRST_UNIT, Morale, Unit
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import TOLERANCE, clip, distance, gap, within_reach

MAGICIAN, FAITHFUL, CONCENTRATING = "magician", "faithful", "concentrating"
# Hooks, with the school as the style: whether he is a fighting mystic; and whether he may use a power, from yes.
FIGHTS, MAY_INVOKE = "fighting-mystic", "may-invoke"
# A hook: the cm of his aura of faith.
AURA_OF_FAITH = "aura-of-faith"
# Only so many of the nearest Units are offered as targets, and so many of a group are tried for a line of sight.
_MOST_UNITS, _TRIED = 12, 4
# The widest gap in a close formation.
_RANKS_APART = 2.5 + TOLERANCE


def mystics(field: Field, school: School, seat: int) -> list[int]:
    """A seat's magicians or faithful on the table."""
    spell, found = school is School.SPELL, []
    for one in independents(field):
        me = field[one]
        if me.seat == seat and (me.profile.pow if spell else me.profile.aspects) is not None and able(field, one):
            found.append(one)
    return sorted(found)


def fights(field: Field, mystic: int, school: School) -> bool:
    return field.modify(FIGHTS, mystic, False, About(style=school))


def alert(field: Field, mystic: int) -> bool:
    """Whether he can at least oppose a power."""
    return able(field, mystic) and not field.has(mystic, Morale.ROUT.value)


def may_invoke(field: Field, mystic: int, school: School, *, penniless: bool = False) -> bool:
    """A faithful needs some T.F., unless the question is whether he could if he had."""
    me, spell = field[mystic], school is School.SPELL
    if not field.has(mystic, MAGICIAN if spell else FAITHFUL) or not alert(field, mystic):
        return False
    if not field.modify(MAY_INVOKE, mystic, True, About(style=school)) or not (spell or penniless or me.faith > 0):
        return False
    deeds = {*me.did, *(() if JOINED in me.did else {RAN, FLED} & {*field.unit_of(mystic).did})}
    hindered = not deeds.isdisjoint((FIRED, RAN, FLED)) or (not spell and (bool(me.foes) or DAMAGED in deeds))
    return not hindered or fights(field, mystic, school)


def aura_of_faith(field: Field, faithful: int) -> float:
    return field.modify(AURA_OF_FAITH, faithful, field[faithful].profile.aura or 0.0)


def within(field: Field, fighter: int, other: int, reach: float) -> bool:
    on_table = field[fighter].pose and field[other].pose
    return bool(on_table) and gap(field.box(fighter), field.box(other)) <= reach + TOLERANCE


def units_near(field: Field, fighter: int, reach: float) -> list[Unit]:
    return field.around(bounds_of([field.box(fighter)]), reach + TOLERANCE)


def fighters_near(field: Field, fighter: int, reach: float) -> list[int]:
    """The others who are even partly within reach, without inert things."""
    near = [one for unit in units_near(field, fighter, reach) if not field.inert(unit) for one in unit.members]
    return [one for one in near if one != fighter and within(field, fighter, one, reach) and able(field, one)]


def touches(field: Field, mystic: int, other: int) -> bool:
    """Whether the other is in contact range: himself, a base against his, or an opponent in his combat."""
    fray = field.state.fray
    if mystic == other or (fray and any({*pair} == {mystic, other} for pair in fray.pairs)):
        return True
    if field[mystic].level != field[other].level:
        return False
    return in_contact(field.box(mystic), field.box(other)) or _next_in_the_ranks(field, mystic, other)


def _next_in_the_ranks(field: Field, mystic: int, other: int) -> bool:
    """In close formation, whoever is next to a side of his base, even across a gap."""
    unit, own, his = field.unit_of(mystic), field.box(mystic), field.box(other)
    if field[other].unit != unit.id or unit.shape.scattered or not within_reach(own, his, _RANKS_APART):
        return False
    ahead, beside = map(abs, own.local(his.x, his.y))
    if ahead >= own.half_depth + his.half_depth - TOLERANCE and beside >= own.half_width + his.half_width - TOLERANCE:
        return False
    others = [box for box in field.boxes(unit.id) if (box.x, box.y) not in ((own.x, own.y), (his.x, his.y))]
    return not any(clip(box, own.x, own.y, his.x, his.y) for box in others)


class Eyes:
    """What one mystic can see and reach."""

    def __init__(self, field: Field, mystic: int) -> None:
        self.field, self.mystic = field, mystic

    def sees(self, other: int) -> bool:
        field, unit = self.field, self.field[other].unit
        if unit == field[self.mystic].unit or touches(field, self.mystic, other):
            return True
        memo, own = field.memo(), field[self.mystic].unit
        if (key := ("lookout", own, unit, field.state.phase)) not in memo:
            memo[key] = Lookout(field, own, unit, FOR_MYSTICS, "power")
        return bool(memo[key].sees(self.mystic, other))

    def reach(self, name: str) -> float:
        printed = power_of(self.field, name).reach
        return aura_of_faith(self.field, self.mystic) if printed == IN_AURA else inf if printed == NO_RANGE else printed

    def _nearest(self, fighters: list[int]) -> list[int]:
        field, at = self.field, self.field.box(self.mystic)
        return sorted(fighters, key=lambda one: distance(at.x, at.y, field.box(one).x, field.box(one).y))

    def first_of(self, name: str, fighters: list[int], reach: float) -> int | None:
        """The nearest of these that a power can be aimed at, with this range."""
        field, sight = self.field, power_of(self.field, name).sight
        for one in self._nearest([one for one in fighters if able(field, one)])[: _TRIED if reach else None]:
            near = touches(field, self.mystic, one) if reach == CONTACT else within(field, self.mystic, one, reach)
            if near and (not sight or self.sees(one)):
                return one
        return None

    def reaches(self, name: str, target: int, reach: float | None = None) -> bool:
        reach = self.reach(name) if reach is None else reach
        return self.first_of(name, list(members_of(self.field, target)), reach) is not None

    def _units(self, aim: Aim, reach: float) -> list[Unit]:
        field, me, at = self.field, self.field[self.mystic], self.field.box(self.mystic)
        seats = {Aim.FRIEND: (me.seat,), Aim.ENEMY: (1 - me.seat,)}.get(aim, (0, 1))
        found = [one for one in units_near(field, self.mystic, reach) if one.seat in seats and not field.inert(one)]
        found.sort(key=lambda one: distance(at.x, at.y, field.pose(one.id).x, field.pose(one.id).y))
        return found[:_MOST_UNITS]

    def targets(self, name: str, reach: float | None = None) -> Iterator[int]:
        """Units; or each Independent and the nearest of each group of troops. None has been aimed at before."""
        field, power, me = self.field, power_of(self.field, name), self.field[self.mystic]
        spent = {target for used, target in uses(field, me.id) if used == name and not power.again}
        reach = self.reach(name) if reach is None else reach
        if power.aim is Aim.SELF:
            yield from {me.unit if power.units else me.id} - spent
            return
        for unit in self._units(power.aim, reach):
            if power.units:
                if unit.id not in spent and self.reaches(name, unit.id, reach):
                    yield unit.id
                continue
            for group in field.groups(unit.members):
                for wounds in sorted({field[one].wounds for one in group}):
                    alike = [one for one in group if field[one].wounds == wounds and one not in spent]
                    if (one := self.first_of(name, alike, reach)) is not None:
                        yield one


def feels(field: Field, caster: int, name: str, fighter: int) -> bool:
    about = About(caster, style=power_of(field, name).school, detail=name)
    return not field.modify(Hook.UNALTERABLE, fighter, False) and not field.modify(RESISTS, fighter, False, about)


def suits(field: Field, caster: int, name: str, target: int, x: int = 0) -> bool:
    """Whether a target meets the card's conditions."""
    one, needs = field.voice(target) if target >= FIRST_UNIT else target, power_of(field, name).needs
    board: Any = field
    return feels(field, caster, name, one) and (needs is None or needs.holds(board, caster, About(one, figure=x)))
