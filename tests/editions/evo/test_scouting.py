import pytest

from aarklash.editions.skirmish.ground.vision import line_of_sight
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.firing import targets
from aarklash.editions.skirmish.state import Phase
from aarklash.geometry.shapes import Pose
from aarklash.geometry.sight import Sight
from aarklash.kernel.edition import step
from tests.scenes import scenes_of
from tests.stage import Say, Stage, bow, scenery

scene = scenes_of("evo")


@pytest.fixture
def stage():
    return Stage(edition="evo")


def may_deploy(stage, *places):
    decision = stage.play(step("approach.place", 0), phase=Phase.APPROACH, until="deploy")
    return [decision.refusal(decision.place(Pose(x, 30, 0))) is None for x in places]


@scene("scout", expect=([True, False, True], True))
def test_a_scout_deploys_clear_of_the_enemy_or_at_home_and_hides(stage):
    stage.add(0, "Scout")
    stage.add(1, "", 15)
    allowed = may_deploy(stage, 60, 25, 5)
    stage.go_on(say=[Say("place", at=(60 if allowed[0] else 5, 30, 0))])
    stage.moment(Hook.DEPLOYED)
    return allowed, stage.table.has(0, "hidden")


def hide(stage, *others):
    stage.add(0, "AIM 3", 30, weapon=bow())
    for x in others:
        stage.add(1, "AIM 3", x, weapon=bow(), card=1)
    stage.table.gain(0, "hidden")


@pytest.mark.parametrize(("x", "hidden"), [(35, True), (39, False)])
def test_a_hidden_fighter_may_move_but_not_near_an_enemy(stage, x, hidden):
    hide(stage, 50)
    stage.turn(0, say=[Say("walk", 0), Say("place", at=(x, 30, 0)), Say("hold-fire")])
    assert stage.table.has(0, "hidden") is hidden


def test_a_shot_gives_him_away(stage):
    hide(stage, 60)
    stage.turn(0, say=[Say("fire", 0)], dice={"aim": [2]})
    assert not stage.table.has(0, "hidden")


def test_those_who_reveal_him_cannot_target_him_in_that_turn(stage):
    hide(stage, 40, 60)
    decision = stage.turn(1, until="announce")
    assert not stage.table.has(0, "hidden")
    assert all(answer.target is None for answer in decision.options)
    stage.go_on()
    assert targets(stage.table, 1) == [0]


def test_an_enemy_who_ends_his_activation_near_reveals_him(stage):
    hide(stage, 50)
    stage.turn(1, say=[Say("walk", 1), Say("place", at=(41, 30, 180))])
    assert targets(stage.table, 1) == [0]


def test_a_hidden_fighter_blocks_no_sight(stage):
    stage.add(0, "", 30, base="creature")
    stage.add(0, "", 20)
    stage.add(1, "", 60)
    stage.table.gain(0, "hidden")
    assert line_of_sight(stage.table, 1, 2) is Sight.CLEAR


@scene("infiltration", expect=[1, 0])
def test_infiltration_moves_at_the_end_of_deployment_the_loser_first(stage):
    stage.add(0, "Infiltration/15", 5)
    stage.add(1, "Infiltration/15", 100)
    say = [Say("place", 1, at=(85, 30, 180)), Say("place", 0, at=(20, 30, 0))]
    stage.play(step("approach.infiltrate"), phase=Phase.APPROACH, say=say)
    return [event["subject"] for event in stage.events("infiltrates")]


@scene("consciousness", expect=(Sight.CLEAR, Sight.NONE, False))
def test_consciousness_sees_behind_him_within_x_and_finds_scouts(stage):
    stage.add(0, "Consciousness/15", 50)
    stage.add(1, "Scout", 35)
    stage.add(1, "", 50 - 20, 40)
    stage.moment(Hook.DEPLOYED)
    return *(line_of_sight(stage.table, 0, one, purpose="fire") for one in (1, 2)), stage.table.has(1, "hidden")


def test_consciousness_charges_round_a_wall_but_does_not_fire_through_it():
    stage = Stage(edition="evo", scenery=[scenery(25, 30, 2, 10, height=6)])
    stage.add(0, "Consciousness", 20)
    stage.add(1, "", 30)
    assert [bool(line_of_sight(stage.table, 0, 1, purpose=why)) for why in ("charge", "fire")] == [True, False]


def test_a_friend_who_tends_him_gives_him_away(stage):
    stage.add(0, "", 30)
    stage.add(0, "Cure/4", touching=0)
    stage.table.gain(0, "hidden")
    stage.table.update(0, wound=1)
    stage.maintenance(dice={"cure": [2]})
    assert not stage.table.has(0, "hidden")
