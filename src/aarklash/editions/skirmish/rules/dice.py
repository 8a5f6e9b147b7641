"""Characteristic tests, against a difficulty or against each other (chapter 2)."""

from collections.abc import Callable, Hashable, Iterable
from math import ceil, comb
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from aarklash.editions.common.arena import KEEP, REROLL, total_of
from aarklash.editions.common.hooks import NOTHING, About, Stat
from aarklash.kernel.decisions import choose, choose_routinely
from aarklash.kernel.messages import Term
from aarklash.kernel.requests import Emit, Juncture, Roll, Rule, SubRule, silence

ANY_MARGIN = 999


class Test(SubRule, frozen=True, kw_only=True):
    """The outcome is the final result, or None for an automatic failure."""

    __test__: ClassVar[bool] = False

    stat: Stat
    fighter: int
    seat: int
    # The characteristic and every modifier; then the same for the difficulty, if there is one.
    terms: tuple[Term, ...]
    against: tuple[Term, ...] = ()
    # The part of the terms that is the characteristic itself.
    characteristic: int = 0
    dice: int = 1
    rerolls: tuple[int, ...] = (6,)
    one_fails: bool = True
    # Passed without a roll, thanks to this source.
    sure: str = ""
    # How far past a mere success a higher result is still of use. Below that, a re-roll is a real gamble.
    margin: int = 0
    # Of several dice, only the lowest counts.
    worst: bool = False
    # Faces that are read as a 1.
    spoilt: tuple[int, ...] = ()
    # Failed without a roll, because of this source.
    doomed: str = ""
    # In an opposed test, a tie is his unless it is the other's too.
    wins_ties: bool = False
    # A face that stands in for the dice, and that nothing alters or rolls again.
    fixed: int = 0
    about: About = NOTHING

    @property
    def bonus(self) -> int:
        return total_of(self.terms)

    @property
    def difficulty(self) -> int:
        """The least final result that succeeds."""
        return max(total_of(self.against), 1) if self.against else 1

    def passed(self, result: int | None) -> bool:
        return result is not None and result >= self.difficulty

    def key(self) -> Hashable:
        odd = (bool(self.sure), bool(self.doomed), self.worst, self.spoilt, self.wins_ties, self.fixed)
        return ("test", self.bonus, self.difficulty, self.dice, self.rerolls, self.one_fails, odd)

    def play(self, emit: Emit) -> Rule[int | None]:
        if self.doomed:
            emit("event.doomed", subject=self.fighter, stat=str(self.stat), source=self.doomed)
            return None
        if self.sure:
            emit("event.sure", subject=self.fighter, stat=str(self.stat), difficulty=self.difficulty, source=self.sure)
            return self.difficulty
        return (yield from self.throw(emit)).result

    def likeness(self) -> Hashable:
        return self.key(), self.margin, self.seat

    def strategies(self) -> tuple[int, tuple["Test", ...]]:
        """Where a margin is of use, a passed test may be pushed: once, on each face that re-rolls."""
        aims = [self.bonus + face + 1 for face in self.rerolls] if self.margin and not self.sure else []
        worth_it = [aim for aim in aims if self.difficulty < aim <= self.difficulty + self.margin]
        pushes = [replace(self, against=(("", aim),)) for aim in worth_it]
        if len(worth_it) == 2:
            # He may also push the higher face, and keep the lower.
            pushes.append(replace(self, against=(("", max(worth_it)),), rerolls=(max(self.rerolls),)))
        return self.seat, (self, *pushes)

    def coarse(self, outcome: int | None) -> int | None:
        return min(outcome, self.difficulty + self.margin) if outcome is not None and self.passed(outcome) else None

    def untried(self) -> float:
        """A second push takes two faces that re-roll. So does a choice that turns on how many dice are open."""
        if not (self.margin and self.rerolls) or self.sure or self.doomed:
            return 0.0
        opens = len(self.rerolls) / 6
        if min(self.rerolls) < 5 or 6 not in self.rerolls:
            return min(self.dice * opens, 1.0)
        # The throws after which an open die may stand at a pass that is still short of the margin.
        needed, lowest = self.difficulty - self.bonus, min(self.rerolls)
        throws = range(max(ceil(needed / 6), 1), ceil((needed + self.margin) / lowest))
        later = [self.dice * opens**throw for throw in throws[:2] if throw > 1]
        return min(comb(self.dice, 2) * opens**2 * (1 in throws) + max(later, default=0.0), 1.0)

    def simplest(self) -> tuple["Test", Callable[[Any], Any] | None]:
        """Only the natural result that it takes matters, unless an edition reads its dice in its own way."""
        if type(self) is not Test or self.sure:
            return self, None
        bonus, bare = self.bonus, replace(self, terms=(), against=(("", max(self.difficulty - self.bonus, 1)),))
        return bare, lambda natural: natural + bonus if natural and natural + bonus > 0 else None

    def fallen(self, faces: tuple[int, ...], watched: bool) -> "Throw":
        """The first dice, as this edition reads them."""
        return Throw(self, faces, watched)

    def throw(self, emit: Emit, *, watched: bool = False) -> Rule["Throw"]:
        needed = self.difficulty
        throw = self.fallen(
            (self.fixed,) if self.fixed else (yield Roll(str(self.stat), self.seat, self.dice)), watched
        )
        if throw.owed:
            yield from throw.settle()
        while throw.open:
            yield Juncture(throw.standing(0))
            ask = choose if needed <= throw.score < needed + self.margin else choose_routinely
            options = (REROLL, KEEP) if throw.score < needed else (KEEP, REROLL)
            if (yield from ask(self.seat, "reroll", options, **throw.facts())) == KEEP:
                break
            yield from throw.again()
        if emit is silence:
            return throw
        if throw.result is None:
            emit("event.test-fumbled", **throw.facts())
        elif not self.against:
            emit("event.test", **throw.facts())
        else:
            verdict = "event.test-passed" if throw.result >= needed else "event.test-failed"
            emit(verdict, **throw.facts(), difficulty=total_of(self.against), against=self.against)
        return throw


class Thrown(Struct, frozen=True):
    """What came of a test's dice, for the effects that look at them. One that is `final` is not rolled again."""

    result: int | None
    natural: int
    # Every face that came up, once for each throw that showed it.
    faces: tuple[int, ...]
    final: bool = False


class Watched(SubRule, frozen=True):
    """A test whose outcome is a `Thrown`."""

    test: Test

    def key(self) -> Hashable:
        return ("watched", self.test.key())

    def likeness(self) -> Hashable:
        return ("watched", self.test.likeness())

    def untried(self) -> float:
        return min(self.test.dice * len(self.test.rerolls) / 6, 1.0) if self.test.margin else 0.0

    def play(self, emit: Emit) -> Rule[Thrown]:
        return (yield from self.test.throw(emit, watched=True)).thrown()


class Opposed(SubRule, frozen=True):
    """Two tests against each other, rolled again on a tie. The outcome is the winner's index."""

    tests: tuple[Test, Test]

    def key(self) -> Hashable:
        return ("opposed", self.tests[0].key(), self.tests[1].key())

    def play(self, emit: Emit) -> Rule[int]:
        tests = self.tests
        while True:
            yield Juncture("fixed" if tests[0].fixed or tests[1].fixed else "afresh")
            throws = yield from _throw_both(tests, emit)
            if throws[0].score != throws[1].score:
                return int(throws[1].score > throws[0].score)
            if self.tests[0].wins_ties != self.tests[1].wins_ties:
                emit("event.wins-tie", subject=self.tests[self.tests[1].wins_ties].fighter)
                return int(self.tests[1].wins_ties)
            emit("event.tie")
            tests = unfixed(tests)


def unfixed(tests: tuple[Test, Test]) -> tuple[Test, Test]:
    """A face that stood in for the dice does not serve again after a tie."""
    return (replace(tests[0], fixed=0), replace(tests[1], fixed=0)) if tests[0].fixed or tests[1].fixed else tests


class WatchedPair(SubRule, frozen=True):
    """Two tests against each other, rolled once. The outcome is a `Thrown` for each."""

    tests: tuple[Test, Test]

    def key(self) -> Hashable:
        return ("watched", self.tests[0].key(), self.tests[1].key())

    def strategies(self) -> tuple[int, tuple[SubRule, ...]]:
        return 0, ()

    def play(self, emit: Emit) -> Rule[tuple[Thrown, ...]]:
        return tuple(throw.thrown() for throw in (yield from _throw_both(self.tests, emit, watched=True)))


def _throw_both(tests: tuple[Test, Test], emit: Emit, *, watched: bool = False) -> Rule[list["Throw"]]:
    throws = []
    for test in tests:
        faces: tuple[int, ...] = (test.fixed,) * bool(test.fixed and not test.doomed)
        if not (faces or test.doomed):
            faces = yield Roll(str(test.stat), test.seat, test.dice)
        throws.append(test.fallen(faces, watched))
        if throws[-1].owed:
            yield from throws[-1].settle()
    if throws[0].open or throws[1].open:
        yield from _catch_up(*throws)
    for test, throw in zip(tests, throws, strict=True) if emit is not silence else ():
        if test.doomed:
            emit("event.doomed", subject=test.fighter, stat=str(test.stat), source=test.doomed)
        else:
            emit("event.test-fumbled" if throw.result is None else "event.test", **throw.facts())
    return throws


def _catch_up(first: "Throw", second: "Throw") -> Rule[None]:
    """Whoever is not ahead may roll again. The one ahead has nothing to gain by it, and waits."""
    while behind := [(a, b) for a, b in ((first, second), (second, first)) if a.open and a.score <= b.score]:
        # Well clear of the automatic failure at 0, only the lead matters.
        shift = max(min(first.score, second.score) - first.clearance, 0)
        yield Juncture((first.standing(shift), second.standing(shift)))
        throw, rival = behind[0]
        facts = {**throw.facts(), "rival": rival.score}
        if (yield from choose_routinely(throw.test.seat, "reroll-opposed", (REROLL, KEEP), **facts)) == KEEP:
            throw.open = ()
        else:
            yield from throw.again()


class Throw:
    """The dice of one test so far. `score` is the final result, with 0 for an automatic failure."""

    __slots__ = ("natural", "open", "rolls", "score", "test", "watched")
    # The most that rolling again can take off a score, short of an automatic failure.
    clearance: ClassVar[int] = 6
    # Dice that must be rolled before any choice is made.
    owed: Any = ()

    def __init__(self, test: Test, faces: tuple[int, ...], watched: bool) -> None:
        self.test, self.rolls, self.watched = test, [faces], watched
        faces = self._as_read(faces)
        if test.worst:
            faces = tuple(sorted(faces)[:1])
        self._read(zip(faces, faces, strict=True))

    def _as_read(self, faces: tuple[int, ...]) -> tuple[int, ...]:
        if not self.test.spoilt or self.test.fixed:
            return faces
        return tuple([1 if face in self.test.spoilt else face for face in faces])

    @property
    def result(self) -> int | None:
        return self.score or None

    def settle(self) -> Rule[None]:
        """Roll the dice that are `owed`."""
        yield from ()

    def thrown(self) -> Thrown:
        shown = tuple(sorted(face for faces in self.rolls for face in set(faces)))
        return Thrown(self.result, self.natural, shown, bool(self.test.fixed))

    def again(self) -> Rule[None]:
        """Roll every die that may be. The others are given up."""
        faces = yield Roll(str(self.test.stat), self.test.seat, len(self.open), ordered=len(set(self.open)) > 1)
        self.rolls.append(faces)
        self._read([(before + face, face) for before, face in zip(self.open, self._as_read(faces), strict=True)])

    def _read(self, dice: Iterable[tuple[int, int]]) -> None:
        test, best = self.test, 0
        self.open: tuple[int, ...] = ()
        for natural, face in dice:
            if face != 1 or not test.one_fails:
                best = natural if natural > best else best
                if face in test.rerolls and not test.fixed:
                    self.open += (natural,)
        self.natural, self.score = best, best and max(best + test.bonus, 0)

    def standing(self, shift: int) -> Hashable:
        standing = self.score - shift, tuple(sorted([natural - shift for natural in self.open]))
        return (standing, self.thrown()) if self.watched else standing

    def facts(self) -> dict[str, Any]:
        test = self.test
        return {
            "subject": test.fighter,
            "stat": str(test.stat),
            "rolls": tuple(self.rolls),
            "natural": self.natural,
            "terms": test.terms,
            "total": self.score,
        }
