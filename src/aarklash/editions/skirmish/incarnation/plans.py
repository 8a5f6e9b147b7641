"""What a scenario card wants of each of `veteran`'s fighters, and how they hinder the enemy's."""

from aarklash.editions.skirmish.incarnation import goals
from aarklash.editions.skirmish.incarnation.goals import Standing, goal_of, places_of
from aarklash.editions.skirmish.incarnation.quests import duel_of, kept_apart
from aarklash.editions.skirmish.incarnation.roles import ledger_of
from aarklash.editions.skirmish.rules.scenarios import zone
from aarklash.editions.skirmish.state import Bounds
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Pose, distance, pose

_GRID = 4.0


def by_cards(table: Table) -> bool:
    return table.setup.scenario.victory == "cards"


def _is_open(table: Table, seat: int) -> bool:
    return goals.standing(table, seat) in (Standing.OPEN, Standing.HELD)


def _way(table: Table, fighter: int, place: Bounds) -> float:
    box = table.box(fighter)
    return zone(place).distance_to(box.x, box.y)


def _due(table: Table, fighter: int, place: Bounds) -> Bounds | None:
    """Ground that counts only at the end is made for once there is a round to spare, and no more."""
    rounds_left = table.setup.scenario.rounds - table.state.round + 1
    return place if _way(table, fighter, place) >= 1.5 * table.mov(fighter) * (rounds_left - 2) else None


def _site(table: Table, fighter: int, able: list[int]) -> Bounds | None:
    """Each site goes to the free fighter who is soonest there, and then to the next."""
    seat = table[fighter].seat
    sites = [place for site, place in enumerate(places_of(table, seat)) if site not in ledger_of(table, seat).burnt]
    free = [one for one in able if one == fighter or not table.foes(one)]
    ways = sorted((_way(table, one, place) / max(table.mov(one), 1), one, place) for one in free for place in sites)
    sent: dict[int, Bounds] = {}
    for most in (1, 2):
        for _, one, place in ways:
            if one not in sent and list(sent.values()).count(place) < most:
                sent[one] = place
    return sent.get(fighter)


def _swiftest(table: Table, able: list[int], place: Bounds, count: int) -> list[int]:
    return sorted(able, key=lambda one: (bool(table.foes(one)), _way(table, one, place) / max(table.mov(one), 1)))[
        :count
    ]


def errand(table: Table, fighter: int) -> Bounds | None:
    """Where a fighter must end a round free of opponents, and so picks no fight on the way."""
    seat = table[fighter].seat
    goal, places = goal_of(table, seat), places_of(table, seat)
    if not places or goal.kind == "hold" or duel_of(table, fighter) or not _is_open(table, seat):
        return None
    able = table.standing(seat) if goal.kind == "escape" and goal.amount else goals.agents(table, seat)
    if fighter not in able:
        return None
    if goal.kind == "burn":
        return _site(table, fighter, able)
    if goal.kind == "retrieve" and (bearer := goals.bearer_of(table, seat)) is not None:
        return places[1] if fighter == bearer else None
    return places[0] if goal.kind == "escape" or fighter in _swiftest(table, able, places[0], 2) else None


def place_for(table: Table, fighter: int) -> Bounds | None:
    seat = table[fighter].seat
    if (place := errand(table, fighter)) or duel_of(table, fighter):
        return place
    for holder in (seat, 1 - seat):
        if goal_of(table, holder).kind == "hold" and _is_open(table, holder):
            return _due(table, fighter, places_of(table, holder)[0])
    return None


def starting_places(table: Table, fighter: int, allowed: Bounds) -> list[Pose]:
    """Where to deploy, nearest first to the place that the side's card names. With no such place, none."""
    seat = table[fighter].seat
    goal, places = goal_of(table, seat), places_of(table, seat)
    if not places or (goal.hero and goal.kind != "escape" and fighter != ledger_of(table, seat).hero):
        return []
    aim, facing = zone(places[fighter % len(places) if goal.kind == "burn" else 0]), table.setup.scenario.facing(seat)
    columns, rows = (range(int((allowed[axis + 2] - allowed[axis] - 2.6) // _GRID) + 1) for axis in (0, 1))
    grid = [pose(allowed[2] - 1.3 - _GRID * x, allowed[1] + 1.3 + _GRID * y, facing) for x in columns for y in rows]
    return sorted(grid, key=lambda at: aim.distance_to(at.x, at.y) + distance(at.x, at.y, aim.x, aim.y) / 20)


def shelters(table: Table, fighter: int) -> bool:
    """Whether his life matters more than his sword."""
    seat = table[fighter].seat
    goal, hero = goal_of(table, seat), fighter == ledger_of(table, seat).hero
    if duel_of(table, fighter) or len(table.standing(seat)) == 1 or errand(table, fighter):
        return False
    if hero and goal.hero and goal.kind != "survive" and _is_open(table, seat):
        return False
    hunted = table.state.camps[1 - seat].quarry == fighter
    return hunted or (hero and goal.hero and goal.kind == "survive")


def lure(table: Table, fighter: int, enemy: int) -> float:
    """How many centimetres more it is worth going for this enemy."""
    if kept_apart(table, fighter, enemy):
        return -1000.0
    theirs, seat = table[enemy].seat, table[fighter].seat
    if (own := goal_of(table, seat)).kind == "slay" and own.hero and enemy == goals.victim_of(table, seat):
        return 400.0 if fighter == ledger_of(table, seat).hero else -200.0
    goal, places = goal_of(table, theirs), places_of(table, theirs)
    if table.has(enemy, goals.BEARER.id):
        return 80.0
    if not places or goal.kind == "hold" or table.foes(enemy) or (goal.hero and enemy != ledger_of(table, theirs).hero):
        return 0.0
    return 40.0 if goal.hero else max(25 - min(_way(table, enemy, place) for place in places) / 2, 0)


def urge(table: Table, fighter: int, enemy: int) -> float:
    """The A.P. that coming to grips is worth in itself: it keeps an enemy from his errand, or is a fated duel."""
    return 1000.0 if duel_of(table, fighter) else lure(table, fighter, enemy) / 2
