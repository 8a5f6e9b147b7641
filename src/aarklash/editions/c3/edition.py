"""Confrontation 3. The shared chapters follow its book wherever it gives no reading of its own."""

from collections.abc import Sequence

from msgspec.structs import replace

from aarklash.editions.base import Tutorial
from aarklash.editions.c3 import tampering, tutorial
from aarklash.editions.c3.abilities.printed import CardReader3
from aarklash.editions.c3.appendix import APPENDICES
from aarklash.editions.c3.belongings import BELONGINGS
from aarklash.editions.c3.belongings.limits import AS_AN_ARTEFACT, ONE_COPY
from aarklash.editions.c3.conversion import Converter3
from aarklash.editions.c3.miracles import MIRACLES
from aarklash.editions.c3.spells import SPELLS
from aarklash.editions.c3.wound_table import DamageRoll3
from aarklash.editions.common.asks import NOTE
from aarklash.editions.common.assembly import chapters_of, effects_in
from aarklash.editions.common.corrections import MARKS
from aarklash.editions.house_rules import HouseRules
from aarklash.editions.skirmish.edition import Skirmish
from aarklash.editions.skirmish.mystic.define import MYSTICS
from aarklash.editions.skirmish.rules.scenarios import SCENARIOS
from aarklash.editions.skirmish.rules.states import STATES
from aarklash.kernel.effects import Effect

_NAMED = ("named", "themes")


class Confrontation3(Skirmish):
    id = "c3"
    name = "Confrontation 3"
    package = "aarklash.editions.c3"
    damage = DamageRoll3
    converts = Converter3
    reader = CardReader3
    as_an_artefact = (*AS_AN_ARTEFACT, ONE_COPY)

    def __init__(self, more: Sequence[Effect] = (), house: HouseRules | None = None) -> None:
        abilities = chapters_of(f"{self.package}.abilities")
        named = [chapter for part in _NAMED for chapter in chapters_of(f"{self.package}.{part}")]
        effects = (*effects_in(abilities), *MYSTICS, *SPELLS, *MIRACLES, *BELONGINGS, *STATES, *SCENARIOS, *MARKS)
        effects += (NOTE, *effects_in(named), *more)
        in_chapters = tuple(one if one.chapter else replace(one, chapter=APPENDICES) for one in effects)
        super().__init__(in_chapters, (*abilities, tampering, *named), house)

    def tutorial(self) -> Tutorial:
        return Tutorial(tutorial.setup(), tutorial.dice, tutorial.opponent, tutorial.lesson, tutorial.farewell())
