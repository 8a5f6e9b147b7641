"""The spells of Sorcery."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
