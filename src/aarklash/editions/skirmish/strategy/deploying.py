"""Where to deploy: the usual line, moved to where the forecasts like it best."""

from collections.abc import Iterator
from itertools import product

from aarklash.editions.skirmish.strategy.compiled import field
from aarklash.editions.skirmish.strategy.goals import Race, goal_of
from aarklash.editions.skirmish.strategy.parts import Parts
from aarklash.editions.skirmish.strategy.planning import Planner
from aarklash.editions.skirmish.strategy.walling import guards_for, walled_in
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import HEADINGS, Point, pose
from aarklash.kernel.decisions import Answer, Placement

# Each fighter's place, and his part.
Formation = tuple[tuple[Point, ...], tuple[int, ...]]
# From the enemy's zone: for the line, and for a humble fighter who is likely to be hunted.
_ROOM, _REFUGE = 22.0, 44.0
_FILE, _RANK = 4.2, 5.0
# Files aside and ranks behind, the nearest first.
_PLACES = sorted(((file, rank) for file in range(-4, 5) for rank in range(3)), key=lambda at: abs(at[0]) + 2.5 * at[1])
# The lines that are tried: so far back, so far aside, so wide, and whether the marksmen stay where they are.
_LINES = list(product((0, 8, 18), (0, 9, -9, 17, -17), (1.0, 0.65), (False, True)))
# In a hunt the line may also close up and go round by a flank, while its own quarry draws the enemy to a corner.
_FLANKS = list(product((0, 12, -12, 22, -22), (0.7, 0.4)))
# Further than any zone goes.
_FAR = 1000
# The start that the usual line has, in A.P., since the forecast knows the enemy's moves less well than it seems to.
_USUAL = 3.0
_NUDGES = sorted(product(range(-4, 5), repeat=2), key=lambda at: at[0] * at[0] + at[1] * at[1])


def may_form_up(table: Table, placement: Placement) -> bool:
    scenario = table.setup.scenario
    return scenario.victory != "cards" and placement.area.bounds == scenario.deployment[placement.seat]


class Muster:
    """The places that are meant for those who are still to deploy."""

    def __init__(self) -> None:
        self._places: dict[int, Point] = {}
        # Where the enemy was expected.
        self._expected: dict[int, Point] = {}
        # The parts that went with those places.
        self.parts: Parts = {}

    def is_stale(self, table: Table, seat: int) -> bool:
        """Whether there is no plan, or three enemies have taken other places than it supposed."""
        supposed = [(table.box(one), self._expected.get(one)) for one in table.standing(1 - seat)]
        return not self._places or sum([at is None or box.distance_to(*at) > 8 for box, at in supposed]) >= 3

    def draw_up(self, table: Table, opening: Planner) -> None:
        """`opening` is that of the first round, as it would begin."""
        on, seat = opening.future.field, opening.future.field.me
        opening.future.forecast.last = opening.future.forecast.rounds
        fighters = table.state.fighters
        men = [man for man in on.sides[seat] if man.fighter < len(fighters)]
        placed = [fighters[man.fighter].pose is not None for man in men]
        rivals = list(_formations(table, on, men))

        def trial(rival: Formation, sample: int) -> float:
            for man, stays, at, part in zip(men, placed, *rival, strict=True):
                man.role = part
                if not stays:
                    man.first_x, man.first_y = at
            return opening.as_cast(sample)

        places, parts = opening.race(dict.fromkeys(rivals, 0.0) | {rivals[0]: _USUAL}, trial, 4.0)
        self._places = {man.fighter: at for man, at in zip(men, places, strict=True)}
        self.parts = {man.fighter: part for man, part in zip(men, parts, strict=True)}
        self._expected = {man.fighter: (man.first_x, man.first_y) for man in on.sides[1 - seat]}

    def place(self, table: Table, placement: Placement) -> Answer | None:
        if (meant := self._places.get(placement.subject)) is None:
            return None
        facing = table.setup.scenario.facing(placement.seat)
        answers = (placement.place(pose(meant[0] + 1.4 * dx, meant[1] + 1.4 * dy, facing)) for dx, dy in _NUDGES)
        return next((answer for answer in answers if placement.refusal(answer) is None), None)


def _formations(table: Table, on: field.Field, men: list[field.Man]) -> Iterator[Formation]:
    """The usual one first. The best line for a battle is too far back for a hunt."""
    hunt, guards = on.quarries[on.me] is not None, guards_for(on, men)
    for line, part in product(_LINES, [field.CHASE, field.PRESS] if hunt else [field.PRESS]):
        yield tuple([_moved(table, man, *line) for man in men]), tuple([man.part_in(part) for man in men])
    for (aside, width), side in product(_FLANKS if hunt else (), (1, -1)):
        places = {man: _moved(table, man, 0, aside, width, False) for man in men}
        for man in [man for man in men if man.hunted]:
            places[man] = _cornered(table, man, side, 0)
        yield tuple(places.values()), tuple([man.part_in(field.CHASE) for man in men])
        if guards:
            places |= {man: _cornered(table, man, side, rank) for rank, man in enumerate(guards, 1)}
            yield tuple(places.values()), walled_in(men, guards, field.CHASE)


def _cornered(table: Table, man: field.Man, side: int, rank: int) -> Point:
    """Near a rear corner of his zone."""
    x, y = _moved(table, man, _FAR, side * _FAR, 1.0, False)
    ux, uy = HEADINGS[table.setup.scenario.facing(man.seat)]
    return x + _RANK * rank * ux + 3 * side * uy, y + _RANK * rank * uy - 3 * side * ux


def _moved(table: Table, man: field.Man, back: int, aside: int, width: float, but_marksmen: bool) -> Point:
    scenario = table.setup.scenario
    left, top, right, bottom = scenario.deployment[man.seat]
    x, y, (ux, uy) = man.first_x, man.first_y, HEADINGS[scenario.facing(man.seat)]
    # A scout stands outside the zone.
    if (but_marksmen and man.kind.ranges) or not (left <= x <= right and top <= y <= bottom):
        return x, y
    across = aside + (width - 1) * ((y - (top + bottom) / 2) * ux - (x - (left + right) / 2) * uy)
    x, y, room = x - ux * back - uy * across, y - uy * back + ux * across, man.kind.radius + 1
    return min(max(x, left + room), right - room), min(max(y, top + room), bottom - room)


def stand_back(table: Table, placement: Placement, usual: Answer) -> Answer:
    """Out of a charge's reach of the enemy's zone, so that he has to come forward one card at a time."""
    scenario, seat, goal = table.setup.scenario, placement.seat, goal_of(table)
    if usual.at is None or not may_form_up(table, placement) or goal.race is Race.EXIT:
        return usual
    (left, top, right, bottom), (ux, uy) = scenario.deployment[1 - seat], HEADINGS[scenario.facing(seat)]
    x, y = usual.at.x, usual.at.y
    costs = [table.cost(one.id) for one in table.state.fighters if one.seat == seat and one.card >= 0]
    # A costly quarry is safer among his friends, and they need his sword.
    hunted = goal.humble and table.cost(placement.subject) == min(costs, default=0)
    back = (_REFUGE if hunted else _ROOM) - max(left - x, x - right, top - y, y - bottom)
    for file, rank in _PLACES if back > 0 else ():
        behind, aside = back + _RANK * rank, _FILE * file
        at = pose(x - ux * behind - uy * aside, y - uy * behind + ux * aside, usual.at.facing)
        walled = any(box.distance_to(at.x + ux * 4, at.y + uy * 4) < 1.3 for box in table.terrain.solid)
        if not walled and placement.refusal(placement.place(at)) is None:
            return placement.place(at)
    return usual
