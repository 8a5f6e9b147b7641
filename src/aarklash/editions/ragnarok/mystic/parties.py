"""A mystic who parts from his Unit, with his Familiars."""

from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.units.parting import split_off

BOUND = "bound-familiar"


def master_of(field: Field, familiar: int) -> int | None:
    return next((one.by for one in field[familiar].effects if one.effect == BOUND), None)


def familiars_of(field: Field, magician: int) -> list[int]:
    return [one for one in field.unit_of(magician).members if master_of(field, one) == magician]


def is_alone(field: Field, mystic: int) -> bool:
    return len(field.unit_of(mystic).members) == 1 + len(familiars_of(field, mystic))


def step_out(field: Field, mystic: int) -> int:
    """He becomes a Unit of his own where he stands, unless he is one. That Unit is returned."""
    if is_alone(field, mystic):
        return field[mystic].unit
    unit = split_off(field, field[mystic].unit, [mystic, *familiars_of(field, mystic)])
    field.update_unit(unit, order=None)
    return unit
