"""Flight: the three altitudes, and what it costs to go from one to the next (2.E, 6.A)."""

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import Adds
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.pieces import When
from aarklash.editions.ragnarok.rules.dice import unit_passes
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.kernel.decisions import Answer
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

HIGHEST, _COST = 2, 5
DIVE = "dive-attack"
# Hooks: whether he flies; and None, or the difficulty of the STR test that a change of altitude takes.
FLIES, BUFFETED = "flies", "buffeted"
# Deeds of a Unit: it has tried to change altitude; and, until its move is made, which way it is going.
SHIFTED, _RISING, _SINKING = "shifted", "rising", "sinking"


def _is_its_prey(field: Field, bearer: int, about: About) -> bool:
    return about.other is not None and field[about.other].unit in field.unit_of(bearer).charged


EFFECTS = (
    mark(
        N_("Dive attack"),
        N_("+2 in INI, ATT and STR in this round, against the Unit that he has charged from above."),
        *(Adds(VALUE[stat], 2, when=When(_is_its_prey)) for stat in (Stat.INI, Stat.ATT, Stat.STR)),
    ),
)


def bound_for(field: Field, unit: int) -> int:
    """The altitude at which its move will end."""
    me = field.unit(unit)
    return me.level + (_RISING in me.did) - (_SINKING in me.did)


def open_levels(field: Field, unit: int) -> list[int]:
    """The other altitudes that it may still try for."""
    me = field.unit(unit)
    if SHIFTED in me.did or me.engaged or not field.all(FLIES, unit):
        return []
    return [level for level in (me.level + 1, me.level - 1) if 0 <= level <= HIGHEST]


def shifting_mov(field: Field, unit: int) -> float:
    """Its MOV in a move that changes its altitude."""
    speeds = []
    for first, *_ in field.groups(field.unit(unit).members):
        card = field[first].profile
        speeds.append(field.modify(VALUE[Stat.MOV], first, card.mov_flying or card.mov))
    return max(min(speeds) - _COST, 0.0)


def stride(field: Field, unit: int) -> float:
    """Its MOV for the Order in hand. A failed change of altitude costs as much as one that is made."""
    me = field.unit(unit)
    if bound_for(field, unit) != me.level:
        return shifting_mov(field, unit)
    return max(mov(field, unit) - _COST * (SHIFTED in me.did), 0.0)


def shift(field: Field, unit: int, level: int) -> Rule[bool]:
    """Set off for the next altitude. The Unit gets there with its move."""
    field.note(unit, SHIFTED)
    difficulty = field.modify(BUFFETED, field.voice(unit), None)
    if difficulty and not (yield from unit_passes(field, unit, Stat.STR, ("source.storm", difficulty))):
        return False
    field.note(unit, _RISING if level > field.unit(unit).level else _SINKING)
    return True


def level_off(field: Field, unit: int, level: int) -> None:
    """End a change of altitude at this level. Its members are there once they are placed."""
    me = field.unit(unit)
    field.update_unit(unit, level=level, did=tuple(one for one in me.did if one not in (_RISING, _SINKING)))
    if level != me.level:
        field.emit("event.reaches-altitude" if level else "event.touches-down", subject=unit, level=level)


def _offers(field: Field, unit: int) -> list[Answer]:
    me = field.unit(unit)
    if me.order not in (Order.MARCH, Order.RUN, Order.MOVE_AND_FIRE, Order.PURSUIT):
        return []
    return [Answer("fly-to" if level else "touch-down", unit, values=(level,)) for level in open_levels(field, unit)]


OFFERS = (_offers,)
