"""Incarnation's six ways to deploy (table 11)."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.common.arena import box_at
from aarklash.editions.skirmish.incarnation.goals import has_cards
from aarklash.editions.skirmish.incarnation.roles import side_of
from aarklash.editions.skirmish.rules import approach
from aarklash.editions.skirmish.rules.approach import Zone, beyond, in_line
from aarklash.editions.skirmish.rules.scenarios import zone as box_of
from aarklash.editions.skirmish.state import NO_CARD, Bounds
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Box, Pose, gap, overlap, pose
from aarklash.kernel.errors import Refused
from aarklash.kernel.readings import Readings, shared

readings = Readings()
# The most between two of a line, and between lines; how far from an edge is still along it.
_SPACING, _VERGE = 5.0, 10.0


def by_card(table: Table, seat: int) -> str:
    """A side's way to deploy in a game of scenario cards, and otherwise nothing."""
    if not has_cards(table.setup.incarnation):
        return ""
    card = side_of(table, seat).scenario
    return card.deployment if card else "battle"


@readings(approach.army_zones)
def army_zones(table: Table, fighter: int) -> Iterable[Zone]:
    way = by_card(table, table[fighter].seat)
    return zones_for(table, fighter, way) if way else shared(approach.army_zones)(table, fighter)


def zones_for(table: Table, fighter: int, way: str) -> Iterator[Zone]:
    """Nobody deploys where he could charge in the first round. Rules that leave no room give way, that one first."""
    seat = table[fighter].seat
    half, reach = table.setup.scenario.deployment[seat], 2 * table[fighter].profile.mov + 3 * TOLERANCE
    zones, clear = _WAYS[way](table, fighter, half), beyond(table, fighter, reach)
    for zone in zones:
        yield Zone(zone.bounds, partial(_both, zone.settle, clear), zone.suggestions)
    yield from zones
    yield Zone(half)


def _both(first: Callable[[Pose], Pose], second: Callable[[Pose], Pose], at: Pose) -> Pose:
    return second(first(at))


def _base(table: Table, fighter: int, at: Pose) -> Box:
    return box_at(at, table[fighter].profile.base)


def entrenchment(table: Table, seat: int) -> Bounds:
    scenario, bounds = table.setup.scenario, list(table.setup.scenario.deployment[seat])
    axis = scenario.facing(seat) // 90 % 2
    deep, wide = min((bounds[axis + 2] - bounds[axis]) / 3, 20), min((bounds[3 - axis] - bounds[1 - axis]) / 4, 30)
    if scenario.facing(seat) < 180:
        bounds[axis + 2] -= deep
    else:
        bounds[axis] += deep
    bounds[1 - axis] += wide
    bounds[3 - axis] -= wide
    return bounds[0], bounds[1], bounds[2], bounds[3]


def _besieging(table: Table, fighter: int, half: Bounds, *, scattered: bool = False) -> list[Zone]:
    me = table[fighter]
    fort = box_of(entrenchment(table, 1 - me.seat))

    def outside(at: Pose) -> Pose:
        if overlap(_base(table, fighter, at), fort):
            raise Refused("refusal.in-entrenchment")
        return at

    def apart(at: Pose) -> Pose:
        for friend in table.standing(me.seat):
            least = max(me.profile.mov, table[friend].profile.mov)
            if gap(_base(table, fighter, at), table.box(friend)) < least - TOLERANCE:
                raise Refused("refusal.not-scattered", target=friend, reach=least)
        return outside(at)

    whole = (0.0, 0.0, *table.terrain.size)
    return [Zone(whole, apart)] * scattered + [Zone(whole, outside)]


def _overflowing(table: Table, fighter: int, half: Bounds) -> list[Zone]:
    length, width = table.terrain.size
    verges = [
        (0, 0, length, _VERGE),
        (0, width - _VERGE, length, width),
        (0, 0, _VERGE, width),
        (length - _VERGE, 0, length, width),
    ]

    def along_an_edge(at: Pose) -> Pose:
        if not any(_base(table, fighter, at).within(*verge) for verge in verges):
            raise Refused("refusal.not-along-edge", reach=_VERGE)
        return at

    return [Zone(half, along_an_edge)]


def _lines(table: Table, fighter: int, half: Bounds) -> list[Zone]:
    """A fighter who is dropped near a line is set on it, with his front level with the others'."""
    me = table[fighter]
    facing = table.setup.scenario.facing(me.seat)
    axis, forward = facing // 90 % 2, 1 if facing < 180 else -1
    width, depth = BASE_SIZE[me.profile.base]
    boxes = [table.box(one) for one in table.standing(me.seat) if table[one].card != NO_CARD]
    if not boxes:
        return [Zone(half, lambda at: pose(at.x, at.y, facing))]
    fronts = [round((box.x, box.y)[axis] + forward * box.half_depth, 2) for box in boxes]
    rear = min(forward * (box.x, box.y)[axis] - box.half_depth for box in boxes)

    def line(front: float) -> Zone:
        along, neighbours = (
            front - forward * depth / 2,
            [box for box, its in zip(boxes, fronts, strict=True) if its == front],
        )

        def settle(at: Pose) -> Pose:
            if abs((at.x, at.y)[axis] - along) > _SPACING:
                raise Refused("refusal.not-in-line", reach=_SPACING)
            at = in_line(along, (at.y, at.x)[axis], facing)
            if neighbours and min(gap(_base(table, fighter, at), box) for box in neighbours) > _SPACING + TOLERANCE:
                raise Refused("refusal.not-in-line", reach=_SPACING)
            return at

        middles = [(box.y, box.x)[axis] for box in neighbours or boxes]
        steps_aside = [side * (width + 1.5 + more) for more in (0, 1.25, 2.5, 3.4) for side in (1, -1)] + [0.0]
        return Zone(
            half, settle, [in_line(along, middle + aside, facing) for aside in steps_aside for middle in middles]
        )

    drawn_up = sorted(set(fronts), key=lambda front: -forward * front)
    return [line(front) for front in (*drawn_up, forward * (rear - _SPACING))]


_WAYS: dict[str, Callable[[Table, int, Bounds], list[Zone]]] = {
    "battle": lambda table, fighter, half: [Zone(half)],
    "hunt": partial(_besieging, scattered=True),
    "overflowing": _overflowing,
    "defense": _lines,
    "entrenchment": lambda table, fighter, half: [Zone(entrenchment(table, table[fighter].seat))],
    "siege": _besieging,
}
