"""What the revised spells and miracles share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from aarklash.cards.profiles import slug
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic import define
from aarklash.editions.ragnarok.mystic.outcomes import Then
from aarklash.editions.ragnarok.mystic.powers import Worked
from aarklash.editions.ragnarok.pieces import Script, When
from aarklash.editions.ragnarok.units.measures import able, mov
from aarklash.kernel.effects import Borne, Effect, Piece
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

miracle = partial(define.miracle, kind="card", group="miracle", chapter=10)
# A Frequency that no reserve of gems can reach.
UNLIMITED = 99
LIFELESS = ("living-dead", "construct")


def spell(name: str, summary: str, *pieces: Piece, **card: Any) -> Effect:
    if card.get("frequency") == UNLIMITED:
        card["texts"] = {**card.get("texts", {}), "frequency": N_("Unlimited")}
    return define.spell(name, summary, *pieces, kind="card", group="spell", chapter=10, **card)


def is_one_of(field: Field, fighter: int, *natures: str) -> bool:
    """Each is an effect or a people. An elemental being may say so only in its name."""
    card = field[fighter].profile
    named = {card.people, *({"elemental"} & {*slug(card.name).split("-")})}
    return any(field.has(fighter, one) or card.prints(one) or one in named for one in natures)


def is_flesh(field: Field, fighter: int) -> bool:
    return not is_one_of(field, fighter, *LIFELESS, "elemental")


def between_them(test: Callable[[Field, int, int], object]) -> When:
    """For a `needs` that concerns the caster and then the target."""
    return When(lambda field, bearer, about: about.other is not None and bool(test(field, bearer, about.other)))


def _nothing(field: Field, cast: Cast, target: int) -> Rule[None]:
    yield from ()


def judged(gain: Callable[[Field, Cast], int]) -> Then:
    """It does nothing, and tells the veteran what a lasting power gains him."""
    return Then(_nothing, Worked(gain))


def threat(field: Field, seat: int, unit: int) -> int:
    """For the veteran: a tenth of what an enemy Unit is worth, if it is free and near enough to charge."""
    it = field.unit(unit)
    if it.seat == seat or it.engaged or it.bounds is None:
        return 0
    return field.worth(unit) // 10 * any(one.seat == seat for one in field.around(it.bounds, 2 * mov(field, unit)))


class Tie:
    """A spell that burdens its caster with a mark for as long as its target is under it."""

    def __init__(self, power: str, mark: str) -> None:
        self.power, self.mark = power, mark
        self.holds = When(lambda field, bearer, about: self.target(field, bearer) is not None)
        # A piece of the mark.
        self.lapses = Script(Hook.PHASE_BEGINS, self._lapse)

    def target(self, field: Field, caster: int) -> int | None:
        target = next((one.by for one in field[caster].effects if one.effect == self.mark), None)
        if target is None or not able(field, target):
            return None
        return target if any((one.effect, one.by) == (self.power, caster) for one in field[target].effects) else None

    def bind(self, field: Field, cast: Cast, target: int) -> Rule[None]:
        yield from ()
        field.gain(cast.caster, self.mark, by=target)

    def _lapse(self, field: Field, caster: int, borne: Borne, about: About) -> Rule[None]:
        yield from ()
        if self.target(field, caster) is None:
            field.lose(caster, self.mark)
