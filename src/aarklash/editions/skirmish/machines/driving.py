"""The steps of mobile machines."""

from aarklash.cards.profiles import BASE_SIZE
from aarklash.editions.common.arena import box_at
from aarklash.editions.skirmish.machines.passengers import passengers
from aarklash.editions.skirmish.rules.deeds import ACTED_ALREADY
from aarklash.editions.skirmish.rules.moving import offer_place
from aarklash.editions.skirmish.rules.wounds import eliminate, inflict
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, Pose, pose
from aarklash.kernel.edition import Steps
from aarklash.kernel.requests import Rule

steps = Steps()
# A passenger is put on the wreck's place, or where there is no room, within the first of these that has some.
_THROWN = (0.0, 5.0, 15.0)


@steps("vehicle.wreck")
def wreck(table: Table, vehicle: int, effect: str, x: float, y: float, facing: int) -> Rule[None]:
    """The passengers of a vehicle that was destroyed here are thrown out, and suffer this effect's Damage roll."""
    hull = box_at(Pose(x, y, facing), table[vehicle].profile.base)
    for one in passengers(table, vehicle):
        if table[one].out:
            continue
        table.emit("event.thrown-out", subject=one, target=vehicle)
        for reach in _THROWN:
            if (yield from offer_place(table, one, "wreck", [hull], reach, suggestions=_seats(table, hull, one))):
                break
        table.update(one, aboard=None, activated=True)
        table.note(one, ACTED_ALREADY)
        if table[one].pose is None:
            eliminate(table, one, "event.lost-aboard")
        else:
            yield from inflict(table, effect, one, table[vehicle].profile.res)


def _seats(table: Table, hull: Box, fighter: int) -> list[Pose]:
    """The corners of the wreck's place, and its middle."""
    width, depth = BASE_SIZE[table[fighter].profile.base]
    ahead, aside = max(hull.half_depth - depth / 2, 0), max(hull.half_width - width / 2, 0)
    spots = dict.fromkeys(((-ahead, -aside), (-ahead, aside), (ahead, -aside), (ahead, aside), (0, 0)))
    return [pose(hull.x + u * hull.ux - v * hull.uy, hull.y + u * hull.uy + v * hull.ux, hull.facing) for u, v in spots]
