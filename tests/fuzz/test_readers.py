"""A short run with no fuzzer to guide it. `python -m tests.fuzz` is the long one."""

from contextlib import suppress
from random import Random

import pytest

from aarklash import BadInput
from tests.fuzz.mutations import Mutator
from tests.fuzz.positions import damage_a_game
from tests.fuzz.readers import READERS, words


@pytest.mark.parametrize("name", READERS)
def test_a_changed_sample_is_used_or_refused(name):
    reader, mutator = READERS[name], Mutator(Random(1), words(name))
    seed = reader.seeds()[0]
    mutator.learn_file(seed)
    reader.read(seed)
    for _ in range(4):
        with suppress(BadInput):
            reader.read(mutator.file(seed))


def test_a_damaged_position_is_refused_or_can_be_played_to_its_end():
    assert set(damage_a_game(4, 5)) == {"refused", "played"}
