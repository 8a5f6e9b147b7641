"""A turn of the movement phase, in which nobody fires or casts (section 8)."""

from aarklash.editions.c2.prowess.climbing import climbs
from aarklash.editions.c2.prowess.jumping import jumps
from aarklash.editions.c2.prowess.swimming import swims
from aarklash.editions.skirmish.ground.movement import Move
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines import working
from aarklash.editions.skirmish.machines.structure import is_inert
from aarklash.editions.skirmish.rules import activation, moving
from aarklash.editions.skirmish.rules.deeds import FLED, RAN, WALKED
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import TOLERANCE
from aarklash.kernel.readings import Readings

readings = Readings()
WALK, RUN = Routine("walk", ("walk",)), Routine("run", ("run",))


@readings(activation.routines)
def routines(table: Table, fighter: int) -> tuple[Routine, ...]:
    """An ability that fires in this phase adds its own on `Hook.ROUTINES`."""
    if is_inert(table, fighter):
        verbs = [way.verb for way in working.routines(table, fighter)]
        return tuple(way for way in (WALK, RUN) if way.verb in verbs)
    ways: tuple[Routine, ...] = table.modify(Hook.ROUTINES, fighter, (WALK, RUN))
    if moving.stuck(table, fighter):
        ways = tuple(way for way in ways if set(way.parts) == {"fire"})
    if (me := table[fighter]).profile.machine is not None or me.level or me.bound:
        return ways
    return (*ways, *jumps(table, fighter), *swims(table, fighter), *climbs(table, fighter))


@readings(activation.once_free)
def once_free(table: Table, fighter: int) -> Routine:
    return WALK


@readings(moving.note_move)
def note_move(table: Table, fighter: int, move: Move, event: str) -> None:
    """Turning on the spot is no move. Any move longer than MOV counts as a run."""
    if table.state.phase is not Phase.ACTIVATION or move.route.cost <= TOLERANCE:
        return
    deeds = [WALKED, RAN] if move.route.cost > table.mov(fighter) + TOLERANCE else [WALKED]
    if event == "event.flees":
        deeds.append(FLED)
    did = table[fighter].did
    if fresh := [deed for deed in deeds if deed not in did]:
        table.update(fighter, did=(*did, *fresh))
