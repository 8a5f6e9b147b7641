"""The marks that the players may put on a fighter by agreement."""

from aarklash.editions.common.define import mark
from aarklash.editions.common.hooks import VALUE, Stat
from aarklash.editions.common.pieces import Adds, X
from aarklash.kernel.messages import N_

MOST_LABEL = 40
_MODIFIER = N_("Set by the players.")
COUNTER = mark(N_("Counter/X"), _MODIFIER, chapter=0)
MARKS = (
    COUNTER,
    *(
        mark(f"{stat.upper()} \u00b1/X", _MODIFIER, Adds(VALUE[stat], X()), id=f"corrected-{stat}", chapter=0)
        for stat in Stat
    ),
)
