"""The named cards of the dwarves of Tir-Nâ-Bor."""

from aarklash.editions.c3.appendix import Section

DWARVES = Section("Dwarves of Tir-Nâ-Bor", "tir-na-bor")
