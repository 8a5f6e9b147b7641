import pytest

from aarklash.editions.evo.generals import general_of
from aarklash.editions.skirmish.rules.characteristics import force
from aarklash.editions.skirmish.rules.wounds import breach, eliminate
from aarklash.editions.skirmish.state import Phase
from aarklash.kernel.edition import step
from tests.scenes import scenes_of
from tests.stage import Say, Stage

scene = scenes_of("evo")
SIZE = {"length": 60, "width": 60}


def staged(scenario=None):
    return Stage(edition="evo", scenario=scenario, size=SIZE)


def points(stage):
    stage.play(step("scenario.score"))
    return stage.table.state.result.points


def test_the_general_is_the_costliest_character_and_then_the_costliest_fighter():
    stage = staged()
    for y, (cost, character) in enumerate([(90, False), (30, True), (40, True)]):
        stage.add(0, "", 5, 10 + 5 * y, cost=cost, character=character)
    order = []
    while (general := general_of(stage.table, 0)) is not None:
        order.append(general)
        eliminate(stage.table, general, "event.killed")
    assert order == [2, 1, 0]


def test_the_general_makes_the_tactical_roll_with_one_die_though_another_is_better():
    stage = staged()
    stage.add(0, "DIS 1", 5, character=True), stage.add(0, "DIS 9", 5, 50), stage.add(1, "DIS 3", 55)
    stage.play(step("tactics.roll"), dice={"dis": [4, 3]})
    assert stage.table.state.tactician == 1


@pytest.mark.parametrize(("verb", "first", "reserves"), [("lead", 0, [1, 2]), ("yield-lead", 1, [2, 1])])
def test_whoever_goes_second_has_two_reserves(verb, first, reserves):
    stage = staged()
    for seat, y in ((0, 10), (0, 20), (1, 10), (1, 20)):
        stage.add(seat, "", 5 + 50 * seat, y)
    asked = stage.play(step("piles.gather"), step("draw.begin"), say=[Say(verb)], until="draw")
    assert (asked.seat, [camp.reserves_left for camp in stage.table.state.camps]) == (first, reserves)


def test_a_player_may_pass_only_while_his_opponent_has_more_cards_left():
    stage = staged()
    for y in (10, 20, 30):
        stage.add(0, "", 5, y, card=0)
    stage.add(1, "", 55, 10), stage.add(1, "", 55, 20)
    asked = stage.play(step("piles.gather"), step("draw.begin"), say=[Say("pass"), Say("play")], until="draw")
    assert asked.seat == 0
    assert "pass" not in {answer.verb for answer in asked.options}


def test_headhunt_counts_full_25s_and_the_first_general():
    stage = staged("headhunt")
    stage.add(0, "", 5, cost=24), stage.add(0, "", 5, 10, cost=60)
    stage.add(1, "", 55, cost=55, character=True), stage.add(1, "", 55, 10)
    for fighter in (0, 2):
        eliminate(stage.table, fighter, "event.killed")
    assert points(stage) == (4, 0)


@pytest.mark.parametrize(("round", "scored"), [(1, [0, 0]), (2, [1, 0])])
def test_a_crossing_scores_for_more_force_from_the_second_round(round, scored):
    stage = staged("the-three-crossings")
    stage.add(0, "", 26, 10, base="creature"), stage.add(1, "", 34, 10)
    stage.add(0, "", 26, 30), stage.add(1, "", 34, 30)
    stage.table.state.round = round
    stage.play(step("round.end"), until="strategic-pile")
    assert [camp.points for camp in stage.table.state.camps] == scored


def test_the_last_camp_standing_takes_the_crossings_for_the_rounds_left():
    stage = staged("the-three-crossings")
    stage.add(0, "", 5), stage.add(1, "", 55)
    eliminate(stage.table, 0, "event.killed")
    stage.table.state.round = 4
    stage.play(step("round.end"))
    assert stage.table.state.result.points == (0, 6)


def with_altars(stage):
    stage.add(0), stage.add(1)
    stage.approach(dice={"dis": [5, 2]}, until="deploy")
    return [one.id for one in stage.table.state.fighters if one.profile.name == "Altar"]


def test_each_altar_destroyed_scores_4():
    stage = staged("cast-down-the-altars")
    altars = with_altars(stage)
    assert [(stage[one].seat, stage[one].pose.x) for one in altars] == [(0, 16), (0, 16), (1, 44), (1, 44)]
    stage.rule(lambda table: breach(table, altars[3], 4), phase=Phase.COMBAT)
    assert points(stage) == (4, 0)


@scene("obstacle", 0, scenario="cast-down-the-altars", size=SIZE)
def test_an_altar_has_no_force(stage):
    altar = with_altars(stage)[0]
    return force(stage.table, altar)
