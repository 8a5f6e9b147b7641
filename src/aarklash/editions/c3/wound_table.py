"""The Wound Table, and reading a Damage roll on it (chapter 2)."""

from collections.abc import Hashable
from enum import IntEnum
from itertools import combinations

from aarklash.editions.skirmish.table import total_of
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Emit, Roll, Rule, SubRule


class Harm(IntEnum):
    """A cell of the Wound Table. From LIGHT to CRITICAL it is also a fighter's wound level."""

    NONE = -1
    STUNNED = 0
    LIGHT = 1
    SERIOUS = 2
    CRITICAL = 3
    KILLED = 4


_CELLS = dict(zip("-sLSCK", Harm, strict=True))
# Legs, arms, belly, chest and head, for results below 0, then 0/1, 2/3 and so on to 18 and more.
WOUND_TABLE = tuple(
    tuple(_CELLS[cell] for cell in row)
    for row in ("-ssLL", "ssLLS", "sLLSC", "LLSSC", "LSSCK", "LSCCK", "SSCKK", "SCCKK", "SCKKK", "CCKKK", "CKKKK")
)
LOCATIONS = ("legs", "arms", "belly", "chest", "head")


class DamageRoll(SubRule, frozen=True, kw_only=True):
    """The outcome is a `Harm`."""

    seat: int
    target: int
    # STR, RES (negative) and every modifier.
    terms: tuple[Term, ...]
    # With more than two dice, the player keeps two.
    dice: int = 2
    # Rows further down the table, by source.
    shifts: tuple[Term, ...] = ()
    # The source, if there is one, that makes any double kill, and the one that makes any double harmless.
    doubles_kill: str = ""
    doubles_ignored: str = ""
    # Results that are read as others, each with its source.
    turns: tuple[tuple[Harm, Harm, str], ...] = ()
    # Then a Light, Serious or Critical Wound gets so many degrees worse, by source.
    degrees: tuple[Term, ...] = ()
    # The locations and the results that the target ignores, each with its source.
    spared: tuple[tuple[str | Harm, str], ...] = ()

    def key(self) -> Hashable:
        doubles = (bool(self.doubles_kill), bool(self.doubles_ignored))
        turns = tuple([turn[:2] for turn in self.turns])
        ignored = (total_of(self.degrees), *[what for what, _ in self.spared])
        return ("damage", total_of(self.terms), self.dice, total_of(self.shifts), doubles, turns, *ignored)

    def read(self, low: int, high: int) -> tuple[Harm, list[str]]:
        """The result of two dice, and the sources that changed it from the table's plain cell."""
        if low == high and self.doubles_ignored:
            return Harm.NONE, [self.doubles_ignored]
        for what, source in self.spared:
            if what == LOCATIONS[min(low, 5) - 1]:
                return Harm.NONE, [source]
        if low == high and (high == 6 or self.doubles_kill):
            return Harm.KILLED, [self.doubles_kill or "source.double-six"]
        last = len(WOUND_TABLE) - 1
        row = max(0, min(last, (high + total_of(self.terms)) // 2 + 1))
        harm = WOUND_TABLE[max(0, min(last, row + total_of(self.shifts)))][min(low, 5) - 1]
        sources = [source for source, _ in self.shifts]
        for before, after, source in self.turns:
            if harm is before and all(what is not after for what, _ in self.spared):
                harm, sources = after, [*sources, source]
                break
        harm, more = self.felt(harm)
        return harm, sources + more

    def felt(self, harm: Harm) -> tuple[Harm, list[str]]:
        """What a result comes to for this target, and the sources that changed it."""
        sources = []
        if self.degrees and Harm.LIGHT <= harm <= Harm.CRITICAL:
            worse = min(harm + total_of(self.degrees), Harm.KILLED)
            harm, sources = Harm(worse) if worse >= Harm.LIGHT else Harm.NONE, [source for source, _ in self.degrees]
        for what, source in self.spared:
            if what is harm:
                return Harm.NONE, [*sources, source]
        return harm, sources

    def play(self, emit: Emit) -> Rule[Harm]:
        faces = yield Roll("damage", self.seat, self.dice)
        low, high = sorted(faces)[:2]
        if self.dice > 2:
            pairs = sorted(set(combinations(sorted(faces), 2)), key=lambda pair: (self.read(*pair)[0], pair))
            options = [Answer("keep-dice", values=pair) for pair in reversed(pairs)]
            low, high = (yield from choose_routinely(self.seat, "keep-dice", options, values=faces)).values
        harm, sources = self.read(low, high)
        emit(
            "event.damage-altered" if sources else "event.damage",
            target=self.target,
            rolls=(faces,),
            location=LOCATIONS[min(low, 5) - 1],
            natural=high,
            terms=self.terms,
            total=high + total_of(self.terms),
            harm=harm.name.lower(),
            sources=sources,
        )
        return harm
