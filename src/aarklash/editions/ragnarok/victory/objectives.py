"""The scenarios that are fought over places: War of positions and Scorched earth (10-1.2, 10-1.3)."""

from aarklash.cards.profiles import Base, Profile, Size
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.pieces import AtMost, Denies, Makes, Sets, X
from aarklash.editions.ragnarok.deployment.battlefields import AMBUSH, ENTRENCHMENT, INTERCEPTION, zones
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.room import ahead_of, settle
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.state import Fighter, Objective, Setup, Unit
from aarklash.editions.ragnarok.victory.scenarios import Goal, Terms
from aarklash.geometry.shapes import Point, Pose, pose
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_

_VALUES, _CONTROL, _HOMELAND, _STORES = "objective-values", "objective-control", "objectives-at-home", "stores"
_RADIUS, _POINTS = 12.0, 100
_RES, _STRUCTURE = 6, 5
# How far behind the front of its zone a camp's own objectives stand.
_BEHIND = 18.0
# Stores stand further forward, or an attacker on foot would arrive too late.
_STORES_BEHIND = 4.0


def _heart(setup: Setup, seat: int, aside: float = 0.0, behind: float = _BEHIND) -> Pose:
    """A place in a camp's zone. `aside` is a part of the zone's width, from its middle."""
    (left, top, right, bottom), facing = zones(setup, seat)[0]
    middle = pose((left + right) / 2 + aside * min(right - left, 150), (top + bottom) / 2, facing)
    surrounded = seat == setup.scenario.first and setup.scenario.deployment in (AMBUSH, ENTRENCHMENT)
    return middle if surrounded else ahead_of(middle, facing, max((bottom - top) / 2 - behind, 0))


def _contested(setup: Setup) -> list[Point]:
    """The middle of the table, and a place on either side that is no nearer to one camp than to the other."""
    x, y = setup.battlefield.length / 2, setup.battlefield.width / 2
    left, top, *_ = zones(setup, setup.scenario.first)[0].area
    wing = min(x * 2 / 3, 60)
    dx, dy = {INTERCEPTION: (y / 2, y / 2), AMBUSH: (wing, y - top), ENTRENCHMENT: (x - left, y - top)}.get(
        setup.scenario.deployment, (wing, 0)
    )
    return [(x, y), (x - dx, y - dy), (x + dx, y + dy)]


def _positions(setup: Setup) -> tuple[Objective, ...]:
    places = _contested(setup)
    if _HOMELAND in setup.options:
        places += [(at.x, at.y) for at in (_heart(setup, seat) for seat in (0, 1))]
    return tuple(
        Objective(x=x, y=y, radius=_RADIUS, points=_POINTS * (2 if _VALUES in setup.options and not number else 1))
        for number, (x, y) in enumerate(dict.fromkeys(places))
    )


def _strength(field: Field, seat: int, place: Objective) -> int:
    """The A.P. of a camp's fighters who have any of their base in the circle."""
    units = [one for one in field.around((place.x, place.y, place.x, place.y), place.radius) if one.seat == seat]
    present = [one for unit in units for one in unit.members if field[one].pose]
    return sum([field.cost(one) for one in present if field.box(one).distance_to(place.x, place.y) <= place.radius])


def _weight(field: Field, seat: int, place: Objective) -> float:
    if field.plays_with(_HOMELAND) and not field.plays_with(_CONTROL):
        for owner, weight in ((1 - seat, 2.0), (seat, 0.5)):
            areas = [zone.area for zone in zones(field.setup, owner)]
            if any(left < place.x < right and top < place.y < bottom for left, top, right, bottom in areas):
                return weight
    return 1.0


def _held(field: Field, seat: int) -> int:
    points = 0.0
    for place in field.setup.scenario.objectives:
        own = _strength(field, seat, place)
        if field.plays_with(_VALUES) or field.plays_with(_CONTROL):
            own = place.points * (own > _strength(field, 1 - seat, place))
        points += own * _weight(field, seat, place)
    return int(points)


def _circles(field: Field, seat: int) -> tuple[Goal, ...]:
    places = field.setup.scenario.objectives
    return tuple(Goal(one.x, one.y, one.radius, _weight(field, seat, one) * one.points / _POINTS) for one in places)


def _store_places(setup: Setup) -> tuple[Objective, ...]:
    places = [_heart(setup, setup.scenario.first, aside, _STORES_BEHIND) for aside in (0, -0.3, 0.3)]
    return tuple(Objective(x=at.x, y=at.y, points=_POINTS, res=_RES, structure=_STRUCTURE) for at in places)


def _build(field: Field) -> None:
    """Each is an inert fighter of the defender's, so that it is shot at and attacked like any other."""
    seat = field.setup.scenario.first
    for number, place in enumerate(field.setup.scenario.objectives, 1):
        name = field.edition.templates["unit.stores"].format(number=number)
        card = Profile(name=name, people=_STORES, cost=0, size=Size.LARGE, base=Base.LARGE_CREATURE, res=place.res)
        unit, at = field.enlist(Unit(0, seat, name, ())), pose(place.x, place.y, 270)
        built = field.recruit(Fighter(0, seat, unit, card, (Borne(_STORES, place.structure),)))
        settle(field, unit, {built: at}, at)
        field.update_unit(unit, pose=field[built].pose)


def _stores(field: Field) -> list[Fighter]:
    return [one for one in field.state.fighters if one.profile.people == _STORES]


def _burnt(field: Field, seat: int) -> int:
    attacks = seat != field.setup.scenario.first
    stores = zip(_stores(field), field.setup.scenario.objectives, strict=False)
    return sum([place.points for one, place in stores if one.out == attacks])


def _to_burn(field: Field, seat: int) -> tuple[int, ...]:
    return tuple(one.id for one in _stores(field) if not one.out and one.seat != seat)


EFFECTS = (
    effect(
        "scenario",
        "",
        N_("War of positions"),
        N_(
            "Three circles lie between the armies. When the last round ends, each player scores the A.P. of his "
            "fighters who are in them."
        ),
        card=Terms(_held, _positions, goals=_circles),
    ),
    effect(
        "scoring",
        "",
        N_("Objective values"),
        N_("In a War of positions, the camp with most A.P. in a circle wins it: 200 points in the middle, else 100."),
    ),
    effect(
        "scoring",
        "",
        N_("Objective control"),
        N_("In a War of positions, the camp with most A.P. in a circle controls it. All circles are worth the same."),
    ),
    effect(
        "option",
        "",
        N_("Objectives at home"),
        N_(
            "In a War of positions, each deployment zone has a circle too. Unless only control counts, a circle scores "
            "double in the enemy's zone, and half in one's own."
        ),
    ),
    effect(
        "scenario",
        "",
        N_("Scorched earth"),
        N_(
            "The camp with the first zone guards three stores, each of RES 6 and 5 Structure Points. Its enemy scores "
            "100 for each that he destroys, and it scores 100 for each that still stands."
        ),
        card=Terms(
            _burnt,
            _store_places,
            _build,
            settled=lambda field: all(one.out for one in _stores(field)),
            goals=lambda field, seat: tuple(
                Goal(one.pose.x, one.pose.y, _RADIUS) for one in _stores(field) if one.pose
            ),
            quarry=_to_burn,
        ),
    ),
    mark(
        N_("Stores"),
        N_("An objective with X Structure Points. It loses one for each Wound of a shot or an attack."),
        Sets(Hook.WOUND_LEVELS, X()),
        AtMost(Hook.COMBAT_DICE, 0),
        AtMost(Hook.DOMINATION, 0),
        Denies(Hook.MAY_ATTACK),
        *(Makes(hook) for hook in (Hook.INERT, Hook.UNALTERABLE, Hook.FEARLESS, Hook.STEADFAST)),
    ),
)
