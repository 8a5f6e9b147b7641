"""Servants who return, substitutes, and capture (9.1.2, 9.5.3.2, 9.6)."""

from aarklash.editions.common.hooks import About
from aarklash.editions.ragnarok.activation.marching import MOVED, March
from aarklash.editions.ragnarok.activation.moving import make
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.ground.ranks import ranks_of
from aarklash.editions.ragnarok.ground.room import ahead_of, form_up
from aarklash.editions.ragnarok.machines import crews
from aarklash.editions.ragnarok.machines.common import BESIDE, machine_of, near_box
from aarklash.editions.ragnarok.state import Morale, Order, Shape
from aarklash.editions.ragnarok.units.measures import apart, mov
from aarklash.editions.ragnarok.units.states import set_shape
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.effects import Borne
from aarklash.kernel.requests import Rule

# A machine with none of its owner's fighters so near can be taken.
_GUARDED = 10.0
_FILES = 3


def _unguarded(field: Field, machine: int) -> bool:
    near = near_box(field, field.box(machine), _GUARDED, field[machine].level)
    owners = [one for one in near if field[one].seat == field[machine].seat and not field.crewed(one)]
    return all(field.inert(field.unit_of(one)) for one in owners)


def _take(field: Field, machine: int, seat: int) -> None:
    """Lifting it ends its contacts, since its enemies change."""
    at, unit = field[machine].pose, field[machine].unit
    field.place(unit, {machine: None})
    field.update(machine, seat=seat)
    field.update_unit(unit, seat=seat)
    field.place(unit, {machine: at}, at)
    if field.has(machine, crews.CAPTURED):
        field.lose(machine, crews.CAPTURED)
    else:
        field.gain(machine, crews.CAPTURED)
    field.emit("event.captures", seat=seat, target=machine)


def _stand_to(field: Field, machine: int) -> None:
    """Its Unit forms up round it."""
    unit, at = field.unit_of(machine), field[machine].pose
    if at is not None and not unit.engaged:
        set_shape(field, unit.id, Shape(max(min(len(unit.members), _FILES), unit.shape.front)))
        ranks = ranks_of(field, unit.id)
        ahead, beside = ranks.offsets[ranks.members.index(machine)]
        form_up(field, unit.id, ahead_of(ahead_of(at, at.facing, -ahead), at.facing + 90, -beside))


def _volunteers(field: Field, machine: int, seat: int) -> list[int]:
    """Those who are beside it, meet its conditions and have nothing else to do. Troops come first."""

    def free(one: int) -> bool:
        unit = field.unit_of(one)
        fighting = any(foe != machine for member in unit.members for foe in field[member].foes)
        return unit.morale is not Morale.ROUT and not fighting and crews.post_of(field, one) is None

    near = near_box(field, field.box(machine), BESIDE, field[machine].level)
    units = dict.fromkeys(field[one].unit for one in near if field[one].seat == seat)
    # A Unit that reaches a machine may send any of its troops.
    fit = [one for unit in units for one in field.unit(unit).members if one in near or not field[one].independent]
    fit = [one for one in fit if field[one].pose and crews.qualifies(field, one, machine) and free(one)]
    return sorted(fit, key=lambda one: (field[one].independent, apart(field, [one], [machine])))


def seek_crew(field: Field, machine: int, borne: Borne, about: About) -> Rule[None]:
    """When everyone has moved, a machine that is short of crew may be given substitutes, or be captured."""
    seat, needed = field[machine].seat, machine_of(field, machine).crew
    if (short := needed - len(crews.hands(field, machine))) <= 0 or field[machine].pose is None:
        return
    if short == needed and _unguarded(field, machine):
        seat = 1 - seat
    capturing, fighters = seat != field[machine].seat, _volunteers(field, machine, seat)[:short]
    if len(fighters) < (needed if capturing else 1) or (not capturing and field.unit_of(machine).engaged):
        return
    kind = "capture" if capturing else "stand-in"
    options = [Answer(kind, fighters[0], machine, tuple(fighters)), Answer("leave-it", fighters[0], machine)]
    if (yield from choose(seat, kind, options, target=machine, values=tuple(fighters))).verb != kind:
        return
    if capturing or field.inert(field.unit_of(machine)):
        crews.abandon(field, machine)
    if capturing:
        _take(field, machine, seat)
    left = {field[one].unit for one in fighters}
    field.transfer(fighters, field[machine].unit)
    for one in fighters:
        field.lose(one, crews.SUBSTITUTE)
        # The label keeps substitutes of different cards from fighting as one group.
        field.gain(one, crews.SUBSTITUTE, label=field[one].name, by=machine)
        field.emit("event.stands-in", subject=one, target=machine)
    _stand_to(field, machine)
    for unit in map(field.unit, sorted(left - {field[machine].unit})):
        if unit.pose:
            form_up(field, unit.id, unit.pose)


def go_back(field: Field, servant: int, borne: Borne, about: About) -> Rule[bool]:
    """Rallied servants make for their machine, whatever their Order, unless the enemy mans it or stands at it."""
    machine, unit = crews.bound_to(field, servant, crews.SERVANT), field.unit_of(servant)
    if machine is None or field[machine].unit == unit.id or unit.engaged or unit.morale is Morale.ROUT:
        return False
    home, at = field.unit_of(machine), field[machine].pose
    taken = home.seat != unit.seat
    if at is None or home.engaged or (taken and not (field.inert(home) and _unguarded(field, machine))):
        return False
    if MOVED in unit.did:
        return True
    # Servants who have another machine to work do not leave it.
    if any(map(field.crewed, unit.members)) and not _within_reach(field, unit.id, machine):
        return False
    field.update_unit(unit.id, order=Order.MARCH, shown=())
    if not _within_reach(field, unit.id, machine):
        if move := March(field, unit.id, Order.MARCH).towards(at.x, at.y):
            yield from make(field, move)
        return True
    if taken:
        crews.abandon(field, machine)
        _take(field, machine, unit.seat)
    field.note(unit.id, MOVED)
    field.transfer(field.unit_of(machine).members, unit.id)
    field.emit("event.takes-post", subject=unit.id, target=machine)
    _stand_to(field, machine)
    return True


def _within_reach(field: Field, unit: int, machine: int) -> bool:
    return apart(field, field.unit(unit).members, [machine]) <= max(mov(field, unit), BESIDE)
