"""What standing orders need to know of particular abilities."""

from aarklash.editions.skirmish.talents import concentration, mutagen

# The decisions that abilities bring up before or after almost any test.
_FREQUENT = (*concentration.DECISIONS, "luck", "resolution", "toxic-die", "toxic", "pressure")


STANDING_ORDERS = {"mutagen": mutagen.DECISIONS, "talents": _FREQUENT}
