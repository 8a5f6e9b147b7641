import json
import sys
from pathlib import Path
from random import Random

import pytest

from aarklash import Game, make_bot
from aarklash.bots import BOTS, Champion
from aarklash.bots.search import weights_for
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.ragnarok.rules.orders import ordered
from aarklash.editions.ragnarok.state import Order
from aarklash.editions.strategy import race
from tests.commands import run
from tests.conformance import new_game

GAMES = {
    "c3": ("alahan-150", "acheron-150"),
    "evo": ("evo-alahan-200", "evo-wolfen-200"),
    "c2": ("c2-alahan-300", "c2-wolfen-300"),
    "ragnarok": ("ragnarok-alahan-1000", "ragnarok-acheron-1000"),
}


def secrets(game, seat):
    return game._match.state.camps[seat], getattr(game._match.state, "units", None)


@pytest.mark.parametrize("edition", GAMES)
def test_its_choice_does_not_change_when_only_hidden_things_do(edition):
    """The twin has other dice to come, and the enemy's cards or Orders lie otherwise."""
    game, veteran, rng = Game.start(*GAMES[edition], seed=3, log=False), make_bot("veteran"), Random(0)
    work = 256 if edition == "ragnarok" else 24
    champions, differed, departed = [Champion(7, work), Champion(7, work)], 0, 0
    while (decision := game.pending(1) or game.pending(0)) and (differed < 30 or not departed):
        view = game.view(decision.seat)
        answer = veteran.answer(view) if decision.seat else champions[0].answer(view)
        if decision.seat == 0:
            twin = Game.imagine(view, rng)
            twin._match.pending(0).id = decision.id
            assert champions[1].answer(twin.view(0)) == answer
            if view.state.round:
                # In Confrontation 2 the order of the stack is among the dice to come.
                differed += secrets(twin, 1) != secrets(game, 1) or edition == "c2"
                departed += answer != make_bot("veteran").answer(view)
        game.answer(decision, answer)
    assert differed >= 30 and departed


def test_a_seed_fixes_its_game():
    def played(seed):
        game = Game.start(*GAMES["c3"], scenario="execution", seed=1)
        game.play(Champion(seed, work=16), make_bot("veteran"))
        return game.record()

    assert played(4) == played(4) != played(5)


@pytest.mark.parametrize(("edition", "seed"), [("c3", 1), ("evo", 1), ("c2", 5)])
def test_it_plays_any_army_to_the_end(edition, seed):
    game = new_game(ruleset_for(edition).edition, seed, Random(seed))
    assert game.play(Champion(seed, work=8), make_bot("random", seed)).rounds >= 1


def test_it_declines_a_fight_that_it_would_lose(stage):
    weakling = stage.add(0, "INI 1, ATT 1, STR 0, DEF 1, RES 2", 40)
    stage.add(1, "MOV 2.5, INI 8, ATT 9, STR 14, DEF 9, RES 14", 55)
    stage.turn(weakling, until="announce")
    assert make_bot("champion").answer(stage.match.view(0)).verb == "no-assault"


def test_a_race_finds_the_best_and_keeps_to_its_trials():
    tried = []

    def trial(rival, sample):
        tried.append(sample)
        return Random(sample).random() * 100 - abs(rival - 5)

    assert race(dict.fromkeys(range(16), 0.0), trial, 128) == 5
    assert len(tried) <= 128
    assert race({4: 1.5, 5: 0.0}, trial, 10) == 4


def test_the_levels_run_from_beginner_to_champion():
    assert list(BOTS)[:4] == ["beginner", "regular", "veteran", "champion"]
    game, slips = Game.start(*GAMES["c3"], seed=2, log=False), dict.fromkeys(("beginner", "regular"), 0)
    bots = {name: make_bot(name, 1) for name in ("veteran", *slips)}
    while decision := game.pending():
        answers = {name: bot.answer(game.view(decision.seat)) for name, bot in bots.items()}
        for name in slips:
            assert decision.refusal(answers[name]) is None
            slips[name] += answers[name] != answers["veteran"]
        game.answer(decision, answers["veteran"])
    assert slips["beginner"] > slips["regular"] > 0


def test_the_script_fits_every_weight_that_is_shipped():
    script = Path(__file__).parents[2] / "benchmarks/fit_champion.py"
    done = run(
        script, "--edition=evo", "--games=2", "--work=1", "--steps=2", "--jobs=1", "--dry-run", command=[sys.executable]
    )
    fitted = json.loads(done.stdout.splitlines()[-1])
    assert fitted.keys() == weights_for("evo").keys() == weights_for("c3").keys() == weights_for("c2").keys()
    assert fitted["troops-later"] > 0 and fitted != weights_for("evo")


def test_two_sets_of_orders_are_told_apart_by_what_differs():
    played, better = ordered({10_000: [Order.RUN], 10_001: [Order.FIRE]}), ordered({10_001: [Order.FIRE]})
    contrast = ruleset_for("ragnarok").edition.contrast
    assert [one.params for one in contrast(played, better)] == [{"subject": 10_000, "name": "run"}]
    assert [one.params for one in contrast(better, played)] == [{"subject": 10_000, "name": "immobile"}]
