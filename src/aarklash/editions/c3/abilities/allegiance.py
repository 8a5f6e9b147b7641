"""Abilities that decide which army a fighter may join, and at what price."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
