"""Abilities that make wounds worse, or mend them."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
