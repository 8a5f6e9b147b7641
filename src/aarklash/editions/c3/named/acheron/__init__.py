"""The revised cards of the Living-dead of Acheron."""

from aarklash.editions.c3.appendix import Section
from aarklash.editions.common.building.army_hooks import Requires
from aarklash.editions.common.conditions import OfPeople

ACHERON = Section("Living-dead of Acheron", "acheron")
OF_ACHERON = Requires(OfPeople(("acheron",)), "army.reserved")
