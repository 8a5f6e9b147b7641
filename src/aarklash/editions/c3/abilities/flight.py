"""Flight. The core rules know altitudes; this lets a fighter change his."""

from functools import partial

from aarklash.editions.common.define import mark, passive
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.pieces import Ends, Makes
from aarklash.editions.skirmish.ground.gaits import CLIMBS_LAST
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.editions.skirmish.rules.deeds import Deed
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.altitude import ONE_LEVEL, announce_level, changes_of_level
from aarklash.kernel.decisions import Answer
from aarklash.kernel.effects import Borne, Until
from aarklash.kernel.messages import N_
from aarklash.kernel.requests import Rule


def _take_off_last(table: Table, flyer: int) -> Rule[None]:
    table.gain(flyer, "running-start", Until.PHASE)
    yield from announce_level(table, flyer, 1)


def _on_foot(table: Table, flyer: int, borne: Borne, value: float) -> float:
    card = table[flyer].profile
    return value if card.mov_flying is None else value + card.mov - card.mov_flying


def _changes_of_level(table: Table, flyer: int, borne: Borne, value: tuple[Deed, ...]) -> tuple[Deed, ...]:
    ways = changes_of_level(table, flyer, ONE_LEVEL)
    value += ways
    card = table[flyer].profile
    # Moving before taking off gains nothing unless he is faster on foot.
    if ways and not table[flyer].level and card.mov_flying is not None and card.mov > card.mov_flying:
        value += (Deed(Answer("take-off-last", flyer), partial(_take_off_last, table, flyer), free=True),)
    return value


EFFECTS = (
    passive(
        N_("Flight"),
        N_(
            "Once a round, may change altitude by one level for 5 less MOV, and flies at his second MOV. A charge from "
            "the level above is a dive attack. In the air he counts for no objective."
        ),
        Makes(Hook.FLIES),
        Changes(Hook.DEEDS, _changes_of_level),
    ),
    mark(
        N_("Running start"),
        N_("Moves on the ground at his first MOV less 5, and takes off at the end of the move."),
        Makes(CLIMBS_LAST),
        Changes(VALUE[Stat.MOV], _on_foot),
        Ends(Hook.ACTED),
    ),
)
