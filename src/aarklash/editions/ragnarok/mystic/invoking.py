"""Using a spell or a miracle: what he can use now, and one use from start to end (5.4.2, 7.3.7)."""

from collections.abc import Iterable, Iterator
from typing import Any

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.conditions import Condition
from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast, School, facts_of
from aarklash.editions.common.mystic.reserves import can_pay
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic.divination import call
from aarklash.editions.ragnarok.mystic.incantation import against, incant
from aarklash.editions.ragnarok.mystic.mystics import (
    CONCENTRATING,
    Eyes,
    fights,
    may_invoke,
    suits,
)
from aarklash.editions.ragnarok.mystic.powers import bill_of, note_use, power_of, uses
from aarklash.editions.ragnarok.mystic.sacrifices import sacrifice, sacrifices
from aarklash.editions.ragnarok.mystic.working import take_effect
from aarklash.editions.ragnarok.units.measures import category_of
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne, Piece, Until
from aarklash.kernel.requests import Rule

DONE = Answer("no-power")


def is_fresh(field: Field, mystic: int, name: str) -> bool:
    """Within its Frequency, and for a spell within the different ones that his rank allows in a round."""
    power, used = power_of(field, name), [one for one, _ in uses(field, mystic)]
    spells = {one for one in (*used, name) if (it := power_of(field, one)).school is School.SPELL and not it.rite}
    return used.count(name) < power.frequency and (name not in spells or len(spells) <= category_of(field, mystic) + 1)


def casts_at(field: Field, mystic: int, name: str, target: int) -> list[Cast]:
    """One for each X that he can choose. A miracle's Fervour may be more than he has."""
    power = power_of(field, name)
    casts = [Cast(mystic, name, (target,), x) for x in power.choices if suits(field, mystic, name, target, x)]
    return [one for one in casts if power.school is not School.SPELL or can_pay(field, mystic, bill_of(field, one))]


def offers(field: Field, mystic: int, names: Iterable[str]) -> Iterator[Answer]:
    eyes = Eyes(field, mystic)
    for name in names:
        power = power_of(field, name)
        spell = power.school is School.SPELL
        least = sum([amount for amount in power.price.values() if isinstance(amount, int)])
        if (spell and sum(field[mystic].gems) < least) or not is_fresh(field, mystic, name):
            continue
        if may_invoke(field, mystic, power.school):
            targets = [one for one in eyes.targets(name) if casts_at(field, mystic, name, one)]
            yield from (Answer("cast" if spell else "call", mystic, one, name=name) for one in targets)


def use(field: Field, mystic: int, name: str, target: int) -> Rule[bool]:
    """Tell whether it took effect."""
    school = power_of(field, name).school
    casts = {
        Answer(
            "intensity", mystic, target, (one.x, bill_of(field, one).total, total_of(against(field, one))), name
        ): one
        for one in casts_at(field, mystic, name, target)
    }
    cast = casts[(yield from choose(field[mystic].seat, f"{school}-x", list(casts), subject=mystic, name=name))]
    note_use(field, cast)
    if not fights(field, mystic, school):
        field.gain(mystic, CONCENTRATING, Until.ROUND)
    field.emit("event.invokes", **facts_of(field, cast), school=school.value)
    if (done := (yield from (incant if school is School.SPELL else call)(field, cast))) is None:
        field.emit("event.comes-to-nothing", name=name)
        return False
    yield from take_effect(field, done)
    return True


def _on_occasion(field: Field, mystic: int, name: str) -> list[Answer]:
    school, found = power_of(field, name).school, list(offers(field, mystic, [name]))
    if is_fresh(field, mystic, name) and may_invoke(field, mystic, school, penniless=True):
        gifts = list(sacrifices(field, mystic, school))
        if gifts and any(suits(field, mystic, name, one) for one in Eyes(field, mystic).targets(name)):
            found += gifts
    return found


class Occasion(Piece, frozen=True):
    """In a power's `ready`: it is offered at this moment. With `settles`, a success says yes to the moment."""

    moment: str
    when: Condition | None = None
    settles: bool = False

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)

    def fire(self, field: Any, bearer: int, borne: Borne, about: About) -> Rule[bool]:
        name = borne.effect
        while field[bearer].pose and (options := _on_occasion(field, bearer, name)):
            answer = yield from choose(field[bearer].seat, "occasion", [DONE, *options], subject=bearer, name=name)
            if answer.target is None:
                break
            if sacrifice(field, answer):
                continue
            if (yield from use(field, bearer, name, answer.target)) and self.settles:
                return True
        return False
