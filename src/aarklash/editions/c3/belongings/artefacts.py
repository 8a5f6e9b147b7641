"""The artefacts of the appendix."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
