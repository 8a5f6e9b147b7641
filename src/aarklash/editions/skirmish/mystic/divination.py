"""Calling a miracle against censure, and working a wonder (chapter 10)."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import Cast, School, facts_of, power_of
from aarklash.editions.common.mystic.reserves import FAITH, Bill, bill_for, pay
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.opposing import INVOCATION_DICE, invocation_test, opponents_of
from aarklash.editions.skirmish.rules.dice import Test
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# A moment: he has spent so much T.F., the figure, on a miracle's fervour, on the bond or on censure.
SPENDS_FAITH = "spends-faith"
# A figure: the T.F. that others hold for his miracles. For `Amends`: the part of a fervour that he pays himself.
FAITH_AT_HAND, FERVOUR_DUE = "faith-at-hand", "fervour-due"


def _spend(table: Table, faithful: int, points: int) -> Rule[None]:
    yield from pay(table, faithful, Bill(faith=points))
    if points:
        yield from table.trigger(SPENDS_FAITH, faithful, About(figure=points))


def fervour(table: Table, cast: Cast) -> Bill:
    power = power_of(table, cast.power)
    points = bill_for(power.price, table, cast).faith
    if power.school is School.MIRACLE and isinstance(power.price[FAITH], int):
        points = table.modify(Hook.FERVOUR, cast.caster, points)
    return Bill(faith=points)


def work_wonder(table: Table, cast: Cast) -> Rule[Cast | None]:
    yield from pay(table, cast.caster, fervour(table, cast))
    return cast


@varies
def call(table: Table, cast: Cast) -> Rule[Cast | None]:
    """Steps 3 to 6 of a call. None means that it is not heard."""
    cast = yield from show_fervour(table, cast)
    dice = yield from strengthen_bond(table, cast, table[cast.caster].faith)
    about = About(cast.target, style=School.MIRACLE, detail=cast)
    dice = yield from table.amend(INVOCATION_DICE, cast.caster, dice, about)
    rate = table.modify(Hook.CENSURE_COST, cast.caster, 1)
    most = {rival: table[rival].faith // rate for rival in opponents_of(table, cast)}
    penalty = yield from censure(table, cast, dice, most, rate)
    return (yield from divine(table, cast, censured(table, cast, dice, penalty)))


def show_fervour(table: Table, cast: Cast) -> Rule[Cast]:
    bill = fervour(table, cast)
    due = yield from table.amend(FERVOUR_DUE, cast.caster, bill.faith, About(detail=cast))
    yield from _spend(table, cast.caster, due)
    return replace(cast, faith=bill.faith)


def _facts(table: Table, cast: Cast) -> dict[str, Any]:
    test = invocation_test(table, cast)
    return facts_of(table, cast) | {"bonus": test.bonus, "difficulty": test.difficulty}


def strengthen_bond(table: Table, cast: Cast, most: int) -> Rule[int]:
    """The dice of his test, once he has paid for up to so many more."""
    me = table[cast.caster]
    options = [Answer("bond", me.id, values=(points, points + 1)) for points in range(min(most, me.faith) + 1)]
    points = (yield from choose(me.seat, "bond", options, **_facts(table, cast))).values[0]
    yield from _spend(table, me.id, points)
    return points + 1


def censure(table: Table, cast: Cast, dice: int, most: Mapping[int, int], rate: int = 1, **facts: int) -> Rule[int]:
    """The points of censure that one enemy pays for. `most` is how many each of them may."""
    ways = [
        Answer("censure", rival, values=(points * rate, points))
        for rival, limit in most.items()
        for points in range(1, limit + 1)
    ]
    seat, told = 1 - table[cast.caster].seat, {"dice": dice, **_facts(table, cast), **facts}
    answer = yield from choose(seat, "censure", [Answer("let-be"), *ways], **told)
    if answer.subject is None:
        return 0
    table.emit("event.censures", subject=answer.subject, name=cast.power, penalty=answer.values[1])
    yield from _spend(table, answer.subject, answer.values[0])
    return int(answer.values[1])


@varies
def censured(table: Table, cast: Cast, dice: int, points: int) -> Test:
    """The divination test under so much censure."""
    return invocation_test(table, cast, dice, [("source.censure", -points)] * bool(points))


def divine(table: Table, cast: Cast, test: Test) -> Rule[Cast | None]:
    result = yield from take(table, test)
    return replace(cast, result=result or 0) if test.passed(result) else None
