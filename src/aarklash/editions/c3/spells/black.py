"""The spells of black magic."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
