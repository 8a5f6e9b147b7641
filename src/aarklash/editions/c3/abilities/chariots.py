"""Abilities of mobile war machines."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
