"""What an immobile machine and its crew may do (9.1.2, 9.2.2, 9.5.2, 9.8.2)."""

from aarklash.cards.extras import Extra, Kind
from aarklash.cards.profiles import Base, Calibre, Machine, Profile, Rank, Size, Weapon
from aarklash.editions.common.define import effect, mark
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.pieces import AtMost, Denies
from aarklash.editions.ragnarok.activation.charges import MAY_ASSAIL
from aarklash.editions.ragnarok.activation.fleeing import STANDS_GROUND
from aarklash.editions.ragnarok.activation.marching import BACKWARDS, MANOEUVRE_TEST, MANOEUVRES, REFORMATION, SIDEWAYS
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.machines import crews
from aarklash.editions.ragnarok.machines.common import (
    ChangesFirst,
    ChangesLast,
    bars,
    in_phase,
    machine_of,
    machine_state,
)
from aarklash.editions.ragnarok.machines.manning import go_back, seek_crew
from aarklash.editions.ragnarok.machines.mobile import turning_cost
from aarklash.editions.ragnarok.pieces import Changes, Script, When
from aarklash.editions.ragnarok.rules.shots import WEAPON
from aarklash.editions.ragnarok.state import Order, Phase
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

_BARRED = (
    Order.CHARGE,
    Order.COUNTER_CHARGE,
    Order.CHARGE_RECEPTION,
    Order.RETREAT,
    Order.MOVE_AND_FIRE,
    Order.DISENGAGE,
    Order.PURSUIT,
)
ARGUMENT = Profile(
    name=N_("The Argument"),
    people="no-dan-kar",
    rank=Rank.SPECIAL,
    cost=0,
    size=Size.SMALL,
    base=Base.INFANTRY,
    res=10,
    abilities=("Inalterable",),
    weapon=Weapon(N_("The Argument"), 10, (20.0, 35.0, 50.0), Calibre.LIGHT),
    machine=Machine(structure=5, weight=3, crew=1, substitute_aim=2, substitute_dis=2),
)


def _weapon(field: Field, machine: int, borne: Borne, usual: Weapon | None) -> Weapon | None:
    return field[machine].profile.weapon


def _manned(field: Field, machine: int, borne: Borne, may: bool) -> bool:
    gunner = crews.gunner(field, machine)
    enough = machine_of(field, machine).undermanned is not None or not crews.missing(field, machine)
    return may and enough and gunner is not None


def _aim(field: Field, machine: int, borne: Borne, printed: int) -> int:
    return printed if (gunner := crews.gunner(field, machine)) is None else field.value(gunner, Stat.AIM)


def _undermanned(field: Field, machine: int, borne: Borne, harder: int) -> int:
    return harder + crews.missing(field, machine) * (machine_of(field, machine).undermanned or 0)


def _left_behind(field: Field, machine: int, borne: Borne, about: About) -> Rule[None]:
    crews.abandon(field, machine)
    field.emit("event.abandoned", subject=machine)
    yield from ()


def _busy(field: Field, fighter: int, about: About) -> bool:
    machine = crews.post_of(field, fighter)
    return machine is not None and field.modify(Hook.MAY_FIRE, machine, True)


_AT_HIS_POST = When(lambda field, bearer, about: crews.post_of(field, bearer) is not None)
_TO_FIRE = When(lambda field, bearer, about: about.style == Order.FIRE and _AT_HIS_POST.holds(field, bearer, about))
_CREWMAN = (
    Denies(Hook.MAY_FIRE, when=When(_busy)),
    AtMost(MANOEUVRE_TEST, 0, when=_TO_FIRE),
)

EFFECTS = (
    machine_state(
        N_("Immobile machine"),
        N_(
            "It fires with the best AIM of its crew, and has no combat dice. Its servants haul it, at their MOV less "
            "its Weight, which is 2 less for each after the first. They cannot charge, engage, retreat, receive a "
            "charge, or move and fire, and they leave it behind if they flee."
        ),
        ChangesFirst(WEAPON, _weapon),
        Changes(Hook.MAY_FIRE, _manned),
        ChangesFirst(VALUE[Stat.AIM], _aim),
        Changes(Hook.SHOT, _undermanned),
        ChangesLast(VALUE[Stat.MOV], lambda field, machine, borne, mov: crews.haulage(field, machine)),
        AtMost(Hook.COMBAT_DICE, 0),
        AtMost(Hook.DOMINATION, 0),
        bars(Hook.ORDERS, *_BARRED),
        bars(MANOEUVRES, BACKWARDS, SIDEWAYS, REFORMATION),
        Denies(MAY_ASSAIL),
        Script(STANDS_GROUND, _left_behind),
        in_phase(Phase.DIVINATION, seek_crew),
        by_right=lambda card: 0 if card.machine and card.machine.crew else None,
    ),
    mark(
        N_("Servant"),
        N_("He works and hauls the machine that he came with, and goes back to it if he has fled and rallied."),
        *_CREWMAN,
        *turning_cost(crews.post_of),
        Script(Hook.ORDER_REVEALED, go_back),
    ),
    mark(N_("Substitute"), N_("He works a machine in place of a servant, but cannot haul it."), *_CREWMAN),
    mark(N_("Captured"), N_("The enemy holds it. It is worth no points to either camp."), AtMost(Hook.COST, 0)),
    effect(
        "card",
        "war machines",
        N_("The Argument"),
        N_(
            "He is the servant of a small immobile machine: light perforating artillery of STR 10 and range 20-35-50, "
            "Inalterable, with RES 10, 5 S.P., Weight 3 and Crew 1. A substitute needs 2 in AIM and DIS. The figures "
            "are those of Confrontation 3."
        ),
        Changes(crews.BRINGS, lambda field, bearer, borne, nothing: ARGUMENT),
        card=Extra(kind=Kind.CAPACITY, name=ARGUMENT.name, peoples=(ARGUMENT.people,)),
        cost=16,
        chapter=10,
    ),
)
