import pytest

from tests.conformance import EDITIONS, check_game


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(60))
def test_random_play(edition, seed):
    assert check_game(edition, seed) > 10
