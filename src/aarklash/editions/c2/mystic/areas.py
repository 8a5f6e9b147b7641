"""What a power does beyond its target (sections 16.1.3 and 20.3; guide, "Tests and Alternative Incantation")."""

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.common.arena import total_of
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.mystic.powers import Cast, Outcome, School, power_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic import invoking
from aarklash.editions.skirmish.mystic.outcomes import Bestows, affects
from aarklash.editions.skirmish.mystic.targeting import in_range
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.wounds import suffer
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

readings = Readings()


class OnHisCard(Outcome, frozen=True):
    """The area "Card": the others of the target's card who are in range fall under the power too."""

    def apply(self, table: Table, cast: Cast, fighter: int) -> Rule[object]:
        for one in table.standing(table[fighter].seat):
            fellow = one != fighter and table[one].card == table[fighter].card and in_range(table, cast, one)
            if fellow and (yield from affects(table, cast, one)):
                yield from Bestows().apply(table, cast, one)
        return None


def _drained(table: Table, power: str, fighter: int) -> Stat | None:
    """The characteristic that a power has brought so low that he dies of it."""
    older = table.plays_with(FIRST_EDITION) and power_of(table, power).school is School.SPELL
    for stat in Stat if older else (Stat.RES,):
        printed = table.on_card(fighter, stat)
        changes = table.explain(VALUE[stat], fighter, printed)
        left = printed + total_of(changes)
        lowered = any(source == f"effect.{power}" and amount < 0 for source, amount in changes)
        if lowered and (left <= 0 if older else left < 0):
            return stat
    return None


@readings(invoking.aftermath)
def aftermath(table: Table, cast: Cast) -> Rule[None]:
    for one in table.everyone():
        alterable = table.has(one, cast.power) and not table.modify(Hook.UNALTERABLE, one, False)
        if alterable and (stat := _drained(table, cast.power, one)):
            table.emit("event.drained", subject=one, name=cast.power, stat=stat.value)
            yield from suffer(table, one, Harm.KILLED, cast.caster)
