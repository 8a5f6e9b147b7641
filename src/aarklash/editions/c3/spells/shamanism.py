"""The spells of Shamanism."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
