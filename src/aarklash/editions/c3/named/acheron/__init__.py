"""The revised cards of the Living-dead of Acheron."""

from aarklash.editions.c3.appendix import Section
from aarklash.editions.skirmish.building.army_hooks import Requires
from aarklash.editions.skirmish.conditions import OfPeople

ACHERON = Section("Living-dead of Acheron", "acheron")
OF_ACHERON = Requires(OfPeople(("acheron",)), "army.reserved")
