"""Sensing those who hide, and those whom one does not face."""

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.ground.vision import plain_sight
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose, bearing, within_reach
from aarklash.geometry.sight import Sight

# A figure: how far a fighter senses others.
SENSES = "senses"


class Sensed(Condition, frozen=True):
    """An enemy is near enough to be aware of the bearer."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        for one in table.bearers(SENSES):
            enemy = table[one].seat != table[bearer].seat and table[one].pose is not None
            if enemy and (reach := table.modify(SENSES, one, 0)) and within(table, one, bearer, reach):
                return True
        return False


class Senses(Condition, frozen=True):
    """The other is near enough to the place that the bearer looks from."""

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        base = about.detail or table.box(bearer)
        return about.other is not None and within_reach(base, table.box(about.other), table.modify(SENSES, bearer, 0))


def sight_if_facing(table: Table, bearer: int, about: About) -> Sight:
    """What the bearer would see of the other if he turned to him."""
    if about.other is None:
        return Sight.NONE
    base, target = about.detail or table.box(bearer), table.box(about.other)
    turned = Pose(base.x, base.y, bearing(base.x, base.y, target.x, target.y))
    return plain_sight(table, bearer, about.other, box_at(turned, table[bearer].profile.base))
