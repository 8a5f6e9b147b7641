"""The modules of `loops` that are used from outside it, compiled if the install could."""

from typing import TYPE_CHECKING

from aarklash.geometry.compiled import loops_of

__all__ = [
    "assaults",
    "berths",
    "blows",
    "conduct",
    "exchanges",
    "field",
    "forecast",
    "habits",
    "land",
    "marches",
    "orders",
    "posts",
    "turns",
]

if TYPE_CHECKING:
    from aarklash.editions.skirmish.strategy.loops import (
        assaults,
        berths,
        blows,
        conduct,
        exchanges,
        field,
        forecast,
        habits,
        land,
        marches,
        orders,
        posts,
        turns,
    )
else:
    globals().update(zip(__all__, loops_of(__package__, __file__, __all__), strict=True))
