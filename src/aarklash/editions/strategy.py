"""What a search bot needs from an edition: which answers to look at, how far to look, and what to see there."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from math import fsum, sqrt
from random import Random
from typing import Any, TypeVar

from aarklash.kernel.decisions import Answer, Decision
from aarklash.kernel.views import View

T = TypeVar("T")
# What `benchmarks/fit_champion.py` has found, by name.
Weights = Mapping[str, float]
_FAIR = 6


class Strategist(ABC):
    """For one seat of one game. A position's worth is its features by their weights: the log odds that seat 0 wins."""

    features: tuple[str, ...]
    # The standard errors by which an answer must beat the usual one.
    doubt = 0.7
    # So many samples in a row balance each other's luck.
    batch = 1

    def __init__(self, weights: Weights, advise: Callable[[View], Answer]) -> None:
        self.weights, self.advise = weights, advise
        self._factors = [weights[name] for name in self.features]

    def worth(self, features: Sequence[float]) -> float:
        return fsum([factor * feature for factor, feature in zip(self._factors, features, strict=True)])

    @abstractmethod
    def shortlist(self, view: View, decision: Decision, rng: Random, work: int) -> dict[Answer, float]:
        """The answers worth trying on clones, the likeliest first, each with a start over the others."""

    @abstractmethod
    def trials(self, view: View, work: int) -> int:
        """How many trials on clones so much work buys."""

    @abstractmethod
    def quiet(self, board: Any, decision: Decision, since: int, /) -> bool:
        """Whether a position can be judged as it is, or must first be played on."""

    @abstractmethod
    def survey(self, board: Any, decision: Decision, since: int, rng: Random, /) -> Sequence[float]:
        """The features of a position that was reached from one in round `since`. The board may be spoilt."""


def race(
    starts: Mapping[T, float], trial: Callable[[T, int], float], trials: int, doubt: float = 1.0, batch: int = 1
) -> T:
    """The best of some rivals by successive halving, in about so many trials. All meet the same numbered samples.

    The first holds the title. Of many challengers one is always lucky, so he must win by `doubt` standard errors.
    """
    holder, *running = starts
    held: list[float] = []
    leads: dict[T, list[float]] = {rival: [] for rival in running}
    heats = len(running).bit_length()
    while running:
        count = max(trials // heats // (len(running) + 1), 1)
        samples = range(len(held), len(held) + (count // batch * batch or count))
        held += [trial(holder, sample) + starts[holder] for sample in samples]
        for rival in running:
            leads[rival] += [trial(rival, sample) + starts[rival] - held[sample] for sample in samples]
        running.sort(key=lambda rival: -round(fsum(leads[rival]), 9))
        mean, error = mean_and_error(leads[running[0]])
        if len(running) == 1:
            return running[0] if round(mean - doubt * error, 9) > 0 else holder
        # With a fair sample, work is not spent on those who are behind.
        running = [one for one in running[: len(running) // 2] if len(held) < _FAIR or fsum(leads[one]) > 0]
    return holder


def mean_and_error(values: Sequence[float]) -> tuple[float, float]:
    count = len(values)
    mean = fsum(values) / count
    return mean, sqrt(fsum([(one - mean) * (one - mean) for one in values]) / count / max(count - 1, 1))
