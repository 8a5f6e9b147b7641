"""Artillery and fieldworks, whose shared abilities follow this book."""

from aarklash.editions.skirmish.talents import artillery

EFFECTS = artillery.EFFECTS
