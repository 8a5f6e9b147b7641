"""The decision that puts a whole Unit somewhere."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import isfinite
from typing import Any

from aarklash.editions.ragnarok.state import Shape
from aarklash.geometry.shapes import Pose, pose
from aarklash.kernel.decisions import Answer, Area, Decision, Placement
from aarklash.kernel.errors import Refused

MOST_SUGGESTIONS = 12
MOST_FILES = 100


def placed(unit: int, at: Pose, shape: Shape | None = None) -> Answer:
    """With no shape, the Unit keeps the one it has."""
    values = () if shape is None else (shape.front, int(shape.scattered), int(shape.sheltered))
    return Answer("place", unit, values=values, at=at)


class UnitPlacement(Placement):
    """Put one of `subjects` where `check` allows. `at` is the centre of its ranks, and `values` any new shape."""

    def __init__(
        self,
        seat: int,
        kind: str,
        subjects: Sequence[int],
        area: Area,
        check: Callable[[int, Pose, Shape | None], Any],
        suggest: Callable[[], Iterator[Answer]],
        options: Sequence[Answer] = (),
        bar: Callable[[Answer], None] | None = None,
        *,
        places_first: bool = False,
        **params: Any,
    ) -> None:
        Decision.__init__(self, seat, kind, options, {"subject": subjects[0], "reach": area.reach, **params}, bar)
        self.subject, self.subjects, self.area = subjects[0], tuple(subjects), area
        self._judge, self._offer, self._places_first = check, suggest, places_first
        self._last: dict[Answer, Any] = {}

    @property
    def default(self) -> Answer:
        offers = (self._offer(), iter(self.options))[:: 1 if self._places_first else -1]
        return next(answer for some in offers for answer in some if self.refusal(answer) is None)

    @cached_property
    def _proposals(self) -> list[Answer]:
        places = list(islice(self._offer(), MOST_SUGGESTIONS))
        return [*places, *self.options] if self._places_first else [*self.options, *places]

    def accept(self, answer: Answer) -> Any:
        at, values, unit = answer.at, answer.values, answer.subject
        if at is None or unit not in self.subjects or answer != Answer("place", unit, values=values, at=at):
            return Decision.accept(self, answer)
        if not (isfinite(at.x * 1000) and isfinite(at.y * 1000)):
            raise Refused("refusal.unit-off-table")
        if values and (len(values) != 3 or not 1 <= values[0] <= MOST_FILES or not {*values[1:]} <= {0, 1}):
            raise Refused("refusal.not-a-shape", most=MOST_FILES)
        if answer not in self._last:
            # A bot checks a place and then answers with it: remembering the last spares the second search.
            shape = Shape(values[0], bool(values[1]), bool(values[2])) if values else None
            self._last = {answer: self._judge(unit, pose(at.x, at.y, round(at.facing)), shape)}
        return self._last[answer]
