"""The card of a spell, a miracle, a ritual or a communion."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from aarklash.editions.common.mystic import powers
from aarklash.editions.common.mystic.powers import Amount, Cast, Figure, Price, figure_of
from aarklash.editions.common.mystic.reserves import Bill, bill_for
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.state import FIRST_UNIT
from aarklash.kernel.requests import Rule

# Hooks: the powers that he may use on his turn; and 0 added to the difficulty of his incantations.
POWERS, DIFFICULTY = "powers", "incantation-difficulty"
# A hook: whether a power passes him by. The other is its caster, the style its school, and the detail its id.
RESISTS = "resists"


class Outcome(Struct, frozen=True):
    """What a power does at once to its target, who is a fighter or a Unit."""

    def apply(self, field: Field, cast: Cast, target: int) -> Rule[object]:
        raise NotImplementedError

    def worth(self, field: Field, cast: Cast, target: int) -> float:
        """About how many A.P. that gains the caster's camp. The veteran goes by it."""
        return 0.0


class Power(powers.Power, frozen=True, kw_only=True):
    """Of the skirmish games' card, `many`, `outcomes` and `worth` are not used."""

    does: tuple[Outcome, ...] = ()
    # It is aimed at a whole Unit, and `needs` is asked of the one who speaks for it.
    units: bool = False
    # With a radius, those who bear its effect are the Units that lie half within it of the target (10-3.1.6).
    area: float = 0.0
    # It may be used twice on one target in a round.
    again: bool = False
    # A ritual or a communion; and the rounds that a ritual takes.
    rite: bool = False
    rounds: int = 1
    # For the veteran: the share of his A.P. that its effect gives a friend in a fight, or takes from an enemy.
    share: float = 0.2


class Worked(Figure, frozen=True):
    """The odd figure, written as a function of its own."""

    work: Callable[[Field, Cast], int]

    def of(self, table: Any, cast: Cast) -> int:
        return self.work(table, cast)


def power_of(field: Field, name: str) -> Power:
    power: Power = field.ruleset.edition_effects[name].card
    return power


def figure(field: Any, amount: Amount, cast: Cast) -> int:
    return figure_of(amount, field, cast)


def bill_of(field: Any, cast: Cast, price: Price | None = None) -> Bill:
    """The card's own price, unless another is given."""
    return bill_for(power_of(field, cast.power).price if price is None else price, field, cast)


def members_of(field: Field, target: int) -> tuple[int, ...]:
    return field.unit(target).members if target >= FIRST_UNIT else (target,)


def seat_of(field: Field, target: int) -> int:
    return field.unit(target).seat if target >= FIRST_UNIT else field[target].seat


def note_use(field: Field, cast: Cast) -> None:
    field.note(cast.caster, f"used {cast.power} {cast.target}")


def uses(field: Field, mystic: int) -> list[tuple[str, int]]:
    """Each power that he has tried in this round, with its target."""
    deeds = [deed.split() for deed in field[mystic].did]
    return [(deed[1], int(deed[2])) for deed in deeds if deed[0] == "used"]
