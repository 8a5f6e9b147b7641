"""What can go wrong, for callers to catch."""

from typing import Any

from aarklash.kernel.language import tr
from aarklash.kernel.messages import Message


class BadInput(ValueError):
    """A file or an argument that cannot be used. The text names the file, the place and the cause."""


class Refused(ValueError):
    """An answer that the decision does not accept. The game is as it was."""

    def __init__(self, reason: str, /, **params: Any) -> None:
        # `args` is set already. Searches for a place make many of these.
        self.message = Message(reason, params)


class RuleFailed(RuntimeError):
    """A rule crashed or ran away. The game is back at its last decision."""


class Runaway(BadInput):
    """Effects set each other off without end. Each trigger adds its effect's name as this passes through it."""

    def __init__(self, depth: int) -> None:
        super().__init__(depth)
        self.chain: list[str] = []

    @property
    def names(self) -> list[str]:
        """Those that recur, and not the one that began it."""
        return sorted({name for name in self.chain if self.chain.count(name) > 1} or set(self.chain))

    def __str__(self) -> str:
        return tr(
            "these effects set each other off without end, nested more than {args} deep: {names}; "
            "in a pack, give one of them once-a-round = true",
            args=self.args[0],
            names=", ".join(self.names),
        )


class Diverged(Exception):
    """A recorded answer does not fit what the rules ask."""

    def __init__(self, at: int) -> None:
        super().__init__(f"answer {at} does not fit the rules")
        self.at = at
