"""A shot at an assailant, which is rolled once he has arrived and been faced, as if he were still on his way."""

from collections.abc import Sequence
from copy import copy

from aarklash.editions.skirmish.rules.assaults import arrived
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.firing import can_fire, range_band, shoot
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.vision import line_of_sight
from aarklash.geometry.shapes import gap
from aarklash.kernel.requests import Rule


def _as_announced(table: Table) -> Table:
    """A copy of the table, with the assailants back where they set off."""
    before = table.edition.board(table.ruleset, table.setup, copy(table.state))
    for assault in arrived(table):
        before.place(assault.fighter, assault.origin)
    return before


def seen_coming(table: Table, marksman: int, charges: Sequence[bool]) -> list[int]:
    """His assailants whom he could have fired at, of those whose assault is, or is not, a charge."""
    if table.state.turn is None or table[marksman].activated:
        return []
    assaults = [one for one in arrived(table) if one.target == marksman and one.charge in charges]
    coming = [one.fighter for one in assaults if one.fighter in table.foes(marksman)]
    if not coming or not can_fire(before := _as_announced(table), marksman):
        return []
    return [one for one in coming if line_of_sight(before, marksman, one, purpose="fire")]


def fire_at_assailant(table: Table, marksman: int, assailant: int, test: Test) -> Rule[None]:
    """The range is that at which he set off, and those whom he has just met are in no danger."""
    before = _as_announced(table)
    far, in_range = gap(before.box(marksman), before.box(assailant)), range_band(before, marksman, assailant)
    yield from shoot(table, marksman, assailant, test if in_range else None, table.foes(assailant), far)
