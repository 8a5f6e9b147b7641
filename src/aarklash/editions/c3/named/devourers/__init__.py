"""The revised cards of the Devourers of Vile-Tis."""

from aarklash.editions.c3.appendix import Section

DEVOURERS = Section("Devourers of Vile-Tis", "devourers")
