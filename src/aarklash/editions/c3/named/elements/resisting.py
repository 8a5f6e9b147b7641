"""Damage rolls that are resisted by something other than RES."""

from typing import ClassVar

from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Modifier
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.damage import DamageRoll
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne


class ResistedBy(Modifier, frozen=True):
    """In the rolls of the spell that it is `ready` with, the highest of these as printed, or 0, stands in for RES."""

    stats: tuple[Stat, ...]
    order: ClassVar[int] = -1

    def hooks(self) -> tuple[str, ...]:
        return (Hook.DAMAGE_DEALT,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: DamageRoll) -> DamageRoll:
        if value.terms[0][0] != source_of(borne):
            return value
        best = sorted(self.stats, key=lambda stat: -table.printed(value.target, stat))[:1]
        resistance = [(f"stat.{stat}", -table.printed(value.target, stat)) for stat in best]
        others = value.terms[1 + len(table.terms(value.target, Stat.RES)) :]
        return replace(value, terms=(value.terms[0], *resistance, *others))
