"""Confrontation 2, assembled from its chapters."""

from collections.abc import Sequence
from types import MappingProxyType

from aarklash.editions.c2 import armies
from aarklash.editions.c2.conversion import Converter2
from aarklash.editions.c2.dice import Test2
from aarklash.editions.c2.objectives import ALL, objectives
from aarklash.editions.c2.questions import QuestionsC2
from aarklash.editions.c2.staging import Staging2
from aarklash.editions.c2.wound_table import DamageRoll2
from aarklash.editions.common.assembly import chapters_of, effects_in
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.corrections import MARKS
from aarklash.editions.house_rules import HouseRules
from aarklash.editions.questions import Questions
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.state import Scenario
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Effect


class Confrontation2(Skirmish):
    id = "c2"
    name = "Confrontation 2"
    package = "aarklash.editions.c2"
    test = Test2
    damage = DamageRoll2
    converts = Converter2
    army_formats = armies.FORMATS
    army_rules_lacked = armies.LACKS
    uneven = ("army.uneven",)
    staging = Staging2
    default_scenario = ALL
    adapts_incarnation = False
    hooks_lacked = frozenset((Hook.EXTRA_STRIKES, Hook.FORCE_CHARGED, Hook.FORCE_CHARGING, Hook.PARRIES_LATE))
    size_tables = MappingProxyType({})

    def __init__(self, more: Sequence[Effect] = (), house: HouseRules | None = None) -> None:
        chapters = chapters_of(self.package)
        super().__init__((*effects_in(chapters), *MARKS, *more), chapters, house)

    def book_scenarios(self, battlefield: Battlefield) -> tuple[Scenario, ...]:
        return objectives(battlefield)

    def questions(self, ruleset: Ruleset) -> Questions:
        return QuestionsC2(ruleset, self.enforces)
