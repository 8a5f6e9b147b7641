"""Weapons whose Damage roll gains from the Attack test that led to it."""

from typing import ClassVar

from aarklash.editions.common.conditions import InMelee
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Modifier, X
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN
from aarklash.editions.skirmish.rules.pieces import DamageBonus, WantsMargin
from aarklash.editions.skirmish.rules.trials import Rolled
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.boosts import Lapses
from aarklash.kernel.effects import Borne, Effect, Piece, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def one_blow(name: str) -> Effect:
    """A mark that adds its X to the Damage roll of the attack under way."""
    pieces = (DamageBonus(X(), when=InMelee()), Lapses((Hook.ATTACK_OVER,)))
    return mark(name, N_("X is added to the Damage roll of this blow."), *pieces)


class NotesAttack(Modifier, frozen=True):
    """After an Attack test, and whatever has it made again, he has this mark with its result as X."""

    effect: str
    natural: bool = False
    order: ClassVar[int] = 1

    def hooks(self) -> tuple[str, ...]:
        return (Hook.AFTER_TEST,)

    def amend(self, table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
        yield from ()
        if rolled.test.stat is Stat.ATT and about.melee and rolled.thrown.result:
            table.gain(
                bearer, self.effect, Until.COMBAT, rolled.thrown.natural if self.natural else rolled.thrown.result
            )
        return rolled


def strikes_as_he_rolls(blow: Effect, *, natural: bool) -> tuple[Piece, ...]:
    return WantsMargin(ANY_MARGIN, on=(Stat.ATT,)), NotesAttack(blow.id, natural)
