"""Chariots, whose shared abilities follow this book."""

from aarklash.editions.skirmish.talents import chariots

EFFECTS = chariots.EFFECTS
