"""The pieces that alter this edition's tests, Damage rolls and routines."""

from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import TEST, About, Stat
from aarklash.editions.common.pieces import Modifier, X, amount_of
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.reconstructions import reconstructed
from aarklash.editions.skirmish.rules.damage import DamageRoll, Harm
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.effects import Borne


def source_of(borne: Borne) -> str:
    return f"effect.{borne.effect}"


class Styled(Condition, frozen=True):
    """The blow, the parry or the assault is of this style. A plain one has the style ""."""

    style: str

    def holds(self, table: Table, bearer: int, about: About) -> bool:
        return about.style == self.style


class OnTests(Modifier, frozen=True, kw_only=True):
    on: tuple[Stat, ...]

    def hooks(self) -> tuple[str, ...]:
        return tuple(TEST[stat] for stat in self.on)


class Bonus(OnTests, frozen=True):
    """Adds to the final result."""

    amount: int | X

    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        return replace(value, terms=(*value.terms, (source_of(borne), amount_of(self.amount, borne))))


class Rerolls(OnTests, frozen=True):
    face: int

    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        return replace(value, rerolls=tuple(sorted({*value.rerolls, self.face})))


class OneDoesNotFail(OnTests, frozen=True):
    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        return replace(value, one_fails=False)


class SpoilsAFace(OnTests, frozen=True):
    """The face that the book has lost counts as a 1: on the bearer's tests, or on those made `against` him."""

    against: bool = False

    def hooks(self) -> tuple[str, ...]:
        return (Hook.TESTED_AGAINST,) if self.against else super().hooks()

    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        if value.stat not in self.on:
            return value
        return replace(value, spoilt=tuple(sorted({*value.spoilt, int(reconstructed(table, "spoilt-face")[0])})))


class WantsMargin(OnTests, frozen=True):
    """Passing by this much earns something, so a re-roll may be worth its risk."""

    margin: int

    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        return replace(value, margin=self.margin)


class SureUpToValue(OnTests, frozen=True):
    """Passes unrolled when the difficulty is no more than the characteristic used, before any bonus."""

    def modify(self, table: Table, bearer: int, borne: Borne, value: Test) -> Test:
        return replace(value, sure=source_of(borne)) if value.difficulty <= value.characteristic else value


class _OnDamageDealt(Modifier, frozen=True):
    def hooks(self) -> tuple[str, ...]:
        return (Hook.DAMAGE_DEALT,)


class _OnDamageTaken(Modifier, frozen=True):
    def hooks(self) -> tuple[str, ...]:
        return (Hook.DAMAGE_TAKEN,)


class DamageBonus(_OnDamageDealt, frozen=True):
    amount: int | X

    def modify(self, table: Table, bearer: int, borne: Borne, value: DamageRoll) -> DamageRoll:
        return replace(value, terms=(*value.terms, (source_of(borne), amount_of(self.amount, borne))))


class DamageDice(_OnDamageDealt, frozen=True):
    dice: int

    def modify(self, table: Table, bearer: int, borne: Borne, value: DamageRoll) -> DamageRoll:
        return replace(value, dice=self.dice)


class Turns(_OnDamageDealt, frozen=True):
    """One result of the Wound Table counts as another."""

    before: Harm
    after: Harm

    def modify(self, table: Table, bearer: int, borne: Borne, value: DamageRoll) -> DamageRoll:
        return replace(value, turns=(*value.turns, (self.before, self.after, source_of(borne))))


class DoublesKill(_OnDamageDealt, frozen=True):
    def modify(self, table: Table, bearer: int, borne: Borne, value: DamageRoll) -> DamageRoll:
        return replace(value, doubles_kill=source_of(borne))


class IgnoresDoubles(_OnDamageTaken, frozen=True):
    def modify(self, table: Table, bearer: int, borne: Borne, value: DamageRoll) -> DamageRoll:
        return replace(value, doubles_ignored=source_of(borne))


class ReadsHigher(_OnDamageTaken, frozen=True):
    rows: int

    def modify(self, table: Table, bearer: int, borne: Borne, value: DamageRoll) -> DamageRoll:
        return replace(value, shifts=(*value.shifts, (source_of(borne), -self.rows)))


class Offers(Modifier, frozen=True):
    """A marksman gains a routine."""

    routine: Routine

    def hooks(self) -> tuple[str, ...]:
        return (Hook.ROUTINES,)

    def modify(self, table: Table, bearer: int, borne: Borne, value: Any) -> Any:
        return (*value, self.routine)
