"""War machines: those of the third edition, with the guide's "Mechanical Abilities"."""

from msgspec.structs import replace

from aarklash.cards.profiles import Size
from aarklash.editions.c2.wound_table import DamageRoll2
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.machines import passengers
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.pieces import source_of
from aarklash.editions.skirmish.rules.states import MACHINE_STATES
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents import artillery, chariots
from aarklash.kernel.effects import Borne, Effect
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings

readings = Readings()
_PLACES = {Size.SMALL: 1, Size.MEDIUM: 2, Size.LARGE: 3}


@readings(passengers.places_taken)
def places_taken(table: Table, fighter: int) -> int:
    return _PLACES[table[fighter].profile.size]


def _no_exceptional_wound(table: Table, machine: int, borne: Borne, roll: DamageRoll2) -> DamageRoll2:
    return replace(roll, plain_doubles=True) if roll.terms[0][0] == source_of(borne) else roll


def _as_in_the_guide(shared: Effect) -> Effect:
    own = replace(shared, chapter=0, kind="machine-ability" if shared.kind == "ability" else shared.kind)
    if own.id == "impact":
        summary = N_(
            "When it assaults, those at its front suffer a Damage roll of STR X for each 10 cm begun, in which a "
            "double is an ordinary roll. It may drive on if none is left. With gathered speed it counts twice its "
            "MOV, and also hits whoever assaults its front."
        )
        return replace(own, summary=summary, pieces=(*own.pieces, Changes(Hook.DAMAGE_DEALT, _no_exceptional_wound)))
    if own.id == "transport":
        summary = N_(
            "Has X places for fighters on foot: 1 for a Small one, 2 for a Medium and 3 for a Large. They start "
            "aboard, or walk or run to its access while it stands. They get out in its activation, and move at once, "
            "but cannot charge or fire."
        )
        return replace(own, summary=summary)
    return own


EFFECTS = tuple(map(_as_in_the_guide, (*artillery.EFFECTS, *chariots.EFFECTS, *MACHINE_STATES)))
