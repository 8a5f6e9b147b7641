"""What leaves a mystic no time, or no heart, for his powers (guide, "Incantation / Divination")."""

from collections.abc import Iterator

from aarklash.editions.common.mystic.powers import School, power_of, powers_known
from aarklash.editions.skirmish.mystic import believers, invoking, opposing
from aarklash.editions.skirmish.rules.deeds import BUSY, DODGED, FEAT, FIRED, FLED, RAN, Deed
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings

readings = Readings()
# In `did`: he has suffered a Damage roll.
JOLTED = "jolted"


@readings(invoking.has_time)
def has_time(table: Table, mystic: int, school: School) -> bool:
    """Nobody casts or calls in the movement phase."""
    return False


@readings(opposing.too_afraid)
def too_afraid(table: Table, mystic: int, school: School) -> bool:
    return FLED in table[mystic].did and not believers.fights(table, mystic, school)


@readings(believers.hampered)
def hampered(table: Table, mystic: int, school: School) -> bool:
    """An enemy in contact gives no penalty. He stops a call, and slows mana recovery."""
    return False


@readings(opposing.altitude_adds_difficulty)
def altitude_adds_difficulty(table: Table) -> bool:
    return True


def _composed(table: Table, mystic: int, school: School) -> bool:
    me = table[mystic]
    if me.pose is None or BUSY in me.did or DODGED in me.did:
        return False
    if believers.fights(table, mystic, school):
        return True
    if me.charged or any(deed in me.did for deed in (RAN, FEAT, FIRED)):
        return False
    return school is School.SPELL or not (JOLTED in me.did or believers.in_melee(table, mystic))


def powers_at_hand(table: Table, mystic: int, school: School) -> tuple[Deed, ...]:
    """The spells or the miracles that he could use if it were his turn."""
    return tuple(each_at_hand(table, mystic, school))


def each_at_hand(table: Table, mystic: int, school: School) -> Iterator[Deed]:
    known = [one for one in powers_known(table, mystic) if power_of(table, one).school is school]
    if known and _composed(table, mystic, school):
        for one in known:
            yield from invoking.as_deed(table, mystic, one)
