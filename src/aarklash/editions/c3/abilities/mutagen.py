"""Mutagenic/X."""

from aarklash.editions.common.define import active
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Script
from aarklash.editions.skirmish.talents.mutagen import MUTAGEN_MARKS, MUTATIONS, hand_out_dice
from aarklash.kernel.messages import N_

EFFECTS = (
    active(
        N_("Mutagenic/X"),
        N_(
            "Each round, the camp hands out one die for every 100 A.P. of such fighters. Rolled when he likes, it "
            "gives its face plus X in points (none on a 1) for MOV, INI, ATT, STR, DEF or RES: up to 2 in each, plus "
            "X if that is positive."
        ),
        Script(Hook.STRATEGY, hand_out_dice),
        *MUTATIONS,
        default_x=0,
    ),
    *MUTAGEN_MARKS,
)
