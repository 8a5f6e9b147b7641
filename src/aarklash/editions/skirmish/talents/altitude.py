"""Announcing a change of altitude."""

from collections.abc import Mapping
from functools import partial

from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.rules.disengagement import may_disengage
from aarklash.editions.skirmish.rules.moving import may_change_level
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer
from aarklash.kernel.requests import Rule

# The verbs, by the level that he is at and the one that he goes to.
ONE_LEVEL = {(0, 1): "take-off", (1, 2): "climb", (2, 1): "descend", (1, 0): "land"}


def announce_level(table: Table, flyer: int, level: int) -> Rule[None]:
    yield from ()
    table.update(flyer, bound=level)


def changes_of_level(table: Table, flyer: int, verbs: Mapping[tuple[int, int], str]) -> tuple[Deed, ...]:
    if flyer not in table.turn.waiting or not may_change_level(table, flyer):
        return ()
    if table.foes(flyer) and not may_disengage(table, flyer):
        return ()
    ways = [(verb, to) for (level, to), verb in verbs.items() if level == table[flyer].level]
    return tuple(Deed(Answer(verb, flyer), partial(announce_level, table, flyer, to), free=True) for verb, to in ways)
