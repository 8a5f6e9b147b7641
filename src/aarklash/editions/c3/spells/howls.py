"""The spells of Howls."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
