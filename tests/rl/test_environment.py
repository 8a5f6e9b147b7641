import pickle
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from aarklash import BadInput
from aarklash.cards.library import armies
from aarklash.editions.lookup import editions
from aarklash.kernel.decisions import Answer, Decision
from aarklash.rl import env
from aarklash.rl.menus import MORE, Menu
from tests.lab.making import army_file
from tests.manual import blocks

# PettingZoo advises against any observation that holds a mask, but for those of its own games.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")


def smallest(edition):
    return min((army for army in armies(own=False)[0].values() if army.edition == edition), key=lambda army: army.cost)


@pytest.mark.parametrize("edition", editions())
def test_pettingzoos_own_tests(edition):
    army = smallest(edition)
    api_test(env(army), num_cycles=60)
    seed_test(lambda: env(army), num_cycles=60)


def test_pettingzoos_own_tests_reach_the_end_of_a_game(tmp_path):
    game = env(army := army_file(tmp_path, "few", count=1))
    api_test(game)
    seed_test(lambda: env(army))
    game.reset(seed=1)
    for _ in game.agent_iter():
        game.step(None if game.last(observe=False)[2] else 0)
    assert game.unwrapped.game.result and not game.agents


def test_an_army_may_take_its_fighters_from_a_pack(tmp_path):
    army = "people = 'drune'\n[[cards]]\nfighter = 'mists-of-the-fen/bog-lurker'\n"
    (path := tmp_path / "fen.toml").write_text(army, encoding="utf-8")
    game = env(path, packs=["mists-of-the-fen"])
    game.reset(seed=1)
    assert game.unwrapped.game.view(0).state.fighters[0].profile.name == "Bog lurker"


def test_a_seed_in_the_wrong_place_is_warned_of():
    with pytest.warns(UserWarning, match="ignores seed"):
        env("alahan-150", seed=1)


def test_the_documented_game_ends_with_the_winners_reward():
    names = {}
    exec(blocks("docs/research.md", "python")[1], names)
    winner = names["game"].unwrapped.game.result.winner
    assert names["reward"] == (0 if winner is None else 1 if names["agent"] == f"player_{winner}" else -1)


def test_an_action_outside_the_mask_changes_nothing():
    game = env("alahan-150", render_mode="ansi")
    game.reset(seed=1)
    before = game.last()[0]["observation"]
    with pytest.raises(BadInput, match="not in the mask"):
        game.step(MORE)
    assert np.array_equal(game.last()[0]["observation"], before)
    assert game.render()


def test_an_opponents_pile_does_not_show():
    seen = []
    for action in (1, 2):
        game = env("alahan-150")
        game.reset(seed=1)
        game.step(action)
        while game.agent_selection == "player_0":
            game.step(0)
        seen.append(game.observe("player_1")["observation"])
    assert np.array_equal(*seen)


def test_every_candidate_is_on_some_page():
    options = [Answer("pick", values=(number,)) for number in range(100)]
    menu = Menu(Decision(0, "pick", options))
    first = menu.page
    assert menu.has_more
    menu.turn_page()
    assert ([one.answer for one in first + menu.page], menu.has_more) == (options, False)


def test_orders_are_given_one_at_a_time():
    game = env(smallest("ragnarok"))
    game.reset(seed=1)
    while (decision := game.unwrapped.game.pending()).kind != "orders":
        game.step(0)
    game.step(1)
    assert game.unwrapped.game.pending() is decision
    game.step(0)
    assert any(unit.orders for unit in game.unwrapped.game.view(decision.seat).state.units)


def test_it_keeps_gymnasiums_conventions(capsys):
    render_test(partial(env, "alahan-150"))
    assert capsys.readouterr().out
    game = env("alahan-150")
    game.reset(seed=np.int64(1))
    twin = pickle.loads(pickle.dumps(game))
    twin.reset(seed=1)
    with pytest.raises(BadInput, match="not in the mask"):
        game.step(0.5)
    game.step(np.array(1))
    twin.step(1)
    assert np.array_equal(game.last()[0]["observation"], twin.last()[0]["observation"])
    with pytest.warns(UserWarning, match="no render_mode"):
        assert game.render() is None
