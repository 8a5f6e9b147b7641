"""The odds, counted in hit points."""

from types import MappingProxyType

from aarklash.cards.profiles import RANK_CATEGORY, Profile
from aarklash.editions.skirmish.odds.questions import SkirmishQuestions
from aarklash.editions.skirmish.rules.wounds import hit_points
from aarklash.editions.skirmish.state import State
from aarklash.editions.skirmish.table import Table

# The most that a fighter outlives, and that one blow takes: the table's 6, with every ability that adds to it.
_OUTLIVED, _MOST = 5, 10


class QuestionsEvo(SkirmishQuestions):
    healths = MappingProxyType({"unhurt": 0, **{str(lost): lost for lost in range(1, _OUTLIVED + 1)}, "killed": 7})
    harms = ("none", "stunned", *map(str, range(1, _MOST + 1)))
    shots = ("aimed", "rapid", "indirect", "assault", "reaction")

    def most_dice(self, mystic: Profile) -> int:
        """His own die, and his rank + 1 for mastery or the bond."""
        return RANK_CATEGORY[mystic.rank] + 2

    def harm(self, table: Table, fighter: int) -> str:
        """One who is killed has lost all that he had."""
        return str(hit_points(table, fighter)) if table[fighter].out else super().harm(table, fighter)

    def health(self, state: State) -> tuple[int, ...]:
        return tuple(_OUTLIVED + 1 if one.out else min(one.wound, _OUTLIVED) for one in state.fighters)
