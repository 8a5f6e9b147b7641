"""The phases of a round, and its end (chapters 2, 3 and 6)."""

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.leadership import is_leader
from aarklash.editions.skirmish.rules.moments import for_everyone
from aarklash.editions.skirmish.rules.scenarios import settled
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.edition import Step, Steps, step
from aarklash.kernel.effects import Until
from aarklash.kernel.readings import varies

steps = Steps()
_UPKEEP = (Hook.ADVERSE_UPKEEP, Hook.PASSIVE_UPKEEP, Hook.ACTIVE_UPKEEP, Hook.OTHER_UPKEEP, Hook.RETURNS)


@steps("round.begin")
def begin(table: Table) -> None:
    state = table.state
    state.round += 1
    state.phase = Phase.STRATEGIC
    table.emit("event.round", round=state.round, rounds=table.setup.scenario.rounds)
    in_rout = [one.id for one in state.fighters if not one.out and routed(table, one.id)]
    # Leaders test first, commanders before their staff, since one who rallies helps the rest.
    in_rout.sort(key=lambda fighter: (not is_leader(table, fighter), table[fighter].profile.role is not None))
    table.then(
        for_everyone(Hook.ROUND_BEGINS),
        *(step("fear.rally", fighter) for fighter in in_rout),
        step("piles.gather"),
        for_everyone(Hook.STRATEGY),
        *before_the_roll(table),
        step("tactics.roll"),
        step("round.activation"),
        step("combat.phase"),
        step("round.mystic"),
        step("round.maintenance"),
        step("round.end"),
    )


@varies
def before_the_roll(table: Table) -> list[Step]:
    """What the players may announce just before the Tactical roll."""
    return []


@steps("round.activation")
def activation_phase(table: Table) -> None:
    table.state.phase = Phase.ACTIVATION
    table.then(for_everyone(Hook.PHASE_BEGINS), step("draw.begin"))


@steps("round.mystic")
def mystic_phase(table: Table) -> None:
    hooks = [hook for hook in (Hook.FAITH, Hook.MANA) if hook in table.heard]
    if hooks and any(table.listens(hook, one) for one in table.everyone() for hook in hooks):
        table.state.phase = Phase.MYSTIC
        table.emit("event.mystic-phase")
        table.then(*map(for_everyone, (Hook.BEFORE_FAITH, Hook.FAITH, Hook.MANA)))


@steps("round.maintenance")
def maintenance_phase(table: Table) -> None:
    table.state.phase = Phase.MAINTENANCE
    *upkeep, returns = map(for_everyone, _UPKEEP)
    table.then(*upkeep, *(step("zone.upkeep", one.id) for one in table.state.zones), returns, step("round.time-out"))


@steps("round.time-out")
def time_out(table: Table) -> None:
    table.keep_zones(lambda zone: zone.until is Until.GAME)
    table.expire_all(Until.ROUND, Until.COMBAT, Until.PHASE)
    busy = [one.id for one in table.state.fighters if one.activated or one.assaulted or one.fought or one.did]
    table.update_all(busy, activated=False, assaulted=False, charged=False, fought=False, pursuits=0, did=())


@steps("round.end")
def end(table: Table) -> None:
    over = table.state.round >= table.setup.scenario.rounds or table.state.time_called or settled(table)
    table.then(step("scenario.score" if over else "round.begin"))
