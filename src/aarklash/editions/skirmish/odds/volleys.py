"""The shots of one round by fighter 0 at fighter 1, for a question of odds."""

from collections.abc import Callable, Mapping

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.firing import take_a_shot
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Until
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# Given the table, and whether the marksman moves.
Volley = Callable[[Table, bool], Rule[None]]


def volley(table: Table, moving: bool, spent: int = 0) -> Rule[None]:
    for _ in range(table.modify(Hook.SHOTS, 0, 1) - spent):
        yield from take_a_shot(table, 0, moving=moving)


@varies
def special_volleys(table: Table) -> Mapping[str, Volley]:
    """The other kinds of shot that this marksman could make, by the word that asks for each."""
    return {}


@varies
def take_cover(table: Table) -> None:
    table.gain(1, "under-cover", Until.ACTIVATION)
