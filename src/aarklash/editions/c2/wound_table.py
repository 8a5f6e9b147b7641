"""The Wound Table and its doubles (tables 16 and 17)."""

from collections.abc import Hashable, Mapping
from typing import ClassVar

from aarklash.editions.common.arena import total_of
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm

_CELLS = dict(zip("-sLSCK", Harm, strict=True))
# Legs, arms, torso and head, for 0 or less, then 1 to 5, 6 to 10 and so on to 21 and more.
WOUND_TABLE = tuple(tuple(_CELLS[cell] for cell in row) for row in ("ssLL", "sLLS", "LLSC", "LSCK", "SCKK", "CCKK"))
_DOUBLES = dict(zip(range(1, 7), Harm, strict=True))


class DamageRoll2(DamageRoll, frozen=True, kw_only=True):
    cells: ClassVar[tuple[tuple[int, ...], ...]] = WOUND_TABLE
    locations: ClassVar[tuple[str, ...]] = ("legs", "arms", "torso", "head")

    # Where it strikes whatever the dice, as a fall does the legs.
    always: str = ""
    # A double is read like any other roll.
    plain_doubles: bool = False

    def key(self) -> Hashable:
        return (DamageRoll.key(self), self.always, self.plain_doubles)

    def location(self, low: int, high: int) -> str:
        return self.always or DamageRoll.location(self, low, high)

    def natural(self, low: int, high: int) -> int:
        return low + high

    def told(self, low: int, high: int, sources: list[str]) -> str:
        if low == high and not self.plain_doubles:
            return "event.exceptional-altered" if sources else "event.exceptional"
        return DamageRoll.told(self, low, high, sources)

    def read(self, low: int, high: int) -> tuple[int, list[str]]:
        harm, sources = self._double(low) if low == high and not self.plain_doubles else self._cell(low, high)
        for what, source in self.spared:
            if what == self.location(low, high):
                return Harm.NONE, [source]
        for before, after, source in self.turns:
            if harm == before:
                harm, sources = after, [*sources, source]
                break
        harm, more = self.felt(harm)
        return harm, sources + more

    def _double(self, face: int) -> tuple[int, list[str]]:
        if self.doubles_ignored:
            return Harm.NONE, [self.doubles_ignored]
        return (Harm.KILLED, [self.doubles_kill]) if self.doubles_kill else (_DOUBLES[face], [])

    def _cell(self, low: int, high: int) -> tuple[int, list[str]]:
        """Reading higher does not undo a kill."""
        last, column = len(self.cells) - 1, self.locations.index(self.location(low, high))
        row, rows = max(0, min(last, (low + high + total_of(self.terms) + 4) // 5)), total_of(self.shifts)
        if not rows or (rows < 0 and self.cells[row][column] == Harm.KILLED):
            return self.cells[row][column], []
        return self.cells[max(0, min(last, row + rows))][column], [source for source, _ in self.shifts]

    @classmethod
    def totals(cls, words: Mapping[str, str]) -> list[str]:
        last = len(cls.cells) - 1
        return [
            words["chart.up-to"].format(total=0),
            *(f"{5 * row - 4}\N{EN DASH}{5 * row}" for row in range(1, last)),
            words["chart.from"].format(total=5 * last - 4),
        ]
