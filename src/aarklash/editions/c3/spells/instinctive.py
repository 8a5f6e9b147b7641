"""The spells of instinctive magic."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
