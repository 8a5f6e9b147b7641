from random import Random

import pytest

from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.editions.skirmish.state import FACE_DOWN, Phase
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from aarklash.kernel.errors import BadInput
from aarklash.kernel.match import Match
from tests.scenes import scenes_of
from tests.stage import Say, Stage

scene = scenes_of("c2")


def draws(*places):
    """The shuffles that bring up the cards at these places of what is left, seat 0's first."""
    return {"shuffle": [(1,) * 11 + (place + 1,) for place in places]}


def four_cards():
    stage = Stage(edition="c2")
    for seat, y in ((0, 10), (0, 20), (1, 10), (1, 20)):
        stage.add(seat, "", 10 + 100 * seat, y)
    return stage


def movement(stage, **script):
    return stage.play(step("piles.gather"), step("draw.begin"), **script)


def played(stage):
    return [tuple(event["cards"]) for event in stage.events("plays")]


def test_an_opponents_card_is_played_at_once_and_ones_own_may_be_kept():
    stage = four_cards()
    asked = movement(stage, dice=draws(2, 2), until="draw")
    assert (played(stage), asked.seat) == ([(2,)], 1)
    assert [(one.verb, one.values) for one in asked.options] == [("play", (3,)), ("reserve", (3,))]


def test_a_reserve_joins_a_card_that_the_opponent_draws_and_is_forced_out_at_the_end():
    stage = four_cards()
    movement(stage, dice=draws(0, 0, 0), say=[Say("reserve"), Say("play", values=(1, 0))])
    assert played(stage) == [(1, 0), (2,), (3,)]
    stage = four_cards()
    movement(stage, dice=draws(0, 0, 0), say=[Say("reserve")])
    assert played(stage) == [(1,), (2,), (3,), (0,)]


def test_the_winner_of_the_roll_has_two_reserves_and_nobody_passes():
    stage = four_cards()
    asked = movement(stage, dice=draws(0), until="draw")
    assert [camp.reserves_left for camp in stage.table.state.camps] == [2, 1]
    assert {one.verb for one in asked.options} == {"play", "reserve"}


def test_nothing_tells_the_opponent_which_card_was_drawn():
    seen = []
    for place in (0, 1):
        stage = four_cards()
        movement(stage, dice=draws(place), until="draw")
        seen.append((stage.match.view(1), stage.match.record_for(1), stage.match.open_rolls()))
    assert seen[0] == seen[1]
    assert seen[0][0].state.camps[0].drawn == FACE_DOWN
    assert Match.imagine(seen[0][0], Random(0)).state.camps[0].drawn in (0, 1)


def deploying(stage, *friends, enemy=None, seat=0):
    """The decision to deploy one more fighter, and whether it takes a place."""
    for at in friends:
        stage.add(seat, "", *at)
    if enemy:
        stage.add(1 - seat, "", *enemy)
    asked = stage.play(step("approach.place", stage.add(seat)), phase=Phase.APPROACH, until="deploy")
    return lambda x, y: asked.refusal(asked.place(Pose(x, y))) is None


def test_a_fighter_deploys_in_his_half_out_of_his_own_charge_reach():
    takes = deploying(Stage(edition="c2"), enemy=(62, 30))
    assert [takes(39, 30), takes(40, 30), takes(58, 2), takes(61, 2)] == [True, False, True, False]


def test_a_fighter_too_fast_to_be_out_of_reach_deploys_all_the_same():
    stage = Stage(edition="c2")
    stage.add(1, "", 62)
    stage.play(step("approach.place", stage.add(0, "MOV 50")), phase=Phase.APPROACH)
    assert stage[1].pose is not None


@scene("battle", True, options=["battle"])
def test_battle_is_the_usual_deployment(stage):
    return deploying(stage)(58, 30) and stage.table.plays_with("battle")


@scene("entrenchment", [True, False, False], options=["entrenchment"], size={"width": 120})
def test_entrenchment_keeps_20_cm_from_the_middle_and_30_from_the_sides(stage):
    takes = deploying(stage)
    return [takes(38, 32), takes(39, 32), takes(38, 31)]


@scene("siege", [True, True, False], options=["siege"])
def test_the_besieger_deploys_anywhere_but_in_the_entrenchment(stage):
    takes = deploying(stage, seat=1)
    return [takes(10, 5), takes(100, 30), takes(20, 30)]


@scene("hunt", [True, False], options=["hunt"])
def test_hunters_keep_their_mov_apart(stage):
    takes = deploying(stage, (90, 30), seat=1)
    return [takes(103, 30), takes(102, 30)]


@scene("overflowing", [True, True, False], options=["overflowing"])
def test_overflowing_keeps_to_the_edges(stage):
    takes = deploying(stage)
    return [takes(50, 55), takes(5, 30), takes(30, 30)]


@scene("defense", [True, False, False], options=["defense"])
def test_defense_forms_one_line(stage):
    takes = deploying(stage, (40, 30))
    return [takes(42, 37), takes(40, 38), takes(30, 34)]


def test_a_full_line_is_followed_by_another_5_cm_behind():
    stage = Stage(edition="c2", options=["defense"], size={"width": 20})
    for y in (1.5, 5.8, 10, 14.2, 18.5):
        stage.add(0, "", 40, y)
    stage.play(step("approach.place", stage.add(0)), phase=Phase.APPROACH)
    assert stage[5].pose.x == 32.5


@pytest.mark.parametrize(("options", "cause"), [(["seige"], "siege"), (["Siege", "hunt"], "one deployment")])
def test_a_wrong_option_is_named(options, cause):
    stage = four_cards()
    with pytest.raises(BadInput, match=cause):
        ruleset_for("c2").edition.set_up(stage.table.setup.armies, None, None, 0, options)


def ending(number, dead, round=1):
    """Each camp has fighters of 10, 20 and 30 A.P. The points if the game ends with this round, or else None."""
    stage = Stage(edition="c2", scenario=f"objective-{number}")
    for seat in (0, 1):
        for cost in (10, 20, 30):
            stage.add(seat, "", 20 + 80 * seat, cost, cost=cost)
    stage.play(step("scenario.begin"))
    for fighter in dead:
        eliminate(stage.table, fighter, "event.killed")
    stage.table.state.round, stage.table.state.agenda = round, (step("round.end"),)
    stage.table.begin_step()
    if stage.table.state.agenda == (step("round.begin"),):
        return None
    stage.play(step("scenario.score"))
    return stage.table.state.result.points


@pytest.mark.parametrize(
    ("number", "dead", "round", "points"),
    [
        (1, [3], 1, (2, 0)),
        (1, [0, 3], 1, (2, 2)),
        (1, [5], 9, None),
        (3, [2], 1, (0, 2)),
        (3, [3], 5, None),
        (3, [3], 6, (1, 0)),
        (4, [0, 1, 3, 4, 5], 1, (2, 0)),
        (4, [], 5, (0, 0)),
        (5, [2, 3, 4, 5], 1, (2, 0)),
        (5, [0, 2, 3, 4, 5], 1, (1, 0)),
        (5, [2], 3, None),
        (5, [0, 2], 1, (0, 1)),
        (6, [3, 4, 5], 1, (2, 0)),
        (6, [0], 1, (0, 1)),
        (6, [], 3, (0, 0)),
    ],
)
def test_the_objectives(number, dead, round, points):
    assert ending(number, dead, round) == points


def test_a_fighter_leaves_by_the_enemys_edge_and_wins_when_he_cannot_be_overtaken():
    stage = Stage(edition="c2", scenario="objective-2")
    stage.add(0, "", 118, cost=30), stage.add(1, "", 118, 50, cost=20)
    stage.play(step("round.end"))
    assert (stage[0].out, stage[1].out, stage.table.state.result.points) == (True, False, (2, 0))


def test_equal_exits_are_a_draw_even_if_an_ability_doubled_one_price():
    stage = Stage(edition="c2", scenario="objective-2")
    stage.add(0, "Incarnation", 118, cost=15), stage.add(1, "", 2, 50, cost=30)
    stage.play(step("round.end"))
    assert stage.table.state.result.winner is None
