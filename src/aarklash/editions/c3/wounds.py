"""Damage rolls, wounds and their penalties (chapter 2)."""

from collections.abc import Hashable, Sequence
from enum import IntEnum
from itertools import combinations

from aarklash.editions.skirmish.hooks import About, Hook, Stat
from aarklash.editions.skirmish.table import Table, total_of
from aarklash.kernel.decisions import Answer, choose_routinely
from aarklash.kernel.effects import Until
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

    def key(self) -> Hashable:
        doubles = (bool(self.doubles_kill), bool(self.doubles_ignored))
        turns = tuple([turn[:2] for turn in self.turns])
        return ("damage", total_of(self.terms), self.dice, total_of(self.shifts), doubles, turns)

    def read(self, low: int, high: int) -> tuple[Harm, list[str]]:
        """The result of two dice, and the sources that changed it from the table's plain cell."""
        if low == high and self.doubles_ignored:
            return Harm.NONE, [self.doubles_ignored]
        if low == high and (high == 6 or self.doubles_kill):
            return Harm.KILLED, [self.doubles_kill or "source.double-six"]
        last = len(WOUND_TABLE) - 1
        row = max(0, min(last, (high + total_of(self.terms)) // 2 + 1))
        harm = WOUND_TABLE[max(0, min(last, row + total_of(self.shifts)))][min(low, 5) - 1]
        sources = [source for source, _ in self.shifts]
        for before, after, source in self.turns:
            if harm is before:
                return after, [*sources, source]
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


def wound_penalty(table: Table, fighter: int) -> list[Term]:
    """Stunned weighs as much as a Light Wound, and does not add to one."""
    wound = table[fighter].wound
    if wound and (penalty := table.modify(Hook.WOUND_PENALTY, fighter, wound)) > 0:
        return [(f"harm.{Harm(wound).name.lower()}", -penalty)]
    return [("effect.stunned", -1)] if table.has(fighter, "stunned") else []


def damage_roll(table: Table, attacker: int, target: int, strength: Sequence[Term], *, melee: bool) -> DamageRoll:
    resilience = [(source, -amount) for source, amount in table.terms(target, Stat.RES)]
    penalty = wound_penalty(table, attacker) if melee else []
    roll = DamageRoll(seat=table[attacker].seat, target=target, terms=(*strength, *resilience, *penalty))
    roll = table.modify(Hook.DAMAGE_DEALT, attacker, roll, About(target, melee))
    return table.modify(Hook.DAMAGE_TAKEN, target, roll, About(attacker, melee))


def hit(table: Table, attacker: int, target: int, strength: Sequence[Term], *, melee: bool) -> Rule[None]:
    """A blow or a shot has struck: from the Damage roll to the wound."""
    yield from table.trigger(Hook.STRUCK, target, About(attacker, melee))
    if (yield from table.trigger(Hook.SAVES, target, About(attacker, melee))):
        return
    harm = yield damage_roll(table, attacker, target, strength, melee=melee)
    yield from table.trigger(Hook.DAMAGE_ROLLED, attacker, About(target, melee))
    yield from suffer(table, target, harm)


def worsened(wound: int, harm: Harm) -> int:
    """The wound level after a result: the new one if it is worse, and otherwise one degree more."""
    return max(int(harm), wound + 1) if harm >= Harm.LIGHT else wound


def suffer(table: Table, fighter: int, harm: Harm) -> Rule[None]:
    if harm is Harm.STUNNED:
        table.gain(fighter, "stunned", Until.ROUND)
    if harm < Harm.LIGHT:
        return
    wound = worsened(table[fighter].wound, harm)
    if wound != harm:
        table.emit("event.worsens", subject=fighter, harm=Harm(wound).name.lower())
    table.update(fighter, wound=min(wound, int(Harm.CRITICAL)))
    if wound == Harm.KILLED and not (yield from table.trigger(Hook.SURVIVES, fighter)):
        eliminate(table, fighter, "event.killed")


def heal(table: Table, fighter: int) -> None:
    """Improve a wound level by one degree."""
    wound = table[fighter].wound - 1
    table.update(fighter, wound=wound)
    table.emit("event.heals", subject=fighter, harm=Harm(wound).name.lower() if wound else "unhurt")


def eliminate(table: Table, fighter: int, event: str) -> None:
    table.place(fighter, None)
    table.update(fighter, out=True)
    table.emit(event, subject=fighter)
