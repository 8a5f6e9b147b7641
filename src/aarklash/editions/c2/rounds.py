"""The phases of a round (section 7; guide, "Phase Order")."""

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.moments import for_everyone
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Steps, step

steps = Steps()


@steps("round.begin")
def begin(table: Table) -> None:
    state = table.state
    state.round += 1
    state.phase = Phase.STRATEGIC
    table.emit("event.round", round=state.round, rounds=table.setup.scenario.rounds)
    table.then(
        for_everyone(Hook.RETURNS),
        for_everyone(Hook.ROUND_BEGINS),
        for_everyone(Hook.STRATEGY),
        step("tactics.roll"),
        step("piles.gather"),
        step("round.activation"),
        step("round.divination"),
        step("round.shooting"),
        step("combat.phase"),
        step("round.mystic"),
        step("round.maintenance"),
        step("round.end"),
    )
