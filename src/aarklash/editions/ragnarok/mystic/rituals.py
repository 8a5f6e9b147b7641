"""Rituals: the council, its gems, the final incantation and dislocation (5.5)."""

from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.common.mystic.reserves import NO_GEMS, Bill, Gems, elements_of, gems_of, pay, plus
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic import rites
from aarklash.editions.ragnarok.mystic.incantation import incantation_roll
from aarklash.editions.ragnarok.mystic.parties import step_out
from aarklash.editions.ragnarok.mystic.powers import bill_of, power_of
from aarklash.editions.ragnarok.mystic.working import take_effect
from aarklash.editions.ragnarok.rules.dice import roll
from aarklash.editions.ragnarok.rules.orders import spend
from aarklash.editions.ragnarok.rules.wounds import inflict
from aarklash.editions.ragnarok.state import Rite
from aarklash.editions.ragnarok.units.measures import able
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.requests import Rule

# A deed: he has taken part in a ritual, and so cannot use prolonged incantation.
SAT_IN_COUNCIL = "sat-in-council"


def _paid_at_the_end(field: Field, name: str) -> bool:
    return not all(isinstance(one, int) for one in power_of(field, name).price.values())


def _covers(field: Field, members: Sequence[int], bill: Bill) -> bool:
    pool = reduce(plus, [gems_of(field, one) for one in members], NO_GEMS)
    return sum(pool) >= bill.total and min(plus(pool, bill.gems, -1)) >= 0


def _acolytes(field: Field, cast: Cast) -> list[int]:
    bill = bill_of(field, cast)
    near = rites.helpers(field, cast.caster, cast.power)
    return [one for one in near if bill.any or any(bill.gems[element] for element in elements_of(field, one))]


def offers(field: Field, magister: int, name: str) -> Iterator[Answer]:
    if near := rites.helpers(field, magister, name):
        for target in rites.targets_of(field, [magister, *near], name):
            cast = Cast(magister, name, (target,))
            council = [magister, *_acolytes(field, cast)]
            seen = len(council) > len(near) or target in rites.targets_of(field, council, name)
            if len(council) > 1 and seen and _covers(field, council, bill_of(field, cast)):
                yield Answer("initiate", magister, target, name=name)


def _share(held: Gems, bill: Bill, count: int) -> tuple[Bill, Bill]:
    """Up to so many gems towards a bill, those of set Elements first; and what is still due."""
    given: list[int] = []
    for own, due in zip(held, bill.gems, strict=True):
        given.append(min(own, due, count - sum(given)))
    free = min(count - sum(given), sum(held) - sum(given), bill.any)
    return Bill(tuple(given), free), Bill(plus(bill.gems, tuple(given), -1), bill.any - free)


def _pay_together(field: Field, members: Sequence[int], cast: Cast) -> Rule[None]:
    """The acolytes give what the player likes, and the magister the rest. A council that is short gives all it has."""
    bill, order = bill_of(field, cast), [*members[1:], members[0]]
    for place, one in enumerate(order):
        shares = [_share(gems_of(field, one), bill, count) for count in range(bill.total, -1, -1)]
        fit = [share for share in shares if _covers(field, order[place + 1 :], share[1])] or shares[:1]
        options = {Answer("supply", one, values=(given.total,)): (given, due) for given, due in fit}
        facts = {"subject": one, "name": cast.power, "count": bill.total}
        given, bill = options[(yield from choose_routinely(field[one].seat, "supply", list(options), **facts))]
        yield from pay(field, one, given)


def initiate(field: Field, cast: Cast) -> Rule[None]:
    bill = bill_of(field, cast)
    council = yield from rites.gather(field, cast, _acolytes(field, cast), lambda some: _covers(field, some, bill))
    rites.begin(field, cast, council, rites.IN_COUNCIL)
    for one in council:
        field.note(one, SAT_IN_COUNCIL)
        spend(field, step_out(field, one))
    if not _paid_at_the_end(field, cast.power):
        yield from _pay_together(field, council, cast)


def conclude(field: Field, rite: Rite) -> Rule[None]:
    target = yield from rites.final_target(field, rite)
    cast, late = rites.cast_of(rite, target), _paid_at_the_end(field, rite.power)
    if target is None or (late and not _covers(field, rite.members, bill_of(field, cast))):
        yield from interrupt(field, rite)
        return
    rites.end(field, rite, rites.IN_COUNCIL)
    if late:
        yield from _pay_together(field, rite.members, cast)
    field.emit("event.rite-ends", subject=cast.caster, name=cast.power, target=target)
    if (result := (yield from incantation_roll(field, cast))) is None:
        field.emit("event.comes-to-nothing", name=rite.power)
    else:
        yield from take_effect(field, replace(cast, result=result))


def interrupt(field: Field, rite: Rite, fallen: int | None = None) -> Rule[None]:
    """The final roll can now only avoid a dislocation."""
    rites.end(field, rite, rites.IN_COUNCIL)
    field.emit("event.rite-interrupted", name=rite.power)
    left = [one for one in rite.members if one != fallen and able(field, one)]
    heirs = rites.heirs(field, rite)
    cast = rites.cast_of(rite, next(iter(heirs), None))
    if _paid_at_the_end(field, rite.power) and heirs and left:
        yield from _pay_together(field, left, cast)
    if left and (yield from incantation_roll(field, cast)) is None:
        yield from _dislocate(field, rite.power, left)


def _dislocate(field: Field, name: str, members: Sequence[int]) -> Rule[None]:
    seat = field[members[0]].seat
    (missing,) = yield from roll("dislocation", seat, 1)
    field.emit("event.dislocation", name=name, count=missing)
    for one in reversed(members):
        lost = min(missing, sum(field[one].gems))
        missing -= lost
        yield from pay(field, one, Bill(any=lost))
    if missing:
        options = [Answer("wound", target=one) for one in sorted(members, key=field.cost)]
        victim = (yield from choose(seat, "dislocation", options, name=name, count=missing)).target or 0
        yield from inflict(field, victim, [victim], [("source.missing-gems", missing)], About(style="dislocation"))
