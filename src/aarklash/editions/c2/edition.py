"""Confrontation 2, assembled from its chapters."""

from collections.abc import Sequence

from aarklash.editions.c2.dice import Test2
from aarklash.editions.c2.wound_table import DamageRoll2
from aarklash.editions.skirmish.corrections import MARKS
from aarklash.editions.skirmish.edition import Skirmish, chapters_of, effects_in
from aarklash.editions.skirmish.mystic.define import MYSTICS
from aarklash.editions.skirmish.rules.scenarios import SCENARIOS
from aarklash.editions.skirmish.rules.states import STATES
from aarklash.kernel.effects import Effect


class Confrontation2(Skirmish):
    id = "c2"
    name = "Confrontation 2"
    package = "aarklash.editions.c2"
    test = Test2
    damage = DamageRoll2

    def __init__(self, more: Sequence[Effect] = ()) -> None:
        chapters = chapters_of(self.package)
        own = {one.id: one for one in (*STATES, *SCENARIOS, *MYSTICS, *effects_in(chapters))}
        super().__init__((*own.values(), *MARKS, *more), chapters)
