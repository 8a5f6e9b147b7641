"""Where armies deploy: by section 6.5, or in one of Incarnation's six ways (table 11)."""

from collections.abc import Iterator

from aarklash.editions.common.define import effect
from aarklash.editions.skirmish.incarnation.deployments import by_card, zones_for
from aarklash.editions.skirmish.rules import approach
from aarklash.editions.skirmish.rules.approach import Zone
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings

readings = Readings()

EFFECTS = tuple(
    effect("deployment", "Incarnation", name, summary)
    for name, summary in (
        (N_("Battle"), N_("Each army deploys in its own half of the table. This is the usual way.")),
        (
            N_("Hunt"),
            N_("As Siege, but each fighter of the second army stands at least his MOV away from every friend."),
        ),
        (N_("Overflowing"), N_("Each army deploys in its own half, wholly within 10 cm of an edge of the table.")),
        (
            N_("Defense"),
            N_(
                "Each army forms a straight line in its own half, with at most 5 cm between neighbours. The first "
                "fighter sets the line. When it is full, another begins 5 cm behind."
            ),
        ),
        (
            N_("Entrenchment"),
            N_(
                "Each army deploys in its own half, 20 cm from the middle and 30 cm from the sides. On a table "
                "smaller than 120 by 120 cm, those distances shrink with it."
            ),
        ),
        (N_("Siege"), N_("The first army is entrenched. The second deploys anywhere outside the entrenchment.")),
    )
)


def deployment_of(table: Table, seat: int) -> str:
    chosen = next((one.id for one in EFFECTS if table.plays_with(one.id)), "battle")
    return "entrenchment" if chosen in ("siege", "hunt") and seat == 0 else chosen


@readings(approach.army_zones)
def army_zones(table: Table, fighter: int) -> Iterator[Zone]:
    seat = table[fighter].seat
    return zones_for(table, fighter, by_card(table, seat) or deployment_of(table, seat))
