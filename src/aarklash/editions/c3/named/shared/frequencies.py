"""The frequencies of a power that are not so many times a round."""

from typing import Any

from aarklash.kernel.messages import N_

UNLIMITED: dict[str, Any] = {"frequency": 99, "texts": {"frequency": N_("Unlimited")}}
