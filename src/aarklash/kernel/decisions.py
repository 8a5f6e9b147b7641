"""Decisions describe themselves, so that one client can show any of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from math import isfinite
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from aarklash.geometry.shapes import Box, Pose, pose
from aarklash.kernel.errors import Refused
from aarklash.kernel.messages import Message
from aarklash.kernel.requests import Roll, Rule, SubRule

MOST_PLACES = 32


class Answer(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a player says: a verb, and whatever it needs. `subject` acts on `target`; both are ids."""

    verb: str
    subject: int | None = None
    target: int | None = None
    values: tuple[int, ...] = ()
    name: str = ""
    at: Pose | None = None

    @property
    def label(self) -> Message:
        params = {"subject": self.subject, "target": self.target, "values": self.values, "name": self.name}
        return Message(f"answer.{self.verb}", params)


class Decision:
    """A choice among options, of which the first is the default.

    `bar` refuses an option that takes work to rule out, so that the work is done only for those that are looked at.
    A `routine` decision has a default that is plainly best, and a standing order may answer it.
    """

    id = -1
    secret = False
    routine = False
    # The last answer that was accepted, and its reply. A bot checks an answer and then gives it, here or to clones.
    passed: tuple[Answer, Any] | None = None

    def __init__(
        self,
        seat: int,
        kind: str,
        options: Sequence[Answer],
        params: dict[str, Any] | None = None,
        bar: Callable[[Answer], None] | None = None,
    ) -> None:
        self.seat, self.kind, self._options = seat, kind, options
        self._params, self._bar = params, bar

    @property
    def options(self) -> Sequence[Answer]:
        """A copy, since clones share the list."""
        return self._options[:]

    @options.setter
    def options(self, options: Sequence[Answer]) -> None:
        self._options = options

    @property
    def prompt(self) -> Message:
        return Message(f"ask.{self.kind}", self._params or {})

    @property
    def default(self) -> Answer:
        return next(self._accepted(self.proposals()))

    def candidates(self) -> list[Answer]:
        """Answers that will be accepted, the default first."""
        return list(self._accepted(self.proposals()))

    def proposals(self) -> Sequence[Answer]:
        """The candidates, before those that would be refused are taken out. Other games may share them."""
        return self._options

    def extensions(self, answer: Answer) -> list[Answer]:
        """Where an answer has too many parts for all to be listed, those that add one part to this."""
        return []

    def accept(self, answer: Answer) -> Any:
        """What the rule is told for this answer. Raises `Refused`, and never changes the game."""
        if (passed := self.passed) is None or passed[0] != answer:
            passed = self.passed = answer, self._reply_to(answer)
        return passed[1]

    def _reply_to(self, answer: Answer) -> Any:
        """Clones share it, so it holds no board, and nobody changes it."""
        if answer not in self._options:
            raise Refused("refusal.not-offered")
        if self._bar:
            self._bar(answer)
        return answer

    def refusal(self, answer: Answer) -> Message | None:
        try:
            self.accept(answer)
        except Refused as refused:
            # A check that holds what it raises would leave a cycle, for the garbage collector to find.
            return refused.with_traceback(None).message
        return None

    def sample(self, rng: Random) -> Answer:
        """A random candidate: first a verb, then an answer with that verb."""
        groups = _by_verb(self.proposals())
        while True:
            group = groups.pop(int(rng.random() * len(groups)))
            while group:
                answer = group.pop(int(rng.random() * len(group)))
                if self.refusal(answer) is None:
                    return answer

    def _accepted(self, answers: Sequence[Answer]) -> Iterator[Answer]:
        return (answer for answer in answers if self.refusal(answer) is None)


def _by_verb(answers: Sequence[Answer]) -> list[list[Answer]]:
    groups: dict[str, list[Answer]] = {}
    for answer in answers:
        if answer.verb in groups:
            groups[answer.verb].append(answer)
        else:
            groups[answer.verb] = [answer]
    return list(groups.values())


class Ring(NamedTuple):
    """The ground within `reach` of the edge of a base, whose width and depth are given."""

    pose: Pose
    base: tuple[float, float]
    reach: float


def rings(bases: Iterable[Box], reach: float) -> tuple[Ring, ...]:
    return tuple(Ring(Pose(one.x, one.y, one.facing), (2 * one.half_width, 2 * one.half_depth), reach) for one in bases)


class Area(NamedTuple):
    """Where a placement may fall, for a client to draw: inside a rectangle, and within reach if it is a move.

    If there are `rings`, it must also touch one of them, whatever lies between.
    """

    bounds: tuple[float, float, float, float]
    reach: float | None = None
    rings: tuple[Ring, ...] = ()
    # Where it is no base that is placed: the radius of the thing, or else 0 with its width and its depth.
    shape: tuple[float, float, float] | None = None


class Placement(Decision):
    """Put `subject` anywhere that `check` allows, with the verb `place`, or pick one of the options.

    Where `suggest` gives a sequence, a random answer looks only at the places that it tries.
    """

    def __init__(
        self,
        seat: int,
        kind: str,
        subject: int,
        area: Area,
        check: Callable[[Pose], Any],
        suggest: Callable[[], Iterable[Pose]],
        options: Sequence[Answer] = (),
        params: dict[str, Any] | None = None,
    ) -> None:
        facts = {"subject": subject, "reach": area.reach}
        Decision.__init__(self, seat, kind, options, facts | params if params else facts)
        self.subject, self.area = subject, area
        self._check, self._suggest = check, suggest

    def place(self, at: Pose) -> Answer:
        return Answer("place", self.subject, at=at)

    def proposals(self) -> Sequence[Answer]:
        return self._proposals

    @cached_property
    def _proposals(self) -> list[Answer]:
        return [*self._options, *map(self.place, islice(self._suggest(), MOST_PLACES))]

    def sample(self, rng: Random) -> Answer:
        if type(self) is not Placement or not isinstance(places := self._suggest(), Sequence):
            return super().sample(rng)
        groups: list[list[Any]] = _by_verb(self._options)
        if count := min(len(places), MOST_PLACES):
            groups.append(list(range(count)))
        while True:
            group = groups.pop(int(rng.random() * len(groups)))
            while group:
                pick = group.pop(int(rng.random() * len(group)))
                answer: Answer = self.place(places[pick]) if type(pick) is int else pick
                if self.refusal(answer) is None:
                    return answer

    def _reply_to(self, answer: Answer) -> Any:
        at = answer.at
        if at is None or answer != self.place(at):
            return super()._reply_to(answer)
        if not (isfinite(at.x * 1000) and isfinite(at.y * 1000)):
            raise Refused("refusal.off-table")
        return self._check(pose(at.x, at.y, round(at.facing)))


class Ordering(Decision):
    """Put ids in a secret order. An answer's `values` give all of it, or only the next few."""

    secret = True

    def __init__(self, seat: int, kind: str, items: Sequence[int]) -> None:
        self.items = tuple(items)
        super().__init__(seat, kind, _orders(self.items))

    def accept(self, answer: Answer) -> Any:
        picks = answer.values
        if answer != Answer("order", values=picks) or not picks or len(set(picks) & set(self.items)) < len(picks):
            raise Refused("refusal.not-an-order")
        return answer

    def sample(self, rng: Random) -> Answer:
        return Answer("order", values=shuffled(self.items, rng))


@lru_cache(maxsize=64)
def _orders(items: tuple[int, ...]) -> list[Answer]:
    return [Answer("order", values=items), *(Answer("order", values=(item,)) for item in items)]


class Faces(Decision):
    """A player rolls real dice, and says what they show. The default leaves this roll to the computer."""

    def __init__(self, roll: Roll, within: SubRule | None = None) -> None:
        super().__init__(roll.seat, "faces", [Answer("roll-for-me")], {"dice": roll.dice, "roll": roll.kind})
        self.roll, self._within = roll, within

    @property
    def prompt(self) -> Message:
        return (self._within and self._within.asks(self.roll)) or super().prompt

    def accept(self, answer: Answer) -> Any:
        faces = answer.values
        if answer in self.options:
            return None
        if answer != Answer("faces", values=faces) or len(faces) != self.roll.dice or not set(faces) <= {*range(1, 7)}:
            raise Refused("refusal.not-faces", dice=self.roll.dice)
        return faces


class Either(NamedTuple):
    """Decisions that different seats hold at once. The reply is the seat that answered first, and its answer."""

    decisions: tuple[Decision, ...]


def shuffled(items: Sequence[int], rng: Random) -> tuple[int, ...]:
    # Only Random.random() is promised to stay the same between Python versions.
    return tuple(sorted(items, key=lambda _: rng.random()))


def choose(seat: int, kind: str, options: Sequence[Answer], /, **params: Any) -> Rule[Answer]:
    """Ask a seat to pick an option, unless there is only one."""
    if len(options) == 1:
        return options[0]
    answer: Answer = yield Decision(seat, kind, options, params)
    return answer


def choose_routinely(seat: int, kind: str, options: Sequence[Answer], /, **params: Any) -> Rule[Answer]:
    """Like `choose`, where the first option is plainly best."""
    if len(options) == 1:
        return options[0]
    decision = Decision(seat, kind, options, params)
    decision.routine = True
    answer: Answer = yield decision
    return answer
