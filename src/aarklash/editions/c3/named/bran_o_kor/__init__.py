"""The named cards of the orcs of Bran-Ô-Kor."""

from aarklash.editions.c3.appendix import Section

ORCS = Section("Orcs of Bran-Ô-Kor", "bran-o-kor")
# Some sources make a people of the tribe of the Behemoth.
ORC_PEOPLES = (ORCS.people, "behemoth")
