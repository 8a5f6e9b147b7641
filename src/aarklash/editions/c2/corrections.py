"""The moments of the second edition's own phases at which anyone may be moved or removed."""

from aarklash.editions.skirmish import corrections
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings, shared

readings = Readings()


@readings(corrections.quiet_steps)
def quiet_steps(table: Table) -> tuple[str, ...]:
    return (
        *shared(corrections.quiet_steps)(table),
        "stack.play",
        "divination.act",
        "shooting.announce",
        "shooting.act",
    )
