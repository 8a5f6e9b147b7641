"""The revised cards of the Dwarves of Mid-Nor."""

from aarklash.editions.c3.appendix import Section

MID_NOR = Section("Dwarves of Mid-Nor", "mid-nor")
IBENSEH = ("Ibenseh", "Ibenseth")
