"""Abilities of those who serve a war machine."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
