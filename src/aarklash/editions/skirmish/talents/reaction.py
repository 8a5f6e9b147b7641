"""Shots in an assault. One at an assailant is rolled once he has been faced, as if he were still on his way."""

from collections.abc import Callable, Sequence
from copy import copy

from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.rules.assaults import arrived
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.firing import can_fire, range_band, shoot
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import gap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.requests import Rule


def fire_on_the_way(table: Table, fighter: int, target: int, test: Callable[[Table, int, int], Test]) -> Rule[None]:
    """Offer an assailant one shot at his target, before he moves."""
    if not can_fire(table, fighter):
        return
    # The turn's shots all come before its assailants move, so one who has arrived neither hides nor is hit.
    ahead = [assault.fighter for assault in arrived(table)]
    if not line_of_sight(table, fighter, target, ignoring=ahead, purpose="fire"):
        return
    options = [Answer("assault-fire", fighter, target), Answer("hold-fire", fighter)]
    if (yield from choose(table[fighter].seat, "assault-fire", options, subject=fighter, target=target)) == options[0]:
        in_range = range_band(table, fighter, target)
        yield from shoot(table, fighter, target, test(table, fighter, target) if in_range else None, ahead)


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
