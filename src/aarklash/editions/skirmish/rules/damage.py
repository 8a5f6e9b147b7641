"""Damage rolls, whatever the Wound Table."""

from collections.abc import Hashable, Mapping
from enum import IntEnum
from itertools import combinations
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Emit, Roll, Rule, SubRule, silence


class Harm(IntEnum):
    """A cell of the Wound Table. From LIGHT to CRITICAL it is also a fighter's wound level."""

    NONE = -1
    STUNNED = 0
    LIGHT = 1
    SERIOUS = 2
    CRITICAL = 3
    KILLED = 4


# For `DamageRoll.located`: the higher die picks the column.
BY_HIGHER_DIE = -1


class DamageRoll(SubRule, frozen=True, kw_only=True):
    """The outcome is a `Harm`, or where an edition counts hit points, how many are lost. It supplies `read`."""

    # The columns of the Wound Table, by the lower die. The last takes any higher face.
    locations: ClassVar[tuple[str, ...]] = ("legs", "arms", "belly", "chest", "head")
    cells: ClassVar[tuple[tuple[int, ...], ...]]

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
    turns: tuple[tuple[int, int, str], ...] = ()
    # Then a Light, Serious or Critical Wound gets so many degrees worse, by source.
    degrees: tuple[Term, ...] = ()
    # The locations and the results that the target ignores, each with its source.
    spared: tuple[tuple[str | int, str], ...] = ()
    # The locations where any Wound kills, each with its source.
    lethal: tuple[tuple[str, str], ...] = ()
    # The face whose column is read in place of the lower die's, but on a double.
    located: int = 0
    # A location that the player may read as another, and the source; the source that makes a triple kill.
    diverted: tuple[str, str, str] | None = None
    triples_kill: str = ""
    # A source, and the least face on which the higher die is rolled once more and added.
    open_ended: Term | None = None

    def key(self) -> Hashable:
        doubles = (bool(self.doubles_kill), bool(self.doubles_ignored))
        turns = tuple([turn[:2] for turn in self.turns])
        ignored: tuple[Hashable, ...] = (self.open_ended, self.located, total_of(self.degrees))
        ignored += tuple([what for what, _ in self.spared])
        if self.lethal:
            ignored += (tuple([where for where, _ in self.lethal]),)
        odd = (self.diverted and self.diverted[:2], bool(self.triples_kill))
        return (type(self), odd, total_of(self.terms), self.dice, total_of(self.shifts), doubles, turns, *ignored)

    @staticmethod
    def name_of(harm: int) -> str:
        return Harm(harm).name.lower()

    @classmethod
    def chart(cls, words: Mapping[str, str]) -> list[list[str]]:
        """The Wound Table as rows of text, for the reference. The first row and the first column are headings."""
        cells = [[words.get(f"chart.{cls.name_of(harm)}", str(harm)) for harm in row] for row in cls.cells]
        return [cls.headings(words), *([total, *row] for total, row in zip(cls.totals(words), cells, strict=True))]

    @classmethod
    def totals(cls, words: Mapping[str, str]) -> list[str]:
        """The heading of each row."""
        raise NotImplementedError

    @classmethod
    def headings(cls, words: Mapping[str, str]) -> list[str]:
        faces = [*map(str, range(1, len(cls.locations))), f"{len(cls.locations)}\N{EN DASH}6"]
        places = [words[f"location.{place}"].capitalize() for place in cls.locations]
        return [words["chart.total"], *(f"{place} ({face})" for place, face in zip(places, faces, strict=True))]

    def column(self, low: int, high: int) -> int:
        if self.located and low != high:
            low = high if self.located == BY_HIGHER_DIE else self.located
        column = min(low, len(self.locations)) - 1
        if self.diverted and self.locations[column] == self.diverted[0]:
            return self.locations.index(self.diverted[1])
        return column

    def location(self, low: int, high: int) -> str:
        return self.locations[self.column(low, high)]

    def natural(self, low: int, high: int) -> int:
        """What the dice add to the total."""
        return high

    def read(self, low: int, high: int) -> tuple[int, list[str]]:
        """The result of two dice, and the sources that changed it from the table's plain cell."""
        raise NotImplementedError

    def told(self, low: int, high: int, sources: list[str]) -> str:
        return "event.damage-altered" if sources else "event.damage"

    def felt(self, harm: int) -> tuple[int, list[str]]:
        """What a result comes to for this target, and the sources that changed it."""
        sources = []
        if self.degrees and Harm.LIGHT <= harm <= Harm.CRITICAL:
            worse = min(harm + total_of(self.degrees), Harm.KILLED)
            harm, sources = Harm(worse) if worse >= Harm.LIGHT else Harm.NONE, [source for source, _ in self.degrees]
        for what, source in self.spared:
            if what == harm:
                return Harm.NONE, [*sources, source]
        return harm, sources

    def play(self, emit: Emit) -> Rule[int]:
        return (yield from self.throw(emit))[0]

    def throw(self, emit: Emit) -> Rule[tuple[int, int, int]]:
        """The result, and the two dice that were kept."""
        faces = yield Roll("damage", self.seat, self.dice)
        low, high = sorted(faces)[:2]
        if self.triples_kill and len(faces) > 2 and len(set(faces)) == 1:
            slain = self.felt(Harm.KILLED)[0]
            emit("event.triple", target=self.target, rolls=(faces,), source=self.triples_kill, harm=self.name_of(slain))
            return slain, low, high
        if self.dice > 2:
            pairs = sorted(set(combinations(sorted(faces), 2)), key=lambda pair: (self.read(*pair)[0], pair))
            options = [Answer("keep-dice", values=pair) for pair in reversed(pairs)]
            low, high = (yield from choose_routinely(self.seat, "keep-dice", options, values=faces)).values
        chosen = self
        if self.diverted and (plain := replace(self, diverted=None)).column(low, high) != self.column(low, high):
            ways = sorted((self, plain), key=lambda way: -way.read(low, high)[0])
            options = [Answer("locate", values=(low, high), name=way.location(low, high)) for way in ways]
            answer = yield from choose_routinely(self.seat, "locate", options, source=self.diverted[2])
            chosen = ways[options.index(answer)]
        return (yield from chosen.settle(emit, faces, low, high))

    def settle(self, emit: Emit, faces: tuple[int, ...], low: int, high: int) -> Rule[tuple[int, int, int]]:
        terms, (harm, sources) = self.terms, self.read(low, high)
        if self.open_ended and high >= self.open_ended[1] and harm != Harm.KILLED:
            terms += ((self.open_ended[0], (yield Roll("damage", self.seat))[0]),)
            harm, sources = replace(self, terms=terms).read(low, high)
        if emit is silence:
            return harm, low, high
        emit(
            self.told(low, high, sources),
            target=self.target,
            rolls=(faces,),
            location=self.location(low, high),
            natural=self.natural(low, high),
            terms=terms,
            total=self.natural(low, high) + total_of(terms),
            harm=self.name_of(harm),
            sources=sources,
        )
        return harm, low, high


class Landed(Struct, frozen=True):
    harm: int
    location: str = ""
    double: bool = False


class WatchedDamage(SubRule, frozen=True):
    """A Damage roll whose outcome is `Landed`."""

    roll: DamageRoll

    def key(self) -> Hashable:
        return ("watched", self.roll.key())

    def play(self, emit: Emit) -> Rule[Landed]:
        harm, low, high = yield from self.roll.throw(emit)
        return Landed(harm, self.roll.location(low, high), low == high)
