"""Temporary Faith, the Divination Roll and censure (7.3)."""

from collections.abc import Sequence
from math import ceil

from msgspec.structs import replace

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.building.alliances import PATH_OF
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.mystic.powers import Cast, School, facts_of
from aarklash.editions.common.mystic.reserves import Bill, pay
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.mystic.incantation import LET_BE, against, extra_dice
from aarklash.editions.ragnarok.mystic.mystics import Eyes, alert, aura_of_faith, fighters_near, mystics
from aarklash.editions.ragnarok.mystic.powers import bill_of
from aarklash.editions.ragnarok.mystic.sacrifices import sacrifice, sacrifices
from aarklash.editions.ragnarok.rules.dice import Test, readied, test_of
from aarklash.editions.ragnarok.state import Phase
from aarklash.editions.ragnarok.units.measures import category_of
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Rule

# Hooks: whether he draws on his enemies' faith; whether he can be counted at all; and the T.F. that he gives directly.
TURNS_FAITH, BELIEVES, LOYALTY = "turns-faith", "believes", "loyalty"
# A moment for a faithful: his T.F. has just fallen below 1.
FAITHLESS = "faithless"
_BELIEVERS_A_POINT = {1: 3, 2: 2, 3: 1, 4: 1}


def _believes(field: Field, fighter: int) -> bool:
    card = field[fighter].profile
    return field.modify(BELIEVES, fighter, card.dis > 0 and card.people != "elemental")


def of_his_flock(field: Field, faithful: int, fighter: int) -> bool:
    """A believer of his camp and people. A Mercenary of no people has his Alliance's name in place of one."""
    priest, other = field[faithful], field[fighter]
    kin = other.profile.people in (priest.profile.people, PATH_OF.get(priest.profile.people))
    return priest.seat == other.seat and kin and _believes(field, fighter)


def faith_terms(field: Field, faithful: int) -> list[Term]:
    """The parts of his T.F., if it were worked out now. He counts himself."""
    seat, turns = field[faithful].seat, field.modify(TURNS_FAITH, faithful, False)
    believers, loyalty = 1, 0
    for group in field.groups(fighters_near(field, faithful, aura_of_faith(field, faithful))):
        one, friend = group[0], field[group[0]].seat == seat
        if turns:
            believers += len(group) * (not friend and _believes(field, one))
        elif friend and (points := field.modify(LOYALTY, one, 0)):
            loyalty += len(group) * points
        else:
            believers += len(group) * of_his_flock(field, faithful, one)
    points = ceil(believers / _BELIEVERS_A_POINT[category_of(field, faithful)])
    return [("source.believers", points)] + [("source.loyal", loyalty)] * bool(loyalty)


def renew_faith(field: Field, faithful: int) -> None:
    terms = faith_terms(field, faithful)
    field.update(faithful, faith=total_of(terms))
    field.emit("event.faith", subject=faithful, total=total_of(terms), terms=terms)


def spend_faith(field: Field, faithful: int, points: int) -> Rule[None]:
    """It may go below 0."""
    yield from pay(field, faithful, Bill(faith=points))
    if points and field[faithful].faith < 1:
        yield from field.trigger(FAITHLESS, faithful)


def divination_test(field: Field, cast: Cast, disciples: Sequence[int] = ()) -> Test:
    lent = sum([field[one].faith for one in disciples])
    terms = (("source.temporary-faith", field[cast.caster].faith),) + (("source.disciples", lent),) * bool(lent)
    about = About(style="divination", detail=cast)
    return test_of(field, cast.caster, Stat.FAITH, *against(field, cast), about=about, terms=terms)


def strengthen(field: Field, cast: Cast, disciples: Sequence[int] = ()) -> Rule[int]:
    """The dice that he buys with T.F., of which he keeps at least 1."""
    test, spare = divination_test(field, cast, disciples), field[cast.caster].faith - 1
    more = yield from extra_dice("bond", test, cast.power, spare)
    yield from spend_faith(field, cast.caster, more)
    return more


def divination_roll(field: Field, cast: Cast, more: int, disciples: Sequence[int] = ()) -> Rule[int | None]:
    """The result, if it succeeds."""
    test, about = divination_test(field, cast, disciples), About(style="divination", detail=cast)
    test = yield from readied(field, cast.caster, replace(test, dice=test.dice + more), about)
    result: int | None = yield test
    return result if test.passed(result) else None


def call(field: Field, cast: Cast) -> Rule[Cast | None]:
    """Call a miracle, and pay its Fervour if it is heard. None if nothing comes of it."""
    more = yield from strengthen(field, cast)
    if field.state.phase is Phase.DIVINATION:
        yield from _censure(field, cast, more)
    if field[cast.caster].faith < 1 or (result := (yield from divination_roll(field, cast, more))) is None:
        return None
    fervour = bill_of(field, cast).faith
    yield from spend_faith(field, cast.caster, fervour)
    return replace(cast, faith=fervour, result=result)


def _censure(field: Field, cast: Cast, more: int) -> Rule[None]:
    caster, seat = cast.caster, 1 - field[cast.caster].seat
    enemies = [one for one in mystics(field, School.MIRACLE, seat) if alert(field, one)]
    armed = [one for one in enemies if field[one].faith > 0 or any(sacrifices(field, one, School.MIRACLE))]
    censors = [one for one in armed if Eyes(field, one).sees(caster)]
    while censors and (left := field[caster].faith) > 0:
        options = [
            Answer("censure", one, caster, (points,), cast.power)
            for one in censors
            for points in range(1, min(field[one].faith, left) + 1)
        ]
        short = [one for one in censors if field[one].faith < left]
        options += [gift for one in short for gift in sacrifices(field, one, School.MIRACLE)]
        facts = {"dice": 1 + more, "bonus": left, "difficulty": total_of(against(field, cast))}
        answer = yield from choose(seat, "censure", [LET_BE, *options], **facts_of(field, cast), **facts)
        if answer.subject is None:
            return
        if sacrifice(field, answer):
            censors = [one for one in censors if alert(field, one)]
            continue
        censors.remove(answer.subject)
        field.emit("event.censures", subject=answer.subject, name=cast.power, penalty=answer.values[0])
        for one in (answer.subject, caster):
            yield from spend_faith(field, one, answer.values[0])
