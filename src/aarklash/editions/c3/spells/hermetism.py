"""The spells of Hermetism."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
