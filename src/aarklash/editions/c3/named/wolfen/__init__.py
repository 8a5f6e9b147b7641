"""The revised cards of the Wolfen of Yllia."""

from aarklash.editions.c3.appendix import Section

WOLFEN = Section("Wolfen of Yllia", "wolfen")
