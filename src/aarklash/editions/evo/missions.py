"""Three missions of the project's own, since the demo prints none."""

from itertools import product

from aarklash.cards.profiles import Base, Machine, Profile, Size
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.define import effect
from aarklash.editions.common.pieces import AtMost, Denies, Makes
from aarklash.editions.evo.generals import general_of
from aarklash.editions.skirmish.ground.movement import objection
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules import approach, rounds, scenarios
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.disengagement import HOLDS_BACK
from aarklash.editions.skirmish.rules.states import INERT
from aarklash.editions.skirmish.state import NO_CARD, Bounds, Fighter, Objective, Scenario
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics import aims
from aarklash.editions.skirmish.talents.immunity import IMMUNE_TO_TOXIC
from aarklash.geometry.shapes import pose
from aarklash.kernel.edition import Steps
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()
HEADHUNT, CROSSINGS, ALTARS = "headhunt", "the-three-crossings", "cast-down-the-altars"
_ROUNDS, _DEPTH, _CROSSING = 6, 10.0, 12.0
_A_POINT, _GENERAL, _ALTAR = 25, 2, 4
# Its A.P. tell `veteran` what it is worth, and count for nothing else.
_ALTAR_CARD = Profile(
    name=N_("Altar"),
    people="scenery",
    cost=60,
    size=Size.SMALL,
    base=Base.CREATURE,
    res=5,
    machine=Machine(structure=4),
)

EFFECTS = (
    effect(
        "scenario",
        "mission",
        N_("Headhunt"),
        N_("After six rounds, score 1 for every full 25 A.P. of enemies killed, and 2 more for their General."),
    ),
    effect(
        "scenario",
        "mission",
        N_("The Three Crossings"),
        N_(
            "At the end of each round from the second, score 1 for each crossing on which you have more Force. Those "
            "in rout do not count. Killing every enemy wins you every crossing for the rounds that are left."
        ),
    ),
    effect(
        "scenario",
        "mission",
        N_("Cast Down the Altars"),
        N_(
            "Each camp has two altars with RES 5 and 4 structure points. After six rounds, score 4 for each enemy "
            "altar destroyed, and 1 for every full 25 A.P. of enemies killed."
        ),
    ),
    effect(
        "state",
        "",
        N_("Scenic Element"),
        N_("It can be attacked and shot at. It has no combat dice, never moves, holds nobody back and ignores Toxic."),
        *INERT,
        AtMost(Hook.FORCE, 0),
        Denies(HOLDS_BACK),
        Makes(IMMUNE_TO_TOXIC),
        id="obstacle",
    ),
)


def missions(battlefield: Battlefield) -> tuple[Scenario, ...]:
    length, width = battlefield.length, battlefield.width
    zones = ((0.0, 0.0, _DEPTH, width), (length - _DEPTH, 0.0, length, width))
    half, names = min(_CROSSING, width / 4) / 2, (N_("North crossing"), N_("Middle crossing"), N_("South crossing"))
    crossings = tuple(
        Objective(
            (length / 2 - half, width * part / 6 - half, length / 2 + half, width * part / 6 + half), (1, 1), name
        )
        for part, name in zip((1, 3, 5), names, strict=True)
    )
    return (
        Scenario(HEADHUNT, _ROUNDS, "own", zones),
        Scenario(CROSSINGS, _ROUNDS, "own", zones, crossings),
        Scenario(ALTARS, _ROUNDS, "own", zones),
    )


@steps("approach.begin")
def set_the_table(table: Table) -> None:
    for seat in (0, 1) if table.setup.scenario.own_id == ALTARS else ():
        for part in (1, 3):
            _raise_altar(table, seat, table.terrain.size[1] * part / 4)
    approach.begin(table)


def _raise_altar(table: Table, seat: int, y: float) -> None:
    """Just ahead of its camp's zone, or as near to that as the scenery allows."""
    zone, facing = table.setup.scenario.deployment[seat], table.setup.scenario.facing(seat)
    edge, forward = (zone[2], 1) if facing == 0 else (zone[0], -1)
    name = f"{_ALTAR_CARD.name} {1 + len(_altars(table, 0) + _altars(table, 1))}"
    altar = table.enlist(Fighter(0, seat, NO_CARD, name, _ALTAR_CARD, (Borne("obstacle"),)))
    shifts = sorted(product(range(-4, 12, 2), range(-12, 13, 2)), key=lambda shift: abs(shift[0]) + abs(shift[1]))
    places = (pose(edge + forward * (6 + ahead), y + aside, facing) for ahead, aside in shifts)
    if at := next((at for at in places if objection(table, altar, at) is None), None):
        table.place(altar, at)
        table.emit("event.appears", subject=altar, path=[(at.x, at.y)], facing=at.facing)
    else:
        table.update(altar, out=True)


def _altars(table: Table, seat: int) -> list[Fighter]:
    return [one for one in table.state.fighters if one.seat == seat and one.profile == _ALTAR_CARD]


@steps("round.end")
def end_round(table: Table) -> None:
    if table.setup.scenario.own_id == CROSSINGS and table.state.round > 1:
        claims = scenarios.first_claims(table)
        for index in range(len(table.setup.scenario.objectives)):
            there = [one for one, claimed in claims.items() if claimed == index]
            held = [sum(force(table, one) for one in there if table[one].seat == seat) for seat in (0, 1)]
            if held[0] != held[1]:
                seat = int(held[1] > held[0])
                points = table.update_camp(seat, points=table.state.camps[seat].points + 1).points
                table.emit("event.holds", seat=seat, zone=index, points=points)
    rounds.end(table)


@readings(scenarios.value_of)
def value_of(table: Table, fighter: int) -> int:
    return table.cost(fighter)


@readings(scenarios.settled)
def settled(table: Table) -> bool:
    """With no enemy left, his altars are still to be cast down."""
    if not table.setup.scenario.own_id:
        return shared(scenarios.settled)(table)
    left = [bool(scenarios.alive(table, seat)) for seat in (0, 1)]
    return not all(left) and not any(left[1 - seat] and table.standing(seat) for seat in (0, 1) if not left[seat])


@steps("scenario.score")
def score(table: Table) -> Rule[None]:
    if not table.setup.scenario.own_id:
        yield from scenarios.score(table)
        return
    scenarios.conclude(table, _points(table, 0), _points(table, 1))


def _points(table: Table, seat: int) -> int:
    scenario = table.setup.scenario
    if table.setup.scenario.own_id == CROSSINGS:
        alone = bool(scenarios.alive(table, seat)) and not scenarios.alive(table, 1 - seat)
        return table.state.camps[seat].points + alone * len(scenario.objectives) * (scenario.rounds - table.state.round)
    table.emit("event.has-killed", seat=seat, cost=scenarios.losses(table, 1 - seat)[0])
    return points_so_far(table, seat)


def points_so_far(table: Table, seat: int) -> int:
    if table.setup.scenario.own_id == CROSSINGS:
        return table.state.camps[seat].points
    killed = scenarios.losses(table, 1 - seat)[0]
    if table.setup.scenario.own_id == ALTARS:
        return killed // _A_POINT + _ALTAR * sum(one.breaches > 0 and one.out for one in _altars(table, 1 - seat))
    general = general_of(table, 1 - seat, first=True)
    return killed // _A_POINT + _GENERAL * (general is not None and table[general].out)


@readings(aims.zone_to_take)
def zone_to_take(table: Table, fighter: int) -> Bounds | None:
    """Crossings score in every round, so `veteran` makes for the nearest that his friends do not hold."""
    if table.setup.scenario.own_id != CROSSINGS:
        return shared(aims.zone_to_take)(table, fighter)
    box, seat, objectives = table.box(fighter), table[fighter].seat, table.setup.scenario.objectives
    leads = [0] * len(objectives)
    for one, index in scenarios.first_claims(table).items():
        leads[index] += (one != fighter) * force(table, one) * (1 if table[one].seat == seat else -1)
    far = [
        scenarios.zone(one.bounds).distance_to(box.x, box.y) + 25 * max(lead, 0)
        for one, lead in zip(objectives, leads, strict=True)
    ]
    return objectives[far.index(min(far))].bounds
