"""The revised cards of the Kelts of the Sessairs Clan."""

from aarklash.editions.c3.appendix import Section

KELTS = Section("Kelts of the Sessairs Clan", "sessairs")
