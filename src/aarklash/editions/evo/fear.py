"""Rout and flight ("Fear"). Courage tests and rallying are as in the third edition."""

from collections.abc import Collection

from aarklash.editions.common.arena import total_of
from aarklash.editions.common.define import effect
from aarklash.editions.common.hooks import About
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.rules import fear, fleeing
from aarklash.editions.skirmish.rules.disengagement import disengage, may_disengage
from aarklash.editions.skirmish.rules.pursuit import WON_COMBAT
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import bearing
from aarklash.kernel.edition import step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings, shared
from aarklash.kernel.requests import Rule

readings = Readings()
# A moment: he is about to flee, and true keeps him there. The figure is the difficulty of the test that he failed.
ABOUT_TO_FLEE = "about-to-flee"


@readings(fear.go_into_rout)
def go_into_rout(table: Table, fighter: int, difficulty: int = 0, by: int | None = None) -> Rule[None]:
    yield from shared(fear.go_into_rout)(table, fighter)
    table.gain(fighter, "rout", x=difficulty)


@readings(fear.stay_routed)
def stay_routed(table: Table, fighter: int, difficulty: int) -> None:
    shared(fear.stay_routed)(table, fighter, difficulty)
    table.gain(fighter, "rout", x=difficulty)


def _holds_firm(table: Table, fighter: int) -> Rule[bool]:
    failed = table.count(fighter, "rout") or total_of(fear.RALLYING)
    return table.trigger(ABOUT_TO_FLEE, fighter, About(figure=failed))


@readings(fleeing.flee)
def flee(table: Table, fighter: int, direction: int, ignoring: Collection[int] = ()) -> Rule[None]:
    if not (yield from _holds_firm(table, fighter)):
        yield from shared(fleeing.flee)(table, fighter, direction, ignoring)


@readings(fleeing.flight_pace)
def flight_pace(table: Table, fighter: int, seat: int) -> Rule[int]:
    """Whether he flees faster is for his opponent to say."""
    return shared(fleeing.flight_pace)(table, fighter, 1 - seat)


def _break_away(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    """One who is activated in contact with a frightening enemy must try to leave."""
    foes = table.foes(fighter)
    fears = fear.felt(table, fighter, fear.threats(table, foes))
    if not fears or fighter not in table.turn.waiting or not may_disengage(table, fighter):
        return
    if (yield from _holds_firm(table, fighter)):
        return
    table.stop_waiting(fighter)
    table.then(step("turn.acted", fighter))
    source, own = table.box(max(fears, key=fears.__getitem__)), table.box(fighter)
    if (yield from disengage(table, fighter)):
        yield from shared(fleeing.flee)(table, fighter, bearing(source.x, source.y, own.x, own.y), foes)


def _flee_the_field(table: Table, fighter: int, borne: Borne, about: About) -> Rule[None]:
    if not table.foes(fighter):
        yield from flee(table, fighter, fleeing.nearest_edge(table, fighter))


EFFECTS = (
    effect(
        "state",
        "",
        N_("Rout"),
        N_(
            "Until rallied, cannot assault, fire, cast, call or use active abilities, and places no more dice in "
            "attack than in defence. He flees when activated, when assaulted before that, and in place of a pursuit. "
            "He must try to disengage from a frightening enemy."
        ),
        Script(Hook.ACTIVATED, _break_away),
        Script(WON_COMBAT, _flee_the_field),
        mutes=("active",),
    ),
)
