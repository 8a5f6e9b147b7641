"""Aarklash plays Confrontation. `docs/python.md` describes the public API, and all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aarklash.bots import Bot, make_bot
    from aarklash.game import Game
    from aarklash.geometry.shapes import Pose
    from aarklash.kernel.decisions import Answer, Decision
    from aarklash.kernel.edition import Result
    from aarklash.kernel.errors import BadInput, Refused, RuleFailed
    from aarklash.kernel.views import View

__all__ = [
    "Answer",
    "BadInput",
    "Bot",
    "Decision",
    "Game",
    "Pose",
    "Refused",
    "Result",
    "RuleFailed",
    "View",
    "make_bot",
]
_HOMES = ("kernel.errors", "kernel.decisions", "kernel.edition", "kernel.views", "bots", "game")


def __getattr__(name: str) -> Any:
    # Found on first use, so that `aarklash --help` loads no rules.
    for home in _HOMES if name in __all__ else ():
        if hasattr(module := import_module(f"aarklash.{home}"), name):
            return getattr(module, name)
    raise AttributeError(f"module 'aarklash' has no attribute {name!r}")
