"""A Unit's move in ranks: one straight line, and at most one manoeuvre (6.2, 6.4)."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.altitudes import stride
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.placing import placed
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import (
    Way,
    ahead_of,
    check_room,
    has_room,
    leaps_of,
    passage,
    turn_between,
    way,
)
from aarklash.editions.ragnarok.state import Order, Shape
from aarklash.editions.ragnarok.units.measures import is_loose, pace
from aarklash.geometry.shapes import Pose, bearing, distance
from aarklash.kernel.decisions import Answer
from aarklash.kernel.errors import Refused

QUARTER_TURN, HALF_TURN, BACKWARDS, SIDEWAYS, REFORMATION = (
    "quarter-turn",
    "half-turn",
    "backwards",
    "sideways",
    "reformation",
)
# Deeds of a Unit.
MANOEUVRED, STUMBLED, MOVED, RAN, TURNED = "manoeuvred", "stumbled", "moved", "ran", "turned"
# A deed of an Independent: his Unit's deeds are not his, since he came to it during the round.
JOINED = "joined"
# It has been joined, and moves no more; it has reformed before charging.
HALTED, REFORMED = "halted", "reformed"
# Hooks: the manoeuvres that his Unit may make; and the MOV that one costs, which is the style.
MANOEUVRES, MANOEUVRE_COST = "manoeuvres", "manoeuvre-cost"
# Hooks: the difficulty of a manoeuvre's test, or 0 for none; and None, or how he steers in curves. That is a function
# of the `March`, a point and any facing to end with, which gives a `Move` or None.
MANOEUVRE_TEST, STEERS = "manoeuvre-test", "steers"
# The Discipline test, and what it takes off MOV.
_PRICES = {
    "": (0, 0),
    QUARTER_TURN: (0, 0),
    HALF_TURN: (5, 2.5),
    BACKWARDS: (6, 0),
    SIDEWAYS: (7, 2.5),
    REFORMATION: (7, 2.5),
}
# The least and the most that an Order moves a Unit, in MOV.
_PACES = {
    Order.MARCH: (0.5, 1),
    Order.RUN: (1, 2),
    Order.MOVE_AND_FIRE: (0, 1),
    Order.PURSUIT: (0.5, 1),
    Order.DISENGAGE: (0.5, 1),
}
STILL = (Order.IMMOBILE, Order.FIRE)
_ALLOWED = {
    BACKWARDS: (Order.MARCH, Order.RUN, Order.MOVE_AND_FIRE, Order.PURSUIT, Order.DISENGAGE),
    SIDEWAYS: (Order.MARCH, Order.RUN, Order.PURSUIT, Order.DISENGAGE),
    REFORMATION: (*STILL, Order.MARCH, Order.RUN, Order.MOVE_AND_FIRE, Order.PURSUIT, Order.CHARGE),
}
# A pointer is not exact: so many degrees or cm off a line are on it.
_DEGREES, _CM = 3, 0.3


class Move(NamedTuple):
    """`test` is the difficulty of its manoeuvre, and `crossed` the enemy detachments that it ignores."""

    unit: int
    to: Pose
    shape: Shape
    manoeuvre: str = ""
    length: float = 0.0
    test: int = 0
    crossed: tuple[int, ...] = ()
    # The straight legs before the last, for a machine that curves.
    via: tuple[Pose, ...] = ()


class March:
    """What a Unit may do under an Order."""

    def __init__(self, field: Field, unit: int, order: Order) -> None:
        self.field, self.unit, self.order, self.me, self.start = field, unit, order, field.unit(unit), field.pose(unit)
        self.mov = stride(field, unit)
        self._least, most = _PACES.get(Order.IMMOBILE if HALTED in self.me.did else order, (0, 0))
        self._most = min(most, 1) if STUMBLED in self.me.did or not most else pace(field, unit, order, most)
        stops, opponents = passage(field, unit, headlong=order is Order.RUN, leaping=False), self._opponents()
        self._stops = (lambda one: stops(one) and not (one.unit and one.unit.id in opponents)) if opponents else stops
        usual = (
            ()
            if {MANOEUVRED, HALTED} & {*self.me.did}
            else tuple(one for one in _PRICES if order in _ALLOWED.get(one, (order,)))
        )
        for group in field.groups(self.me.members):
            usual = field.modify(MANOEUVRES, group[0], usual)
        self.manoeuvres = {"", *usual}

    def _opponents(self) -> set[int]:
        """A Unit that has disengaged may push through those it fought."""
        return set(self.field.engaged_with(self.unit))

    def span(self, manoeuvre: str = "") -> tuple[float, float]:
        """The least and the most that it must move, with this manoeuvre."""
        usual = 0 if self.order is Order.DISENGAGE else _PRICES[manoeuvre][1]
        left = max(self.mov - self.field.modify(MANOEUVRE_COST, self.me.members[0], usual, About(style=manoeuvre)), 0)
        most = min(self._most, 1) if manoeuvre == BACKWARDS else self._most
        return left * min(self._least, most), left * most

    def _read(self, to: Pose) -> tuple[str, int, int, float]:
        """The manoeuvre that ends here, the heading of the move, the facing during it, and its length."""
        start = self.start
        length, turn = distance(start.x, start.y, to.x, to.y), abs(turn_between(start.facing, to.facing))
        turning = "" if not turn else QUARTER_TURN if turn <= 90 else HALF_TURN
        if length < _CM:
            return turning, to.facing, to.facing, 0.0
        heading, slack = bearing(start.x, start.y, to.x, to.y), max(_DEGREES, 57 * _CM / length)
        if abs(turn_between(heading, to.facing)) <= slack:
            return turning, to.facing, to.facing, length
        if abs(turn_between(heading, start.facing)) <= slack and turning == QUARTER_TURN:
            return turning, start.facing, start.facing, length
        for angle, manoeuvre in ((180, BACKWARDS), (90, SIDEWAYS), (270, SIDEWAYS)):
            if not turn and abs(turn_between(heading, start.facing + angle)) <= slack:
                return manoeuvre, (start.facing + angle) % 360, start.facing, length
        raise Refused("refusal.one-manoeuvre")

    def _way(self, shape: Shape, heading: int, facing: int, reach: float) -> Way:
        footprint = ranks_of(self.field, self.unit, shape).footprint(Pose(self.start.x, self.start.y, facing))
        return way(self.field, self.unit, footprint, heading, reach, self._stops, leaps_of(self.field, self.unit))

    def steered(self, x: float, y: float, facing: int | None = None) -> Move | None:
        steers: Callable[..., Move | None] | None = self.field.modify(STEERS, self.me.members[0], None)
        return steers(self, x, y, facing) if steers else None

    def check(self, unit: int, to: Pose, shape: Shape | None = None) -> Move:
        field, was, shape = self.field, self.me.shape, shape or self.me.shape
        if shape == was and (curved := self.steered(to.x, to.y, to.facing)):
            return curved
        manoeuvre, heading, facing, length = self._read(to)
        if shape.scattered != was.scattered:
            if manoeuvre:
                raise Refused("refusal.one-manoeuvre")
            manoeuvre = REFORMATION
        if manoeuvre not in self.manoeuvres:
            raise Refused("refusal.manoeuvre-barred", name=manoeuvre)
        least, most = self.span(manoeuvre)
        if length > most + 0.05:
            raise Refused("refusal.too-far", reach=most)
        ranks, goal = ranks_of(field, unit, shape), ahead_of(self.start, heading, length, to.facing)
        if (shape.front, shape.sheltered) != (was.front, was.sheltered) and manoeuvre != REFORMATION:
            if self.order in (*STILL, Order.MOVE_AND_FIRE) and manoeuvre != BACKWARDS:
                raise Refused("refusal.front-is-fixed")
            before = ranks_of(field, unit)
            if length + (abs(ranks.width - before.width) + abs(ranks.depth - before.depth)) / 2 > most + 0.05:
                raise Refused("refusal.front-too-far", reach=most)
        road = self._way(shape, heading, facing, length)
        if road.stopped_by and road.length < length - 0.05:
            box, other = road.stopped_by
            raise (
                Refused("refusal.unit-in-the-way", target=other.id)
                if other
                else Refused("refusal.in-the-way", name=field.terrain.names[box])
            )
        check_room(field, unit, ranks, goal)
        # It may stop short only where it can go no further.
        if length < least - 0.05 and self._goes_on(shape, heading, facing, length + 1, to.facing):
            raise Refused("refusal.too-short", reach=least)
        crossed = tuple(one for _, one in road.crossed if one not in self._opponents())
        return Move(unit, goal, shape, manoeuvre, length, self.test(manoeuvre), crossed)

    def _goes_on(self, shape: Shape, heading: int, facing: int, length: float, ending: int) -> bool:
        ranks, goal = ranks_of(self.field, self.unit, shape), ahead_of(self.start, heading, length, ending)
        return self._way(shape, heading, facing, length).stopped_by is None and has_room(
            self.field, self.unit, ranks, goal
        )

    def test(self, manoeuvre: str) -> int:
        if manoeuvre == REFORMATION:
            return 0 if self.order is Order.IMMOBILE else _PRICES[manoeuvre][0]
        nimble = self.order is Order.DISENGAGE or self.me.level or is_loose(self.field, self.unit)
        usual = 0 if nimble else _PRICES[manoeuvre][0]
        return usual and self.field.modify(MANOEUVRE_TEST, self.me.members[0], usual, About(style=self.order))

    def along(self, heading: int, facing: int | None = None, length: float | None = None) -> Move | None:
        """The lawful move on a heading that is nearest to a length, by default the longest. It ends with `facing`."""
        heading %= 360
        facing = heading if facing is None else facing % 360
        try:
            manoeuvre, heading, during, _ = self._read(ahead_of(self.start, heading, 50, facing))
        except Refused:
            return None
        if manoeuvre not in self.manoeuvres:
            return None
        least, most = self.span(manoeuvre)
        wanted = most if length is None else min(max(length, least), most)
        length = self._way(self.me.shape, heading, during, wanted).length
        ranks = ranks_of(self.field, self.unit)
        while True:
            goal = ahead_of(self.start, heading, length if length >= _CM else 0, facing)
            if has_room(self.field, self.unit, ranks, goal):
                try:
                    return self.check(self.unit, goal)
                except Refused:
                    pass
            if length < _CM:
                return None
            length = max(length - 1, 0)

    def towards(self, x: float, y: float) -> Move | None:
        """The lawful move that turns to a point and ends nearest to it."""
        start = self.start
        return self.steered(x, y) or self.along(bearing(start.x, start.y, x, y), None, distance(start.x, start.y, x, y))

    def ahead(self) -> Move:
        """Straight on, or out of its fray, as far as it can. There is always such a move, even if it goes nowhere."""
        if foes := [self.field.box(foe) for one in self.me.members for foe in self.field[one].foes]:
            x, y = (sum(some) / len(foes) for some in zip(*[(box.x, box.y) for box in foes], strict=True))
            amid = distance(x, y, self.start.x, self.start.y) < 1
            away = self.start.facing + 180 if amid else bearing(x, y, self.start.x, self.start.y)
            moves = (self.along(away + turn) for turn in (0, 30, -30, 60, -60, 90, -90, 180))
            return next(filter(None, moves), Move(self.unit, self.start, self.me.shape))
        return (self._most and self.along(self.start.facing)) or Move(self.unit, self.start, self.me.shape)

    def suggest(self) -> Iterator[Answer]:
        facing = self.start.facing
        ways = [(turn, turn) for turn in (20, -20, 45, -45, 90, -90, 180)] + [(180, 0), (90, 0), (-90, 0)]
        for heading, turn in ways if self._most else ways[:7]:
            if move := self.along(facing + heading, facing + turn):
                yield placed(self.unit, move.to)
        if self.order is Order.IMMOBILE and len(self.me.members) > 1:
            yield placed(self.unit, self.start, replace(self.me.shape, scattered=not self.me.shape.scattered))
