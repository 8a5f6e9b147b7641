"""Where the champion's fighters move to."""

from aarklash.editions.skirmish.strategy.compiled import orders
from aarklash.editions.skirmish.strategy.planning import HABIT, Planner
from aarklash.editions.skirmish.strategy.walling import WALL, station_ahead, take_station
from aarklash.geometry.shapes import Point, bearing, distance, pose
from aarklash.kernel.decisions import Answer, Placement

# The start that the usual move of one who shoots or casts has, as a share of him.
_SHOOTER = 0.05
_FAN = ((0.0, (0,)), (0.95, (0, 25, -25, 55, -55, 90, -90, 135, -135, 180)), (0.5, (0, 60, -60, 120, -120, 180)))


def had_better_run(planner: Planner, fighter: int) -> bool:
    """Whether one who shoots or casts should give that up for a run."""
    man = planner.future.men[fighter]
    if man.role in WALL:
        return station_ahead(planner.future.field, man) is not None
    staying = orders.Order(man)
    points = planner.points(man, 1.8 * man.kind.mov, ((1.0, (0, 60, -60, 180)),))
    starts = {staying: 2 * _SHOOTER * man.kind.worth} | {orders.Go(man, *at, True): 0.0 for at in points}
    return planner.best(starts, 0.5) is not staying


def move(planner: Planner, placement: Placement, usual: Answer) -> Answer:
    man = planner.future.men[placement.subject]
    if answer := take_station(planner.future.field, man, placement):
        return answer
    shoots = placement.kind == "walk" and bool(man.kind.ranges) and not man.first_foes
    answers: dict[Point, Answer] = {(usual.at.x, usual.at.y): usual} if usual.at else {}
    if not usual.at and not man.first_foes:
        answers[man.first_x, man.first_y] = usual
    planner.future.forecast.first_thought(man)
    thought: Point = man.x, man.y
    for x, y in [thought, *planner.points(man, placement.area.reach or 0.0, _FAN)]:
        # A point that is taken, or just too far, has neighbours that are not.
        for back in (0.0, 0.15, 0.3):
            at = x + (man.first_x - x) * back, y + (man.first_y - y) * back
            if any(distance(*at, *other) < 2 for other in answers):
                break
            facing = [bearing(*at, one.first_x, one.first_y) for one in planner.nearest(man, *at)[:1]]
            answer = placement.place(pose(*at, facing[0] if facing else planner.table.box(man.fighter).facing))
            if placement.refusal(answer) is None:
                answers[at] = answer
                break
    if not answers:
        return usual
    rivals: dict[orders.Order, Answer] = {}
    for at in answers if shoots else sorted(answers, key=lambda at: distance(at[0], at[1], *thought)):
        go = orders.Go(man, *at, not shoots)
        rivals[orders.Pursuit(go, False) if placement.kind == "pursue" else go] = answers[at]
    starts = dict.fromkeys(rivals, 0.0)
    # The forecast knows little of sight, and nothing of what a power needs.
    starts[next(iter(rivals))] = _SHOOTER * man.kind.worth if shoots else HABIT
    return rivals[planner.best(starts, 0.5 if placement.kind == "pursue" else 1.0)]
