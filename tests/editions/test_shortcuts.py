"""What is kept from one position to the next, or worked out lazily, is what would be worked out afresh."""

from copy import copy
from random import Random

import pytest

from aarklash import Game
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Decision, Placement


class Afresh(Table):
    """A subclass takes nothing over from another table, and rules nobody out."""


def assert_alike(table, afresh):
    assert [table.standing(seat) for seat in (0, 1)] == [afresh.standing(seat) for seat in (0, 1)]
    assert table.aura_hooks == afresh.aura_hooks
    for one in afresh.state.fighters:
        assert table.layout.touches(one.id) == afresh.layout.touches(one.id)
        assert table.kit(one.id).held == afresh.kit(one.id).held
        assert all(one.id in table.bearers(hook) for hook in {*afresh.kit(one.id).hooks, *afresh.aura_hooks})


@pytest.mark.parametrize("armies", [("alahan-300", "no-dan-kar-300"), ("c2-alahan-300", "c2-no-dan-kar-300")])
def test_through_a_random_game(armies):
    game, rng, contacts = Game.start(*armies, seed=5, log=False), Random(5), 0
    while decision := game.pending():
        table = game._match.board
        afresh = Afresh(table.ruleset, table.setup, copy(table.state))
        assert_alike(table, afresh)
        assert_alike(game.view(0).board(), afresh)
        contacts += any(map(afresh.foes, afresh.standing(0)))
        if isinstance(decision, Placement):
            seed = rng.random()
            assert decision.sample(Random(seed)) == Decision.sample(decision, Random(seed))
        game.answer(decision, decision.sample(rng))
    assert contacts > 20
