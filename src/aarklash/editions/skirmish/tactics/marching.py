"""Where to deploy, where to move, and whom to shoot."""

from collections.abc import Iterator
from typing import cast

from aarklash.editions.common.arena import box_at
from aarklash.editions.common.mystic.powers import powers_known
from aarklash.editions.skirmish.ground.movement import ground_for, level_ahead, way_towards
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.incarnation import plans
from aarklash.editions.skirmish.machines.structure import is_inert, is_obstacle
from aarklash.editions.skirmish.rules.approach import in_line
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.firing import can_fire, fires_later, targets, weapon_of
from aarklash.editions.skirmish.rules.leadership import aura
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.tactics.aims import holds_back, hunted, inside, post_in, zone_to_take
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.geometry.shapes import HEADINGS, Box, Point, Pose, against, bearing, distance, pose
from aarklash.kernel.decisions import Answer, Decision, Placement
from aarklash.kernel.readings import varies

_NEAREST = 4
# From the enemy that his friends go for, and so within most powers' range of both.
_MYSTICS_DISTANCE = 14.0
# A hook, for bots: the friends whom a card of his would serve on, if he touched them.
WANTS_TO_TOUCH = "wants-to-touch"


def _far(a: Box, x: float, y: float) -> float:
    return distance(a.x, a.y, x, y)


def best_shot(odds: Prospects, fighter: int, *, moving: bool, base: Box | None = None, harder: int = 0) -> float:
    table = odds.table
    here, reach = base or table.box(fighter), weapon_of(table, fighter).ranges[2] + 5
    far = {one: _far(table.box(one), here.x, here.y) + 15 * bool(table.foes(one)) for one in targets(table, fighter)}
    nearest = sorted(far, key=lambda one: far[one] * (not odds.is_quarry(one)))[:_NEAREST]
    likely = [one for one in nearest if far[one] <= reach]
    return max([0.0, *(odds.shot(fighter, one, moving=moving, base=base, harder=harder) for one in likely)])


def shoot(odds: Prospects, decision: Decision) -> Answer:
    def gain(answer: Answer) -> float:
        if answer.subject is None or answer.target is None:
            return 1e-9
        return odds.shot(answer.subject, answer.target, moving=answer.verb == "shoot-moving")

    return max(decision.options, key=gain)


def pure_mystic(table: Table, fighter: int) -> bool:
    """Whether a fighter's powers are worth more than his sword."""
    if not powers_known(table, fighter):
        return False
    return not (table.modify(Hook.BATTLE_MAGIC, fighter, False) or table.modify(Hook.BATTLE_FAITH, fighter, False))


@varies
def special_shots(table: Table, odds: Prospects, fighter: int, plain: float) -> list[str]:
    """The routines that would bring more than a `plain` shot, best first."""
    if not plain:
        return []
    return ["rapid-reloading"] * (2 * best_shot(odds, fighter, moving=False, harder=2) > plain) + ["take-aim"]


def routine(odds: Prospects, decision: Decision, fighter: int) -> Answer:
    table, wishes = odds.table, ["run"]
    zone, box = zone_to_take(table, fighter), table.box(fighter)
    if pure_mystic(table, fighter) and (zone is None or inside(table, zone, (box.x, box.y))):
        # A run would cost him his powers.
        near = any(_far(table.box(one), box.x, box.y) < 35 for one in table.standing(1 - odds.seat))
        wishes = ["walk"] * near
    if can_fire(table, fighter) and (zone is None or inside(table, zone, (box.x, box.y))):
        if standing := best_shot(odds, fighter, moving=False):
            pressed = _peril(_menaces(odds, fighter), box.x, box.y) > standing / 2
            wishes = ["fire-run", "fire-walk"] if pressed else [*special_shots(table, odds, fighter, standing), "fire"]
            wishes = ["fire-walk"] * pressed + ["walk"] if fires_later(table) else wishes
        elif unseen := special_shots(table, odds, fighter, 0.0):
            wishes = unseen
        elif any(
            _far(table.box(one), box.x, box.y) < weapon_of(table, fighter).ranges[2] for one in targets(table, fighter)
        ):
            wishes = ["walk"]
    answers = [Answer(verb, fighter) for verb in (*wishes, "run", "walk")]
    return next((answer for answer in answers if decision.refusal(answer) is None), decision.default)


def keeps_low(odds: Prospects, fighter: int) -> bool:
    """Whether cover is his best use of a round: he has nowhere to hurry to, and shots are all that he has to fear."""
    table, box = odds.table, odds.table.box(fighter)
    if can_fire(table, fighter) or any(
        one.known and one.effect not in table.setup.options for one in table[fighter].effects
    ):
        return False
    enemies = [(one, _far(table.box(one), box.x, box.y)) for one in table.standing(1 - odds.seat)]
    if any(far < 2 * max(table.mov(one), table.mov(fighter)) + 5 for one, far in enemies):
        return False
    if not any(can_fire(table, one) and far < weapon_of(table, one).ranges[2] for one, far in enemies):
        return False
    zone = zone_to_take(table, fighter)
    return holds_back(odds, fighter) or (zone is not None and inside(table, zone, (box.x, box.y)))


def _menaces(odds: Prospects, fighter: int) -> list[tuple[Box, float, float]]:
    """The enemies who are free to come at a fighter: each one's base, his reach, and what he would cost."""
    table, box, menaces = odds.table, odds.table.box(fighter), []
    for enemy in table.standing(1 - odds.seat):
        base, reach = table.box(enemy), 2 * table.mov(enemy) + box.half_depth + table.box(enemy).half_depth + 1
        if (
            _far(base, box.x, box.y) < reach + 3 * table.mov(fighter)
            and not table.foes(enemy)
            and not routed(table, enemy)
            and not is_inert(table, enemy)
            and (table[enemy].level == level_ahead(table, fighter) or table.modify(Hook.FLIES, enemy, False))
        ):
            cost = max(-odds.combat([fighter, enemy]), 0) + odds.worth(fighter) / 10
            # One who has been activated must wait for the next round, when he may not be first.
            menaces.append((base, reach, cost / 2 if table[enemy].activated else cost))
    return menaces


def _peril(menaces: list[tuple[Box, float, float]], x: float, y: float) -> float:
    return max([0.0, *(cost for base, reach, cost in menaces if _far(base, x, y) < reach)])


def peril_beside(odds: Prospects, fighter: int, target: int) -> float:
    """What the worst of the other enemies would cost a fighter who ends up beside this one."""
    base = odds.table.box(target)
    return _peril([menace for menace in _menaces(odds, fighter) if menace[0] is not base], base.x, base.y)


def _prey(odds: Prospects, fighter: int) -> int | None:
    table, box = odds.table, odds.table.box(fighter)

    def appeal(enemy: int) -> float:
        wanted = 200 * odds.is_quarry(enemy) - 25 * routed(table, enemy) - 4 * len(table.foes(enemy)) ** 2
        wanted -= 99 * (is_obstacle(table, enemy) and not odds.worth(enemy))
        wanted -= 40 * (table[enemy].level > 0 and not table.modify(Hook.FLIES, fighter, False))
        lure = plans.lure(table, fighter, enemy) if plans.by_cards(table) else 0
        return wanted + lure - _far(table.box(enemy), box.x, box.y)

    return max(table.standing(1 - odds.seat), key=appeal, default=None)


def _beside_a_friend(table: Table, placement: Placement) -> Answer | None:
    """A place at the back or the side of a friend whom a card of his must touch."""
    friends: tuple[int, ...] = table.modify(WANTS_TO_TOUCH, placement.subject, ())
    depth = 2 * table.box(placement.subject).half_depth
    places = (placement.place(against(table.box(one), edge, 0, depth)) for one in friends for edge in (2, 1, 3))
    return next((answer for answer in places if placement.refusal(answer) is None), None)


def move(odds: Prospects, decision: Decision) -> Answer:
    placement, table = cast(Placement, decision), odds.table
    fighter, reach = placement.subject, placement.area.reach or 0.0
    if (errand := _beside_a_friend(table, placement)) is not None:
        return errand
    box, prey, zone = table.box(fighter), _prey(odds, fighter), zone_to_take(table, fighter)
    lure: Point = (box.x, box.y) if prey is None else (table.box(prey).x, table.box(prey).y)
    goal = lure if zone is None else post_in(table, zone, (box.x, box.y), lure)
    timid, marksman = holds_back(odds, fighter), can_fire(table, fighter)
    hunting = hunted(table, odds.seat) is not None
    if zone is not None or (hunting and not marksman):
        standoff = 0.0
    else:
        standoff = min(weapon_of(table, fighter).ranges[1], 30) if marksman else 1.5 * table.mov(fighter)
    if mystic := pure_mystic(table, fighter):
        standoff = 0.0 if zone is not None else _MYSTICS_DISTANCE
    ground = ground_for(table, fighter, reach, () if prey is None else (prey,))
    way = way_towards(ground, (box.x, box.y), goal, reach)
    # Along the way round obstacles, progress is measured by the way and not as the crow flies.
    stops = [ground.cut(way.points, way.cost * share) for share in (1, 0.85, 0.7, 0.5, 0.3)]
    left = {stop.points[-1]: min(distance(*stop.points[-1], *goal), _far(box, *goal) - stop.cost / 2) for stop in stops}
    for answer in placement.proposals():
        point = (answer.at.x, answer.at.y) if answer.at else (box.x, box.y)
        left.setdefault(point, distance(*point, *goal))
    menaces, worth = _menaces(odds, fighter), odds.worth(fighter)
    caution = (
        1.0 if timid else 0.1 if hunting and table.state.round > 1 else 1.0 if marksman else 0.2 if mystic else 0.35
    )
    last_chance = zone is not None and (table.state.round == table.setup.scenario.rounds or plans.by_cards(table))

    def appeal(point: Point) -> float:
        astray = (
            abs(left[point] - standoff) if marksman or mystic else max(left[point] - standoff, 0) + left[point] / 10
        )
        if timid:
            astray = max([0.0, *(2 * reach - _far(base, *point) for base, reach, _ in menaces)])
        scores = last_chance and zone is not None and inside(table, zone, point, box.radius)
        # Rout near an edge is death.
        edge = max(8 - min(point[1], table.terrain.size[1] - point[1], point[0], table.terrain.size[0] - point[0]), 0)
        return worth * (10 * scores - (astray + edge / 2) / 80) - caution * _peril(menaces, *point)

    poses = [_facing_the_enemy(table, fighter, *point) for point in sorted(left, key=appeal, reverse=True)]
    allowed = (at for at in poses if placement.refusal(placement.place(at)) is None)
    if marksman and placement.kind == "walk":
        few = [at for at, _ in zip(allowed, range(5), strict=False)]
        shots = {at: best_shot(odds, fighter, moving=True, base=box_at(at, table[fighter].profile.base)) for at in few}
        if fires_later(table) and (zone is None or inside(table, zone, (box.x, box.y))):
            still = best_shot(odds, fighter, moving=False)
            moved = [shots[at] - caution * _peril(menaces, at.x, at.y) for at in few]
            if still and all(gain <= still - caution * _peril(menaces, box.x, box.y) for gain in moved):
                return placement.default
        allowed = (at for at in sorted(few, key=lambda at: -shots[at] + caution * _peril(menaces, at.x, at.y)))
    return next((placement.place(at) for at in allowed), placement.default)


def _facing_the_enemy(table: Table, fighter: int, x: float, y: float) -> Pose:
    enemies = [table.box(enemy) for enemy in table.standing(1 - table[fighter].seat)]
    nearest = min(enemies, key=lambda base: _far(base, x, y), default=None)
    return pose(x, y, table.box(fighter).facing if nearest is None else bearing(x, y, nearest.x, nearest.y))


def deploy(odds: Prospects, decision: Decision) -> Answer:
    placement = cast(Placement, decision)
    fighter, allowed = placement.subject, placement.area.bounds
    wanted = plans.starting_places(odds.table, fighter, allowed) if plans.by_cards(odds.table) else []
    answers = map(placement.place, wanted or _line_of_battle(odds, fighter, allowed))
    return next((answer for answer in answers if placement.refusal(answer) is None), None) or placement.default


def _line_of_battle(odds: Prospects, fighter: int, allowed: tuple[float, float, float, float]) -> Iterator[Pose]:
    """Swords at the front and centre, marksmen on the wings, leaders just behind, and scouts a little ahead."""
    table, card = odds.table, odds.table[fighter].profile
    zone, facing = table.setup.scenario.deployment[odds.seat], table.setup.scenario.facing(odds.seat)
    axis, forward = facing // 90 % 2, 1 if facing < 180 else -1
    costliest = table.cost(fighter) == max(table.cost(one.id) for one in table.state.fighters if one.seat == odds.seat)
    back = 2.6 + 5 * (aura(table, fighter) > 0 or pure_mystic(table, fighter))
    if table.setup.scenario.victory == "execution" and costliest:
        back = min(22, zone[axis + 2] - zone[axis] - 2.6) if table.setup.scenario.designed else 22
    elif allowed != zone:
        back = -4
    front, middle = zone[axis + 2 * (forward > 0)], (zone[1 - axis] + zone[3 - axis]) / 2
    offsets = sorted((4.2 * file for file in range(-5, 6)), key=lambda offset: abs(abs(offset) - 17 * card.marksman))
    ux, uy = HEADINGS[facing]
    for rank in range(3):
        for offset in offsets:
            at = in_line(front - forward * (back + 5 * rank), middle + offset, facing)
            ahead = [(at.x + ux * step, at.y + uy * step) for step in (3, 6, 9)]
            if not any(box.distance_to(*point) < 1.3 for box in table.terrain.solid for point in ahead):
                yield at
