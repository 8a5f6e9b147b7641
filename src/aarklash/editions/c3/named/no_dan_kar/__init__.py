"""The named cards of the goblins of No-Dan-Kar."""

from aarklash.editions.c3.appendix import Section
from aarklash.editions.skirmish.building.army_hooks import Requires
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.hooks import About
from aarklash.editions.skirmish.table import Table

GOBLINS = Section("Goblins of No-Dan-Kar", "no-dan-kar")


def _is_the_first(table: Table, bearer: int, about: About) -> bool:
    return not any(table.has(one, about.style) for one in range(bearer) if table[one].seat == table[bearer].seat)


ONE_IN_THE_ARMY = Requires(Holds(_is_the_first), "army.only-one")
