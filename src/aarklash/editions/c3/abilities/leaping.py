"""Abilities that get a fighter over or through obstacles."""

from aarklash.cards.profiles import Size
from aarklash.editions.common.define import active, passive
from aarklash.editions.common.hooks import TEST, Stat
from aarklash.editions.common.pieces import Makes
from aarklash.editions.skirmish.ground.gaits import IGNORES_SLOW, PASSES_THROUGH, SPRING, Spring
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes, Script
from aarklash.editions.skirmish.rules.disengagement import DISENGAGE
from aarklash.editions.skirmish.rules.pieces import Styled
from aarklash.editions.skirmish.state import Phase
from aarklash.editions.skirmish.table import Table
from aarklash.editions.skirmish.talents.leaping import MOST_LEAPS, chill, count_leaps, leaps_left, lessen, slip_away
from aarklash.kernel.effects import Borne, Grant
from aarklash.kernel.messages import N_

_HEIGHTS = {Size.SMALL: 2, Size.MEDIUM: 3, Size.LARGE: 5, Size.VERY_LARGE: 10}
_GIANTS = (("gigantic", 20), ("colossal", 15), ("enormous", 10))


def _spring(table: Table, leaper: int, borne: Borne, value: Spring | None) -> Spring | None:
    me = table[leaper]
    height = next((cm for giant, cm in _GIANTS if table.has(leaper, giant)), _HEIGHTS[me.profile.size])
    if table.state.phase is Phase.ACTIVATION:
        return Spring(MOST_LEAPS, height, table.mov(leaper))
    left = leaps_left(table, leaper)
    return Spring(left, height, table.mov(leaper) / 2) if table.state.phase is Phase.COMBAT and left > 0 else value


EFFECTS = (
    active(
        N_("Leap"),
        N_(
            "Even in rout, may jump twice in a move over fighters no bigger than himself, and over scenery up to 2, 3 "
            "or 5 cm high by his Size (10, 15 or 20 for giants). A jump clears less than his MOV, unless he can stand "
            "on the obstacle. In a pursuit it clears half as much, and only what is left of two jumps a round."
        ),
        Changes(SPRING, _spring),
        Script(Hook.MOVED, count_leaps),
        tags=(),
    ),
    passive(
        N_("Ethereal"),
        N_(
            "Is never Stunned, and each Wound is one degree less. Ignores charge penalties and the ground, always "
            "disengages, and moves through anything, but cannot stop in it. An enemy that he moves through faces his "
            "FEAR."
        ),
        Changes(Hook.DAMAGE_TAKEN, lessen),
        Makes(Hook.UNSHAKEABLE),
        Makes(IGNORES_SLOW),
        Makes(PASSES_THROUGH),
        *(Changes(TEST[stat], slip_away, when=Styled(DISENGAGE)) for stat in (Stat.INI, Stat.STR)),
        Script(Hook.MOVED, chill),
        grants=(Grant("immunity", label="stunned"),),
    ),
)
