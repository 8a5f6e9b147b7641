"""The spells of Necromancy."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
