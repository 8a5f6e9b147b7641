"""The reserves' entry (2.3.3)."""

from collections.abc import Iterator, Sequence

from aarklash.editions.ragnarok.approach import rows_in
from aarklash.editions.ragnarok.battlefields import Edge, Zone, entries
from aarklash.editions.ragnarok.command import holds
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.ground import check_room, has_room
from aarklash.editions.ragnarok.lead import count_refusals
from aarklash.editions.ragnarok.placing import UnitPlacement, placed
from aarklash.editions.ragnarok.ranks import ranks_of
from aarklash.editions.ragnarok.state import Rect, Shape
from aarklash.editions.ragnarok.states import set_shape
from aarklash.editions.ragnarok.wounds import remove
from aarklash.editions.skirmish.hooks import Stat
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer, Area, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

steps = Steps()
_DIFFICULTY, _BAND, _TOUCHING = 7, 10, 0.6
# A hook: whether his Unit enters without a test.
ENTERS_FREELY = "enters-freely"


@steps("reserves.phase")
def phase(field: Field) -> None:
    """The seats take turns, the tactician first."""
    first = field.state.tactician
    waiting = [
        [one.id for one in field.state.units if one.in_reserve and one.seat == seat] for seat in (first, 1 - first)
    ]
    turns = sorted((place, turn, unit) for turn, units in enumerate(waiting) for place, unit in enumerate(units))
    field.then(*(step("reserves.call", unit) for _, _, unit in turns), step("reserves.count"))


@steps("reserves.count")
def count(field: Field) -> None:
    count_refusals(field, [len(field.standing(seat)) for seat in (0, 1)])


def band(edge: Edge, depth: float) -> Rect:
    left, top, right, bottom = edge.span
    grown = {0: (0, 0, depth, 0), 90: (0, 0, 0, depth), 180: (-depth, 0, 0, 0), 270: (0, -depth, 0, 0)}[edge.facing]
    return left + grown[0], top + grown[1], right + grown[2], bottom + grown[3]


class Entry:
    """Where a Unit may come on: touching one of some edges, and within 10 cm of it."""

    def __init__(self, field: Field, unit: int, edges: Sequence[Edge]) -> None:
        self.field, self.unit, self.edges = field, unit, edges

    def check(self, unit: int, at: Pose, shape: Shape | None) -> tuple[Pose, Shape]:
        shape = shape or self.field.unit(unit).shape
        ranks = ranks_of(self.field, unit, shape)
        footprint = ranks.footprint(at)
        left, top, right, bottom = bounds_of([footprint])
        for edge in self.edges:
            near = band(edge, _TOUCHING)
            touches = left <= near[2] and right >= near[0] and top <= near[3] and bottom >= near[1]
            if touches and footprint.within(*band(edge, _BAND)):
                check_room(self.field, unit, ranks, at)
                return at, shape
        raise Refused("refusal.not-an-entry", reach=_BAND)

    def suggest(self) -> Iterator[Answer]:
        me = self.field.unit(self.unit)
        shapes = [me.shape, *(Shape(-(-len(me.members) // rows)) for rows in (4, 3, 2, 1))]
        for shape in dict.fromkeys(shapes):
            ranks = ranks_of(self.field, self.unit, shape)
            for edge in self.edges if ranks.depth <= _BAND else ():
                for at in rows_in(Zone(band(edge, ranks.depth), edge.facing), ranks)[0]:
                    if has_room(self.field, self.unit, ranks, at) and ranks.footprint(at).within(*band(edge, _BAND)):
                        yield placed(self.unit, at, shape)

    def possible(self) -> bool:
        return next(self.suggest(), None) is not None

    def make(self) -> Rule[None]:
        field, unit = self.field, self.unit
        area = Area((0, 0, *field.terrain.size))
        at, shape = yield UnitPlacement(field.unit(unit).seat, "enter", [unit], area, self.check, self.suggest)
        set_shape(field, unit, shape)
        field.update_unit(unit, in_reserve=False, numbers=len(field.unit(unit).members))
        field.place(unit, ranks_of(field, unit).at(at), at)
        field.emit("event.enters", subject=unit)


@steps("reserves.call")
def call(field: Field, unit: int) -> Rule[None]:
    me = field.unit(unit)
    if not field.standing(me.seat):
        field.emit("event.too-late", subject=unit)
        remove(field, *me.members)
        return
    entry = Entry(field, unit, entries(field.setup, me.seat, field.state.round))
    if not entry.possible():
        return
    answer = yield from choose(me.seat, "call-up", [Answer("call-up", unit), Answer("wait", unit)], subject=unit)
    if answer.verb == "wait":
        return
    against = [("source.entry", _DIFFICULTY)] + [("source.failed-entries", -me.failed_entries)] * bool(
        me.failed_entries
    )
    free = any(field.modify(ENTERS_FREELY, group[0], False) for group in field.groups(me.members))
    if free or (yield from holds(field, unit, Stat.DIS, *against, style="entry")):
        yield from entry.make()
    else:
        field.update_unit(unit, failed_entries=me.failed_entries + 1)
