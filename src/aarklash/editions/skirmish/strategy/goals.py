"""What wins a scenario, in the few terms that a forecast can follow."""

from collections.abc import Mapping
from enum import IntEnum, auto
from types import MappingProxyType
from typing import NamedTuple

from aarklash.editions.skirmish.incarnation import plans
from aarklash.editions.skirmish.incarnation.goals import accomplished
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import varies

_ACCOMPLISHED = 250.0


class Race(IntEnum):
    """`loops/field.py` has the same numbers."""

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
    # The first loss, which ends the game with its round.
    FIRST_BLOOD = auto()


class Goal(NamedTuple):
    race: Race
    # What a fighter's fall is worth beyond his A.P.
    bounties: Mapping[int, float] = MappingProxyType({})
    # Whether a hunt ends with the first quarry's fall. Failing one, losses decide.
    sudden: bool = False
    # In a hunt, whether the quarry will be a cheapest fighter, and not the costliest.
    humble: bool = False
    # Seat 0's lead from deeds that a forecast does not follow, in A.P.
    lead: float = 0.0


@varies
def goal_of(table: Table) -> Goal:
    if plans.by_cards(table):
        return Goal(Race.TOLL, lead=_ACCOMPLISHED * (accomplished(table, 0) - accomplished(table, 1)))
    return Goal(Race.HUNT if table.setup.scenario.victory == "execution" else Race.CONTROL)


def on_a_quest(table: Table, fighter: int) -> bool:
    """Whether a scenario card has a use for a fighter, which `veteran` knows of and a forecast does not."""
    if not plans.by_cards(table):
        return False
    lured = any(plans.urge(table, fighter, enemy) for enemy in table.standing(1 - table[fighter].seat))
    return lured or plans.place_for(table, fighter) is not None or plans.shelters(table, fighter)


@varies
def orders_own_cards(table: Table) -> bool:
    """Whether a player decides in which order his cards come."""
    return True
