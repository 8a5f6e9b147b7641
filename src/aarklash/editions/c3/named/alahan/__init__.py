"""The revised cards of the Lions of Alahan."""

from aarklash.editions.c3.appendix import Section

LIONS = Section("Lions of Alahan", "alahan")
