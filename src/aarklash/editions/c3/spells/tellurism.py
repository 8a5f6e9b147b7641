"""The spells of Tellurism."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
