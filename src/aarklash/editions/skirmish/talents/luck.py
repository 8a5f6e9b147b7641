"""Luck, which makes a test again."""

from aarklash.editions.common.conditions import Did, Not
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Amends
from aarklash.editions.skirmish.rules.trials import Rolled, may_roll_again, roll_again
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

LUCK = "luck"


def stakes(rolled: Rolled) -> tuple[bool, bool]:
    """Whether a test is lost as it stands, and whether a higher result would be of use."""
    test, result = rolled.test, rolled.thrown.result or 0
    if rolled.rival is not None:
        return result < rolled.rival, result <= rolled.rival
    # A mana recovery roll has no difficulty, and the higher it is the better.
    improvable = result < test.difficulty + test.margin or (test.stat is Stat.POW and not test.against)
    return not test.passed(result), improvable


def _try_luck(table: Table, bearer: int, borne: Borne, about: About, rolled: Rolled) -> Rule[Rolled]:
    test, result = rolled.test, rolled.thrown.result or 0
    if test.stat is Stat.STR or not may_roll_again(table, rolled):
        return rolled
    lost, improvable = stakes(rolled)
    if not (lost or improvable):
        return rolled
    use, keep = Answer("use-luck", bearer), Answer("keep-luck", bearer)
    facts = {"subject": bearer, "stat": str(test.stat)}
    if (yield from choose(test.seat, "luck", [use, keep] if lost else [keep, use], total=result, **facts)) == keep:
        return rolled
    table.note(bearer, LUCK)
    table.emit("event.uses-luck", **facts)
    return (yield from roll_again(rolled))


LUCKY = Amends(Hook.AFTER_TEST, _try_luck, when=Not(Did(LUCK)))
