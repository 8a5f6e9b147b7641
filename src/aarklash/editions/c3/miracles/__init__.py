"""The litanies of chapter 10."""

from aarklash.editions.c3.miracles import darkness, destiny, light, sequences, universal

_PARTS = (
    universal,
    light,
    destiny,
    darkness,
    sequences,
)
MIRACLES = tuple(effect for part in _PARTS for effect in part.EFFECTS)
