import pytest

from aarklash.editions.skirmish.state import Phase
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    blow,
    difficulties,
    never_offered,
    totals,
)
from tests.editions.wagons import refusal
from tests.scenes import scene
from tests.stage import Say, Stage, bow, scenery


def flyer(stage, line="", x=30, level=0, seat=0, **fields):
    return stage.add(seat, f"Flight, {line}", x, level=level, **{"mov_flying": 20, **fields})


def reach(stage, *verbs):
    return stage.turn(0, say=[Say(verb, 0) for verb in verbs], until=verbs[-1]).area.reach


@scene("flight", expect=(45, 1), scenery=[scenery(35, 30, 2, 60, height=15)])
def test_a_flyer_takes_off_and_flies_over_a_wall(stage):
    flyer(stage)
    stage.turn(0, say=[Say("take-off", 0), Say("walk", 0), Say("place", at=(45, 30, 0))])
    return stage[0].pose.x, stage[0].level


def test_example_coming_down_a_level_takes_5_off_the_flight_mov(stage):
    flyer(stage, level=2, mov_flying=17.5)
    assert reach(stage, "descend", "walk") == 12.5


@pytest.mark.parametrize(
    ("level", "verbs", "far"),
    [
        (0, ["walk"], 10),
        (1, ["walk"], 20),
        (0, ["take-off", "run"], 30),
        (1, ["climb", "walk"], 15),
        (1, ["land", "walk"], 15),
    ],
)
def test_which_mov_he_uses(stage, level, verbs, far):
    flyer(stage, level=level)
    assert reach(stage, *verbs) == far


def test_he_may_move_on_the_ground_and_then_take_off():
    stage = Stage(scenery=[scenery(30, 35, 60, 2)])
    flyer(stage, "MOV 15", mov_flying=10)
    walk = stage.turn(0, say=[Say("take-off-last", 0), Say("walk", 0)], until="walk")
    assert (walk.area.reach, refusal(walk, 30, 39, 0)) == (10, "refusal.no-way")
    stage.go_on(say=[Say("place", at=(40, 30, 0))])
    assert (stage[0].level, stage.table.mov(0)) == (1, 10)


@pytest.mark.parametrize("verbs", [("take-off", "climb"), ("take-off", "walk", "climb"), ("walk", "take-off")])
def test_one_change_a_round_announced_before_moving(stage, verbs):
    flyer(stage)
    with never_offered(verbs[-1]):
        stage.turn(0, say=[Say(verb, 0) for verb in verbs])


def test_he_may_change_level_without_moving(stage):
    flyer(stage)
    stage.turn(0, say=[Say("take-off", 0)])
    assert (stage[0].level, stage[0].bound) == (1, None)


@pytest.mark.parametrize(("level", "verdict"), [(1, "refusal.no-way"), (2, None)])
def test_scenery_over_15_cm_is_in_the_way_only_at_level_1(level, verdict):
    stage = Stage(scenery=[scenery(35, 30, 2, 60, height=16)])
    flyer(stage, level=level)
    assert refusal(stage.turn(0, say=[Say("walk", 0)], until="walk"), 45, 30, 0) == verdict


def test_in_the_air_he_ignores_slow_ground_and_fighters():
    stage = Stage(scenery=[scenery(40, 30, 10, 60, ground="encumbered")])
    flyer(stage, level=1)
    flyer(stage, x=40, level=1, seat=1)
    stage.add(1, "", 50)
    stage.turn(0, say=[Say("walk", 0), Say("place", at=(50, 30, 0))])
    assert (stage[0].pose.x, stage.table.foes(0)) == (50, [])


def test_he_cannot_land_on_anyone(stage):
    flyer(stage, level=1)
    stage.add(1, "", 40)
    walk = stage.turn(0, say=[Say("land", 0), Say("walk", 0)], until="walk")
    assert refusal(walk, 40, 30, 0) == "refusal.occupied"


def test_after_landing_he_fires_but_moves_no_further(stage):
    flyer(stage, "AIM 3, Harassment", level=1, weapon=bow())
    stage.add(1, "", 50)
    say = [Say("land", 0), Say("walk-fire-walk", 0), Say("place", at=(32, 30, 0)), Say("shoot-moving")]
    with never_offered("place"):
        stage.turn(0, say=[*say, Say("place", at=(34, 30, 0))], dice={"aim": [1]})
    assert stage.events("shoots")


def test_only_a_flyer_assaults_another_level_and_only_the_next(stage):
    flyer(stage)
    stage.add(0, "", 30, 20)
    flyer(stage, x=40, level=1, seat=1)
    flyer(stage, x=45, level=2, seat=1)
    announce = stage.turn(0, 1, until="announce")
    assert {(one.subject, one.target) for one in announce.options if one.target} == {(0, 2)}
    stage.go_on(say=[Say("charge", 0, 2)])
    assert (stage[0].level, stage.table.foes(0), stage.table.has(0, "dive")) == (1, [2], False)


def test_after_announcing_a_take_off_he_assaults_nobody_on_the_ground(stage):
    flyer(stage)
    stage.add(1, "", 40)
    with never_offered("charge"):
        stage.turn(0, say=[Say("take-off", 0), Say("charge", 0, 1)])


def test_contact_needs_the_same_level(stage):
    stage.add(0, "", 30)
    stage.add(1, "Flight", touching=0, level=1)
    assert stage.table.foes(0) == []


def test_a_shot_reaches_one_level_and_is_2_harder(stage):
    stage.add(0, "AIM 3", 30, weapon=bow())
    flyer(stage, x=45, level=1, seat=1)
    flyer(stage, x=40, level=2, seat=1)
    shoot = stage.turn(0, say=[Say("fire", 0)], until="shoot")
    assert [one.target for one in shoot.options] == [1, None]
    stage.go_on(dice={"aim": [2]})
    assert difficulties(stage, "aim") == [6]


@pytest.mark.parametrize(("others", "difficulty"), [(0, 6), (1, 4)])
def test_from_the_air_no_fighter_hides_another(stage, others, difficulty):
    flyer(stage, "AIM 0", level=1, weapon=bow())
    flyer(stage, x=38, level=others, seat=1, base="large-creature")
    flyer(stage, x=45, level=others, seat=1)
    stage.turn(0, say=[Say("fire", 0), Say("shoot", 0, 2)], dice={"aim": [2]})
    assert difficulties(stage, "aim") == [difficulty]


@pytest.mark.parametrize(("level", "far"), [(0, 5), (1, 10)])
def test_he_pursues_at_the_mov_of_his_level_and_stays_on_it(stage, level, far):
    flyer(stage, level=level)
    flyer(stage, x=34, level=1 - level, seat=1)
    choice = stage.play(step("pursuit.offer", 0), phase=Phase.COMBAT, until="pursuit")
    assert [one.verb for one in choice.options] == ["no-pursuit", "pursue"]
    assert stage.go_on(say=[Say("pursue", 0)], until="pursue").area.reach == far


@scene("dive", expect=([10], [9], 6))
def test_a_dive_adds_2_to_initiative_attack_and_damage(stage):
    flyer(stage, level=1)
    stage.add(1, "", 50)
    stage.turn(0, say=[Say("charge", 0, 1)])
    blow(stage, (1, 4))
    return totals(stage, "ini", 0), totals(stage, "att", 0), stage.damage()[0]["total"]


def test_a_dive_lasts_for_the_first_combat_only(stage):
    flyer(stage, level=2)
    flyer(stage, x=50, level=1, seat=1)
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert (stage[0].level, stage.table.has(0, "dive")) == (1, True)
    blow(stage, (1, 2))
    assert not stage.table.has(0, "dive")


def test_an_engagement_from_above_is_no_dive(stage):
    flyer(stage, level=1)
    stage.add(1, "", 50)
    stage.turn(0, say=[Say("engage", 0, 1)])
    assert (stage.table.foes(0), stage.table.has(0, "dive")) == ([1], False)


def test_a_diver_whose_target_flees_stays_where_he_landed(stage):
    flyer(stage, "FEAR 8", level=1)
    stage.add(1, "", 50)
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"cou": [2]})
    assert (stage[0].pose.x, stage[0].level, stage.table.has(0, "dive")) == (47.5, 0, False)


def test_a_diver_who_does_not_dare_stays_in_the_air(stage):
    flyer(stage, level=1)
    stage.add(1, "FEAR 8", 50)
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"cou": [2]})
    assert (stage[0].pose.x, stage[0].level) == (30, 1)
