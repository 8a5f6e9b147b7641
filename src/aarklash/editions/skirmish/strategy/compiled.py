"""The modules of `loops`, compiled if the install could."""

from typing import TYPE_CHECKING

from aarklash.geometry.compiled import loops_of

__all__ = ["blows", "conduct", "exchanges", "field", "forecast", "habits", "land", "turns", "verdicts"]

if TYPE_CHECKING:
    from aarklash.editions.skirmish.strategy.loops import (
        blows,
        conduct,
        exchanges,
        field,
        forecast,
        habits,
        land,
        turns,
        verdicts,
    )
else:
    blows, conduct, exchanges, field, forecast, habits, land, turns, verdicts = loops_of(__package__, __file__, __all__)
