"""Confrontation EVO, assembled from its chapters."""

from collections.abc import Sequence
from types import MappingProxyType

from aarklash.editions.common.assembly import chapters_of, effects_in
from aarklash.editions.common.battlefield import Battlefield
from aarklash.editions.common.corrections import MARKS
from aarklash.editions.evo import armies
from aarklash.editions.evo.abilities.immunity import sparing_the_immune
from aarklash.editions.evo.conversion import ConverterEvo
from aarklash.editions.evo.dice import TestEvo
from aarklash.editions.evo.missions import HEADHUNT, missions
from aarklash.editions.evo.questions import QuestionsEvo
from aarklash.editions.evo.staging import StagingEvo
from aarklash.editions.evo.wound_table import DamageRollEvo
from aarklash.editions.house_rules import HouseRules
from aarklash.editions.questions import Questions
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.state import Scenario
from aarklash.kernel.edition import Ruleset
from aarklash.kernel.effects import Effect


class ConfrontationEvo(Skirmish):
    id = "evo"
    name = "Confrontation EVO"
    package = "aarklash.editions.evo"
    test = TestEvo
    damage = DamageRollEvo
    converts = ConverterEvo
    army_formats = armies.FORMATS
    army_rules_lacked = armies.LACKS
    default_table = "wayside-ruins"
    default_scenario = HEADHUNT
    half_is_contact = True
    hooks_lacked = frozenset((Hook.ENEMY_RESERVES, Hook.MOVING_SHOT))
    size_tables = MappingProxyType({"force": Hook.FORCE, "hit-points": Hook.HIT_POINTS})
    staging = StagingEvo

    def __init__(self, more: Sequence[Effect] = (), house: HouseRules | None = None) -> None:
        chapters = chapters_of(self.package)
        super().__init__((*map(sparing_the_immune, effects_in(chapters)), *MARKS, *more), chapters, house)

    def questions(self, ruleset: Ruleset) -> Questions:
        return QuestionsEvo(ruleset, self.enforces)

    def book_scenarios(self, battlefield: Battlefield) -> tuple[Scenario, ...]:
        return missions(battlefield)
