"""Flight (guide, "Abilities")."""

from aarklash.editions.common.define import effect, passive
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.pieces import Adds, Makes
from aarklash.editions.skirmish.ground import gaits
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules import assaults
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.rules.firing import unhidden
from aarklash.editions.skirmish.rules.spotting import MAY_SINGLE_OUT, may_single_out
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.altitude import ONE_LEVEL, changes_of_level
from aarklash.geometry.shapes import Box
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.readings import Readings

readings = Readings()
_VERBS = ONE_LEVEL | {(0, 2): "soar", (2, 0): "swoop"}


@readings(gaits.towering)
def towering(table: Table, fighter: int) -> list[Box]:
    return [box for box, height in table.terrain.heights.items() if height > table[fighter].profile.mov]


@readings(assaults.prey_of)
def prey_of(table: Table, fighter: int) -> list[int]:
    """He may go through several levels on his way to them."""
    foes = table.standing(1 - table[fighter].seat)
    if table.listens(MAY_SINGLE_OUT, fighter):
        foes = [foe for foe in foes if may_single_out(table, fighter, foe)]
    return unhidden(table, foes)


@readings(assaults.dive_lasts)
def dive_lasts(table: Table) -> Until:
    return Until.ROUND


def _changes_of_level(table: Table, flyer: int, borne: Borne, value: tuple[Deed, ...]) -> tuple[Deed, ...]:
    return (*value, *changes_of_level(table, flyer, _VERBS))


EFFECTS = (
    passive(
        N_("Flight"),
        N_(
            "Flies at his second MOV, less 5 for each level that he climbs or descends. At level 1 he goes round only "
            "what is higher than his MOV on the ground, and at level 2 round nothing. A charge from one level above is "
            "a dive."
        ),
        Makes(Hook.FLIES),
        Changes(Hook.DEEDS, _changes_of_level),
    ),
    effect(
        "state",
        "",
        N_("Dive"),
        N_("Charged from one level above: +3 INI, ATT and STR until the end of the round."),
        *(Adds(VALUE[stat], 3) for stat in (Stat.INI, Stat.ATT, Stat.STR)),
    ),
)
