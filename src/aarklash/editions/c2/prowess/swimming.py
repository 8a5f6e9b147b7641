"""Swimming (section 8.2.1)."""

from aarklash.editions.c2.presets import FIRST_EDITION
from aarklash.editions.c2.prowess.feats import assail, attempt, burden
from aarklash.editions.common.battlefield import Footing
from aarklash.editions.common.conditions import Not
from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import About
from aarklash.editions.common.pieces import Ends
from aarklash.editions.skirmish.conditions import Holds
from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.ground.gaits import DROWNS, EASED, PERCH, Eased
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.assaults import assailable
from aarklash.editions.skirmish.rules.characteristics import routed
from aarklash.editions.skirmish.rules.damage import Harm
from aarklash.editions.skirmish.rules.moving import STOPPED, offer_move
from aarklash.editions.skirmish.rules.routines import Routine
from aarklash.editions.skirmish.rules.trials import passes
from aarklash.editions.skirmish.rules.wounds import wound_directly
from aarklash.editions.skirmish.state import Assault
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.shapes import Box, overlap, within_reach
from aarklash.kernel.decisions import Answer, choose
from aarklash.kernel.edition import Steps, step
from aarklash.kernel.effects import Borne
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule

steps = Steps()
SWIM = Routine("swim", ("swim",))


def _deep_water(table: Table) -> list[Box]:
    return [box for box in table.terrain.water if box in table.terrain.solid]


def _afloat(table: Table, fighter: int, about: About | None = None) -> bool:
    base = table.layout.boxes[fighter]
    return base is not None and not table[fighter].level and any(overlap(base, box) for box in _deep_water(table))


def _potential(table: Table, fighter: int) -> float:
    """The second MOV of one who does not fly is for swimming."""
    second = table[fighter].profile.mov_flying
    return table.mov(fighter) if second is None or table.modify(Hook.FLIES, fighter, False) else second


def swims(table: Table, fighter: int) -> tuple[Routine, ...]:
    if not table.terrain.water or table.has(fighter, "climbing") or table.modify(PERCH, fighter, None):
        return ()
    reach = _potential(table, fighter) / 2
    return (SWIM,) if any(within_reach(table.box(fighter), box, reach) for box in _deep_water(table)) else ()


@steps("turn.swim")
def swim(table: Table, fighter: int) -> Rule[None]:
    if not (yield from passes(table, attempt(table, fighter, [burden(table, fighter)]))):
        table.emit("event.flounders", subject=fighter)
        if table.modify(DROWNS, fighter, True):
            yield from wound_directly(table, "swimming", fighter, Harm.LIGHT)
        return
    table.gain(fighter, "swimming", x=1)
    potential, over = _potential(table, fighter), step("swim.end", fighter)
    enemies = [] if routed(table, fighter) else assailable(table, fighter, changing_level=False)
    options = [Answer("engage", fighter, one) for one in enemies if can_reach(table, fighter, one, potential)]
    answer = yield from choose(table[fighter].seat, "swim-to", [Answer("swim", fighter), *options], subject=fighter)
    if answer.target is not None:
        assail(table, Assault(fighter, answer.target), potential, over)
        return
    table.then(over)
    yield from offer_move(table, fighter, "swim", potential, "event.swims")


@steps("swim.end")
def end(table: Table, fighter: int) -> None:
    if _afloat(table, fighter):
        table.gain(fighter, "swimming")
    else:
        table.lose(fighter, "swimming")


def _open_water(table: Table, bearer: int, borne: Borne, value: Eased) -> Eased:
    footing = Footing.ENCUMBERED if table.plays_with(FIRST_EDITION) else Footing.OPEN
    return (*value, *((box, footing) for box in _deep_water(table)))


def _treading_water(table: Table, bearer: int, borne: Borne, value: bool) -> bool:
    """X is 1 between a passed test and the end of its move."""
    return value or (not borne.x and _afloat(table, bearer))


EFFECTS = (
    mark(
        N_("Swimming"),
        N_("Is in deep water, where he moves only by passing a Prowess test. Failing it gives a Light Wound."),
        Changes(EASED, _open_water),
        Changes(STOPPED, _treading_water),
        Ends(Hook.ACTED, when=Not(Holds(_afloat))),
    ),
)
