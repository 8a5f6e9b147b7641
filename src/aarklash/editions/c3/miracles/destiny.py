"""The litany of Destiny."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
