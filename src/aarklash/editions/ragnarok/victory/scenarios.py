"""Winning a battle (appendix 1). A scenario's `card` is its `Terms`."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from aarklash.editions.common.define import effect
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.rules.wounds import remove
from aarklash.editions.ragnarok.state import Morale, Objective, Rect, Setup
from aarklash.kernel.edition import Result, Steps, step
from aarklash.kernel.effects import Effect
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
ANNIHILATION, LOSSES_COUNT = "annihilation", "losses-count"
_LENGTHS = {N_("Four rounds"): 4, N_("Five rounds"): 5, N_("Eight rounds"): 8, N_("Ten rounds"): 10}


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
    # Given a set-up that has none yet.
    objectives: Callable[[Setup], tuple[Objective, ...]] = lambda setup: ()
    # Before the approach.
    prepare: Callable[[Field], Rule[None] | None] = lambda field: None
    # Whether the battle is over before its last round.
    settled: Callable[[Field], bool] = lambda field: False
    # For bots and hints: where a seat wants to be, and the fighters, inert ones too, that it wants dead above all.
    goals: Callable[[Field, int], tuple[Goal, ...]] = lambda field, seat: ()
    quarry: Callable[[Field, int], tuple[int, ...]] = lambda field, seat: ()
    # For the picture: each fighter who must leave the table, and the edge by which he may.
    exits: Callable[[Field], tuple[tuple[int, Rect], ...]] = lambda field: ()


def destroyed(field: Field, seat: int) -> int:
    """The A.P. of the enemies who are Losses or in rout."""
    enemies = [one for one in field.state.fighters if one.seat != seat]
    routed = {one.id for one in field.state.units if one.morale is Morale.ROUT}
    lost = [one.id for one in enemies if one.out or (one.unit in routed and field.has(one.id, Morale.ROUT.value))]
    return sum(map(field.cost, lost))


EFFECTS = (
    effect(
        "scenario",
        "",
        N_("Annihilation"),
        N_("Each player scores the A.P. of the enemies who are slain, have fled the field or end the battle in rout."),
        card=Terms(destroyed),
    ),
    effect(
        "option",
        "",
        N_("Losses count"),
        N_(
            "The points of an Annihilation are added to those of another scenario, which is played to the last round. "
            "An Escort is then worth a quarter of the escorting army."
        ),
    ),
    *(
        effect("length", "", name, N_("The battle lasts this many rounds, and not six."), card=rounds)
        for name, rounds in _LENGTHS.items()
    ),
)


def arranged(setup: Setup, effects: Mapping[str, Effect]) -> Setup:
    """A set-up, with the length that its options give it and the objectives of its scenario."""
    lengths = [effects[one].card for one in setup.options if one in effects and effects[one].kind == "length"]
    scenario, terms = setup.scenario, effects[setup.scenario.id].card
    rounds = max(lengths, default=scenario.rounds)
    return replace(setup, scenario=replace(scenario, rounds=rounds, objectives=terms.objectives(setup)))


def terms_of(field: Field) -> Terms:
    own: Terms = field.ruleset.edition_effects[field.setup.scenario.id].card
    if own.score is destroyed or not field.plays_with(LOSSES_COUNT):
        return own
    return own._replace(
        score=lambda field, seat: own.score(field, seat) + destroyed(field, seat), settled=lambda field: False
    )


@steps("scenario.prepare")
def prepare(field: Field) -> Rule[None] | None:
    return terms_of(field).prepare(field)


@steps("scenario.judge")
def judge(field: Field) -> None:
    """A camp with nobody on the table when a round ends has lost, unless the scenario is settled already."""
    state, terms = field.state, terms_of(field)
    present, settled = [bool(field.standing(seat)) for seat in (0, 1)], terms.settled(field)
    if all(present) and not settled and not state.time_called and state.round < field.setup.scenario.rounds:
        field.then(step("round.begin"))
        return
    for unit in state.units:
        if unit.in_reserve and not present[unit.seat] and not settled:
            field.emit("event.too-late", subject=unit.id)
            remove(field, *unit.members)
    points = terms.score(field, 0), terms.score(field, 1)
    merit = points if settled else tuple(zip(present, points, strict=True))
    winner = None if merit[0] == merit[1] else max((0, 1), key=lambda seat: merit[seat])
    state.result, state.agenda = Result(winner, state.round, points), ()
    field.emit("event.draw" if winner is None else "event.victory", seat=winner, points=points)
