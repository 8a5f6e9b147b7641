"""What makes a fighter move otherwise than on foot and round everything: Weight, and the hooks on movement."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from aarklash.cards.profiles import STATURE
from aarklash.editions.common.battlefield import Footing
from aarklash.editions.skirmish.ground.zoning import slow_zones, solid_zones
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.leaps import Hurdles, RunUp
from aarklash.geometry.paths import Ground
from aarklash.geometry.shapes import Box, within_reach
from aarklash.geometry.steering import Helm
from aarklash.kernel.errors import Refused
from aarklash.kernel.readings import varies

# Yes or no.
IGNORES_SLOW, IGNORES_UNCROSSABLE = "ignores-slow-ground", "ignores-uncrossable-ground"
PASSES_THROUGH, CLIMBS_LAST, AT_SPEED = "passes-through", "climbs-last", "at-speed"
# Whether a failed swim wounds him, which starts at yes.
DROWNS = "drowns"
# Whether the other may assault him only from the front.
FRONT_ONLY = "front-only"
# His `Spring`, or None.
SPRING = "spring"
# The scenery that he may stand in whatever it is to others: pairs of a shape and the `Footing` that it gives him.
EASED = "eased-ground"
Eased = tuple[tuple[Box, Footing], ...]
# The piece of scenery that he stands on and cannot step off, or None.
PERCH = "perch"
# How far round him no flyer may land, from 0 cm.
NO_LANDING = "no-landing"
# In `did`: a machine with Weight has moved this round.
UNDER_WAY = "under-way"
_ON_OBSTACLES = frozenset((IGNORES_SLOW, IGNORES_UNCROSSABLE, PASSES_THROUGH, SPRING, EASED))


class Spring(NamedTuple):
    """The jumps that one move may make, and the height of scenery and the length that each clears."""

    jumps: int
    height: float
    span: float
    # Whether fighters too go by `height`, and no scenery is a foothold.
    measured: bool = False
    # A move longer than this clears twice the height.
    run_up: float | None = None


class Gait(NamedTuple):
    ignores_slow: bool
    ignores_uncrossable: bool
    passes_through: bool
    spring: Spring | None
    eased: Eased = ()


@varies
def height_of(table: Table, fighter: int) -> float:
    """In cm, for an edition that measures fighters."""
    return 2.0 * STATURE[table[fighter].profile.size]


@varies
def towering(table: Table, fighter: int) -> list[Box]:
    """What a flyer at the lower altitude must go round."""
    return table.terrain.towering


def solid_for(table: Table, fighter: int, level: int) -> list[Box]:
    """The scenery that a fighter cannot stand in, at an altitude."""
    if level:
        return towering(table, fighter) if level == 1 else []
    eased: Eased = table.modify(EASED, fighter, ()) if EASED in table.heard else ()
    return [*filterfalse(dict(eased).__contains__, table.terrain.solid)] if eased else table.terrain.solid


def gait_of(table: Table, fighter: int) -> Gait | None:
    """How a fighter gets over or through obstacles, or None if nothing has a say in that."""
    if table.kit(fighter).hooks.keys().isdisjoint(_ON_OBSTACLES) and _ON_OBSTACLES.isdisjoint(table.aura_hooks):
        return None
    return Gait(
        table.modify(IGNORES_SLOW, fighter, False),
        table.modify(IGNORES_UNCROSSABLE, fighter, False),
        table.modify(PASSES_THROUGH, fighter, False),
        table.modify(SPRING, fighter, None),
        table.modify(EASED, fighter, ()),
    )


def eased_ground(table: Table, fighter: int, gait: Gait, bases: Sequence[tuple[int, Box]]) -> Ground:
    """The ground as it is for a fighter with a gait, among these bases."""
    terrain, own = table.terrain, table.box(fighter)
    scenery = [] if gait.ignores_uncrossable else solid_for(table, fighter, 0)
    footings = dict.fromkeys(terrain.slow, Footing.ENCUMBERED) | dict(gait.eased)
    slow = [] if gait.ignores_slow else [box for box, footing in footings.items() if footing is Footing.ENCUMBERED]
    solid = [] if gait.passes_through else scenery + [base for _, base in bases]
    ground = Ground(own.half_width, solid, slow, terrain.size)
    if table.state.zones:
        # No zone is jumped over.
        closed = solid_zones(table, fighter, any_ground=gait.ignores_uncrossable or gait.passes_through)
        ground.solid, ground.slow = solid + closed, slow + ([] if gait.ignores_slow else slow_zones(table))
    if gait.spring is None or gait.passes_through or weight_of(table, fighter):
        return ground
    if gait.spring.measured:
        heights = {box: terrain.heights[box] for box in scenery + slow}
        return _by_height(ground, gait.spring, heights | {base: height_of(table, other) for other, base in bases})
    low = [box for box in scenery + slow if terrain.heights[box] <= gait.spring.height]
    footholds = [box for box in low if terrain.heights[box] and box in scenery and _holds(box, own)]
    stature = STATURE[table[fighter].profile.size]
    low += [base for other, base in bases if STATURE[table[other].profile.size] <= stature]
    return Hurdles(ground, low, footholds, gait.spring.jumps, gait.spring.span)


def _by_height(ground: Ground, spring: Spring, heights: dict[Box, float]) -> Hurdles:
    low = [box for box, height in heights.items() if height <= spring.height]
    standing = Hurdles(ground, low, (), spring.jumps, spring.span)
    if spring.run_up is None:
        return standing
    return RunUp(standing, [box for box, height in heights.items() if height <= 2 * spring.height], spring.run_up)


def _holds(top: Box, base: Box) -> bool:
    room, needed = (sorted((box.half_width, box.half_depth)) for box in (top, base))
    return room[0] >= needed[0] and room[1] >= needed[1]


def weight_of(table: Table, fighter: int) -> int:
    """The Weight of a mobile machine, and 0 for anyone else."""
    machine = table.state.fighters[fighter].profile.machine
    return 0 if machine is None or machine.crew else machine.weight


def helm_of(table: Table, fighter: int) -> Helm | None:
    """How a machine with Weight steers on its next move, or None for one who turns freely."""
    me = table.state.fighters[fighter]
    if me.profile.machine is None or not (weight := weight_of(table, fighter)) or me.level:
        return None
    moving = UNDER_WAY in me.did or table.modify(AT_SPEED, fighter, False)
    return Helm(weight, not (moving or table.foes(fighter) or table.state.phase is Phase.COMBAT))


def landing_bans(table: Table, flyer: int) -> list[tuple[int, float]]:
    """Those round whom a flyer may not land, each with his radius."""
    others = [one for one in table.everyone() if one != flyer]
    return [(one, reach) for one in others if (reach := table.modify(NO_LANDING, one, 0))]


def landing_refusal(table: Table, flyer: int, base: Box) -> Refused | None:
    for other, reach in landing_bans(table, flyer):
        if within_reach(base, table.box(other), reach):
            return Refused("refusal.no-landing", target=other, reach=reach)
    return None
