"""A Unit in the air is one counter, on which all its members stand until it fights or lands (2.E, 6.A)."""

from msgspec.structs import replace

from aarklash.editions.ragnarok.activation.altitudes import bound_for, level_off, shift
from aarklash.editions.ragnarok.activation.marching import MOVED
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import in_formation, ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of, centre_of, fall_in, has_room, settle
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.requests import Rule

steps = Steps()


@steps("instead.fly-to")
def fly_to(field: Field, unit: int, level: int) -> Rule[None]:
    """From the ground, the counter takes the place of the middle of the first rank, if there is room above it."""
    field.then(step("unit.act", unit))
    me, at, depth = field.unit(unit), field.pose(unit), ranks_of(field, unit).depth
    if (yield from shift(field, unit, level)) and not me.level:
        counter = ranks_of(field, unit)
        if has_room(field, unit, counter, front := ahead_of(at, at.facing, (depth - counter.depth) / 2)):
            level_off(field, unit, level)
            field.note(unit, MOVED)
            field.place(unit, counter.at(front), front)


steps("instead.touch-down")(fly_to)


def spread_out(field: Field, unit: int) -> None:
    """A Unit in the air that is about to be reached shows its ranks, with the first where its counter was."""
    me, at = field.unit(unit), field.pose(unit)
    if me.level and not me.engaged:
        ranks = in_formation(field, unit, replace(me.shape, scattered=False))
        centre = ahead_of(at, at.facing + 180, (ranks.depth - ranks_of(field, unit).depth) / 2)
        settle(field, unit, ranks.at(centre), centre)


def gather(field: Field) -> None:
    """Each Unit in the air that no longer fights is a counter again."""
    for unit in field.state.units:
        free = unit.level and unit.pose and not unit.engaged and bound_for(field, unit.id)
        if free and len({field[one].pose for one in unit.members}) > 1:
            fall_in(field, unit.id, centre_of(field, unit.id))
