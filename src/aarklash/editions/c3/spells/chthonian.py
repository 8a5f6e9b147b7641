"""The spells of the Chthonian path."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
