"""What wins a scenario, in the few terms that a forecast can follow."""

from collections.abc import Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import varies


class Race(Enum):
    # More Force and more A.P. in each zone, at the end.
    CONTROL = auto()
    # The fall of one enemy.
    HUNT = auto()
    # The A.P. killed.
    TOLL = auto()
    # More Force in each zone, round after round.
    HOLDING = auto()
    # The A.P. that leave by a zone.
    EXIT = auto()


class Goal(NamedTuple):
    race: Race
    # In a toll, what a fighter's fall is worth beyond his A.P.
    bounties: Mapping[int, float] = MappingProxyType({})
    # Whether the game ends with the round in which a quarry falls, or in a toll anyone.
    sudden: bool = False


@varies
def goal_of(table: Table) -> Goal:
    return Goal(Race.HUNT if table.setup.scenario.victory == "execution" else Race.CONTROL)


@varies
def orders_own_cards(table: Table) -> bool:
    """Whether a player decides in which order his cards come."""
    return True
