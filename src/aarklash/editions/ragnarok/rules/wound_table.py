"""The Wound Table, and a handful of Damage Rolls on it (1.3.4, 8.2.3.6)."""

from collections.abc import Hashable, Sequence
from typing import ClassVar, NamedTuple

from aarklash.editions.common.arena import KEEP, REROLL, total_of
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.kernel.decisions import choose_routinely
from aarklash.kernel.messages import Message, Term
from aarklash.kernel.requests import Emit, Roll, Rule, SubRule

ROWS = range(1, 13)
# For each column, the least roll that wounds; and the least sum of row and column for each number of Wounds.
_LEAST = (12, 11, 10, 9, 8, 7, 6, 5, 5, 4, 4, 3, 3, 2, 2, 1, 1)
_STEPS = (12, 19, 23, 26, 28)
# The STR less RES that Confrontation's Wounds are read at (10-3.1.7).
LIGHT, SERIOUS, CRITICAL = -2, 2, 6
# More Wounds than anyone has.
SLAIN = 99


def column_of(excess: int) -> int:
    return min(max((excess + 21) // 2, 0), len(_LEAST) - 1)


def wounds_at(row: int, column: int) -> int:
    return 0 if row < _LEAST[column] else sum([row + column >= least for least in _STEPS])


CELLS = tuple(tuple(wounds_at(row, column) for column in range(len(_LEAST))) for row in ROWS)


def chart(table: Sequence[Sequence[int]] = CELLS) -> list[list[str]]:
    heads = ["≤ -20", *(f"{2 * column - 21}/{2 * column - 20}" for column in range(1, 16)), "≥ 11"]
    cells = [[str(wounds or "-") for wounds in row] for row in table]
    return [["", *heads], *([str(row), *line] for row, line in zip(ROWS, cells, strict=True))]


class Harm(NamedTuple):
    """What one Damage Roll gave, and the faces behind it. `second` is 0 if the die was not rolled again."""

    wounds: int
    first: int = 0
    second: int = 0


class Damage(SubRule, frozen=True, kw_only=True):
    """The outcome is a `Harm` for each roll, worst first. The rolls are independent of each other."""

    cells: ClassVar[tuple[tuple[int, ...], ...]] = CELLS
    # The seat that rolls; the fighter who deals it, if any; and one of those who take it.
    seat: int
    subject: int | None
    target: int
    strength: tuple[Term, ...]
    resilience: tuple[Term, ...]
    count: int = 1
    # More Wounds than these are of no use, so a die that gives them is not rolled again.
    enough: int = SLAIN
    # The last of those is a Wound to spare, which only earns a devastating attack.
    overkill: bool = False
    # Against his own camp a player must roll again (4.4.1).
    forced: bool = False
    # Rows further down the table; and a bonus on the die, which a 1 does not get.
    rows: int = 0
    bonus: int = 0
    opens: tuple[int, ...] = (6,)
    later_one_adds: bool = False
    # The best of so many dice counts; or, `summed`, they are added and not rolled again.
    dice: int = 1
    summed: bool = False
    # A roll that gives no Wound is made once more.
    retries: bool = False
    # First faces that do nothing, first faces that kill, and second faces that kill.
    harmless: tuple[int, ...] = ()
    fatal: tuple[int, ...] = ()
    fatal_again: tuple[int, ...] = ()
    # Faces that kill when two of a roll's `dice` show them.
    fatal_doubles: tuple[int, ...] = ()
    # The effects that have altered it.
    sources: tuple[str, ...] = ()

    @property
    def column(self) -> int:
        return column_of(total_of(self.strength) - total_of(self.resilience))

    def key(self) -> Hashable:
        reading = (self.column, self.rows, self.bonus, self.opens, self.later_one_adds, self.dice, self.summed)
        odd = (self.retries, self.harmless, self.fatal, self.fatal_again, self.fatal_doubles)
        return (type(self), self.count, self.enough, self.overkill, self.forced, reading, odd)

    def asks(self, roll: Roll) -> Message:
        facts = {"target": self.target, "dice": roll.dice, "terms": self.strength, "against": self.resilience}
        if roll.again:
            return Message("ask.faces-damage-again", facts)
        return Message(
            "ask.faces-damage" if self.subject is None else "ask.faces-blow", facts | {"subject": self.subject}
        )

    def read(self, first: int, second: int = 0) -> int:
        if first in self.harmless and not self.summed:
            return 0
        if not self.summed and (first in self.fatal or second in self.fatal_again):
            return SLAIN
        if first == 1 or (second == 1 and not self.later_one_adds):
            row = 1
        else:
            row = sum([6 if face in self.opens and not self.summed else face for face in (first, second)]) + self.bonus
        return self.cells[min(max(row + self.rows, 1), ROWS[-1]) - 1][self.column]

    def play(self, emit: Emit) -> Rule[tuple[Harm, ...]]:
        harms, rolls = yield from self._throw(self.count)
        if self.retries and (missed := sum([not harm.wounds for harm in harms])):
            second, again = yield from self._throw(missed)
            harms, rolls = [harm for harm in harms if harm.wounds] + second, rolls + again
        harms.sort(reverse=True)
        emit(
            "event.damage-altered" if self.sources else "event.damage",
            subject=self.subject,
            target=self.target,
            terms=self.strength,
            against=self.resilience,
            rolls=tuple(rolls),
            wounds=tuple(harm.wounds for harm in harms),
            sources=self.sources,
        )
        return tuple(harms)

    def _throw(self, count: int) -> Rule[tuple[list[Harm], list[tuple[int, ...]]]]:
        faces = yield from roll("damage", self.seat, count * self.dice, ordered=self.dice > 1 < count)
        rolls, pick = [faces], sum if self.summed else max
        firsts = [pick(faces[at : at + self.dice]) for at in range(0, len(faces), self.dice)]
        harms = [Harm(self.read(first), first) for first in firsts]
        opened = [at for at, first in enumerate(firsts) if first in self.opens and not self.summed]
        for face in self.fatal_doubles:
            for at in range(count):
                if faces[at * self.dice : (at + 1) * self.dice].count(face) > 1:
                    harms[at], opened = Harm(SLAIN, firsts[at]), [one for one in opened if one != at]
        if opened and (yield from self._rolls_again(firsts[opened[0]], len(opened))):
            rolls.append((yield from roll("damage", self.seat, len(opened), again=True)))
            for at, second in zip(opened, rolls[-1], strict=True):
                harms[at] = Harm(self.read(firsts[at], second), firsts[at], second)
        return harms, rolls

    def _rolls_again(self, first: int, dice: int) -> Rule[bool]:
        """The player is asked only where rolling again can both gain and lose."""
        now, *then = [min(self.read(first, face), self.enough) for face in range(7)]
        if self.forced or max(then) <= now or min(then) >= now:
            return self.forced or max(then) > now
        # In fifths: a Wound to spare only gives a chance of another attack, so it is worth two.
        kept, *risked = [5 * wounds - 3 * (self.overkill and wounds == self.enough) for wounds in (now, *then)]
        options = (REROLL, KEEP) if sum(risked) > 6 * kept else (KEEP, REROLL)
        facts = {"target": self.target, "dice": dice, "wounds": self.read(first)}
        return (yield from choose_routinely(self.seat, "reroll-damage", options, **facts)) == REROLL
