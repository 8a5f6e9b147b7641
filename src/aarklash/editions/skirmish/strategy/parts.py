"""The plan for a round: the part that each fighter plays in forecasts, until the next plan is made."""

from collections.abc import Iterator

from aarklash.editions.skirmish.strategy.compiled import field
from aarklash.editions.skirmish.strategy.planning import Planner
from aarklash.editions.skirmish.strategy.walling import WALL, guards_for, walled_in

Parts = dict[int, int]
# The start that pressing on has, in A.P. It grows with the rounds, since the enemy may not come as the forecast says.
_PRESSING = 1.0
# The start that the side's plan has over one fighter's straying from it, and the rounds left in which he may.
_STRAYING, _LAST_ROUNDS = 1.0, 3


def plan(planner: Planner, earlier: Parts, round: int) -> Parts:
    """The best of a few plans for the whole side, played to the end of the game. Each fighter may then stray."""
    future = planner.future
    future.forecast.last = future.forecast.rounds
    men = [man for man in future.field.sides[future.field.me] if not man.kind.idle]

    def trial(parts: tuple[int, ...], sample: int) -> float:
        for man, part in zip(men, parts, strict=True):
            man.role = part
        return planner.as_cast(sample)

    usual = tuple([man.part_in(field.PRESS) for man in men])
    kept = tuple([earlier.get(man.fighter, part) for man, part in zip(men, usual, strict=True)])
    starts = dict.fromkeys([usual, kept, *_plans(future.field, men)], 0.0) | {usual: _PRESSING * round}
    if field.DEN in kept:
        starts = {kept: _STRAYING} | {parts: 0.0 for parts in starts if parts != kept}
    best = planner.race(starts, trial, 1.0)
    if future.field.race != field.CONTROL or future.forecast.rounds - round < _LAST_ROUNDS:
        for place, man in sorted(enumerate(men), key=lambda entry: -entry[1].stake):
            if best[place] in WALL:
                continue
            rivals = [(*best[:place], part, *best[place + 1 :]) for part in _parts(future.field, man)]
            best = planner.race(dict.fromkeys([best, *rivals], 0.0) | {best: _STRAYING}, trial, 0.25)
    return {man.fighter: part for man, part in zip(men, best, strict=True)}


def _parts(on: field.Field, man: field.Man) -> list[int]:
    hunts = [field.CHASE] * (on.quarries[man.seat] is not None)
    posts = [field.POST + place for place, zone in enumerate(on.posts) if zone.points[man.seat]]
    return [field.PRESS, field.STALK, field.WAIT, field.SHUN, *hunts, *posts]


def _plans(on: field.Field, men: list[field.Man]) -> Iterator[tuple[int, ...]]:
    for part in _parts(on, men[0]) if men else ():
        yield tuple([part] * len(men))
        yield tuple([man.part_in(part) for man in men])
        yield tuple([man.part_in(field.PRESS if man.kind.ranges else part) for man in men])
    if guards := guards_for(on, men):
        for part in (field.CHASE, field.PRESS, field.STALK):
            yield walled_in(men, guards, part)
    if men and on.quarries[on.me] is not None:
        # The swiftest hunt, and the rest hold the enemy up.
        swiftest = sorted(men, key=lambda man: (-man.kind.mov, -man.kind.cost))
        for hunters in (swiftest[: len(men) // 3], swiftest[: 2 * len(men) // 3]):
            yield tuple([man.part_in(field.CHASE if man in hunters else field.PRESS) for man in men])
