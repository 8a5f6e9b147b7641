"""A hunted fighter walled into a corner of the table, where two friends leave no edge of his base free."""

from collections.abc import Sequence

from aarklash.editions.skirmish.strategy.compiled import field, posts
from aarklash.geometry.shapes import Point, distance, pose
from aarklash.kernel.decisions import Answer, Placement

WALL = (field.DEN, field.GUARD, field.OTHER_GUARD)
# A centimetre of the way to his friend counts against a guard as so many A.P.
_FAR = 0.3
# Within this, a fighter is at his station.
_THERE = 1.0


def guards_for(on: field.Field, men: Sequence[field.Man]) -> list[field.Man]:
    """Two who are cheap and near, or none if the hunted fighter is not among these or is in a fray."""
    ward = on.quarries[1 - on.me]
    free = [man for man in men if not man.first_foes and man.kind.mov]
    if ward is None or ward not in free or len(free) < 3:
        return []
    free.remove(ward)
    free.sort(key=lambda man: man.kind.cost + _FAR * distance(man.first_x, man.first_y, ward.first_x, ward.first_y))
    return free[:2]


def walled_in(men: Sequence[field.Man], guards: Sequence[field.Man], others: int) -> tuple[int, ...]:
    """Each fighter's part."""
    wall = dict(zip(guards, WALL[1:], strict=True))
    return tuple([field.DEN if man.hunted else wall.get(man, others) for man in men])


def station_ahead(on: field.Field, man: field.Man) -> Point | None:
    """His station, if he has one and is not there yet."""
    on.begin(0)
    place = posts.station(on, man)
    return place if place and distance(*place, man.first_x, man.first_y) > _THERE else None


def take_station(on: field.Field, man: field.Man, placement: Placement) -> Answer | None:
    """Square to the table's sides, if he can get there. The second guard leaves the way open until his friend is in."""
    ward = on.quarries[1 - man.seat]
    if ward is None or man.role not in WALL:
        return None
    if (place := station_ahead(on, man)) is None:
        return next((one for one in placement.options if one.at is None and ward.up), None)
    x, y = place
    east = x < on.land.length / 2
    if man.role == field.OTHER_GUARD and station_ahead(on, ward):
        x += 6 if east else -6
    answer = placement.place(pose(x, y, 0 if east else 180))
    return answer if placement.refusal(answer) is None else None
