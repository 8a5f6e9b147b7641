"""The revised cards of the Alchemists of Dirz."""

from aarklash.editions.c3.appendix import Section

DIRZ = Section("Alchemists of Dirz", "dirz")
