"""Abilities that say what kind of being a fighter is."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
