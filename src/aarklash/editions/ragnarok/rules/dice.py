"""Characteristic tests: one, a handful at once, or two against each other (1.3.1)."""

from collections.abc import Hashable
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from aarklash.editions.common.arena import KEEP, REROLL, total_of
from aarklash.editions.common.hooks import NOTHING, TEST, About, Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.kernel.decisions import choose_routinely
from aarklash.kernel.messages import Message, Term
from aarklash.kernel.requests import Emit, Juncture, Roll, Rule, SubRule

# More than this cannot be drawn from one seeded roll.
_MOST_DICE = 100
# Past this natural result, rolling again loses more on a 1 than it gains otherwise.
_WORTH_ROLLING_AGAIN = 12


def roll(kind: str, seat: int, dice: int, *, ordered: bool = False, again: bool = False) -> Rule[tuple[int, ...]]:
    faces: tuple[int, ...] = ()
    while len(faces) < dice:
        faces += yield Roll(kind, seat, min(dice - len(faces), _MOST_DICE), ordered, again)
    return faces


class Test(SubRule, frozen=True, kw_only=True):
    """The outcome is the final result, or None for an automatic failure. A die is rolled again while that helps."""

    __test__: ClassVar[bool] = False

    stat: Stat
    # A fighter or a Unit.
    subject: int
    seat: int
    # The characteristic with its changes; what is added to the die's result; the difficulty, if there is one.
    terms: tuple[Term, ...]
    on_die: tuple[Term, ...] = ()
    against: tuple[Term, ...] = ()
    # The best of them counts.
    dice: int = 1
    # The faces that count as a 6, and may be rolled again.
    opens: tuple[int, ...] = (6,)
    # A 1 is no failure: ever, or on a die that is rolled again.
    one_is_safe: bool = False
    later_one_adds: bool = False
    # A failure is rolled once more.
    retries: bool = False
    # How far past the difficulty a higher result is still of use.
    margin: int = 0

    @property
    def difficulty(self) -> int:
        return total_of(self.against)

    def passed(self, result: int | None) -> bool:
        return result is not None and result >= self.difficulty

    def key(self) -> Hashable:
        figures = (total_of(self.terms), total_of(self.on_die), self.difficulty if self.against else None, self.margin)
        return ("ragnarok", figures, self.dice, self.opens, self.one_is_safe, self.later_one_adds, self.retries)

    def asks(self, roll: Roll) -> Message:
        facts = {"subject": self.subject, "stat": self.stat.value, "dice": roll.dice, "difficulty": self.difficulty}
        key = "again" if roll.again else "test" if self.against else "open"
        return Message(f"ask.faces-{key}", facts | {"terms": self.terms + self.on_die})

    def coarse(self, outcome: int | None) -> int | None:
        return min(outcome, self.difficulty + self.margin) if outcome is not None and self.passed(outcome) else None

    def play(self, emit: Emit) -> Rule[int | None]:
        best, rolls = yield from self._best()
        if self.retries and self.against and not self.passed(best):
            best, again = yield from self._best()
            rolls += again
        _announce(self, best, rolls, emit)
        return best

    def _best(self) -> Rule[tuple[int | None, list[tuple[int, ...]]]]:
        throw = Throw(self, (yield Roll(self.stat.value, self.seat, self.dice)))
        while throw.open:
            best = throw.best
            if not self.against:
                options = (REROLL, KEEP) if max(throw.naturals) < _WORTH_ROLLING_AGAIN else (KEEP, REROLL)
                facts = {"subject": self.subject, "stat": self.stat.value, "total": best or 0}
                if (yield from choose_routinely(self.seat, "reroll", options, **facts)) == KEEP:
                    break
            elif best is not None and best >= self.difficulty + self.margin:
                break
            yield from throw.again(throw.open)
        return throw.best, throw.rolls


class Throw:
    """Dice that are each read by themselves. `open` lists those that may be rolled again."""

    def __init__(self, test: Test, faces: tuple[int, ...]) -> None:
        self.test, self.rolls = test, [faces]
        self.naturals = [6 if face in test.opens else face for face in faces]
        self.failed = [face == 1 and not test.one_is_safe for face in faces]
        self.open = [die for die, face in enumerate(faces) if face in test.opens]

    def result(self, die: int) -> int | None:
        test = self.test
        shown = self.naturals[die] + total_of(test.on_die)
        if self.failed[die] or (shown <= 1 and not test.one_is_safe):
            return None
        return shown + total_of(test.terms)

    @property
    def best(self) -> int | None:
        return max([one for die in range(len(self.naturals)) if (one := self.result(die)) is not None], default=None)

    def again(self, dice: list[int]) -> Rule[None]:
        test = self.test
        faces = yield from roll(test.stat.value, test.seat, len(dice), ordered=len(dice) > 1, again=True)
        self.rolls.append(faces)
        for die, face in zip(dice, faces, strict=True):
            self.naturals[die] += 6 if face in test.opens else face
            self.failed[die] = face == 1 and not (test.one_is_safe or test.later_one_adds)
        self.open = [die for die, face in zip(dice, faces, strict=True) if face in test.opens]


def _facts(test: Test, rolls: list[tuple[int, ...]]) -> dict[str, Any]:
    facts = {"subject": test.subject, "stat": test.stat.value, "rolls": tuple(rolls), "terms": test.terms + test.on_die}
    return facts | ({"difficulty": test.difficulty, "against": test.against} if test.against else {})


def _announce(test: Test, result: int | None, rolls: list[tuple[int, ...]], emit: Emit) -> None:
    verdict = "event.test-passed" if test.passed(result) else "event.test-failed"
    event = "event.test-fumbled" if result is None else verdict if test.against else "event.test"
    emit(event, **_facts(test, rolls), total=result or 0)


class Die(NamedTuple):
    """One die of a pool: by how much it passed, up to the test's margin, or -1; and whether it first showed a 1."""

    by: int
    one: bool = False


class Pool(SubRule, frozen=True):
    """The same test for several fighters. The outcome is a `Die` for each, best first.

    The dice are independent, so the odds of a pool follow from those of a pool of one.
    """

    test: Test
    count: int

    def key(self) -> Hashable:
        return ("pool", self.test.key(), self.count)

    def asks(self, roll: Roll) -> Message:
        return self.test.asks(roll)

    def play(self, emit: Emit) -> Rule[tuple[Die, ...]]:
        dice, rolls = yield from self._throw(self.count)
        if self.test.retries and (missed := sum([die.by < 0 for die in dice])):
            second, again = yield from self._throw(missed)
            dice, rolls = [die for die in dice if die.by >= 0] + second, rolls + again
        emit("event.pool", **_facts(self.test, rolls), count=self.count, passed=successes(tuple(dice)))
        return tuple(sorted(dice, reverse=True))

    def _throw(self, count: int) -> Rule[tuple[list[Die], list[tuple[int, ...]]]]:
        test = self.test
        throw, needed = Throw(test, (yield from roll(test.stat.value, test.seat, count))), test.difficulty
        while short := [die for die in throw.open if (throw.result(die) or 0) < max(needed + test.margin, 1)]:
            yield from throw.again(short)
        results = [throw.result(die) for die in range(count)]
        margins = [min(one - needed, test.margin) if one is not None and one >= needed else -1 for one in results]
        return [Die(by, face == 1) for by, face in zip(margins, throw.rolls[0], strict=True)], throw.rolls


def successes(dice: tuple[Die, ...]) -> int:
    return sum([die.by >= 0 for die in dice])


class Opposed(SubRule, frozen=True):
    """Two tests against each other, rolled again on a tie. The outcome is the winner's index."""

    tests: tuple[Test, Test]

    def key(self) -> Hashable:
        return ("opposed", self.tests[0].key(), self.tests[1].key())

    def asks(self, roll: Roll) -> Message:
        return next(test for test in self.tests if test.seat == roll.seat).asks(roll)

    def play(self, emit: Emit) -> Rule[int]:
        while True:
            yield Juncture("afresh")
            throws = []
            for test in self.tests:
                throws.append(Throw(test, (yield Roll(test.stat.value, test.seat, test.dice))))
            # Whoever is not ahead has nothing to lose by rolling again.
            while behind := [a for a, b in (throws, throws[::-1]) if a.open and _score(a) <= _score(b)]:
                scores = [_score(one) for one in throws]
                lead = scores[0] - scores[1] if min(scores) > _FAILED else tuple(one > _FAILED for one in scores)
                yield Juncture((lead, tuple(len(one.open) for one in throws)))
                yield from behind[0].again(behind[0].open)
            for test, throw in zip(self.tests, throws, strict=True):
                _announce(test, throw.best, throw.rolls, emit)
            if _score(throws[0]) != _score(throws[1]):
                return int(_score(throws[1]) > _score(throws[0]))
            emit("event.tie")


_FAILED = -999


def _score(throw: Throw) -> int:
    best = throw.best
    return _FAILED if best is None else best


def test_of(field: Field, fighter: int, stat: Stat, *against: Term, about: About = NOTHING, **more: Any) -> Test:
    """A fighter's test, once his effects and those of whom it is about have had their say."""
    plain = Test(stat=stat, subject=fighter, seat=field[fighter].seat, terms=(), against=against)
    test = replace(plain, **{"terms": field.terms(fighter, stat, about), **more})
    test = field.modify(TEST[stat], fighter, test, about)
    if about.other is None:
        return test
    return field.modify(Hook.TESTED_AGAINST, about.other, test, replace(about, other=fighter))


def readied(field: Field, fighter: int, test: Test, about: About = NOTHING) -> Rule[Test]:
    """A test, after the effects that may roll or ask just before it."""
    return field.amend(Hook.BEFORE_TEST, fighter, test, about)


def passes(field: Field, fighter: int, test: Test, about: About = NOTHING) -> Rule[bool]:
    test = yield from readied(field, fighter, test, about)
    return test.passed((yield test))


def unit_passes(field: Field, unit: int, stat: Stat, *against: Term) -> Rule[bool]:
    """A test of the troops' own characteristic. `units/command.py` has those that a commander can help with."""
    voice = field.voice(unit, stat)
    return passes(field, voice, test_of(field, voice, stat, *against, subject=unit))
