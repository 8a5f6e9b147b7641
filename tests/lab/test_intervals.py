from collections import Counter
from math import comb
from random import Random

import pytest

from aarklash.lab.intervals import Gauge


def ever_missed(gauge, chance, games):
    """The exact chance that an interval misses at some time, if it is looked at after every game."""
    alive, missed = {0: 1.0}, 0.0
    for played in range(1, games + 1):
        after = Counter()
        for wins, weight in alive.items():
            after[wins] += weight * (1 - chance)
            after[wins + 1] += weight * chance
        alive = {wins: weight for wins, weight in after.items() if not gauge.side({1: wins, 0: played - wins}, chance)}
        missed += sum(after.values()) - sum(alive.values())
    return missed


@pytest.mark.parametrize("chance", [0.5, 0.15])
def test_an_interval_holds_however_often_it_is_looked_at(chance):
    assert 0.02 < ever_missed(Gauge(), chance, 400) <= 0.05


def test_the_interval_for_a_fixed_number_would_not():
    assert ever_missed(Gauge(planned=True), 0.5, 400) > 0.3


@pytest.mark.parametrize("chance", [0.5, 0.4, 0.1])
def test_the_interval_for_a_fixed_number_holds_at_that_number(chance):
    covered = [wins for wins in range(201) if not Gauge(planned=True).side({1: wins, 0: 200 - wins}, chance)]
    assert 0.94 < sum(comb(200, wins) * chance**wins * (1 - chance) ** (200 - wins) for wins in covered) < 0.97


def test_it_is_agresti_and_coulls():
    assert Gauge(planned=True).estimate({1: 81, 0: 182}) == pytest.approx((0.308, 0.2552, 0.3663), abs=1e-4)


@pytest.mark.parametrize("gauge", [Gauge(), Gauge(planned=True)])
def test_the_quick_answer_agrees_with_the_interval(gauge):
    rng = Random(1)
    for _ in range(200):
        tally, value = {one / 2: rng.randrange(1, 40) for one in rng.sample(range(-2, 3), 3)}, rng.uniform(-0.9, 0.9)
        mean, low, high = gauge.estimate(tally, -1)
        assert low < mean < high
        assert gauge.side(tally, value, -1) == (low > value) - (high < value)


def test_pairs_that_mostly_agree_give_a_narrow_interval():
    agreeing, differing = (Gauge().estimate({-1: few, 0: 400 - 2 * few, 1: few}, -1) for few in (5, 100))
    assert agreeing.high < 0.05 < 0.1 < differing.high
