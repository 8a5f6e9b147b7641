"""A bonus or a penalty on the tests that others make against a fighter."""

from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.common.pieces import Modifier
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne


class BonusAgainst(Modifier, frozen=True):
    amount: int
    on: tuple[Stat, ...]

    def hooks(self) -> tuple[str, ...]:
        return (Hook.TESTED_AGAINST,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        return replace(value, terms=(*value.terms, (source_of(borne), self.amount))) if value.stat in self.on else value
