"""A Unit's state, its formation's price, and what being a Character or a Leader gives (1.3.6, 1.4.6, 8.3)."""

from typing import Any, ClassVar

from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import VALUE, About, Stat
from aarklash.editions.common.mystic.powers import is_mystic
from aarklash.editions.common.pieces import Adds, Denies, Makes, Sets
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Changes, When, lowers
from aarklash.editions.ragnarok.state import Morale, Shape
from aarklash.kernel.effects import Borne, Effect
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

SCATTERED, CHARGED, LEADER = "scattered", "charged", "leader"
ON_THE_DEFENSIVE, FIRED_RAPIDLY, EXTRA_DIE = "on-the-defensive", "fired-rapidly", "additional-die"
_SHAKEN = lowers(Stat.INI, Stat.ATT, Stat.DEF)
_WORST_LAST = tuple(Morale)


class _Promotes(Adds, frozen=True):
    """Comes first of all, so that whoever has no DIS gains none."""

    order: ClassVar[int] = -10


def _state(name: str, summary: str, *pieces: Any, **more: Any) -> Effect:
    return effect("state", "", name, summary, *pieces, **more)


def _at_least_his_unit(field: Field, bearer: int, borne: Borne, reach: float | None) -> float:
    return reach or 0


def _pays(field: Field, bearer: int, borne: Borne, value: int) -> int:
    return value - int(borne.x)


_COMMONER = When(lambda field, bearer, about: not field[bearer].profile.character)
_NO_MYSTIC = When(lambda field, bearer, about: not is_mystic(field[bearer].profile))
MASTER_STRIKES = "master-strikes"

EFFECTS = (
    _state(
        N_("Disorganisation"),
        N_("-1 in INI, ATT and DEF. When activated, the Unit must pass a Discipline test of 6, or ignore its Orders."),
        *_SHAKEN,
    ),
    _state(
        N_("Control"),
        N_("-1 in INI, ATT and DEF until the end of the round. The Unit stays where it is."),
        *_SHAKEN,
    ),
    _state(
        N_("Rout"),
        N_("-1 in INI, ATT and DEF. The Unit neither attacks, fires nor uses powers, and flees until it rallies."),
        *_SHAKEN,
        Makes(Hook.ALL_IN_DEFENCE),
        Denies(Hook.MAY_ATTACK),
        Denies(Hook.MAY_FIRE),
    ),
    _state(
        N_("Scattered formation"),
        N_("-1 in ATT, DEF and RES. Three ranks fire, shots at it are 1 harder, and most manoeuvres need no test."),
        *lowers(Stat.ATT, Stat.DEF, Stat.RES),
        id=SCATTERED,
    ),
    _state(
        N_("Charge penalties"),
        N_("-1 in INI, ATT and DEF for the round, after a charge by a Domination Factor as high as the Unit's."),
        *_SHAKEN,
        id=CHARGED,
    ),
    _state(
        N_("Character"),
        N_(
            "Two more Wound levels and one more combat die. He may buy another die with 2 ATT and 2 DEF, make master "
            "strikes and, unless he is a magician or a faithful, counter-attack."
        ),
        Adds(Hook.WOUND_LEVELS, 2),
        Adds(Hook.COMBAT_DICE, 1),
        Sets(Hook.EXTRA_DIE, 2),
        Sets(Hook.COUNTER_ATTACK, 2, when=_NO_MYSTIC),
        Makes(MASTER_STRIKES),
        by_right=lambda card: 0 if card.character else None,
    ),
    _state(
        N_("Leader"),
        N_("He commands his own Unit. Unless he is a Character, he has 1 more in COU or FEAR, and in any DIS."),
        Changes(Hook.LEADERSHIP, _at_least_his_unit),
        Adds(VALUE[Stat.COU], 1, when=_COMMONER),
        Adds(VALUE[Stat.FEAR], 1, when=_COMMONER),
        _Promotes(VALUE[Stat.DIS], 1, when=_COMMONER),
    ),
    effect("mark", "", N_("On the defensive"), N_("All his dice go in defence."), Makes(Hook.ALL_IN_DEFENCE)),
    effect(
        "mark",
        "",
        N_("Fired rapidly"),
        N_("He makes no attack in this round."),
        Makes(Hook.ALL_IN_DEFENCE),
        Denies(Hook.MAY_ATTACK),
    ),
    effect(
        "mark",
        "",
        N_("Additional die"),
        N_("One more combat die in this round, for X less in ATT and DEF."),
        Adds(Hook.COMBAT_DICE, 1),
        Changes(VALUE[Stat.ATT], _pays),
        Changes(VALUE[Stat.DEF], _pays),
    ),
)


def set_morale(field: Field, unit: int, morale: Morale) -> None:
    """A Unit has one state at a time."""
    if (was := field.unit(unit).morale) is not morale:
        field.lose(unit, was.value)
        field.update_unit(unit, morale=morale)
        if morale is not Morale.VALOUR:
            field.gain(unit, morale.value)
        field.emit("event.state", subject=unit, state=morale.value)


def worsen(field: Field, unit: int, morale: Morale, style: str = "", difficulty: int = 0) -> Rule[Morale]:
    """Put a Unit in a state unless it is in a worse one. Returns the state that its effects made of this one."""
    morale = yield from field.amend(Hook.SHAKEN, field.voice(unit), morale, About(style=style, figure=difficulty))
    if _WORST_LAST.index(morale) > _WORST_LAST.index(field.unit(unit).morale):
        set_morale(field, unit, morale)
        if morale is Morale.ROUT:
            field.update_unit(unit, orders=(), shown=(), volleys=(), activated=True)
            yield from field.witness(Hook.ROUTED, field.unit(unit).members, About(style=style))
    return morale


def set_shape(field: Field, unit: int, shape: Shape) -> None:
    field.update_unit(unit, shape=shape)
    if shape.scattered:
        field.gain(unit, SCATTERED)
    else:
        field.lose(unit, SCATTERED)
