"""The spells of Solaris."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
