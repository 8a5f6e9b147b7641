"""What the spells of several paths ask about their target."""

from aarklash.editions.skirmish.table import Table


def lacks_dis(table: Table, fighter: int) -> bool:
    """Whether his DIS is "-", which is not the same as 0."""
    card = table[fighter].profile
    return table.has(fighter, "living-dead") or table.has(fighter, "construct") or bool(card.machine and not card.dis)


def x_of(table: Table, fighter: int, ability: str) -> int:
    """The X of an ability, whether printed or granted, or 0."""
    held = table.kit(fighter).find(ability)
    return 0 if held is None else int(held.x)
