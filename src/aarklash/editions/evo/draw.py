"""The Tactical Roll, reserves and passing ("Deployment Phase")."""

from aarklash.editions.evo.generals import general_of
from aarklash.editions.skirmish.rules import draw
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.readings import Readings
from aarklash.kernel.requests import Rule

steps, readings = Steps(), Readings()


@readings(draw.coordinators)
def coordinators(table: Table, seat: int) -> list[int]:
    general = general_of(table, seat)
    return [] if general is None else [general]


@steps("draw.begin")
def begin(table: Table) -> Rule[None]:
    """Whoever goes second has the second reserve."""
    state = table.state
    options = [Answer("lead"), Answer("yield-lead")] if all(camp.unplayed for camp in state.camps) else [Answer("lead")]
    answer = yield from choose(state.tactician, f"{state.phase}-lead", options)
    first = state.tactician if answer.verb == "lead" else 1 - state.tactician
    for seat in (0, 1):
        table.update_camp(seat, reserves_left=1 if seat == first else 2)
    table.then(step("draw.turn", first))


@readings(draw.passes_left)
def passes_left(table: Table, seat: int) -> int:
    camps = table.state.camps
    return max(len(camps[1 - seat].unplayed) - len(camps[seat].unplayed), 0)
