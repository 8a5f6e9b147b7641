"""Which powers a mystic can use now, on whom, and with what X."""

from collections.abc import Iterator, Sequence
from copy import copy
from operator import itemgetter

from msgspec.structs import replace

from aarklash.editions.common.hooks import About
from aarklash.editions.common.mystic.powers import (
    CONTACT,
    IN_AURA,
    NO_RANGE,
    Aim,
    Cast,
    Power,
    School,
    figure_of,
    power_of,
)
from aarklash.editions.common.mystic.reserves import Bill, bill_for, can_pay
from aarklash.editions.skirmish.conditions import within
from aarklash.editions.skirmish.ground.spots import CASTS_FROM, nearest_spot, origin_of, sees_zone
from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines.structure import is_obstacle
from aarklash.editions.skirmish.mystic.believers import aura_of_faith
from aarklash.editions.skirmish.mystic.divination import FAITH_AT_HAND, fervour
from aarklash.editions.skirmish.mystic.incantation import gems_to_borrow
from aarklash.editions.skirmish.mystic.opposing import invocation_test, reach_of, too_afraid
from aarklash.editions.skirmish.rules.spotting import eludes, may_single_out
from aarklash.editions.skirmish.state import Zone
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE, Box, Pose, gap
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.messages import Message
from aarklash.kernel.readings import varies
from aarklash.kernel.requests import Rule

# Yes or no: whether no power of the `School` that is the style may be aimed at him.
WARDED = "warded"
# A list: the fighters from whose places he may aim a power of the `School` that is the style. The detail is its id.
RELAYS = "relays"


def attempt(effect: str) -> str:
    """The entry in `did` for having tried a power."""
    return f"tried:{effect}"


def success(effect: str) -> str:
    """The entry in `did` for having been its target, which a fighter is once a round."""
    return f"under:{effect}"


@varies
def had_it_already(table: Table, caster: int, effect: str, target: int) -> bool:
    """Whether an earlier use in this round rules a target out."""
    return success(effect) in table[target].did


def may_try(table: Table, caster: int, effect: str) -> bool:
    me, power = table[caster], power_of(table, effect)
    if me.out or me.aboard is not None or too_afraid(table, caster, power.school):
        return False
    frequency = table.modify(Hook.FREQUENCY, caster, power.frequency, About(style=effect))
    allowed = table.modify(Hook.MAY_INVOKE, caster, True, About(style=power.school))
    return allowed and me.did.count(attempt(effect)) < frequency


def affordable(table: Table, cast: Cast) -> bool:
    if power_of(table, cast.power).school is School.SPELL:
        return gems_to_borrow(table, cast) is not None
    due = fervour(table, cast).faith
    if power_of(table, cast.power).school is School.MIRACLE:
        due -= table.modify(FAITH_AT_HAND, cast.caster, 0)
    return can_pay(table, cast.caster, Bill(faith=due))


def _in_view(table: Table, caster: int, power: Power, target: int, behind: int | None = None) -> bool:
    """Where `caster` is only a relay, the mystic is `behind` him."""
    if table.modify(WARDED, target, False, about := About(caster, style=power.school)):
        return False
    if target == caster:
        return True
    if not may_single_out(table, caster, target, power.school):
        return False
    me, him = table[caster], table[target]
    # An obstacle is no fighter: all that can be done to it is harm.
    if is_obstacle(table, target) and (power.until is not None or him.seat == me.seat):
        return False
    if abs(him.level - me.level) > 1:
        return False
    if him.seat != me.seat and table.modify(Hook.UNTARGETABLE, target, False, about):
        return False
    if power.reach == CONTACT:
        return him.level == me.level and within(table, caster, target, 0)
    if power.reach == IN_AURA and not within(
        table, caster, target, aura_of_faith(table, caster if behind is None else behind)
    ):
        return False
    return not power.sight or bool(
        line_of_sight(table, caster, target, _afar(table, caster, power), purpose=power.school)
    )


def _afar(table: Table, caster: int, power: Power) -> Box | None:
    return table.modify(CASTS_FROM, caster, None) if power.school is School.SPELL else None


def _sees_the_spot(table: Table, caster: int, target: int, spot: Box) -> bool:
    """Whether he saw a fighter who has just fallen there."""
    seen = Table(table.ruleset, table.setup, copy(table.state))
    seen.place(target, Pose(spot.x, spot.y, spot.facing))
    return bool(line_of_sight(seen, caster, target, purpose=School.SPELL))


def _walls(table: Table, power: Power) -> dict[int, Zone]:
    """The zones that it may be aimed at, by the obstacles that take their blows."""
    walls = {one.body: one for one in table.state.zones if one.body is not None}
    if not walls or power.until is not None or power.many or power.reach <= CONTACT:
        return {}
    return walls if power.outcomes and all(one.only_harms() for one in power.outcomes) else {}


def _sees_the_wall(table: Table, caster: int, body: int, wall: Zone, school: School) -> bool:
    return table[caster].level <= 1 and may_single_out(table, caster, body, school) and sees_zone(table, caster, wall)


def walls_in_view(table: Table, magician: int, reach: float) -> list[int]:
    """The enemy's walls that a spell could strike, as the obstacles that take their blows."""
    return [
        wall.body
        for wall in table.state.zones
        if wall.body is not None
        and table[wall.body].seat != table[magician].seat
        and wall.patch.touches(table.box(magician), reach)
        and _sees_the_wall(table, magician, wall.body, wall, School.SPELL)
    ]


def casts(
    table: Table, caster: int, effect: str, among: Sequence[int] | None = None, spot: Box | None = None
) -> Iterator[Cast]:
    """Every way to use a power now on one target. Whether he is in range is only found out afterwards."""
    if not may_try(table, caster, effect):
        return
    power, seat = power_of(table, effect), table[caster].seat
    seats = {Aim.FRIEND: (seat,), Aim.ENEMY: (1 - seat,), Aim.ANYONE: (1 - seat, seat)}.get(power.aim, ())
    walls = _walls(table, power) if table.state.zones else {}
    if among is None:
        among = [*(one for side in seats for one in table.standing(side)), *walls] if seats else [caster]
    relays: tuple[int, ...] = ()
    if (seats or power.reach > 0 or power.reach == IN_AURA) and not spot:
        relays = table.modify(RELAYS, caster, relays, About(style=power.school, detail=effect))
    for target in among:
        if had_it_already(table, caster, effect, target) or (seats and table[target].seat not in seats):
            continue
        ways = [
            cast
            for x in (power.choices[:1] if power.many else power.choices)
            if (power.needs is None or power.needs.holds(table, caster, About(target, figure=x)))
            and affordable(table, cast := Cast(caster, effect, (target,), x, spot=spot))
        ]
        if target in walls:
            if _sees_the_wall(table, caster, target, walls[target], power.school):
                yield from (replace(way, spot=_where(table, way, target)) for way in ways)
            continue
        if ways and (_sees_the_spot(table, caster, target, spot) if spot else _in_view(table, caster, power, target)):
            yield from ways
        for relay in relays if ways else ():
            if not seats or _in_view(table, relay, power, target, caster):
                yield from (replace(way, relay=relay) for way in ways)


def usable(table: Table, caster: int, effect: str) -> bool:
    return next(casts(table, caster, effect), None) is not None


def _where(table: Table, cast: Cast, target: int) -> Box:
    """A wall is struck where it is nearest."""
    wall = next((one for one in table.state.zones if one.body == target), None)
    return table.box(target) if wall is None else nearest_spot(wall, origin_of(table, cast.origin))


def distance_to(table: Table, cast: Cast, target: int) -> float:
    if target == cast.origin:
        return 0.0
    base = _afar(table, cast.origin, power_of(table, cast.power)) or table.box(cast.origin)
    return gap(base, cast.spot or _where(table, cast, target))


def in_range(table: Table, cast: Cast, target: int) -> bool:
    reach = reach_of(table, cast.caster, power_of(table, cast.power))
    return reach == NO_RANGE or distance_to(table, cast, target) <= reach + TOLERANCE


def reaches(table: Table, cast: Cast) -> bool:
    """For an edition that measures before the roll. A cast that reaches nobody is told in the log."""
    if any(in_range(table, cast, target) for target in cast.targets):
        return True
    table.emit("event.too-far", target=cast.target, name=cast.power, far=distance_to(table, cast, cast.target))
    return False


def aim(table: Table, ways: Sequence[Cast]) -> Rule[Cast | None]:
    """Let the player pick among the ways to use one power, or think better of it."""
    caster, effect = ways[0].caster, ways[0].power
    seat, power, facts = table[caster].seat, power_of(table, effect), {"subject": caster, "name": effect}
    nearest_first = sorted({way.target: distance_to(table, way, way.target) for way in ways}.items(), key=itemgetter(1))
    options = [Answer("aim", caster, target, name=effect) for target, _ in nearest_first]
    cancel = [] if power.aim is Aim.SELF else [Answer("cancel", caster)]
    answer = yield from choose(seat, "aim", options + cancel, **facts)
    every, ways = ways, [way for way in ways if way.target == answer.target]
    if not ways or (yield from eludes(table, ways[0].target, caster)):
        return None
    if any(way.relay is not None for way in ways):
        ways = yield from _through_one(table, ways)
    if power.many:
        others = {way.target for way in every if way.relay == ways[0].relay} - {answer.target}
        return (yield from _more_targets(table, ways[0], [option for option in options if option.target in others]))
    options = [Answer("intensity", caster, answer.target, (way.x, *_terms(table, way)), effect) for way in ways]
    return ways[options.index((yield from choose(seat, f"{power.school}-x", options, **facts)))]


def _through_one(table: Table, ways: list[Cast]) -> Rule[list[Cast]]:
    """The player picks where a power is used from. The caster's own place comes first, if it is near enough."""
    caster, effect = ways[0].caster, ways[0].power
    origins = dict.fromkeys(way.origin for way in sorted(ways, key=lambda way: not in_range(table, way, way.target)))
    options = [Answer("relay", caster, origin, name=effect) for origin in origins]
    answer = yield from choose(table[caster].seat, "relay", options, subject=caster, name=effect)
    ways = [way for way in ways if way.origin == answer.target]
    # What a power with no target does at its caster's place, or to him, it does at the relay's, or to him.
    return [replace(way, targets=(way.origin,)) for way in ways] if power_of(table, effect).aim is Aim.SELF else ways


def _terms(table: Table, cast: Cast) -> tuple[int, int]:
    """How many gems or T.F. a cast takes, and its difficulty."""
    power = power_of(table, cast.power)
    return bill_for(power.price, table, cast).total, figure_of(power.difficulty or 0, table, cast)


def _more_targets(table: Table, cast: Cast, options: list[Answer]) -> Rule[Cast]:
    power, caster = power_of(table, cast.power), cast.caster
    while options and cast.x + 1 in power.choices and affordable(table, wider := replace(cast, x=cast.x + 1)):
        if power.needs is not None and not power.needs.holds(table, caster, About(cast.target, figure=wider.x)):
            break
        facts = {"subject": caster, "name": cast.power, "targets": cast.targets}
        answer = yield from choose(table[caster].seat, "aim-more", [Answer("enough", caster), *options], **facts)
        if answer.target is None:
            break
        options.remove(answer)
        if not (yield from eludes(table, answer.target, caster)):
            cast = replace(wider, targets=(*cast.targets, answer.target))
    return cast


def remark_on(table: Table, caster: int, effect: str, target: int) -> Message | None:
    """What measuring would tell a player about a target."""
    cast = Cast(caster, effect, (target,), power_of(table, effect).choices[0])
    if table[target].pose is None or table[caster].pose is None:
        return None
    if not in_range(table, cast, target):
        return Message("remark.out-of-range", {"far": distance_to(table, cast, target), "futile": True})
    if power_of(table, effect).school is School.WONDER:
        return None
    test = invocation_test(table, cast)
    return Message("remark.shot", {"difficulty": test.difficulty, "bonus": test.bonus})
