"""The abilities of marksmen (appendix 5)."""

from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import About, Stat
from aarklash.editions.common.pieces import Adds, AtMost, Makes, Sets
from aarklash.editions.ragnarok.activation.marching import RAN
from aarklash.editions.ragnarok.activation.phase import BOUND
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.pieces import Changes, Rolls, Script, Styled, When
from aarklash.editions.ragnarok.rules.firing import EARLY_ORDERS, FIRED, FIRED_EARLY
from aarklash.editions.ragnarok.rules.shots import FURTHEST
from aarklash.editions.ragnarok.state import Morale, Order
from aarklash.editions.ragnarok.units.measures import mov
from aarklash.geometry.shapes import distance
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
_HARASSING, _HARASSED = "harassing", "harassed"
# A shorter move is not worth a question.
_LEAST_MOVE = 1.0
_RUNNING = When(lambda field, bearer, about: RAN in field.unit_of(bearer).did)


@steps("early.move-and-fire")
def harass(field: Field, unit: int) -> None:
    """It cannot turn its Order into a march, which would let it engage."""
    field.note(unit, BOUND)
    field.gain(unit, _HARASSING, Until.PHASE)
    field.then(step("unit.order", unit))


def _moved(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    start, end = about.detail
    field.gain(field[bearer].unit, _HARASSING, Until.PHASE, round(distance(start.x, start.y, end.x, end.y)))


def _pace_left(field: Field, bearer: int, borne: Borne, pace: float) -> float:
    """Whoever has fired from afar cannot then run."""
    me = field.unit_of(bearer)
    return max(1 - borne.x / (mov(field, me.id) or 1), 0) if _HARASSED in me.did else pace


def _finishes(field: Field, bearer: int, borne: Borne, about: About) -> Rule[None]:
    yield from ()
    me = field.unit_of(bearer)
    if _HARASSED not in me.did:
        for deed in (_HARASSED, FIRED):
            field.note(me.id, deed)
        if me.morale is Morale.VALOUR and not me.engaged and mov(field, me.id) - borne.x >= _LEAST_MOVE:
            field.then(step("unit.move", me.id))


EFFECTS = (
    passive(
        N_("Harassment"),
        N_(
            "His Unit may carry out Move and fire in the first firing phase, moving before its shots, after them or "
            "both. Moving does not make his shots harder."
        ),
        Changes(EARLY_ORDERS, lambda field, bearer, borne, orders: (*orders, Order.MOVE_AND_FIRE)),
        AtMost(Hook.MOVING_SHOT, 0),
    ),
    mark(
        N_("Harassing"),
        N_("The Unit has moved X cm, and may use the rest of its MOV once it has fired."),
        Script(Hook.MOVED, _moved),
        Changes(Hook.PACE, _pace_left, when=Styled((Order.MOVE_AND_FIRE,))),
        Script(FIRED_EARLY, _finishes),
    ),
    passive(
        N_("Instinctive firing"),
        N_(
            "Under Move and fire he may go twice his MOV, and then fires only at short range, at +3. Firing into a "
            "fray is no harder for him, and he never hits a friend."
        ),
        Sets(Hook.PACE, 2, when=Styled((Order.MOVE_AND_FIRE,))),
        Sets(Hook.MOVING_SHOT, 3, when=_RUNNING),
        Sets(FURTHEST, 0, when=_RUNNING),
        Makes(Hook.FIRES_INTO_FRAYS),
    ),
    passive(
        N_("Master archer/crossbowman"),
        N_("He fires one more shot in each round."),
        Adds(Hook.SHOTS, 1),
        aliases=("Master archer", "Master crossbowman"),
    ),
    passive(
        N_("Sharp shooter"), N_("A 1 on his Aim tests is no automatic failure."), Rolls((Stat.AIM,), one_is_safe=True)
    ),
)
