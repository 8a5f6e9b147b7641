import pytest

from tests.conformance import EDITIONS, check_game

# The default edition has most games, and a battle takes the time of several skirmishes.
SEEDS = dict.fromkeys(EDITIONS, 8) | {"c3": 12, "ragnarok": 4}


@pytest.mark.parametrize(("edition", "seed"), [(one, seed) for one in EDITIONS for seed in range(SEEDS[one])])
def test_random_play(edition, seed):
    assert check_game(edition, seed) > 10
