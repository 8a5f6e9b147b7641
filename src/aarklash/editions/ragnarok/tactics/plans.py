"""What each Unit is for: the enemy that it goes after, or the ground that it must hold."""

from functools import cached_property
from typing import NamedTuple

from aarklash.editions.ragnarok.activation import charges
from aarklash.editions.ragnarok.field import Field, spacing
from aarklash.editions.ragnarok.rules.shots import weapon_of
from aarklash.editions.ragnarok.state import Morale, Unit
from aarklash.editions.ragnarok.tactics.prospects import Prospects
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.editions.ragnarok.victory.scenarios import Goal, terms_of
from aarklash.geometry.shapes import distance
from aarklash.kernel.errors import Refused

# A Unit weighs only so many of the nearest enemies, so that a great battle costs no more for each decision.
_WEIGHED = 4
# The share of an army's Units that may be sent to the scenario's goals, until the last rounds.
_GARRISON = 0.5


class Course(NamedTuple):
    """Where a Unit is bound, how far it has to go, and the enemy there, if that is why."""

    x: float
    y: float
    length: float
    enemy: int | None = None


def space(a: Unit, b: Unit) -> float:
    """About the distance between two Units, and never more."""
    return spacing(a.bounds, b.bounds) if a.bounds and b.bounds else float("inf")


def ranges(field: Field, unit: int) -> tuple[float, ...]:
    """Those of a Unit that is there to fire. It has none if most of its worth is in those who cannot."""
    groups = field.groups(field.unit(unit).members)
    armed = [(weapon, group) for group in groups if (weapon := weapon_of(field, group[0]))]
    if not armed:
        return ()
    first = field[groups[0][0]]
    if armed[0][1] is groups[0] or any(field[group[0]].profile.machine for _, group in armed):
        return tuple(armed[0][0].ranges)
    worth = sum([field.cost(group[0]) * len(group) for _, group in armed])
    return tuple(armed[0][0].ranges) if first.independent and 2 * worth > field.worth(unit) else ()


class Plans(Prospects):
    @cached_property
    def enemies(self) -> list[Unit]:
        """Those on the table, with any inert thing that the scenario wants destroyed."""
        field, hunted = self.field, {self.field[one].unit for one in self.quarry}
        others = [one for one in field.state.units if one.seat != self.seat and one.pose is not None]
        return [one for one in others if one.id in hunted or not field.inert(one)]

    @cached_property
    def spoils(self) -> list[Unit]:
        """The things that the scenario wants destroyed."""
        return [one for one in self.enemies if self.field.inert(one)] if self.quarry else []

    def raid(self, unit: int) -> Unit | None:
        """The nearest of the spoils, if a Unit can get at it before the battle ends."""
        if not self.spoils:
            return None
        me, reach = self.field.unit(unit), ranges(self.field, unit)
        spoil, pace = min(self.spoils, key=lambda one: space(me, one)), 2 * mov(self.field, unit)
        most = reach[2] + pace * (self.rounds_left - 1) if reach else pace * self.rounds_left
        return spoil if space(me, spoil) <= most else None

    def nearest(self, unit: int) -> list[Unit]:
        me, memo, key = self.field.unit(unit), self.field.memo(), ("nearest", unit)
        if key not in memo:
            memo[key] = sorted(self.enemies, key=lambda one: space(me, one))[:_WEIGHED]
        near: list[Unit] = memo[key]
        return near

    def threats(self, unit: int) -> list[Unit]:
        """The enemies who could charge it as things stand."""
        me = self.field.unit(unit)
        free = [one for one in self.nearest(unit) if not one.engaged and one.morale is not Morale.ROUT]
        return [one for one in free if space(me, one) <= 2 * mov(self.field, one.id)]

    @property
    def rounds_left(self) -> int:
        """With this one."""
        return self.field.setup.scenario.rounds - self.field.state.round + 1

    @cached_property
    def posts(self) -> dict[int, Goal]:
        """Each goal goes to whoever is soonest there. Towards the end, every Unit that can get to one does."""
        field = self.field
        goals = sorted(terms_of(field).goals(field, self.seat), key=lambda goal: -goal.worth)
        posts = {goal.unit: goal for goal in reversed(goals) if goal.unit is not None}
        if self.spoils or not (goals := [goal for goal in goals if goal.unit is None]):
            return posts
        units = [one for one in field.standing(self.seat) if one.id not in posts and one.morale is not Morale.ROUT]
        paces = {one.id: pace for one in units if (pace := 2 * mov(field, one.id)) and not one.home}
        trips = sorted(
            (far / pace, unit, number)
            for unit, pace in paces.items()
            for number, goal in enumerate(goals)
            if (far := self._way_to(unit, goal).length) <= pace * self.rounds_left
            and not (far and field.unit(unit).engaged)
        )
        spare = len(paces) if self.rounds_left <= 2 else max(int(_GARRISON * len(paces)), 1)
        held = [0] * len(goals)
        for most in (1, len(paces) if self.rounds_left <= 2 else 2):
            for _, unit, number in trips:
                if spare and unit not in posts and held[number] < most:
                    posts[unit], spare = goals[number], spare - 1
                    held[number] += 1
        return posts

    def _way_to(self, unit: int, goal: Goal) -> Course:
        at = self.field.pose(unit)
        return Course(goal.x, goal.y, max(distance(at.x, at.y, goal.x, goal.y) - goal.radius / 3, 0.0))

    def course(self, unit: int) -> Course | None:
        """To its post; or else to the enemy that it does best against, the sooner the better."""
        field, me = self.field, self.field.unit(unit)
        if unit in self.posts:
            return self._way_to(unit, self.posts[unit])
        reach = ranges(field, unit)
        if spoil := self.raid(unit):
            return self._after(me, spoil, reach[1] - 3 if reach else 0)
        if reach:
            if not (near := self.nearest(unit)):
                return None
            enemy = min(near, key=lambda one: (one.engaged, space(me, one)))
            return self._after(me, enemy, (reach[0] + reach[1]) / 2)
        hunted = [one for one in self.enemies if self.quarry.intersection(one.members)] if self.quarry else []
        near = [*self.nearest(unit), *sorted(hunted, key=lambda one: space(me, one))[:2]]
        pace = max(2 * mov(field, unit), 1)

        def appeal(enemy: Unit) -> float:
            rounds, gain = 1 + space(me, enemy) / pace, self.clash(unit, enemy.id)
            return (max(gain, 0) + 5) / (rounds * rounds) * (0.2 if enemy.morale is Morale.ROUT else 1)

        # One that is a round further than the nearest could hardly be worth it.
        near = [one for one in near if not one.level] or near
        near = [one for one in near if one in hunted or space(me, one) <= space(me, near[0]) + pace]
        best = max(near, key=appeal, default=None) if len(near) != 1 else near[0]
        return None if best is None else self._after(me, best, pace / 3)

    def _after(self, me: Unit, enemy: Unit, short: float) -> Course:
        at = self.field.pose(enemy.id)
        return Course(at.x, at.y, max(space(me, enemy) - short, 0.0), enemy.id)

    def gain(self, unit: int, enemy: int) -> float:
        """What an assault is worth, which is nothing if it draws a Unit away from a post that it is needed at."""
        gain, post = self.clash(unit, enemy), self.posts.get(unit)
        if (spoil := self.raid(unit)) and spoil.id != enemy:
            # Whoever is not between it and its goal can wait.
            return gain if space(self.field.unit(unit), spoil) <= mov(self.field, unit) else min(gain, 0) - 1
        if post is None:
            return gain
        at = self.field.pose(enemy)
        if post.unit is not None:
            return min(gain, 0) - 1
        if distance(at.x, at.y, post.x, post.y) <= post.radius + 5:
            return gain + 20
        return gain if self.rounds_left > 2 else min(gain, 0) - 1

    def prey(self, unit: int) -> tuple[float, int] | None:
        """The best enemy that a charge would reach and is worth making on, after what it is worth."""
        field, me = self.field, self.field.unit(unit)
        found = {one.id: space(me, one) for one in (*self.nearest(unit), *self.spoils)}
        near = [one for one, far in found.items() if far <= charges.charge_reach(field, unit, one)]
        for gain, enemy in sorted([(self.gain(unit, one), one) for one in near], reverse=True):
            if gain <= 0:
                break
            try:
                charges.check_charge(field, unit, enemy)
            except Refused:
                continue
            if charges.reaches(field, unit, enemy, charges.charge_reach(field, unit), charging=True):
                return gain, enemy
        return None
