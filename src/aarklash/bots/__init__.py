"""Opponents. A bot is handed its own view, and nothing else."""

from collections.abc import Callable
from random import Random
from typing import Protocol

from aarklash.bots.champion import Champion
from aarklash.bots.novice import Novice
from aarklash.bots.veteran import ODDS, Veteran
from aarklash.kernel import plugins
from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.errors import BadInput
from aarklash.kernel.hints import did_you_mean
from aarklash.kernel.language import tr
from aarklash.kernel.views import View

__all__ = ["BOTS", "ODDS", "Bot", "Champion", "RandomBot", "Veteran", "bots", "make_bot"]


class Bot(Protocol):
    def answer(self, view: View) -> Answer:
        """The answer to the view's decision."""
        ...


class RandomBot:
    """Picks a kind of answer at random, then an answer of that kind."""

    def __init__(self, seed: int) -> None:
        self._rng = Random(seed)

    def answer(self, view: View) -> Answer:
        if view.decision is None:
            raise ValueError("this view has no decision to answer")
        return self.pick(view.decision)

    def pick(self, decision: Decision) -> Answer:
        return decision.sample(self._rng)


# The levels, from the weakest, and then the bot for trying out rules.
BOTS: dict[str, Callable[[int], Bot]] = {
    "beginner": lambda seed: Novice(seed, slips=0.5),
    "regular": lambda seed: Novice(seed, slips=0.15),
    "veteran": lambda seed: Veteran(),
    "champion": Champion,
    "random": RandomBot,
}


def bots() -> dict[str, Callable[[int], Bot]]:
    """Ours, then those that installed packages add. Each is made from a seed."""
    return BOTS | {name.lower(): make for name, make in plugins.plugged(plugins.BOTS) if name.lower() not in BOTS}


def make_bot(name: str, seed: int = 0) -> Bot:
    """A new bot for one seat of one game: "beginner", "regular", "veteran", "champion" or "random"."""
    known = BOTS if name in BOTS else bots()
    if name not in known:
        raise BadInput(
            tr(
                "{name}: no such bot{hint}; there are {names}",
                name=name,
                hint=did_you_mean(name, known),
                names=", ".join(known),
            )
        )
    return known[name](seed)
