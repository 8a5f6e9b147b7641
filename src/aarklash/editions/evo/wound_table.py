"""The Wound Table, which gives hit points lost, and the blows that read it otherwise."""

from collections.abc import Hashable, Mapping
from typing import ClassVar

from aarklash.editions.common.arena import total_of
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.kernel.messages import Term

_CELLS = {"-": Harm.NONE, "s": Harm.STUNNED}
# Legs, arms, belly, chest and head, for -2 or less, then -1/0, 1/2 and so on to 17 and more.
WOUND_TABLE = tuple(
    tuple(int(_CELLS.get(cell, cell)) for cell in row)
    for row in ("-ss11", "ss111", "s1112", "s1123", "11233", "12234", "22344", "23345", "23455", "34456", "34566")
)


class DamageRollEvo(DamageRoll, frozen=True, kw_only=True):
    """`degrees` are hit points added to a result that takes any, after everything else."""

    cells: ClassVar[tuple[tuple[int, ...], ...]] = WOUND_TABLE
    # The source, if there is one, that makes it a precise blow.
    precise: str = ""
    # Hit points added to an Exceptional Wound, then to a result of 3 or more.
    exceptional: tuple[Term, ...] = ()
    grievous: tuple[Term, ...] = ()

    def key(self) -> Hashable:
        more = (bool(self.precise), total_of(self.exceptional), total_of(self.grievous))
        return (DamageRoll.key(self), *more)

    @staticmethod
    def name_of(harm: int) -> str:
        return str(harm) if harm >= Harm.LIGHT else Harm(harm).name.lower()

    def location(self, low: int, high: int) -> str:
        return DamageRoll.location(self, high if self.precise else low, high)

    def natural(self, low: int, high: int) -> int:
        return low if self.precise else high

    def read(self, low: int, high: int) -> tuple[int, list[str]]:
        if low == high and self.doubles_ignored:
            return int(Harm.NONE), [self.doubles_ignored]
        place, last = self.location(low, high), len(self.cells) - 1
        for what, source in self.spared:
            if what == place:
                return int(Harm.NONE), [source]
        row = max(0, min(last, (self.natural(low, high) + total_of(self.terms) + 3) // 2))
        harm = self.cells[max(0, min(last, row + total_of(self.shifts)))][self.locations.index(place)]
        sources = [self.precise] * bool(self.precise) + [source for source, _ in self.shifts]
        if low == high:
            harm = _altered(harm, self.exceptional, sources)
        if harm >= 3:
            harm = _altered(harm, self.grievous, sources)
        for before, after, source in self.turns:
            if harm == before:
                harm, sources = int(after), [*sources, source]
                break
        harm, more = self.felt(harm)
        return harm, sources + more

    def felt(self, harm: int) -> tuple[int, list[str]]:
        sources: list[str] = []
        if harm >= Harm.LIGHT:
            harm = _altered(harm, self.degrees, sources)
        for what, source in self.spared:
            if what == harm:
                return int(Harm.NONE), [*sources, source]
        return harm, sources

    @classmethod
    def totals(cls, words: Mapping[str, str]) -> list[str]:
        last = len(cls.cells) - 1
        return [
            words["chart.up-to"].format(total=-2),
            *(f"{2 * row - 3} / {2 * row - 2}" for row in range(1, last)),
            words["chart.from"].format(total=2 * last - 3),
        ]


def _altered(harm: int, by: tuple[Term, ...], sources: list[str]) -> int:
    """Being Stunned is no hit point, so taking some off leaves it as it is."""
    points = max(harm, 0) + total_of(by)
    if points == max(harm, 0) or (points <= 0 and harm < Harm.LIGHT):
        return harm
    sources += [source for source, _ in by]
    return points if points > 0 else int(Harm.NONE)
