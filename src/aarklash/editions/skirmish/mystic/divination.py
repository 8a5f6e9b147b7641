"""Calling a miracle against censure, and working a wonder (chapter 10)."""

from msgspec.structs import replace

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.mystic.opposing import invocation_test, opponents_of
from aarklash.editions.skirmish.mystic.powers import Cast, School, facts_of, power_of
from aarklash.editions.skirmish.mystic.reserves import FAITH, Bill, bill_for, pay
from aarklash.editions.skirmish.rules.trials import take
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.requests import Rule


def fervour(table: Table, cast: Cast) -> Bill:
    power = power_of(table, cast.power)
    points = bill_for(power.price, table, cast).faith
    if power.school is School.MIRACLE and isinstance(power.price[FAITH], int):
        points = table.modify(Hook.FERVOUR, cast.caster, points)
    return Bill(faith=points)


def work_wonder(table: Table, cast: Cast) -> Rule[Cast | None]:
    yield from pay(table, cast.caster, fervour(table, cast))
    return cast


def call(table: Table, cast: Cast) -> Rule[Cast | None]:
    """Steps 3 to 6 of a call. None means that it is not heard."""
    caster, seat, bill = cast.caster, table[cast.caster].seat, fervour(table, cast)
    cast = replace(cast, faith=bill.faith)
    yield from pay(table, caster, bill)
    test = invocation_test(table, cast)
    facts = facts_of(table, cast) | {"bonus": test.bonus, "difficulty": test.difficulty}
    options = [Answer("bond", caster, values=(points, points + 1)) for points in range(table[caster].faith + 1)]
    points, dice = (yield from choose(seat, "bond", options, **facts)).values
    yield from pay(table, caster, Bill(faith=points))
    rate = table.modify(Hook.CENSURE_COST, caster, 1)
    ways = [
        Answer("censure", rival, values=(penalty * rate, penalty))
        for rival in opponents_of(table, cast)
        for penalty in range(1, table[rival].faith // rate + 1)
    ]
    answer = yield from choose(1 - seat, "censure", [Answer("let-be"), *ways], dice=dice, **facts)
    censure = []
    if answer.subject is not None:
        table.emit("event.censures", subject=answer.subject, name=cast.power, penalty=answer.values[1])
        yield from pay(table, answer.subject, Bill(faith=answer.values[0]))
        censure = [("source.censure", -answer.values[1])]
    test = invocation_test(table, cast, dice, censure)
    result = yield from take(table, test)
    return replace(cast, result=result or 0) if test.passed(result) else None
