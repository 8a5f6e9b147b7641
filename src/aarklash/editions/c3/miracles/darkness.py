"""The litany of Darkness."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
