"""The miracles that tamper with an activation sequence."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
