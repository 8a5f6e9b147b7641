"""The revised cards of the Griffins of Akkylannie."""

from aarklash.editions.c3.appendix import Section

GRIFFINS = Section("Griffins of Akkylannie", "akkylannie")
