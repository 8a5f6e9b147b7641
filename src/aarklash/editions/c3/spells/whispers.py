"""The spells of Whispers."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
