import pytest

from aarklash.editions.skirmish.state import Phase
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    blow,
)
from tests.editions.wagons import refusal
from tests.scenes import scene
from tests.stage import FRONT, LEFT, REAR, RIGHT, Say, Stage, scenery


def wall(x, length=2, **fields):
    """Right across the table."""
    return scenery(x, 30, length, 60, **fields)


def gets_to(stage, x, verb="run"):
    return refusal(stage.turn(0, say=[Say(verb, 0)], until=verb), x, 30, 0) is None


def pursues_to(stage, x):
    pursue = stage.play(step("pursuit.offer", 0), phase=Phase.COMBAT, say=[Say("pursue", 0)], until="pursue")
    return refusal(pursue, x, 30, 0) is None


@scene("leap", expect=True, scenery=[wall(35, height=3)])
def test_a_leaper_charges_over_a_wall(stage):
    stage.add(0, "Leap", 30)
    stage.add(1, "", 45, size="large")
    stage.turn(0, say=[Say("charge", 0, 1)])
    return stage.table.foes(0) == [1]


@pytest.mark.parametrize(
    ("line", "size", "most"),
    [
        ("", "small", 2),
        ("", "medium", 3),
        ("", "large", 5),
        ("Enormous", "very-large", 10),
        ("Colossal", "very-large", 15),
        ("Gigantic", "very-large", 20),
    ],
)
def test_the_height_cleared_goes_by_size(line, size, most):
    for height in (most, most + 0.5):
        stage = Stage(scenery=[wall(35, height=height)])
        stage.add(0, f"Leap, {line}", 30, size=size)
        assert gets_to(stage, 40) == (height == most)


@pytest.mark.parametrize(("size", "over"), [("medium", True), ("large", False)])
def test_he_leaps_fighters_of_his_size_or_smaller(stage, size, over):
    stage.add(0, "Leap", 30)
    stage.add(1, "", 35, size=size)
    assert gets_to(stage, 40, "walk") == over


@pytest.mark.parametrize(("walls", "over"), [((33, 39), True), ((33, 39, 45), False)])
def test_two_leaps_in_a_move(walls, over):
    stage = Stage(scenery=[wall(x, 1) for x in walls])
    stage.add(0, "Leap", 30)
    assert gets_to(stage, 49) == over


def test_of_three_obstacles_he_leaps_two_and_goes_round_one():
    stage = Stage(scenery=[wall(33, 1), scenery(39, 30, 1, 1), wall(45, 1)])
    stage.add(0, "Leap", 30)
    stage.turn(0, say=[Say("run", 0), Say("place", at=(48, 30, 0))])
    assert len(stage.events("leaps")) == 2


@pytest.mark.parametrize(("length", "height", "over"), [(9.5, 0, True), (10, 0, False), (12, 2, True)])
def test_a_leap_is_shorter_than_his_mov_unless_he_gets_a_foothold(length, height, over):
    stage = Stage(scenery=[wall(40, length, height=height)])
    stage.add(0, "Leap", 30)
    assert gets_to(stage, 49) == over


def test_he_clears_slow_ground_at_no_cost():
    stage = Stage(scenery=[wall(35, 4, ground="encumbered")])
    stage.add(0, "Leap", 30)
    assert gets_to(stage, 40, "walk")


def test_a_leap_that_would_overrun_his_move_ends_before_the_obstacle():
    stage = Stage(scenery=[wall(50, 4)])
    stage.add(0, "Leap", 30)
    stage.add(1, "", 70)
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert 45 < stage[0].pose.x <= 46.75
    assert not stage.events("leaps")


def test_he_leaps_in_rout():
    stage = Stage(scenery=[wall(22)])
    stage.add(0, "Leap", 28)
    stage.table.gain(0, "rout")
    stage.turn(0)
    assert stage[0].pose.x == 8


@pytest.mark.parametrize(("start", "over"), [(36, True), (30, False)])
def test_he_leaps_in_a_pursuit_unless_he_has_leapt_twice(start, over):
    stage = Stage(scenery=[wall(33, 1), wall(39, 1), wall(45, 1)])
    stage.add(0, "Leap", start)
    stage.turn(0, say=[Say("run", 0), Say("place", at=(43, 30, 0))])
    assert pursues_to(stage, 47) == over


@scene("ethereal", expect=True, scenery=[wall(35, height=30), wall(42, 8, ground="encumbered")])
def test_an_ethereal_fighter_passes_through_anything_at_full_speed(stage):
    stage.add(0, "Ethereal", 30)
    stage.add(1, "", 42, size="large")
    return gets_to(stage, 50)


def test_he_cannot_stop_in_an_obstacle():
    stage = Stage(scenery=[wall(35)])
    stage.add(0, "Ethereal", 30)
    stage.add(1, "", 42)
    run = stage.turn(0, say=[Say("run", 0)], until="run")
    assert [refusal(run, x, 30, 0) for x in (35, 42)] == ["refusal.scenery", "refusal.occupied"]


@pytest.mark.parametrize(
    ("dice", "harm"), [((1, 2), "none"), ((1, 4), "none"), ((3, 4), "light"), ((5, 5), "killed"), ((4, 6), "serious")]
)
def test_his_wounds_are_a_degree_less_and_he_is_never_stunned(stage, dice, harm):
    stage.duel("", "Ethereal" if dice != (5, 5) else "RES 2, Ethereal")
    blow(stage, dice)
    assert stage.damage()[0]["harm"] == harm


def test_he_inflicts_charge_penalties_and_suffers_none(stage):
    stage.add(0, "Ethereal", 30)
    stage.add(1, "", 40)
    stage.add(1, "", 20, facing=0)
    stage.turn(0, say=[Say("charge", 0, 1)])
    stage.turn(2, say=[Say("charge", 2, 0)])
    assert [stage.table.has(one, "charge-penalty") for one in (0, 1)] == [False, True]
    assert stage.table.foes(0) == [1, 2]


def test_he_disengages_without_a_roll_even_when_surrounded(stage):
    stage.add(0, "Ethereal", 30)
    for edge in (FRONT, RIGHT, REAR, LEFT):
        stage.add(1, touching=0, edge=edge)
    stage.turn(0, say=[Say("disengage", 0), Say("place", at=(40, 30, 0))])
    assert stage[0].pose.x == 40


def test_enemies_that_he_moves_through_face_his_fear_unless_immune(stage):
    stage.add(0, "FEAR 7, Ethereal", 30)
    for seat, x, y in ((1, 34, 30), (1, 38, 30), (0, 42, 30), (1, 45, 34)):
        stage.add(seat, "", x, y)
    stage.table.update(2, braved=7)
    stage.turn(0, say=[Say("run", 0), Say("place", at=(50, 30, 0))], dice={"cou": [2]})
    assert [one["subject"] for one in stage.events("rout")] == [1]


@pytest.mark.parametrize(("ground", "label"), [("encumbered", "Encumbered"), ("uncrossable", "Uncrossable")])
def test_an_immunity_to_the_ground_lets_a_fighter_cross_it(ground, label):
    for line in ("", f"Immunity/{label} ground"):
        stage = Stage(scenery=[wall(35, 4, ground=ground)])
        stage.add(0, line, 30)
        assert gets_to(stage, 40, "walk") == bool(line)
