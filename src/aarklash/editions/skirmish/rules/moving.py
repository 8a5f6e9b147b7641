"""Making a move, on foot or in the air, and being put down somewhere (chapter 4)."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from msgspec.structs import replace

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.common.arena import box_at
from aarklash.editions.common.hooks import About
from aarklash.editions.common.offers import passes
from aarklash.editions.skirmish.ground.gaits import CLIMBS_LAST, UNDER_WAY, weight_of
from aarklash.editions.skirmish.ground.movement import Move, move_decision, objection
from aarklash.editions.skirmish.ground.zoning import befall, enter_zones, perils_on
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines import mines
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.fear import face_rising_fear, fear_levels
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.paths import Ground, Route
from aarklash.geometry.shapes import HEADINGS, TOLERANCE, Box, Point, Pose, bearing, distance, pose, within_reach
from aarklash.kernel.decisions import MOST_PLACES, Answer, Area, Placement, rings
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

steps = Steps()
# What a fighter has done this round, in `did`.
CHANGED_LEVEL = "changed-level"
# Yes or no: whether he has stopped, and may not move again.
STOPPED = "stopped"
# A moment: he has chosen the `Move` that is the detail, and true keeps him where he is.
SHIES = "shies"
_RING = (1.0, 0.6, 0.3)
# How far along an interrupted move he is, once only its consequences are left.
_THERE = -1.0
_BACK_OFF = 0.5
_OPEN = Ground(0.0, [], (), None)
_INTO_CONTACT = ("event.charges", "event.engages")


def stuck(table: Table, fighter: int) -> bool:
    """Whether a machine cannot move at all: it has Weight and is in rout, or it has been stopped."""
    if table.state.fighters[fighter].profile.machine and weight_of(table, fighter) and routed(table, fighter):
        return True
    return STOPPED in table.heard and table.modify(STOPPED, fighter, False)


def go(table: Table, fighter: int, move: Move, event: str, target: int | None = None) -> Rule[None]:
    """Make a move. An aura that goes along may raise the FEAR of others, and he may not live through it.

    The style of the moment that follows is the event's name, such as "walks" or "charges". A counter on the way leaves
    the rest of the move to later steps, so whatever must follow it goes on the agenda first, or through `afterwards`.
    """
    note_move(table, fighter, move, event)
    return _go_on(table, fighter, move, event, target, 0.0)


@varies
def note_move(table: Table, fighter: int, move: Move, event: str) -> None:
    """Remember a move, in an edition where a later phase asks about it."""


def _go_on(table: Table, fighter: int, move: Move, event: str, target: int | None, gone: float) -> Rule[None]:
    met = None
    if table.state.markers:
        on_foot = not table[fighter].level if move.level is None else table.modify(CLIMBS_LAST, fighter, False)
        met = mines.first_met(table, fighter, move, on_foot=on_foot)
    if met and gone != _THERE and move.level is None and table[fighter].pose != move.to:
        gone = yield from _break_off(table, fighter, move, gone, met[0])
    elif gone != _THERE:
        yield from _shift(table, fighter, _rest_of(move, gone), event, target)
        gone = _THERE
    if met:
        others = (-1 if one is None else one for one in (target, move.level))
        way = (move.to.x, move.to.y, move.to.facing, move.route.cost, *chain.from_iterable(move.route.points))
        table.then(step("mine.turn-over", met[1], fighter), step("move.resume", fighter, event, gone, *others, *way))
    elif table.listens(Hook.MOVED, fighter):
        yield from table.trigger(Hook.MOVED, fighter, About(target, style=event.removeprefix("event."), detail=move))


def _shift(table: Table, fighter: int, move: Move, event: str, target: int | None = None) -> Rule[None]:
    """A zone on his way befalls him where he meets it, and he goes on if he lives."""
    return (_through_zones if table.state.zones else _stride)(table, fighter, move, event, target)


def _through_zones(table: Table, fighter: int, move: Move, event: str, target: int | None) -> Rule[None]:
    origin = None if table[fighter].level else table.layout.boxes[fighter]
    on_foot = origin is not None and (not move.level or table.modify(CLIMBS_LAST, fighter, False))
    met, gone = perils_on(table, fighter, move.route.points) if on_foot else [], 0.0
    for far, zone in met:
        if stop := _last_free_place(table, fighter, move, gone, far):
            gone = stop[0]
            yield from _stride(table, fighter, stop[1], "event.is-interrupted")
        yield from befall(table, fighter, zone)
        if table[fighter].pose is None:
            return
    yield from _stride(table, fighter, _rest_of(move, gone), event, target)
    yield from enter_zones(table, fighter, origin, but=[zone.id for _, zone in met])


def _stride(table: Table, fighter: int, move: Move, event: str, target: int | None = None) -> Rule[None]:
    before = fear_levels(table) if table.kit(fighter).auras else {}
    table.place(fighter, move.to)
    if weight_of(table, fighter):
        table.note(fighter, UNDER_WAY)
    if table.log is not None:
        path = [(round(x, 2), round(y, 2)) for x, y in move.route.points]
        cost = round(move.route.cost, 2)
        flying = table[fighter].level or (move.level and not table.modify(CLIMBS_LAST, fighter, False))
        told = "event.flies" if flying and event in ("event.walks", "event.runs") else event
        table.emit(told, subject=fighter, target=target, path=path, facing=move.to.facing, cost=cost)
    if move.level is not None:
        _change_level(table, fighter, move.level)
    if before:
        yield from face_rising_fear(table, {one: fear for one, fear in before.items() if one != fighter})


def _rest_of(move: Move, gone: float) -> Move:
    return replace(move, route=Route(_beyond(move.route.points, gone), move.route.cost)) if gone else move


def _beyond(points: tuple[Point, ...], far: float) -> tuple[Point, ...]:
    behind = _OPEN.cut(points, far).points
    return (behind[-1], *points[len(behind) - 1 :])


def _break_off(table: Table, fighter: int, move: Move, gone: float, far: float) -> Rule[float]:
    """Stop at the last free place up to so far along a move. The outcome is how far along he is."""
    if (stop := _last_free_place(table, fighter, move, gone, far)) is None:
        return gone
    yield from _shift(table, fighter, stop[1], "event.is-interrupted")
    return stop[0]


def _last_free_place(table: Table, fighter: int, move: Move, gone: float, far: float) -> tuple[float, Move] | None:
    while far > gone + TOLERANCE:
        leg = _OPEN.cut(_beyond(move.route.points, gone), far - gone)
        at = pose(*leg.points[-1], bearing(*leg.points[-2], *leg.points[-1]))
        if objection(table, fighter, at) is None:
            return far, Move(at, leg)
        far -= _BACK_OFF
    return None


@steps("move.resume")
def resume(table: Table, fighter: int, event: str, gone: float, target: int, level: int, *way: float) -> Rule[None]:
    """A survivor finishes his move, unless the blast has thrown somebody into his place."""
    if table[fighter].pose is None:
        return
    x, y, facing, cost, *flat = way
    route = Route(tuple(zip(flat[::2], flat[1::2], strict=True)), cost)
    move = Move(Pose(x, y, int(facing)), route, None if level < 0 else level)
    refusal = None if gone == _THERE else objection(table, fighter, move.to)
    if refusal is None or (refusal.message.id == "refusal.contact" and event in _INTO_CONTACT):
        yield from _go_on(table, fighter, move, event, None if target < 0 else target, gone)


def afterwards(table: Table, later: int, *then: Step) -> None:
    """Play these after what has been set off since the agenda had `later` steps."""
    agenda = table.state.agenda
    cut = len(agenda) - later
    table.state.agenda = (*agenda[:cut], *then, *agenda[cut:])


def _change_level(table: Table, fighter: int, level: int) -> None:
    if level != table[fighter].level:
        table.set_level(fighter, level)
        table.note(fighter, CHANGED_LEVEL)
        table.emit("event.changes-level", subject=fighter, level=level)


def change_level_in_place(table: Table, fighter: int) -> None:
    """One who announced a change of altitude and did not move makes it where he is, if there is room."""
    me = table[fighter]
    if me.bound is not None and me.pose is not None and objection(table, fighter, me.pose) is None:
        _change_level(table, fighter, me.bound)


def may_change_level(table: Table, fighter: int) -> bool:
    me = table[fighter]
    return me.bound is None and CHANGED_LEVEL not in me.did and table.modify(Hook.FLIES, fighter, False)


def has_landed(table: Table, fighter: int) -> bool:
    """Whether he has come down in this activation, and so may move no further."""
    me = table[fighter]
    return me.bound == me.level == 0


def shies(table: Table, fighter: int, move: Move) -> Rule[bool]:
    return table.listens(SHIES, fighter) and (yield from table.trigger(SHIES, fighter, About(detail=move)))


def offer_move(
    table: Table, fighter: int, kind: str, potential: float, event: str = "event.walks"
) -> Rule[Move | None]:
    """Let a fighter move up to so far. `kind` is that of the decision."""
    if stuck(table, fighter):
        table.emit("event.cannot-budge", subject=fighter)
        return None
    move = yield move_decision(table, fighter, kind, potential)
    if not isinstance(move, Move) or (yield from shies(table, fighter, move)):
        change_level_in_place(table, fighter)
        return None
    yield from go(table, fighter, move, event)
    return move


def offer_place(
    table: Table,
    fighter: int,
    kind: str,
    around: Sequence[Box],
    reach: float,
    *,
    seat: int | None = None,
    also: Callable[[Pose], None] | None = None,
    optional: bool = False,
    suggestions: Iterable[Pose] = (),
) -> Rule[bool]:
    """Put a fighter down, free of any opponent, within `reach` of one of these bases, whatever lies between.

    He need not be on the table. `also` may refuse a place. False means that he stays, or that there is no room.
    `suggestions` are proposed before any other place.
    """
    me = table[fighter]
    # A newcomer is counted already.
    if me.pose is None and not table.may_field(me.seat, 0):
        table.emit("event.too-many-miniatures", seat=me.seat, limit=table.setup.most_miniatures)
        return False

    def check(at: Pose) -> Pose:
        if refusal := objection(table, fighter, at):
            raise refusal
        if not any(within_reach(box_at(at, me.profile.base), base, reach) for base in around):
            raise Refused("refusal.not-near", reach=reach)
        if also is not None:
            also(at)
        return at

    def fits(at: Pose) -> bool:
        return passes(check, at)

    tried = chain(suggestions, places_round(table, fighter, around, reach))
    places = list(islice(filter(fits, tried), MOST_PLACES))
    if not places and not optional:
        return False
    area = Area((0, 0, *table.terrain.size), reach if me.pose is not None else None, rings(around, reach))
    stay = [Answer("stay", fighter)] if optional else []
    at = yield Placement(me.seat if seat is None else seat, kind, fighter, area, check, lambda: iter(places), stay)
    if not isinstance(at, Pose):
        return False
    yield from put_down(table, fighter, at)
    return True


def put_down(table: Table, fighter: int, at: Pose) -> Rule[None]:
    before = table.layout.boxes[fighter]
    table.place(fighter, at)
    table.emit("event.appears", subject=fighter, path=[(at.x, at.y)], facing=at.facing)
    mines.appear(table, fighter, before)
    if table.state.zones:
        yield from enter_zones(table, fighter, before)


def places_round(table: Table, fighter: int, around: Sequence[Box], reach: float) -> Iterator[Pose]:
    """Rings about each base, on the side of the nearest enemy first, and facing him."""
    enemies = [table.box(enemy) for enemy in table.standing(1 - table[fighter].seat)]
    own = max(BASE_SIZE[table[fighter].profile.base]) / 2
    for base in around:
        foe = min(enemies, key=lambda box: distance(base.x, base.y, box.x, box.y), default=None)
        ahead = base.facing if foe is None else bearing(base.x, base.y, foe.x, foe.y)
        for swerve in (0, 45, -45, 90, -90, 135, -135, 180):
            ux, uy = HEADINGS[(ahead + swerve) % 360]
            for share in _RING:
                far = base.half_width + own + reach * share * 0.95
                x, y = base.x + ux * far, base.y + uy * far
                yield pose(x, y, ahead if foe is None else bearing(x, y, foe.x, foe.y))
