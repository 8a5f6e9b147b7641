"""What the spells of several paths ask about their target."""

from aarklash.editions.skirmish.conditions import Condition
from aarklash.editions.skirmish.hooks import About
from aarklash.editions.skirmish.table import Table


def lacks_dis(table: Table, fighter: int) -> bool:
    """Whether his DIS is "-", which is not the same as 0."""
    card = table[fighter].profile
    return table.has(fighter, "living-dead") or table.has(fighter, "construct") or bool(card.machine and not card.dis)


def x_of(table: Table, fighter: int, ability: str) -> int:
    """The X of an ability, whether printed or granted, or 0."""
    held = table.kit(fighter).find(ability)
    return 0 if held is None else int(held.x)


class OtherBelow(Condition, frozen=True):
    """The other lacks an ability, or has it with less than this X."""

    ability: str
    x: int

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.other is not None and x_of(table, about.other, self.ability) < self.x
