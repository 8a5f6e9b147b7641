"""Steam and naphtha equipment."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
