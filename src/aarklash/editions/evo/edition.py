"""Confrontation EVO, assembled from its chapters."""

from collections.abc import Sequence

from aarklash.editions.evo.dice import TestEvo
from aarklash.editions.evo.wound_table import DamageRollEvo
from aarklash.editions.skirmish.corrections import MARKS
from aarklash.editions.skirmish.edition import Skirmish, chapters_of, effects_in
from aarklash.editions.skirmish.mystic.define import MYSTICS
from aarklash.editions.skirmish.rules.scenarios import SCENARIOS
from aarklash.editions.skirmish.rules.states import STATES
from aarklash.kernel.effects import Effect


class ConfrontationEvo(Skirmish):
    id = "evo"
    name = "Confrontation EVO"
    package = "aarklash.editions.evo"
    test = TestEvo
    damage = DamageRollEvo

    def __init__(self, more: Sequence[Effect] = ()) -> None:
        chapters = chapters_of(self.package)
        own = {one.id: one for one in (*STATES, *SCENARIOS, *MYSTICS, *effects_in(chapters))}
        super().__init__((*own.values(), *MARKS, *more), chapters)
