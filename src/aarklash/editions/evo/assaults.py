"""Charges and their penalties ("Exclusive Actions")."""

from aarklash.editions.skirmish.ground.contact import Berth
from aarklash.editions.skirmish.rules import assaults
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings, shared

readings = Readings()
# Ways that differ by less than this are equally short.
_AS_SHORT = 0.5


@readings(assaults.open_berths)
def open_berths(table: Table, assault: Assault, potential: float) -> list[Berth]:
    """A charge goes to the side of its target that the shortest way leads to."""
    found = shared(assaults.open_berths)(table, assault, potential)
    if not assault.charge or not found:
        return found
    shortest = min(berth.move.route.cost for berth in found)
    edges = {berth.edge for berth in found if berth.move.route.cost < shortest + _AS_SHORT}
    return [berth for berth in found if berth.edge in edges]


@readings(assaults.charged_by)
def charged_by(table: Table, assault: Assault) -> list[int]:
    return [foe for foe in table.foes(assault.fighter) if foe == assault.target]


@readings(assaults.redirects_a_charge)
def redirects_a_charge(table: Table) -> bool:
    return True


@readings(assaults.takes_the_spot)
def takes_the_spot(table: Table) -> bool:
    """He redirects from where he stands, with all the movement that he has not used."""
    return False
