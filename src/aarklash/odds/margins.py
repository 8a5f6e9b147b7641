"""How far an estimate may be off."""

from math import sqrt
from typing import Any


def margin_of(samples: int) -> float:
    """Half the width of the 95% interval of any one share. An exact answer has no samples."""
    return 0.98 / sqrt(samples) if samples else 0.0


def estimated(samples: int) -> dict[str, Any]:
    """As JSON."""
    return {"exact": False, "samples": samples, "margin": round(margin_of(samples), 4)}
