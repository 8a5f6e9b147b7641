"""The nine phases of a round (2.4)."""

from msgspec.structs import replace

from aarklash.editions.ragnarok.activation.counters import gather
from aarklash.editions.ragnarok.field import Field
from aarklash.editions.ragnarok.hooks import Hook
from aarklash.editions.ragnarok.rules.moments import for_everyone
from aarklash.editions.ragnarok.state import Fighter, Morale, Phase, Unit
from aarklash.editions.ragnarok.units.states import set_morale
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Until

steps = Steps()
# The steps of each phase.
_PHASES = {
    Phase.RALLYING: ("rallying.phase",),
    Phase.RESERVES: ("reinforcements.phase", "reserves.phase"),
    Phase.ORDERS: ("orders.phase",),
    Phase.FIRST_FIRING: ("firing.phase",),
    Phase.MOVEMENT: ("movement.phase",),
    Phase.DIVINATION: ("divination.phase",),
    Phase.SECOND_FIRING: ("firing.phase",),
    Phase.COMBAT: ("combat.phase",),
    Phase.MANA: ("mana.phase",),
}


@steps("round.begin")
def begin(field: Field) -> None:
    state = field.state
    state.round += 1
    state.units = tuple([replace(one, numbers=len(one.members)) for one in state.units])
    field.emit("event.round", round=state.round, rounds=field.setup.scenario.rounds)
    field.then(*(step("round.phase", phase.value) for phase in _PHASES), for_everyone(Hook.UPKEEP), step("round.end"))


@steps("round.phase")
def phase(field: Field, name: str) -> None:
    state = field.state
    state.phase = Phase(name)
    state.units = tuple([replace(one, lost=0) if one.lost else one for one in state.units])
    _expire(field, Until.PHASE)
    gather(field)
    field.then(for_everyone(Hook.PHASE_BEGINS), *map(step, _PHASES[state.phase]))


def _expire(field: Field, *ends: Until) -> None:
    state = field.state
    bearers: list[Unit | Fighter] = [*state.units, *state.fighters]
    for bearer in [one.id for one in bearers for borne in one.effects if borne.until in ends]:
        field.expire(bearer, *ends)


@steps("round.end")
def end(field: Field) -> None:
    state = field.state
    for unit in state.units:
        if unit.morale is Morale.CONTROL:
            set_morale(field, unit.id, Morale.VALOUR)
    _expire(field, *(one for one in Until if one is not Until.GAME))
    fresh = {"orders": (), "shown": (), "order": None, "activated": False, "did": (), "volleys": (), "charged": ()}
    state.units = tuple([replace(one, bled=0, **fresh) for one in state.units])
    state.fighters = tuple(
        [replace(one, spent=0, guard=0, did=()) if one.spent or one.did else one for one in state.fighters]
    )
    field.then(step("scenario.judge"))
