"""The named cards of the goblins of No-Dan-Kar."""

from aarklash.editions.c3.appendix import Section

GOBLINS = Section("Goblins of No-Dan-Kar", "no-dan-kar")
