"""Those who stand round a fighter or ahead of him, and harming them all."""

from collections.abc import Iterable

from aarklash.editions.skirmish.rules.wounds import inflict
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, within_reach
from aarklash.geometry.sight import in_front
from aarklash.kernel.requests import Rule


def near(table: Table, fighter: int, reach: float, base: Box | None = None) -> list[int]:
    """The others at his altitude who are so near his base, or the one where he stood."""
    base = base or table.layout.boxes[fighter]
    others = [one for one in table.everyone() if one != fighter]
    level = [one for one in others if table[one].level == table[fighter].level]
    return [one for one in level if base is not None and within_reach(base, table.box(one), reach)]


def ahead(table: Table, fighter: int, reach: float) -> list[int]:
    """Those of them who are in his field of vision."""
    return [one for one in near(table, fighter, reach) if in_front(table.box(fighter), table.box(one))]


def harm_each(
    table: Table, effect: str, victims: Iterable[int], strength: int, by: int, *, bare: bool = False
) -> Rule[None]:
    for one in victims:
        yield from inflict(table, effect, one, strength, by, bare=bare)


def stakes(table: Table, fighter: int, victims: Iterable[int]) -> int:
    """For a bot: the A.P. of his enemies among these, less those of his friends."""
    return sum(table.cost(one) * (-1 if table[one].seat == table[fighter].seat else 1) for one in victims)
