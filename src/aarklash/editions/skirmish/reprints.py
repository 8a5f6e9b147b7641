"""Changes to a characteristic that count as printed on the card."""

from typing import Any

from aarklash.editions.skirmish.hooks import VALUE, Stat
from aarklash.editions.skirmish.pieces import Modifier, X, amount_of
from aarklash.editions.skirmish.table import PRINTED, Table
from aarklash.kernel.effects import Borne


class Reprints(Modifier, frozen=True):
    """Adds to a characteristic, both as it stands and as `Table.printed` reads it."""

    stat: Stat
    amount: int | X

    def hooks(self) -> tuple[str, ...]:
        return (VALUE[self.stat], PRINTED[self.stat])

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return value + amount_of(self.amount, borne)
