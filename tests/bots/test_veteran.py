from random import Random

import pytest

from aarklash import Game, make_bot
from aarklash.editions.lookup import ruleset_for
from aarklash.kernel.edition import step
from tests.conformance import new_game
from tests.stage import bow

PEOPLES = ("alahan", "acheron", "wolfen", "no-dan-kar")


def advice(stage):
    return make_bot("veteran").answer(stage.match.view(stage.match.pending().seat))


@pytest.mark.parametrize("scenario", ["blood-bath", "conquest", "execution"])
def test_it_beats_random(scenario):
    games = [
        Game.start(*[f"{PEOPLES[seed % 4]}-300"] * 2, scenario=scenario, seed=seed, log=False) for seed in range(8)
    ]
    winners = [game.play(make_bot("veteran"), make_bot("random", seed)).winner for seed, game in enumerate(games)]
    assert winners.count(0) >= 7 and 1 not in winners


@pytest.mark.parametrize("seed", range(1, 24, 2))
def test_it_plays_any_army_to_the_end(seed):
    game = new_game(ruleset_for("c3").edition, seed, Random(seed))
    assert game.play(make_bot("veteran"), make_bot("veteran" if seed % 3 else "random")).rounds >= 1


def test_its_answer_depends_on_its_view_alone():
    game, bots, rng = (
        Game.start("alahan-150", "acheron-150", seed=5),
        [make_bot("veteran") for _ in range(2)],
        Random(0),
    )
    while decision := game.pending():
        answer = bots[decision.seat].answer(game.view(decision.seat))
        elsewhere = Game.imagine(game.view(decision.seat), rng)
        assert make_bot("veteran").answer(elsewhere.view(decision.seat)) == answer
        game.answer(decision, answer)


def test_it_charges_what_it_can_reach(stage):
    knight, _, near = stage.add(0, "STR 8", 40), stage.add(1, "", 90), stage.add(1, "", 55, 35)
    stage.turn(knight, until="announce")
    assert (advice(stage).verb, advice(stage).target) == ("charge", near)


def test_it_shoots_the_clear_target_and_not_into_its_own_fray(stage):
    archer, friend = stage.add(0, "AIM 4", 30, weapon=bow(5)), stage.add(0, "", 40, 25)
    stage.add(1, touching=friend)
    clear = stage.add(1, "", 45, 40)
    stage.play(step("turn.carry-out", archer, 1, -1.0, "fire"), until="shoot")
    assert advice(stage).target == clear


@pytest.mark.parametrize(
    ("mine", "his", "placed"),
    [("ATT 5, STR 9, DEF 0, RES 15", "STR 0", (2, 0, 0)), ("STR 0, DEF 6, RES 0", "STR 12, DEF 0, RES 15", (0, 2, 0))],
)
def test_it_places_dice_by_the_odds(stage, mine, his, placed):
    stage.duel(mine, his)
    stage.combat(dice={"ini": [2, 5]}, until="dice")
    assert advice(stage).values == placed
