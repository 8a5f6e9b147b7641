"""95% intervals for the mean of bounded results, such as scores.

One that may be looked at after every round is a confidence sequence by betting (Waudby-Smith and Ramdas). A gambler
stakes a share of his purse on each result being above a supposed mean. If that is the true mean the game is fair, so
the chance that his purse ever grows fortyfold is under 1 in 40, however long he plays. A mean that has made him, or his
opposite, that rich is ruled out.
"""

from collections.abc import Mapping
from functools import lru_cache
from math import exp, fsum, log, log1p, sqrt
from statistics import NormalDist
from typing import NamedTuple

RISK = 0.05
# The purse is split among these stakes. The large ones settle a rout quickly, and the small ones a close match.
_STAKES = (0.95, 0.6, 0.35, 0.2, 0.1, 0.04)
# How many times each result came.
Tally = Mapping[float, int]
_Shares = tuple[tuple[float, int], ...]


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


class Gauge(NamedTuple):
    """`planned` is for a number of games that was fixed beforehand and has all been played. It is narrower."""

    planned: bool = False
    risk: float = RISK

    def estimate(self, tally: Tally, least: float = 0.0) -> Estimate:
        """The results lie from `least` to 1. There is at least one."""
        shares = _shares(tally, least)
        low, high = (_planned if self.planned else _at_any_time)(shares, self.risk)
        return Estimate(*(least + (1 - least) * share for share in (_mean(shares), low, high)))

    def side(self, tally: Tally, value: float, least: float = 0.0) -> int:
        """1 if the interval is wholly above a value, -1 if below, and otherwise 0. It is quicker than `estimate`."""
        shares, share = _shares(tally, least), (value - least) / (1 - least)
        if self.planned:
            low, high = _planned(shares, self.risk)
            return (low > share) - (high < share)
        return _above(shares, share, self.risk) - _above(_mirrored(shares), 1 - share, self.risk)


def _shares(tally: Tally, least: float) -> _Shares:
    return tuple(sorted(((result - least) / (1 - least), times) for result, times in tally.items()))


def _mirrored(shares: _Shares) -> _Shares:
    return tuple((1 - share, times) for share, times in shares)


def _mean(shares: _Shares) -> float:
    return fsum(share * times for share, times in shares) / sum(times for _, times in shares)


def _above(shares: _Shares, mean: float, risk: float) -> bool:
    purses = [fsum(times * log1p(stake * (share / mean - 1)) for share, times in shares) for stake in _STAKES]
    best = max(purses)
    return best + log(fsum(exp(purse - best) for purse in purses) / len(purses)) >= log(2 / risk)


def _floor(shares: _Shares, risk: float) -> float:
    ruled_out, possible = 0.0, _mean(shares)
    while possible - ruled_out > 1e-5:
        middle = (ruled_out + possible) / 2
        ruled_out, possible = (middle, possible) if _above(shares, middle, risk) else (ruled_out, middle)
    return ruled_out


@lru_cache(maxsize=4096)
def _at_any_time(shares: _Shares, risk: float) -> tuple[float, float]:
    return _floor(shares, risk), 1 - _floor(_mirrored(shares), risk)


def _planned(shares: _Shares, risk: float) -> tuple[float, float]:
    """Agresti and Coull's: the normal interval, with about two results added at each end of the range."""
    z = NormalDist().inv_cdf(1 - risk / 2)
    padded = (*shares, (0.0, z * z / 2), (1.0, z * z / 2))
    count = fsum(times for _, times in padded)
    mean = fsum(share * times for share, times in padded) / count
    half = z * sqrt(fsum((share - mean) ** 2 * times for share, times in padded)) / count
    return max(mean - half, 0.0), min(mean + half, 1.0)
