"""A magician, fighter 0, at (30, 30). With the die of `cast`, his Power tests come to 11."""

from tests.editions.c3.spells.onlooker import caster
from tests.stage import Say


def facing(stage, spell, element, foe="", x=40, **fields):
    """He faces the enemy 1."""
    caster(stage, spell, element)
    return stage.add(1, foe, x, **fields)


def at(*point):
    return Say("place", at=point)


def zones(stage):
    return [(one.effect.removesuffix("-zone"), one.x) for one in stage.table.state.zones]
