"""What is kept from one position to the next, or worked out lazily, is what would be worked out afresh."""

from copy import copy
from random import Random

import pytest

from aarklash import Game
from aarklash.editions.skirmish.table import Table
from aarklash.kernel.decisions import Decision, Placement
from aarklash.kernel.match import Match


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
        assert_alike(game.clone()._match.board, afresh)
        contacts += any(map(afresh.foes, afresh.standing(0)))
        if isinstance(decision, Placement):
            seed = rng.random()
            assert decision.sample(Random(seed)) == Decision.sample(decision, Random(seed))
        game.answer(decision, decision.sample(rng))
    assert contacts > 20


@pytest.mark.parametrize("armies", [("alahan-300", "no-dan-kar-300"), ("evo-alahan-200", "evo-dirz-200")])
def test_a_clone_asks_what_a_loaded_game_asks_and_leaves_its_parent_alone(armies):
    match, rng, handed = Game.start(*armies, seed=7, log=False)._match, Random(7), set()
    while decision := match.pending():
        loaded, astray = Match.load(match.ruleset, match.record()), match.clone()
        astray.answer(decision.id, astray.pending().sample(rng))
        if isinstance(options := match.clone().pending().options, list):
            options.clear()
        clone = match.clone()
        assert clone.pending().proposals() == decision.proposals() == loaded.pending().proposals()
        assert not clone.board.crib
        handed |= {decision.kind} if match.board.notes else set()
        match, answer = clone, decision.sample(rng)
        for one in (match, loaded):
            one.answer(decision.id, answer)
        assert match.state == loaded.state
    assert {"act", "announce", "contact", "deploy", "dice", "parry"} <= handed


def test_a_clone_is_handed_the_outermost_work_alone():
    table, done = Game.start("alahan-300", "no-dan-kar-300", seed=1)._match.board, []

    def work(table, depth):
        done.append(depth)
        return depth and table.once(work, depth - 1) + depth

    assert (table.once(work, 2), table.once(work, 1), done) == (3, 1, [2, 1, 0, 1, 0])
    assert table.notes == (3, 1)
