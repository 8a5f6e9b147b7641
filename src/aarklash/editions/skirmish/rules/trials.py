"""Making a test, with the effects that come just before and just after its dice."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Opposed, Test, Thrown, Watched, WatchedPair, unfixed
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.requests import Roll, Rule, last

T = TypeVar("T")
# A moment: the die of the effect in its style has gone against him, and true rolls it once more.
ROLL_WENT_BADLY = "roll-went-badly"


class Rolled(Struct, frozen=True):
    """What `AFTER_TEST` amends. In an opposed test, `rival` is the other's result."""

    test: Test
    thrown: Thrown
    rival: int | None = None


def take(table: Table, test: Test) -> Rule[int | None]:
    """The final result, or None for an automatic failure."""
    test = yield from _prepare(table, test)
    if test.sure or test.doomed or not table.listens(Hook.AFTER_TEST, test.fighter):
        result: int | None = yield test
        return result
    return (yield from _watch(table, test)).result


def take_last(table: Table, test: Test, read: Callable[[int | None], T]) -> Rule[T]:
    """For a `part` to return: what `read` makes of the result of `take`."""
    if table.listens(Hook.BEFORE_TEST, test.fighter) or table.listens(Hook.AFTER_TEST, test.fighter):
        return _take_and_read(table, test, read)
    return last(table, test, read)


def _take_and_read(table: Table, test: Test, read: Callable[[int | None], T]) -> Rule[T]:
    return read((yield from take(table, test)))


def roll(table: Table, test: Test) -> Rule[Thrown]:
    """Like `take`, for a rule that looks at the dice. A test that is not rolled has no faces."""
    test = yield from _prepare(table, test)
    if test.sure or test.doomed:
        result: int | None = yield test
        return Thrown(result, result or 0, ())
    return (yield from _watch(table, test))


def _watch(table: Table, test: Test) -> Rule[Thrown]:
    rolled = Rolled(test, (yield Watched(test)))
    return (yield from table.amend(Hook.AFTER_TEST, test.fighter, rolled, test.about)).thrown


def passes(table: Table, test: Test) -> Rule[bool]:
    return test.passed((yield from take(table, test)))


def contend(table: Table, first: Test, second: Test) -> Rule[int]:
    """Two tests against each other. The outcome is the winner's index."""
    tests = ((yield from _prepare(table, first)), (yield from _prepare(table, second)))
    if tests[0].doomed and tests[1].doomed:
        return table.state.tactician
    if not (table.listens(Hook.AFTER_TEST, tests[0].fighter) or table.listens(Hook.AFTER_TEST, tests[1].fighter)):
        winner: int = yield Opposed(tests)
        return winner
    while True:
        throws: list[Thrown] = list((yield WatchedPair(tests)))
        for index in sorted((0, 1), key=lambda index: throws[index].result or 0):
            if not tests[index].doomed:
                rolled = Rolled(tests[index], throws[index], throws[1 - index].result or 0)
                rolled = yield from table.amend(Hook.AFTER_TEST, rolled.test.fighter, rolled, rolled.test.about)
                throws[index] = rolled.thrown
        scores = [throw.result or 0 for throw in throws]
        if scores[0] != scores[1]:
            return int(scores[1] > scores[0])
        if tests[0].wins_ties != tests[1].wins_ties:
            table.emit("event.wins-tie", subject=tests[tests[1].wins_ties].fighter)
            return int(tests[1].wins_ties)
        table.emit("event.tie")
        tests = unfixed(tests)


def _prepare(table: Table, test: Test) -> Rule[Test]:
    if test.sure or not table.listens(Hook.BEFORE_TEST, test.fighter):
        return test
    return (yield from table.amend(Hook.BEFORE_TEST, test.fighter, test, test.about))


def may_roll_again(table: Table, rolled: Rolled) -> bool:
    return not rolled.thrown.final and table.modify(Hook.MAY_REROLL, rolled.test.fighter, True)


def roll_again(rolled: Rolled) -> Rule[Rolled]:
    """Cancel a test and make it once more, for good."""
    test = rolled.test if rolled.rival is None else replace(rolled.test, margin=ANY_MARGIN)
    return replace(rolled, thrown=replace((yield Watched(test)), final=True))


def roll_for(
    table: Table, fighter: int, effect: str, needed: int, bonus: int = 0, *, baneful: bool = False
) -> Rule[bool]:
    """One plain die for an effect, which works on `needed` or more. He hopes that a `baneful` one will not."""
    works = yield from _one_die(table, fighter, effect, needed, bonus)
    if works == baneful and (yield from table.trigger(ROLL_WENT_BADLY, fighter, About(style=effect))):
        return (yield from _one_die(table, fighter, effect, needed, bonus))
    return works


def _one_die(table: Table, fighter: int, effect: str, needed: int, bonus: int) -> Rule[bool]:
    faces: tuple[int, ...] = yield Roll(effect, table[fighter].seat)
    table.emit("event.ability-roll", subject=fighter, name=effect, rolls=(faces,), difficulty=needed - bonus)
    return faces[0] + bonus >= needed


def roll_die(table: Table, fighter: int, effect: str) -> Rule[int]:
    """One plain die, for an effect with a table of its own."""
    faces: tuple[int, ...] = yield Roll(effect, table[fighter].seat)
    table.emit("event.effect-roll", subject=fighter, name=effect, rolls=(faces,))
    return faces[0]
