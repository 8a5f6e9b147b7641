"""Deployment: packs of cards laid face down and, once they are turned over, the Scouts (2.3)."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from aarklash.editions.common.offers import passes
from aarklash.editions.ragnarok.deployment.battlefields import AMBUSH, Zone, is_first, zones
from aarklash.editions.ragnarok.field import Field, bounds_of
from aarklash.editions.ragnarok.ground.placing import UnitPlacement, placed
from aarklash.editions.ragnarok.ground.ranks import Ranks, ranks_of
from aarklash.editions.ragnarok.ground.room import CLEARANCE, check_room, form_up, obstacles
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.lead import count_refusals, puts_off, whose_turn
from aarklash.editions.ragnarok.rules.moments import for_everyone
from aarklash.editions.ragnarok.state import Pack, Shape, Unit
from aarklash.editions.ragnarok.units.measures import mov, mov_of
from aarklash.editions.ragnarok.units.states import set_shape
from aarklash.geometry.shapes import HEADINGS, Box, Pose, distance, gap, overlap, pose
from aarklash.kernel.decisions import Answer, Area
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.errors import Refused
from aarklash.kernel.requests import Rule

steps = Steps()
RESERVE_SHARE, AMBUSH_SHARE = 0.2, 0.3
# A hook, for all its members: whether a Unit may stay in reserve. It starts at yes.
MAY_WAIT = "may-wait"
_STRIDE = 2.5


def mustered(field: Field, seat: int) -> list[Unit]:
    own = [one for one in field.state.units if one.seat == seat and one.members and not one.aboard]
    return [one for one in own if not field.inert(one)]


@steps("approach.begin")
def begin(field: Field) -> None:
    count_refusals(field, [len(mustered(field, seat)) for seat in (0, 1)])
    field.then(
        for_everyone(Hook.MUSTERED),
        step("scenario.prepare"),
        step("command.appoint"),
        step("tactics.roll"),
        step("approach.lay"),
        step("approach.reveal"),
        step("approach.scouts"),
        for_everyone(Hook.DEPLOYED),
        step("round.begin"),
    )


def scouts(field: Field, unit: Unit) -> bool:
    return field.listens(Hook.SCOUTS, unit.members[0]) and field.all(Hook.SCOUTS, unit.id)


def _awaited(field: Field, seat: int) -> list[int]:
    """Its Units that are laid as packs."""
    return [one.id for one in mustered(field, seat) if one.pose is None and not scouts(field, one)]


def cards_in(field: Field, unit: int) -> int:
    return len({field[one].profile for one in field.unit(unit).members})


def charging_range(field: Field, unit: int) -> float:
    return 2 * max(mov_of(field, group[0]) for group in field.groups(field.unit(unit).members))


class Deployment:
    """Where a seat may put each of its Units."""

    def __init__(self, field: Field, seat: int, units: Sequence[int]) -> None:
        self.field, self.seat, self.units, self.zones = field, seat, units, zones(field.setup, seat)
        if field.setup.scenario.deployment not in field.ruleset.effects:
            self.zones = (Zone((0, 0, *field.terrain.size), self.zones[0].facing),)
        self.packs = field.state.camps[seat].packs
        self._cramped: dict[int, bool] = {}

    @cached_property
    def _laid(self) -> list[tuple[int, Box]]:
        return [
            (one.unit, ranks_of(self.field, one.unit, one.shape).footprint(one.pose)) for one in self.packs if one.pose
        ]

    def check(self, unit: int, at: Pose, shape: Shape | None) -> Pack:
        shape = shape or self.field.unit(unit).shape
        try:
            self._check(unit, ranks_of(self.field, unit, shape), at, strictly=True)
        except Refused:
            if not self.cramped(unit):
                raise
            self._check(unit, ranks_of(self.field, unit, shape), at, strictly=False)
        return Pack(unit, cards_in(self.field, unit), at, shape)

    def cramped(self, unit: int) -> bool:
        """With no lawful place left, a Unit goes anywhere in its zone, and its bases make room when it is revealed."""
        if unit not in self._cramped:
            self._cramped[unit] = next(self.places(unit, strictly=True), None) is None
        return self._cramped[unit]

    def _zone_of(self, box: Box) -> Zone | None:
        return next((zone for zone in self.zones if box.within(*zone.area)), None)

    def _check(self, unit: int, ranks: Ranks, at: Pose, *, strictly: bool) -> None:
        field, footprint = self.field, ranks.footprint(at)
        zone = self._zone_of(ranks.footprint(at, CLEARANCE / 2) if strictly else Box(at, 0, 0))
        if zone is None:
            raise Refused("refusal.outside-zone")
        if not strictly:
            return
        for other, covered in self._laid:
            if other != unit and overlap(footprint, covered):
                raise Refused("refusal.on-unit", target=other)
        check_room(field, unit, ranks, at)
        self._check_range(unit, ranks, at)
        self._check_shares(unit, zone)

    def allows(self, unit: int, ranks: Ranks, at: Pose, *, strictly: bool) -> bool:
        return passes(self._check, unit, ranks, at, strictly=strictly)

    def _check_range(self, unit: int, ranks: Ranks, at: Pose) -> None:
        reach = charging_range(self.field, unit)
        for pack in self.field.state.camps[1 - self.seat].packs:
            if pack.pose and distance(at.x, at.y, pack.pose.x, pack.pose.y) <= reach:
                raise Refused("refusal.within-charge", reach=reach)

    def _check_shares(self, unit: int, zone: Zone | None) -> None:
        """Those who ambush must leave enough for the other side of the strip."""
        field = self.field
        if field.setup.scenario.deployment != AMBUSH or is_first(field.setup, self.seat):
            return
        whole = sum([field.worth(one.id) for one in mustered(field, self.seat)])
        laid = [(pack.unit, pack.pose) for pack in self.packs]
        for other in self.zones:
            away = [one for one, at in laid if at is None or self._zone_of(Box(at, 0, 0)) != other]
            if other != zone and whole - sum(map(field.worth, [*away, unit])) < AMBUSH_SHARE * whole:
                raise Refused("refusal.ambush-share")

    def check_reserve(self, answer: Answer) -> None:
        if answer.verb != "reserve" or answer.subject is None:
            return
        field, unit = self.field, answer.subject
        if any(
            field[one].army_standard or one == field.state.camps[self.seat].chief for one in field.unit(unit).members
        ):
            raise Refused("refusal.reserve-of-chief")
        if not field.all(MAY_WAIT, unit, True):
            raise Refused("refusal.must-deploy", subject=unit)
        army = mustered(field, self.seat)
        held = {one.id for one in army if one.in_reserve} | {pack.unit for pack in self.packs if pack.pose is None}
        if sum(map(field.worth, [*held, unit])) > RESERVE_SHARE * sum([field.worth(one.id) for one in army]):
            raise Refused("refusal.reserve-full")
        self._check_shares(unit, None)

    def places(self, unit: int, *, strictly: bool) -> Iterator[Pose]:
        """Along the front of each zone from its middle outwards, then further back."""
        ranks = ranks_of(self.field, unit)
        rows = [rows_in(zone, ranks) for zone in self.zones]
        for depth in range(max(map(len, rows))):
            for at in (at for zone in rows for row in zone[depth : depth + 1] for at in row):
                if self.allows(unit, ranks, at, strictly=strictly):
                    yield at

    def suggest(self) -> Iterator[Answer]:
        unit = self.units[0]
        return (placed(unit, at) for at in self.places(unit, strictly=not self.cramped(unit)))


def rows_in(zone: Zone, ranks: Ranks) -> list[Iterator[Pose]]:
    left, top, right, bottom = zone.area
    (ux, uy), x, y = HEADINGS[zone.facing], (left + right) / 2, (top + bottom) / 2
    deep, wide = (right - left, bottom - top)[:: 1 if zone.facing % 180 == 0 else -1]
    ahead, aside = (max(whole - own - CLEARANCE, 0) / 2 for whole, own in ((deep, ranks.depth), (wide, ranks.width)))

    def row(forward: float) -> Iterator[Pose]:
        for number in range(2 * int(aside / _STRIDE) + 1):
            beside = (number + 1) // 2 * (-1) ** number * _STRIDE
            yield pose(x + ux * forward - uy * beside, y + uy * forward + ux * beside, zone.facing)

    return [row(ahead - number * 2 * _STRIDE) for number in range(int(ahead / _STRIDE) + 1)]


def _decision(deployment: Deployment, kind: str, delays: Sequence[Answer]) -> UnitPlacement:
    options = [*delays, *(Answer("reserve", unit) for unit in deployment.units)]
    area = Area((0, 0, *deployment.field.terrain.size))
    checks = (deployment.check, deployment.suggest, options, deployment.check_reserve)
    return UnitPlacement(deployment.seat, kind, deployment.units, area, *checks, places_first=True)


@steps("approach.lay")
def lay(field: Field) -> Rule[None]:
    awaited = [_awaited(field, seat) for seat in (0, 1)]
    left = [len(units) > len(camp.packs) for units, camp in zip(awaited, field.state.camps, strict=True)]
    if not any(left):
        return
    seat, delays = whose_turn(field, left)
    packs = field.state.camps[seat].packs
    laid = {pack.unit for pack in packs}
    decision = _decision(Deployment(field, seat, [one for one in awaited[seat] if one not in laid]), "deploy", delays)
    decision.secret = True
    reply = yield decision
    field.then(step("approach.lay"))
    if not puts_off(field, seat, reply):
        pack = reply if isinstance(reply, Pack) else Pack(reply.subject, 0)
        field.update_camp(seat, packs=(*packs, pack))
        field.emit("event.lays" if pack.pose else "event.holds-back", seat=seat, cards=pack.cards)


def take_place(field: Field, pack: Pack) -> None:
    if pack.pose is None or pack.shape is None:
        field.update_unit(pack.unit, in_reserve=True, unknown=True)
    else:
        set_shape(field, pack.unit, pack.shape)
        form_up(field, pack.unit, pack.pose)
        field.emit("event.deploys", subject=pack.unit)


class _Scouting(Deployment):
    """Anywhere out of the enemy's marching range."""

    def __init__(self, field: Field, seat: int, units: Sequence[int]) -> None:
        super().__init__(field, seat, units)
        x, y = field.terrain.size
        own = self.zones[0]
        self.zones = (Zone((0, y / 2, x, y) if own.facing == 270 else (0, 0, x, y / 2), own.facing), *self.zones)

    def _check(self, unit: int, ranks: Ranks, at: Pose, *, strictly: bool) -> None:
        field, footprint = self.field, ranks.footprint(at)
        if not Box(at, 0, 0).within(0, 0, *field.terrain.size):
            raise Refused("refusal.unit-off-table")
        if not strictly:
            return
        check_room(field, unit, ranks, at)
        for box, other in obstacles(field, bounds_of([footprint], 30), 0, (unit,)):
            if other and other.seat != self.seat and gap(footprint, box) <= mov(field, other.id):
                raise Refused("refusal.within-march", target=other.id)

    def _check_shares(self, unit: int, zone: Zone | None) -> None:
        return


@steps("approach.scouts")
def scout(field: Field) -> Rule[None]:
    awaited = [[one.id for one in mustered(field, seat) if not (one.pose or one.in_reserve)] for seat in (0, 1)]
    if not any(awaited):
        return
    seat, delays = whose_turn(field, list(map(bool, awaited)))
    reply = yield _decision(_Scouting(field, seat, awaited[seat]), "deploy-scouts", delays)
    field.then(step("approach.scouts"))
    if not puts_off(field, seat, reply):
        take_place(field, reply if isinstance(reply, Pack) else Pack(reply.subject, 0))
        if not isinstance(reply, Pack):
            field.emit("event.holds-back", seat=seat)
