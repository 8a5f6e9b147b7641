"""The Wound Table (chapter 2)."""

from collections.abc import Mapping
from typing import ClassVar

from aarklash.editions.common.arena import total_of
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm

_CELLS = dict(zip("-sLSCK", Harm, strict=True))
# Legs, arms, belly, chest and head, for results below 0, then 0/1, 2/3 and so on to 18 and more.
WOUND_TABLE = tuple(
    tuple(_CELLS[cell] for cell in row)
    for row in ("-ssLL", "ssLLS", "sLLSC", "LLSSC", "LSSCK", "LSCCK", "SSCKK", "SCCKK", "SCKKK", "CCKKK", "CKKKK")
)


class DamageRoll3(DamageRoll, frozen=True):
    cells: ClassVar[tuple[tuple[int, ...], ...]] = WOUND_TABLE

    def read(self, low: int, high: int) -> tuple[int, list[str]]:
        if low == high and self.doubles_ignored:
            return Harm.NONE, [self.doubles_ignored]
        for what, source in self.spared:
            if what == self.location(low, high):
                return Harm.NONE, [source]
        if low == high and (high == 6 or self.doubles_kill):
            return Harm.KILLED, [self.doubles_kill or "source.double-six"]
        last = len(self.cells) - 1
        row = max(0, min(last, (high + total_of(self.terms)) // 2 + 1))
        harm: int = self.cells[max(0, min(last, row + total_of(self.shifts)))][self.column(low, high)]
        sources = [source for source, _ in self.shifts]
        for before, after, source in self.turns:
            if harm == before and all(what != after for what, _ in self.spared):
                harm, sources = after, [*sources, source]
                break
        harm, more = self.felt(harm)
        for where, source in self.lethal:
            wounded = where == self.location(low, high) and Harm.LIGHT <= harm < Harm.KILLED
            if wounded and self.felt(Harm.KILLED)[0] == Harm.KILLED:
                harm, more = Harm.KILLED, [*more, source]
        return harm, sources + more

    @classmethod
    def totals(cls, words: Mapping[str, str]) -> list[str]:
        last = len(cls.cells) - 1
        return [
            words["chart.below"].format(total=0),
            *(f"{2 * row - 2}\N{EN DASH}{2 * row - 1}" for row in range(1, last)),
            words["chart.from"].format(total=2 * last - 2),
        ]
