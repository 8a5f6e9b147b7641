"""A power takes effect, is kept up, and is dissipated (5.4.3.4, 7.3.9, 10-3.1.6)."""

from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import Cast, School, Upkept, facts_of
from aarklash.editions.common.mystic.reserves import can_pay, pay
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.mystic.mystics import feels, units_near, within
from aarklash.editions.ragnarok.mystic.powers import Power, bill_of, figure, members_of, power_of
from aarklash.editions.ragnarok.rules.wounds import slay
from aarklash.editions.ragnarok.state import FIRST_UNIT
from aarklash.editions.ragnarok.units.measures import able
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule


def covered(field: Field, centre: int, radius: float) -> list[int]:
    """The Units that have at least half their bases wholly within a radius of a fighter's."""
    base, found = field.box(centre), []
    for unit in units_near(field, centre, radius):
        inside = [
            all(base.distance_to(*at) <= radius + TOLERANCE for at in box.corners) for box in field.boxes(unit.id)
        ]
        if unit.level == field[centre].level and 2 * sum(inside) >= len(inside):
            found.append(unit.id)
    return found


def bearers(field: Field, cast: Cast) -> list[int]:
    """The fighter or the Units that a lasting power would fall on."""
    if not (area := power_of(field, cast.power).area):
        return [cast.target]
    return [one for one in covered(field, cast.target, area) if feels(field, cast.caster, cast.power, field.voice(one))]


def _boosted(field: Field, cast: Cast) -> Rule[Cast]:
    """Some cards let more be paid after the roll."""
    power, offers = power_of(field, cast.power), {}
    if power.x is not None:
        cast = replace(cast, x=figure(field, power.x, cast))
    for boost in power.boosts:
        if can_pay(field, cast.caster, bill := bill_of(field, cast, boost.price)):
            offers[Answer("empower", cast.caster, cast.target, (boost.x, bill.total), cast.power)] = bill
    answer = yield from choose(
        field[cast.caster].seat, "empower", [Answer("no-boost"), *offers], **facts_of(field, cast)
    )
    if answer not in offers:
        return cast
    yield from pay(field, cast.caster, offers[answer])
    return replace(cast, x=answer.values[0])


def take_effect(field: Field, cast: Cast) -> Rule[None]:
    power, cast = power_of(field, cast.power), (yield from _boosted(field, cast))
    if power.until is not None:
        for bearer in bearers(field, cast):
            field.gain(bearer, cast.power, power.until, cast.x, by=cast.caster)
            field.emit("event.falls-under", subject=bearer, name=cast.power)
            for one in members_of(field, bearer):
                if field.modify(VALUE[Stat.RES], one, field.on_card(one, Stat.RES)) < 0 and able(field, one):
                    yield from slay(field, one, cast.caster, About(style=cast.power))
    for outcome in power.does:
        if any(able(field, one) for one in members_of(field, cast.target)):
            yield from outcome.apply(field, cast, cast.target)


def holder(field: Field, fighter: int, borne: Borne) -> int:
    """Who bears an effect that a fighter is under: he, or his Unit."""
    return fighter if borne in field[fighter].effects else field[fighter].unit


def dissipate(field: Field, bearer: int, name: str) -> None:
    field.withdraw(bearer, name)


def dissipable(field: Field, target: int, school: School) -> list[tuple[int, Borne]]:
    """The spells or the miracles that a fighter or a Unit is under, each with its bearer. Rites are not among them."""
    cards = field.ruleset.edition_effects
    return [
        (bearer, one)
        for bearer in ((target,) if target >= FIRST_UNIT else (target, field[target].unit))
        for one in field.borne_by(bearer)
        if isinstance(card := cards[one.effect].card, Power) and card.school is school
        if not (one.known or card.rite)
    ]


class Maintained(Upkept, frozen=True):
    """A power that lasts `Until.GAME` ends at a moment of each round, unless its caster is in reach and pays."""

    moment: str = Hook.UPKEEP
    reach: float | None = None

    def hooks(self) -> tuple[str, ...]:
        return (self.moment,)

    def fire(self, table: Any, bearer: int, borne: Borne, about: About) -> Rule[None]:
        field: Field = table
        caster, target = bearer if borne.by is None else borne.by, holder(field, bearer, borne)
        cast, deed = Cast(caster, borne.effect, (target,), int(borne.x)), f"maintained {borne.effect} {target}"
        if deed in field[caster].did:
            return
        bill, facts = bill_of(field, cast, self.price), facts_of(field, cast)
        options = [Answer("let-end", caster, target, name=borne.effect)]
        near = able(field, caster) and (self.reach is None or within(field, caster, bearer, self.reach))
        if near and can_pay(field, caster, bill):
            options.append(Answer("maintain", caster, target, (bill.total,), borne.effect))
        if (yield from choose(field[caster].seat, "maintain", options, **facts)).verb == "maintain":
            field.note(caster, deed)
            field.emit("event.maintains", **facts)
            yield from pay(field, caster, bill)
        else:
            dissipate(field, target, borne.effect)
