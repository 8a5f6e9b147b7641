"""Liturgy (chapter 10)."""

from aarklash.kernel.effects import Effect

EFFECTS: tuple[Effect, ...] = ()
