"""The spells of Theurgy."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
