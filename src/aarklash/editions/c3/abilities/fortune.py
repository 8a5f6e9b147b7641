"""Abilities that change a test just before or just after its dice."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
