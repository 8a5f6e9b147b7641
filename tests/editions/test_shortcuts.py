"""What is kept from one position to the next, or worked out lazily, is what would be worked out afresh."""

from copy import copy
from itertools import product
from operator import is_
from random import Random

import pytest

from aarklash import Game
from aarklash.editions.skirmish.ground.contact import berths
from aarklash.editions.skirmish.ground.movement import may_stop, objection
from aarklash.editions.skirmish.table import Table
from aarklash.geometry.compiled import routes
from aarklash.geometry.shapes import Pose, pose
from aarklash.kernel.decisions import Decision, Placement
from aarklash.kernel.errors import Refused
from aarklash.kernel.match import Match


class Afresh(Table):
    """A subclass takes nothing over from another table, and rules nobody out."""


def assert_alike(table, afresh):
    assert [table.standing(seat) for seat in (0, 1)] == [afresh.standing(seat) for seat in (0, 1)]
    assert table.aura_hooks == afresh.aura_hooks
    assert table.layout.rects() == [box and box.rect for box in table.layout.boxes]
    assert all(list(table.bearers(hook)) == sorted(set(table.bearers(hook))) for hook in table.heard)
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
        assert all(map(is_, clone.board.notes, match.board.notes)) and len(clone.board.notes) == len(match.board.notes)
        handed |= {decision.kind} if match.board.notes else set()
        match, answer = clone, decision.sample(rng)
        for one in (match, loaded):
            one.answer(decision.id, answer)
        assert match.state == loaded.state
    assert {"act", "announce", "contact", "deploy", "dice", "parry"} <= handed


def test_clones_keep_their_own_history_whatever_their_ancestors_do():
    match, rng, kept = Game.start("alahan-300", "no-dan-kar-300", seed=3, log=False)._match, Random(3), []
    history = match.clone()
    for turn in range(200):
        decision = match.pending()
        answer = decision.sample(rng)
        if turn % 20 == 0:
            kept.append((match.clone().clone(), [*history.answers]))
        parent, match = match, match.clone()
        parent.answer(decision.id, decision.default)
        for one in (match, history):
            one.answer(decision.id, answer)
        assert turn % 50 or parent.answers
    assert match.answers == history.answers
    assert all(clone.answers == answers for clone, answers in kept)


def test_a_clone_is_spared_only_the_check_that_its_parent_made():
    game = Game.start("alahan-300", "no-dan-kar-300", seed=2, log=False)
    while (decision := game.pending()).kind != "deploy":
        game.answer(decision, decision.default)
    answer = decision.default
    with pytest.raises(Refused):
        game.clone().answer(decision.id, decision.place(Pose(-5.0, -5.0)))
    assert game.clone().pending().accept(answer) is decision.accept(answer)


def test_the_quick_tests_of_a_place_agree_with_the_full_ones():
    game, rng = Game.start("c2-alahan-300", "c2-no-dan-kar-300", table="ruined-abbey", seed=4, log=False), Random(4)
    for _ in range(300):
        game.answer(decision := game.pending(), decision.sample(rng))
    table, hidden = game._match.board, 0
    for fighter, target in product(table.standing(0)[:5], table.standing(1)[:5]):
        own, base = table.box(fighter), table.box(target)
        at = pose(base.x + 8 * rng.random() - 4, base.y + 8 * rng.random() - 4, int(360 * rng.random()))
        assert may_stop(table, fighter, at) == (objection(table, fighter, at) is None)
        behind = routes.edges_behind(base.rect, own.rect, 0.6)
        ends = [berth.move.to for berth in berths(table, fighter, target, 200) if berth.edge in behind]
        assert all(routes.crosses(base, own.x, own.y, end.x, end.y, 0.6) for end in ends)
        hidden += len(ends)
    assert hidden > 5


def test_a_clone_is_handed_the_outermost_work_alone():
    table, done = Game.start("alahan-300", "no-dan-kar-300", seed=1)._match.board, []

    def work(table, depth):
        done.append(depth)
        return depth and table.once(work, depth - 1) + depth

    assert (table.once(work, 2), table.once(work, 1), done) == (3, 1, [2, 1, 0, 1, 0])
    assert table.notes == (3, 1)
