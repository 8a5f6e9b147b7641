"""The spells of Technomancy."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
