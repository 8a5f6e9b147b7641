"""A table with no map: contact, distance and sight are what the players state of their miniatures.

Each base has a place of its own on a wide ring, far from all others and in line with no two. When a rule compares a
distance that nobody has stated with a reach, the table notes the question, so that the players can be asked.
"""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from math import cos, pi, sin
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.hooks import NOTHING, About
from aarklash.editions.skirmish.ground.layout import Layout, Touch
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.state import State
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Box, Point, Pose, pose, touch
from aarklash.geometry.sight import Sight

T = TypeVar("T")
PLACES, _RADIUS, _MIDDLE = 300, 20_000, 21_000
FIELD = Battlefield(name="The real table", length=2 * _MIDDLE, width=2 * _MIDDLE)
# A distance that nobody has stated is further than any reach.
_FAR = 9999.0
# Of a stated contact, only whether it is at the front is known.
_FRONT, _ELSEWHERE = 0, 4


class Measure(Struct, frozen=True, cache_hash=True, array_like=True):
    """Whether two fighters are within `reach` of each other, after so many moves of theirs in this action."""

    one: int
    other: int
    reach: float
    inside: bool
    moves: int = 0

    def settles(self, reach: float) -> bool:
        return self.reach <= reach if self.inside else self.reach >= reach


@lru_cache(maxsize=64)
def _by_pair(measures: tuple[Measure, ...]) -> dict[frozenset[int], list[Measure]]:
    found: dict[frozenset[int], list[Measure]] = {}
    for measure in measures:
        found.setdefault(frozenset((measure.one, measure.other)), []).append(measure)
    return found


class Doubt(NamedTuple):
    """What a rule wanted to know. With `template`, the reach is from the middle of `other`."""

    one: int
    other: int
    reach: float
    moves: int
    template: bool


class Stated(State, kw_only=True):
    # Opponents in contact. The first of each pair has the second at his front.
    contacts: tuple[tuple[int, int], ...] = ()
    # The last that was said of each distance, which a miniature may have left since.
    remembered: tuple[Measure, ...] = ()
    # The rest lasts for one action: what was measured, who has moved, and who is partly hidden.
    measures: tuple[Measure, ...] = ()
    moved: tuple[int, ...] = ()
    screened: tuple[int, ...] = ()
    # How far an assault comes from, and whom it meets.
    run_up: float = 0.0
    met: tuple[int, ...] = ()


@cache
def home(fighter: int) -> Pose:
    """Everyone faces the middle of the ring, and so has all the others in front of him."""
    turn = fighter / PLACES
    x, y = _MIDDLE + _RADIUS * cos(2 * pi * turn), _MIDDLE + _RADIUS * sin(2 * pi * turn)
    return pose(round(x), round(y), round(360 * turn) + 180)


class StatedTable(Table):
    state: Stated
    # What an unstated distance is taken for: within reach, beyond it, or with None what was last said of it.
    presumed: bool | None = None
    _layout: Layout | None = None

    @cached_property
    def doubts(self) -> list[Doubt]:
        return []

    @property
    def layout(self) -> Layout:
        if self._layout is None:
            self._layout = _StatedLayout(self)
        return self._layout

    @layout.setter
    def layout(self, _: Layout) -> None:
        self._layout = None

    def is_within(self, one: int, other: int, reach: float, *, template: bool = False) -> bool:
        state, pair, reach = self.state, frozenset((one, other)), round(reach - 2 * TOLERANCE, 1)
        if reach <= 0 and self[one].seat != self[other].seat:
            return False
        moves = state.moved.count(one) + state.moved.count(other)
        for measure in _by_pair(state.measures).get(pair, ()):
            if measure.moves == moves and measure.settles(reach):
                return measure.inside
        self.doubts.append(Doubt(one, other, reach, moves, template))
        return self.recalls(one, other, reach) if self.presumed is None else self.presumed

    def recalls(self, one: int, other: int, reach: float) -> bool:
        """Until anything is said of them, a machine's servants are at their post and all others are apart."""
        said = _by_pair(self.state.remembered).get(frozenset((one, other)), ())
        served = self[one].card == self[other].card and any(self[each].profile.machine for each in (one, other))
        return next((old.inside for old in said if old.settles(reach)), served)

    def set_foes(self, fighter: int, foes: Sequence[int]) -> None:
        """He is in contact with these, and with nobody else."""
        kept = [pair for pair in self.state.contacts if fighter not in pair or sum(pair) - fighter in foes]
        fresh = [(fighter, foe) for foe in foes if (fighter, foe) not in kept and (foe, fighter) not in kept]
        self.state.contacts, self._layout = (*kept, *fresh), None

    def stand(self, fighter: int, at: Pose | None) -> None:
        """Put a base down without its having moved."""
        self.update(fighter, pose=at)
        self._layout = None

    def place(self, fighter: int, at: Pose | None) -> None:
        """One who moves leaves his opponents, and meets those whom his base comes against."""
        self.set_foes(fighter, ())
        if at is not None:
            box, enemies = box_at(at, self[fighter].profile.base), self.standing(1 - self[fighter].seat)
            self.set_foes(fighter, [one for one in enemies if touch(box, self.box(one))])
            self.state.moved += (fighter,)
        self.stand(fighter, at and home(fighter))

    def listens(self, hook: str, fighter: int) -> bool:
        return hook == Hook.SIGHT or super().listens(hook, fighter)

    def modify(self, hook: str, fighter: int, value: T, about: About = NOTHING) -> T:
        found: Any
        if hook == Hook.SIGHT:
            found = self._sight(fighter, about)
        else:
            found = hook == Hook.UNOBTRUSIVE or super().modify(hook, fighter, value, about)
        return found  # type: ignore[no-any-return]

    def _sight(self, fighter: int, about: About) -> Sight:
        """Players name only those who are seen. A distance is in doubt only if it would change that."""
        stated = Sight.PARTIAL if about.other in self.state.screened else Sight.CLEAR
        presumed, doubts, either = self.presumed, len(self.doubts), set()
        for self.presumed in (True, False):
            either.add(super().modify(Hook.SIGHT, fighter, stated, about))
        self.presumed = presumed
        del self.doubts[doubts:]
        return either.pop() if len(either) == 1 else super().modify(Hook.SIGHT, fighter, stated, about)


class _StatedLayout(Layout):
    def __init__(self, table: StatedTable) -> None:
        self.table, self._fighters, self._rects = table, table.state.fighters, None
        self.airborne = {one.id: one.level for one in self._fighters if one.level}

    @cached_property
    def _plain(self) -> Layout:
        boxes = [None if one.pose is None else box_at(one.pose, one.profile.base) for one in self._fighters]
        return Layout(boxes, self.airborne)

    @cached_property
    def boxes(self) -> list[Box | None]:  # type: ignore[override]
        return [box and _Base(self, fighter, box) for fighter, box in enumerate(self._plain.boxes)]

    @cached_property
    def owners(self) -> dict[Point, int]:
        """The fighter that each middle and each corner of a base belongs to."""
        boxes = enumerate(self._plain.boxes)
        return {point: fighter for fighter, box in boxes if box for point in ((box.x, box.y), *box.corners)}

    def moved(self, fighter: int, box: Box | None) -> Layout:
        return self._plain.moved(fighter, box)

    def around(self, box: Box, margin: float, fighter: int, level: int | None = None) -> list[tuple[int, Box]]:
        return self._plain.around(box.plain if isinstance(box, _Base) else box, min(margin, 100), fighter, level)

    def touches(self, fighter: int) -> list[Touch]:
        return [
            Touch(other, _FRONT, _ELSEWHERE, True) if one == fighter else Touch(one, _ELSEWHERE, _FRONT, True)
            for one, other in self.table.state.contacts
            if fighter in (one, other)
        ]


class _Base(Box):
    """A base whose distance from another is what the players say."""

    def __init__(self, layout: _StatedLayout, fighter: int, plain: Box) -> None:
        super().__init__(Pose(plain.x, plain.y, plain.facing), 2 * plain.half_width, 2 * plain.half_depth)
        self.layout, self.fighter, self.plain = layout, fighter, plain
        # So that no quick test rules a neighbour out before he is asked about.
        self.radius = self.rect.radius = 2 * _RADIUS

    def distance_to(self, x: float, y: float) -> float:
        other = self.layout.owners.get((x, y))
        if other is None:
            return super().distance_to(x, y)
        if other == self.fighter or any(one.other == other for one in self.layout.touches(self.fighter)):
            return 0.0
        box = self.layout.box(other)
        return _Unmeasured(self.layout.table, self.fighter, other, to_middle=(x, y) == (box.x, box.y))


class _Unmeasured(float):
    """A distance that is only known by comparing it with a reach."""

    _table: StatedTable
    _pair: tuple[int, int]
    _to_middle: bool

    def __new__(cls, table: StatedTable, one: int, other: int, *, to_middle: bool) -> "_Unmeasured":
        far = super().__new__(cls, _FAR)
        far._table, far._pair, far._to_middle = table, (one, other), to_middle
        return far

    def __le__(self, reach: float) -> bool:
        return float(reach) >= _FAR or self._table.is_within(*self._pair, reach)

    def __lt__(self, reach: float) -> bool:
        if not 0 < float(reach) < _FAR:
            return False
        return self._table.is_within(*self._pair, reach, template=self._to_middle)

    def __sub__(self, less: float) -> float:
        return self if less <= TOLERANCE else _FAR - less
