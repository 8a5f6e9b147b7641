import pytest

from aarklash.editions.skirmish.machines.projectiles import on_trajectory, under_template
from aarklash.editions.skirmish.rules.firing import can_fire
from tests.editions.c3.abilities.plays import difficulties
from tests.editions.guns import GRAZE, KILL, bombardier, cannon, shoot, strengths
from tests.stage import Say, Stage, scenery


def file_of(stage, *lines, **weapon):
    """Enemies 1, 2, 3 and so on in line, at short, medium and long range, and then out of range."""
    bombardier(stage, **weapon)
    for line, x in zip(lines, (30, 35, 55, 75, 90), strict=False):
        stage.add(1, line, x)


def test_a_one_is_a_misfire_and_ends_its_firing(stage):
    bombardier(stage, "Master archer")
    stage.add(1, "", 30)
    stage.add(1, "", 35)
    shoot(stage, 1, aim=[1])
    assert stage.events("misfires")
    assert not stage.events("trajectory")
    assert not can_fire(stage.table, 0)


def test_a_total_of_nothing_is_a_miss_and_no_misfire(stage):
    stage.add(0, "AIM 0", 20, weapon=cannon())
    stage.add(1, "", 30)
    stage.table.update(0, wound=3)
    shoot(stage, 1, aim=[2])
    assert (stage.events("misfires"), len(stage.events("trajectory"))) == ([], 1)


@pytest.mark.parametrize(("calibre", "expected"), [("light", [10, 8, 6]), ("heavy", [10, 10, 10])])
def test_a_shot_goes_on_while_it_misses_or_eliminates(stage, calibre, expected):
    file_of(stage, "", "", "", "", "", calibre=calibre)
    shoot(stage, 1, aim=[4], damage=[KILL] * 3, perforation=[3, 3, 5])
    assert strengths(stage) == list(zip((1, 2, 4), expected, strict=True))
    assert stage.events("trajectory")[0]["line"] == [(20, 30), (81.77, 30)]


def test_it_stops_at_the_first_who_stays_up(stage):
    file_of(stage, "", "RES 20", "")
    shoot(stage, 1, aim=[4], damage=[KILL, GRAZE], perforation=[3])
    assert strengths(stage) == [(1, 10), (2, 8)]


def test_a_miss_flies_on_at_full_strength_into_friends_too(stage):
    file_of(stage, "Target/5")
    stage.add(0, "", 50)
    shoot(stage, 1, aim=[2], damage=[KILL], perforation=[4])
    assert strengths(stage) == [(2, 10)]


def test_the_line_goes_through_whom_a_shot_into_a_fray_really_hit(stage):
    bombardier(stage)
    stage.add(1, "", 40, facing=90)
    stage.add(0, "", touching=1)
    stage.add(1, "", 60, 35)
    stage.add(1, "", 60, 30)
    shoot(stage, 1, aim=[5], distribution=[4], damage=[KILL, KILL], perforation=[4])
    assert [target for target, _ in strengths(stage)] == [2, 3]


def test_a_wall_stops_the_shot():
    stage = Stage(scenery=[scenery(45, 30, 2, 10, height=5)])
    file_of(stage, "", "", "")
    assert on_trajectory(stage.table, 0, 1) == [(2, 3)]


def crowd(stage, first="", **weapon):
    bombardier(stage, strength=7, zone=True, **weapon)
    stage.add(1, first, 35)
    for y in (26, 34, 38):
        stage.add(1, "", 35, y)


@pytest.mark.parametrize(("calibre", "rolls", "blast"), [("light", [4, 3], 4), ("heavy", [3, 2], 7)])
def test_a_zone_shot_strikes_its_target_and_may_catch_the_others(stage, calibre, rolls, blast):
    crowd(stage, calibre=calibre)
    shoot(stage, 1, aim=[4], damage=[KILL, KILL], bystander=rolls)
    assert strengths(stage) == [(1, 7), (2, blast)]
    assert stage.events("template") == [{"subject": 0, "x": 35, "y": 30, "radius": 3}]


@pytest.mark.parametrize(("far", "arrow", "at"), [(6, 1, (49, 30)), (2, 4, (29, 30)), (5, 2, (41, 40.39))])
def test_a_miss_strays(stage, far, arrow, at):
    crowd(stage, "Target/5")
    shoot(stage, 1, aim=[2], scatter=[far], scatter_arrow=[arrow])
    assert [(one["x"], one["y"]) for one in stage.events("template")] == [at]


def test_the_target_of_a_stray_shot_is_a_bystander(stage):
    crowd(stage, "Target/5")
    shoot(stage, 1, aim=[2], scatter=[1], scatter_arrow=[1], bystander=[4], damage=[KILL])
    assert strengths(stage) == [(1, 4)]


def aloft(stage):
    bombardier(stage, zone=True)
    stage.add(1, "Flight", 35, level=1)
    stage.add(1, "Flight", 38, level=1)
    stage.add(1, "", 38)


def test_a_hit_in_the_air_bursts_at_that_altitude(stage):
    aloft(stage)
    assert under_template(stage.table, 35, 30, 1) == [1, 2]
    shoot(stage, 1, aim=[5], damage=[KILL, KILL], bystander=[6])
    assert strengths(stage) == [(1, 10), (2, 5)]


def test_a_miss_in_the_air_falls_to_the_ground(stage):
    aloft(stage)
    shoot(stage, 1, aim=[2], scatter=[1], scatter_arrow=[1], damage=[KILL], bystander=[6])
    assert strengths(stage) == [(3, 5)]


@pytest.mark.parametrize(("routine", "difficulty"), [("fire", 4), ("walk", 5), ("run", 6), ("fire-run", 6)])
def test_a_machine_with_weight_may_run_and_fire(stage, routine, difficulty):
    stage.add(0, "AIM 3", 20, weapon=cannon(), machine={"structure": 4, "weight": 3})
    stage.add(1, "", 40)
    move = [Say("place", at=(22, 30, 0))] * (routine in ("walk", "run"))
    stage.turn(0, say=[Say(routine, 0), *move], dice={"aim": [5], "damage": [KILL]})
    assert difficulties(stage, "aim") == [difficulty]


@pytest.mark.parametrize("turret", [True, False])
def test_only_a_turret_fires_backwards(stage, turret):
    stage.add(0, "AIM 3", 40, weapon=cannon(), machine={"structure": 4, "turret": turret})
    stage.add(1, "", 25)
    verbs = [answer.verb for answer in stage.turn(0, until="act").candidates()]
    assert ("fire" in verbs) == turret
