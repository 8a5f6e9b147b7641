"""Impact, Irrepressible and Mowing (appendix 6)."""

from math import ceil

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Denies, Makes
from aarklash.editions.ragnarok.activation.charges import ASSAILABLE, approach, charge_reach
from aarklash.editions.ragnarok.activation.fleeing import FLED
from aarklash.editions.ragnarok.activation.marching import HALF_TURN, MANOEUVRES, QUARTER_TURN, March
from aarklash.editions.ragnarok.activation.reactions import MEETS_HEAD_ON
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.contact import close_in
from aarklash.editions.ragnarok.ground.room import Obstacle, ahead_of, on_table, way
from aarklash.editions.ragnarok.ground.sight import faces
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines.common import bars, machine_ability, under
from aarklash.editions.ragnarok.machines.mobile import SLIDE
from aarklash.editions.ragnarok.melee.assaults import strike_home
from aarklash.editions.ragnarok.pieces import Script, When
from aarklash.editions.ragnarok.rules.dice import Pool, successes, test_of
from aarklash.editions.ragnarok.rules.wounds import inflict
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.measures import able, is_loose, mov_of
from aarklash.geometry.shapes import HEADINGS, Box, Pose, bearing, distance
from aarklash.kernel.decisions import Answer, choose, choose_routinely
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

ODOMETER, COVERED, RUNNING = "on-wheels", "distance-covered", "gathered-speed"
STANDING_ORDERS = {"chariots": ("drive-on", "keep-speed")}
_SECTION, _BLADE, _BUMPER = 10, 1.5, 0.3
_DODGE_LOOSE, _DODGE_CLOSE, _LEAP = 6, 8, 2


def covered(field: Field, machine: int) -> float:
    """How far it has moved in this round."""
    return borne.x if (borne := field.kit(machine).find(COVERED)) else 0


def _count(field: Field, machine: int, borne: Borne, about: About) -> Rule[None]:
    """Sliding sideways to lie flat against an enemy is no part of the distance."""
    start, end = about.detail
    far = max(
        (end.x - start.x) * HEADINGS[at.facing][0] + (end.y - start.y) * HEADINGS[at.facing][1] for at in (start, end)
    )
    total = Borne(COVERED, round(covered(field, machine) + max(far, 0), 1), Until.ROUND)
    for one in field.fellows(machine):
        field.bear(one, (*(own for own in field[one].effects if own.effect != COVERED), total))
    yield from ()


def _in_front(field: Field, machine: int) -> list[int]:
    base = field.box(machine)
    at = ahead_of(Pose(base.x, base.y, base.facing), base.facing, base.half_depth + _BUMPER / 2)
    found = under(field, Box(at, 2 * base.half_width - 0.1, _BUMPER), field[machine].level)
    return [one for one in found if field[one].unit != field[machine].unit]


def _impact(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    unit, charging = field[bearer].unit, about.style == "charge"
    far = 2 * mov_of(field, bearer) if field.has(bearer, RUNNING) else covered(field, bearer)
    strength = int(borne.x) * max(ceil(round(far, 1) / _SECTION), 1)
    reach = (
        charge_reach(field, unit) if charging else March(field, unit, field.unit(unit).order or Order.MARCH).span()[1]
    )
    while not field[bearer].out:
        victims = [(machine, one) for machine in field.fellows(bearer) for one in _in_front(field, machine)]
        for machine, one in victims:
            field.emit("event.runs-into", subject=machine, target=one, strength=strength)
            yield from inflict(field, machine, [one], [("effect.impact", strength)], About(style=borne.effect))
        if not victims or field[bearer].out or any(able(field, one) for _, one in victims):
            return
        if not (yield from _drives_on(field, unit, reach - covered(field, bearer), charging=charging)):
            return


def _clear_ahead(field: Field, unit: int, reach: float) -> tuple[float, Obstacle | None]:
    heading = field.pose(unit).facing
    roads = [way(field, unit, box, heading, reach, lambda one: True) for box in field.boxes(unit)]
    length, stopper, _ = min(roads, key=lambda road: road.length)
    while length > 0 and not all(
        on_table(field, box_at(at, field[one].profile.base)) for one, at in _shifted(field, unit, length).items()
    ):
        length, stopper = max(length - 0.5, 0), None
    return length, stopper


def _shifted(field: Field, unit: int, length: float) -> dict[int, Pose]:
    heading = field.pose(unit).facing
    return {one: ahead_of(at, heading, length) for one in field.unit(unit).members if (at := field[one].pose)}


def _drives_on(field: Field, unit: int, left: float, *, charging: bool) -> Rule[bool]:
    """Straight on to the next miniature. Returns whether it has met one."""
    me, start = field.unit(unit), field.pose(unit)
    if any(box.facing != start.facing for box in field.boxes(unit)):
        return False
    length, stopper = _clear_ahead(field, unit, max(left, 0))
    other = stopper.unit if stopper else None
    options = [Answer("drive-on", unit), Answer("pull-up", unit)]
    first = options[::-1] if other and other.seat == me.seat else options
    if length < _BUMPER or (yield from choose(me.seat, "drive-on", first, subject=unit, reach=length)) == options[1]:
        return False
    field.place(unit, _shifted(field, unit, length), ahead_of(start, start.facing, length))
    field.emit("event.moves", subject=unit, length=length)
    if other and other.seat != me.seat and not field.unit(unit).engaged:
        ways = approach(field, unit, other.id, SLIDE, charging=charging)
        if ways and ways.possible():
            close_in(field, unit, ways.places())
    yield from field.witness(Hook.MOVED, me.members, About(style=Order.CHARGE, detail=(start, field.pose(unit))))
    met = set(field.engaged_with(unit))
    if other and other.id in met and other.id not in me.charged and not other.engaged:
        yield from strike_home(field, unit, other.id, charging, False, [])
    return other is not None and field.unit(unit).pose is not None


def _mow(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    """The blades are on the axle, so they sweep from where its middle was to where it is."""
    start, end = about.detail
    length, heading = distance(start.x, start.y, end.x, end.y), bearing(start.x, start.y, end.x, end.y)
    for machine in field.fellows(bearer) if length else ():
        if not able(field, machine):
            continue
        base, deed = field.box(machine), f"{borne.effect}:{machine}"
        lane = Box(
            ahead_of(Pose(base.x, base.y, heading), heading, -length / 2), 2 * (base.half_width + _BLADE), length
        )
        touched = [one for one in under(field, lane, field[machine].level) if deed not in field[one].did]
        touched = [one for one in touched if field[one].unit != field[machine].unit]
        for group in field.groups([one for one in touched if not field.inert(field.unit_of(one))]):
            field.update_each({one: {"did": (*field[one].did, deed)} for one in group})
            loose = is_loose(field, field[group[0]].unit)
            against = [("effect.mowing", _DODGE_LOOSE if loose else _DODGE_CLOSE)]
            against += [("source.leaps-the-blades", -_LEAP)] * field.has(group[0], "leap")
            field.emit("event.blades", subject=machine, target=group[0])
            dice = yield Pool(test_of(field, group[0], Stat.INI, *against), len(group))
            for one in group[successes(dice) :]:
                yield from inflict(field, machine, [one], [("effect.mowing", int(borne.x))], About(style=borne.effect))


def _is_fast(field: Field, machine: int) -> bool:
    me = field.unit_of(machine)
    stopped = me.engaged or (me.morale is Morale.ROUT and FLED not in me.did)
    return not stopped and covered(field, machine) > mov_of(field, machine) + 0.1


def _pull_up(field: Field, machine: int) -> None:
    if field.has(machine, RUNNING):
        field.emit("event.pulls-up", subject=machine)
        for one in field.fellows(machine):
            field.lose(one, RUNNING)


def _keep_speed(field: Field, machine: int, borne: Borne, about: About) -> Rule[None]:
    options = [Answer("keep-speed", machine), Answer("pull-up", machine)][not _is_fast(field, machine) :]
    if (yield from choose_routinely(field[machine].seat, "keep-speed", options, subject=machine)).verb == "pull-up":
        _pull_up(field, machine)
    elif not field.has(machine, RUNNING):
        field.emit("event.gathers-speed", subject=machine)
        for one in field.fellows(machine):
            field.gain(one, RUNNING)


def _slows(field: Field, machine: int, borne: Borne, about: About) -> Rule[None]:
    if not _is_fast(field, machine):
        _pull_up(field, machine)
    yield from ()


def _outruns(field: Field, machine: int, about: About) -> bool:
    if about.other is None or field.unit_of(machine).engaged:
        return False
    weak = field.value(about.other, Stat.STR) < field.value(machine, Stat.RES)
    return weak and not faces(field, field[machine].unit, field[about.other].unit)


EFFECTS = (
    machine_ability(
        N_("Impact/X"),
        N_(
            "When it charges or engages, friend and foe against its front suffer a Damage Roll, of STR X for each "
            "10 cm begun. If all are killed it may drive on, and strikes the next with the same STR."
        ),
        Script(Hook.CHARGED_HOME, _impact),
        grants=(ODOMETER,),
    ),
    machine_ability(
        N_("Irrepressible"),
        N_("If it moves further than its MOV and does not stop, it has gathered speed until it slows down or fights."),
        Script(Hook.ORDER_DONE, _keep_speed),
        grants=(ODOMETER,),
    ),
    machine_ability(
        N_("Mowing/X"),
        N_(
            "Friend and foe within 1.5 cm of its sides as it moves test INI: at 8 in close formation, otherwise at 6, "
            "and 2 less with Leap. Whoever fails suffers a Damage Roll of STR X."
        ),
        Script(Hook.MOVED, _mow),
    ),
    mark(N_("On wheels"), N_("The distance that it covers in a round is counted."), Script(Hook.MOVED, _count)),
    mark(N_("Distance covered/X"), N_("It has moved X cm in this round."), tags=("distance",)),
    mark(
        N_("Gathered speed"),
        N_(
            "It turns only by curves, and its Impact counts twice its MOV. It counter-charges whoever assails it from "
            "the front, and only those whose STR matches its RES can assail it from elsewhere."
        ),
        bars(MANOEUVRES, QUARTER_TURN, HALF_TURN),
        Denies(ASSAILABLE, when=When(_outruns)),
        Makes(MEETS_HEAD_ON),
        Script(Hook.UPKEEP, _slows),
        Script(Hook.ROUTED, _slows),
    ),
)
