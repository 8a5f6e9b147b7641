"""The reserves' entry (2.3.3)."""

from collections.abc import Iterator, Sequence

from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.deployment.approach import rows_in, scouts
from aarklash.editions.ragnarok.deployment.battlefields import Edge, Zone, entries
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.ground.placing import UnitPlacement, placed
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import check_room, has_room
from aarklash.editions.ragnarok.rules.lead import count_refusals, puts_off, take_the_lead, whose_turn
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.editions.ragnarok.state import Rect, Shape, Unit
from aarklash.editions.ragnarok.units.command import holds
from aarklash.editions.ragnarok.units.states import set_shape
from aarklash.geometry.shapes import Pose
from aarklash.kernel.decisions import Answer, Area, choose, choose_routinely
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

steps = Steps()
_DIFFICULTY, _BAND, _TOUCHING = 7, 10, 0.6
# A hook: whether his Unit enters without a test.
ENTERS_FREELY = "enters-freely"
# A deed of a Unit that has had its turn to enter.
_CALLED = "called"
_WAIT = Answer("wait")


@steps("reserves.phase")
def phase(field: Field) -> None:
    first = field.state.tactician
    take_the_lead(field)
    count_refusals(field, _in_play(field))
    spying = [step("reserves.spy", seat) for seat in (first, 1 - first) if _waiting(field, seat)]
    field.then(*spying, step("reserves.call"), step("reserves.count"))


def _in_play(field: Field) -> list[int]:
    return [len(field.standing(seat)) for seat in (0, 1)]


def _waiting(field: Field, seat: int) -> list[Unit]:
    return [one for one in field.state.units if one.in_reserve and one.seat == seat]


@steps("reserves.count")
def count(field: Field) -> None:
    count_refusals(field, _in_play(field), afresh=False)


@steps("reserves.spy")
def spy(field: Field, seat: int) -> Rule[None]:
    """Scouts in reserve show one of their cards, and are shown all of the enemy's (2.3.3.4)."""
    spies = [one.members[0] for one in _waiting(field, seat) if scouts(field, one)]
    unknown = [one for one in _waiting(field, 1 - seat) if one.unknown]
    options = [Answer("spy", one) for one in spies] + [Answer("lie-low")]
    if unknown and (scout := (yield from choose_routinely(seat, "spy", options)).subject) is not None:
        field.emit("event.spies", subject=scout, seat=seat)
        for unit in unknown:
            field.update_unit(unit.id, unknown=False)
            cards = {field[one].profile: one for one in unit.members}
            field.emit("event.spied", subject=unit.id, cards=tuple(cards.values()))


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
        field.update_unit(unit, in_reserve=False, unknown=False, numbers=len(field.unit(unit).members))
        field.place(unit, ranks_of(field, unit).at(at), at)
        field.emit("event.enters", subject=unit)


def _entry(field: Field, unit: Unit) -> Entry:
    return Entry(field, unit.id, entries(field.setup, unit.seat, field.state.round))


@steps("reserves.call")
def call(field: Field, *_: int) -> Rule[None]:
    """The seats take turns to call up a Unit, with the lead and refusals (2.3.3.2). Older records name a Unit."""
    for unit in [one for seat in (0, 1) for one in _waiting(field, seat) if not field.standing(seat)]:
        field.emit("event.too-late", subject=unit.id)
        remove(field, *unit.members)
    ready = [
        [one.id for one in _waiting(field, seat) if _CALLED not in one.did and _entry(field, one).possible()]
        for seat in (0, 1)
    ]
    if not any(ready):
        return
    seat, delays = whose_turn(field, list(map(bool, ready)))
    answer = yield from choose(seat, "call-up", [*(Answer("call-up", one) for one in ready[seat]), _WAIT, *delays])
    field.then(step("reserves.call"))
    if puts_off(field, seat, answer):
        return
    for one in [answer.subject] if answer.subject else ready[seat]:
        field.note(one, _CALLED)
    if answer.subject:
        field.then(step("reserves.test", answer.subject))


@steps("reserves.test")
def try_to_enter(field: Field, unit: int) -> Rule[None]:
    me = field.unit(unit)
    failures = me.failed_entries
    against = [("source.entry", _DIFFICULTY)] + [("source.failed-entries", -failures)] * bool(failures)
    free = any(field.modify(ENTERS_FREELY, group[0], False) for group in field.groups(me.members))
    if free or (yield from holds(field, unit, Stat.DIS, *against, style="entry")):
        yield from _entry(field, me).make()
    else:
        field.update_unit(unit, failed_entries=failures + 1)
