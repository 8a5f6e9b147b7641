"""Abilities that get a fighter over or through obstacles."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
