"""Who serves an immobile machine. It is an Independent in its servants' Unit, and inert without them (9.1.2, 9.5.3)."""

from aarklash.cards.profiles import Profile
from aarklash.editions.common.hooks import Stat
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.machines.common import machine_of
from aarklash.editions.ragnarok.muster import is_independent
from aarklash.editions.ragnarok.state import Fighter, Morale, Unit
from aarklash.editions.ragnarok.units.measures import able, mov_of
from aarklash.kernel.effects import Borne

SERVANT, SUBSTITUTE, CAPTURED = "servant", "substitute", "captured"
# A hook: None, or the `Profile` of an immobile machine that he brings with him.
BRINGS = "brings"
# Each servant after the first takes so much off the Weight. No more than so many find room round a base.
_RELIEF, _MOST_HAULERS = 2, 8


def enrol(field: Field) -> None:
    """Bind the troops of a Unit to its machines: each to the one that he brings, or else to that of his card."""
    for unit in field.state.units:
        machines = [one for one in unit.members if field.crewed(one)]
        for one in unit.members:
            brought: Profile | None = field.modify(BRINGS, one, None)
            if brought is not None:
                field.gain(one, SERVANT, by=bring(field, unit.id, brought))
            elif one in machines:
                field.update(one, independent=True)
            elif machines and not is_independent(field[one].profile):
                own = max([machine for machine in machines if machine < one] or machines[:1])
                field.gain(one, SERVANT, label=field[one].name, by=own)
        if machines:
            field.transfer([], unit.id)


def bring(field: Field, unit: int, card: Profile, *more: Borne) -> int:
    effects = (*field.edition.cards.outfit(card, None)[0], *more)
    return field.recruit(Fighter(0, field.unit(unit).seat, unit, card, effects, independent=True))


def bound_to(field: Field, fighter: int, *roles: str) -> int | None:
    """The machine, still in the game, of which he is a servant or a substitute."""
    marks = [one for one in field[fighter].effects if one.effect in (roles or (SERVANT, SUBSTITUTE))]
    return next((one.by for one in reversed(marks) if one.by is not None and not field[one.by].out), None)


def post_of(field: Field, fighter: int) -> int | None:
    """The machine that he is with."""
    machine = bound_to(field, fighter)
    return machine if machine is not None and field[machine].unit == field[fighter].unit else None


def hands(field: Field, machine: int) -> list[int]:
    return [one for one in field.unit_of(machine).members if post_of(field, one) == machine and not field[one].out]


def crew(field: Field, machine: int) -> list[int]:
    """Those who can work it now, the best marksman first."""
    if field.unit_of(machine).morale is Morale.ROUT:
        return []
    free = [one for one in hands(field, machine) if able(field, one) and not field[one].foes]
    return sorted(free, key=lambda one: (field[one].profile.aim is None, -field.value(one, Stat.AIM)))


def gunner(field: Field, machine: int) -> int | None:
    return next((one for one in crew(field, machine) if field[one].profile.aim is not None), None)


def missing(field: Field, machine: int) -> int:
    return max(machine_of(field, machine).crew - len(crew(field, machine)), 0)


def haulage(field: Field, machine: int) -> float:
    """The MOV that its own servants give it."""
    servants = [one for one in hands(field, machine) if bound_to(field, one, SERVANT) == machine][:_MOST_HAULERS]
    if not servants:
        return 0
    penalty = max(machine_of(field, machine).weight - _RELIEF * (len(servants) - 1), 0)
    return max(min(mov_of(field, one) for one in servants) - penalty, 0)


def qualifies(field: Field, fighter: int, machine: int) -> bool:
    """Whether he meets its card's conditions for a substitute."""
    card, needs = field[fighter].profile, machine_of(field, machine)
    if card.machine or (needs.substitute_aim is None and needs.substitute_dis is None):
        return False
    if needs.substitute_aim is not None and (card.aim is None or field.value(fighter, Stat.AIM) < needs.substitute_aim):
        return False
    return field.value(fighter, Stat.DIS) >= (needs.substitute_dis or 0)


def abandon(field: Field, machine: int) -> int:
    """Leave it where it stands, as a Unit by itself."""
    me = field[machine]
    unit = field.enlist(Unit(0, me.seat, me.name, (), pose=me.pose, level=me.level, activated=True))
    field.transfer([machine], unit)
    return unit
