"""Winning a battle (appendix 1). A scenario's `card` is its `Terms`."""

from collections.abc import Callable
from typing import NamedTuple

from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.state import Morale, Objective
from aarklash.editions.skirmish.battlefield import Battlefield
from aarklash.editions.skirmish.define import effect
from aarklash.kernel.edition import Result, Steps, step
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
ANNIHILATION = "annihilation"


class Goal(NamedTuple):
    """A circle that a camp wants to stand in: any of its Units, or only this one. `worth` compares a camp's goals."""

    x: float
    y: float
    radius: float
    worth: float = 1.0
    unit: int | None = None


class Terms(NamedTuple):
    # A seat's victory points as things stand.
    score: Callable[[Field, int], int]
    # Given the table, the deployment and the seat that has its first zone.
    objectives: Callable[[Battlefield, str, int], tuple[Objective, ...]] = lambda table, deployment, first: ()
    # Before the approach.
    prepare: Callable[[Field], Rule[None] | None] = lambda field: None
    # Whether the battle is over before its last round.
    settled: Callable[[Field], bool] = lambda field: False
    # For bots and hints: where a seat wants to be, and the fighters, inert ones too, that it wants dead above all.
    goals: Callable[[Field, int], tuple[Goal, ...]] = lambda field, seat: ()
    quarry: Callable[[Field, int], tuple[int, ...]] = lambda field, seat: ()


def destroyed(field: Field, seat: int) -> int:
    """The A.P. of the enemies who are Losses or in rout."""
    enemies = [one for one in field.state.fighters if one.seat != seat]
    return sum([field.cost(one.id) for one in enemies if one.out or field.unit(one.unit).morale is Morale.ROUT])


EFFECTS = (
    effect(
        "scenario",
        "",
        N_("Annihilation"),
        N_("Each player scores the A.P. of the enemies who are slain, have fled the field or end the battle in rout."),
        card=Terms(destroyed),
    ),
)


def terms_of(field: Field) -> Terms:
    terms: Terms = field.ruleset.edition_effects[field.setup.scenario.id].card
    return terms


@steps("scenario.prepare")
def prepare(field: Field) -> Rule[None] | None:
    return terms_of(field).prepare(field)


@steps("scenario.judge")
def judge(field: Field) -> None:
    """A camp with nobody on the table when a round ends has lost, unless the scenario is settled already."""
    state, terms = field.state, terms_of(field)
    present, settled = [bool(field.standing(seat)) for seat in (0, 1)], terms.settled(field)
    if all(present) and not settled and state.round < field.setup.scenario.rounds:
        field.then(step("round.begin"))
        return
    points = terms.score(field, 0), terms.score(field, 1)
    merit = points if settled else tuple(zip(present, points, strict=True))
    winner = None if merit[0] == merit[1] else max((0, 1), key=lambda seat: merit[seat])
    state.result, state.agenda = Result(winner, state.round, points), ()
    field.emit("event.draw" if winner is None else "event.victory", seat=winner, points=points)
