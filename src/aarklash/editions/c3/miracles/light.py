"""The litany of Light."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
