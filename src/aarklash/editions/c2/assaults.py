"""Charges, entering a melee and withdrawing from one (sections 8.1 and 8.3.1)."""

from collections.abc import Sequence

from aarklash.editions.c2.prowess.jumping import jump_on
from aarklash.editions.common.define import effect
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.ground import contact
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules import assaults, disengagement
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Box
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared

readings = Readings()

EFFECTS = (
    effect(
        "state",
        "",
        N_("Forced to defend"),
        N_("Failed to withdraw: he places no dice in attack this round, though he may still counter-attack."),
        Makes(Hook.ALL_IN_DEFENCE),
        id="held",
    ),
)


@readings(assaults.shakes)
def shakes(table: Table, chargers: list[int], bracing: set[int]) -> bool:
    """There is no Force to compare."""
    return True


@readings(assaults.redirects_a_charge)
def redirects_a_charge(table: Table) -> bool:
    return True


@readings(assaults.open_berths)
def open_berths(table: Table, assault: Assault, potential: float) -> list[contact.Berth]:
    if not table.has(assault.fighter, "jumping"):
        return shared(assaults.open_berths)(table, assault, potential)
    return [way[1]] if (way := jump_on(table, assault.fighter, assault.target)) else []


@readings(contact.beside_obstacles)
def beside_obstacles(
    table: Table, own: Box, base: Box, edge: int, neighbours: Sequence[tuple[int, Box]]
) -> list[float]:
    """An obstacle is no excuse for meeting along less than the whole of the shorter edge."""
    slack = abs(base.half_edge(edge) - own.half_width) + TOLERANCE
    return [one for one in shared(contact.beside_obstacles)(table, own, base, edge, neighbours) if abs(one) <= slack]


@readings(disengagement.may_force_a_way)
def may_force_a_way(table: Table, fighter: int) -> bool:
    """A machine with Weight has no other way, and follows the third edition."""
    return table[fighter].profile.machine is not None and shared(disengagement.may_force_a_way)(table, fighter)
