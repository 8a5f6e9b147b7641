"""Abilities of timing and of position."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
