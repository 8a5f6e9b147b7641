"""What every skirmish edition takes from Incarnation."""

from aarklash.editions.skirmish.incarnation import cards, quests, scenario_cards
from aarklash.editions.skirmish.incarnation.advice import TACTICS
from aarklash.editions.skirmish.incarnation.deployments import readings
from aarklash.editions.skirmish.incarnation.experience import LOST, PLAYED
from aarklash.editions.skirmish.incarnation.exploits import ASPIRING
from aarklash.editions.skirmish.incarnation.goals import BEARER
from aarklash.editions.skirmish.incarnation.starting import EXPERIENCE

__all__ = ["EFFECTS", "TACTICS", "readings"]
EFFECTS = (*cards.EFFECTS, *scenario_cards.EFFECTS, EXPERIENCE, *quests.EFFECTS, PLAYED, LOST, ASPIRING, BEARER)
