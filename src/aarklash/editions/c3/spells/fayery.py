"""The spells of Fayery."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
