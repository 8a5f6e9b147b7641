import pytest

from aarklash.editions.skirmish.rules.firing import can_fire
from aarklash.geometry.shapes import Pose
from tests.scenes import scenes_of
from tests.stage import Say, Stage, bow, scenery

scene = scenes_of("c2")
RIVER = scenery(31, 30, 18, 60, look="water", name="River")
TOWER = scenery(27, 30, 10, 10, height=8, name="Tower")
ACROSS = [Say("jump", 0), Say("place", at=(30, 30, 0))]


def on(piece, line="", x=20, options=(), **fields):
    stage = Stage(edition="c2", scenery=[piece], options=options)
    stage.add(0, line, x, **fields)
    return stage


def fence(height):
    return scenery(30, 30, 1, 60, height=height)


def offered(stage):
    stage.table.update(0, did=())
    decision = stage.turn(0, until="act")
    stage.go_on()
    return {answer.verb for answer in decision.options if answer.subject == 0}


@pytest.mark.parametrize(
    ("piece", "difficulty"),
    [(fence(5), 8), (fence(3), 4), (scenery(30, 30, 5, 60), 6), (scenery(30, 30, 5.5, 60), 7)],
)
def test_the_difficulty_of_a_jump(piece, difficulty):
    stage = on(piece, "AIM 3", weapon=bow())
    stage.turn(0, say=ACROSS, dice={"mov": [4]})
    assert (stage.tests("mov")[0]["total"], stage.tests("mov")[0]["difficulty"]) == (8, difficulty)
    assert 1.25 <= stage[0].pose.x - 30 - piece.length / 2 <= 1.5
    assert not can_fire(stage.table, 0)


def test_a_failed_jump_hurts_the_legs_by_its_height():
    stage = on(fence(7))
    stage.turn(0, say=ACROSS, dice={"mov": [2], "damage": [(4, 5)]})
    assert (stage.damage()[0]["location"], stage.damage()[0]["total"]) == ("legs", 9 + 7 - 3)
    assert 27 < stage[0].pose.x < 28.5


def test_a_jump_needs_a_run_up():
    stage = Stage(edition="c2", scenery=[fence(9), scenery(10, 30, 1, 60, height=2)])
    stage.add(0, "", 20)
    decision = stage.turn(0, say=ACROSS[:1], until="jump")
    assert decision.refusal(decision.place(Pose(30, 30, 0))).id == "refusal.no-run-up"
    assert decision.refusal(decision.place(Pose(20, 40, 0))).id == "refusal.nothing-to-jump"


def test_a_jump_over_a_friend_into_an_enemy_is_a_charge():
    stage = on(fence(0), x=60)
    stage.add(0, "", 68)
    stage.add(1, "", 74)
    stage.turn(0, say=[Say("jump", 0), Say("jump-on", 0, 2, (7,))], dice={"mov": [3]})
    assert stage.table.foes(0) == [2]
    assert stage.table.has(2, "charge-penalty")
    assert not stage.table.has(0, "jumping")


@scene("vivacity", expect=True, scenery=[fence(2)])
def test_vivacity_does_not_fail_a_feat_on_a_one(stage):
    stage.add(0, "Quickness", 20)
    stage.turn(0, say=ACROSS, dice={"mov": [1]})
    return stage[0].pose.x > 30


@pytest.mark.parametrize(("options", "furthest"), [((), 30), (["first-edition"], 26)])
def test_a_swimmer_goes_his_mov_or_in_the_first_edition_half(options, furthest):
    decision = on(RIVER, options=options).turn(0, say=[Say("swim", 0)], dice={"mov": [2]}, until="swim")
    assert [decision.refusal(decision.place(Pose(furthest + more, 30, 0))) is None for more in (0, 1)] == [True, False]


def test_in_deep_water_he_can_only_swim_until_he_is_out():
    stage = on(RIVER)
    for x, verbs in ((30, {"swim"}), (38, {"swim"}), (47, {"walk", "run"})):
        stage.turn(0, say=[Say("swim", 0), Say("place", at=(x, 30, 0))], dice={"mov": [2]})
        assert offered(stage) == verbs
    assert not stage.table.has(0, "swimming")


@pytest.mark.parametrize(("nature", "wound"), [("", 1), (", Living-dead", 0), (", Construct", 0)])
def test_a_failed_swim_wounds_those_who_breathe(nature, wound):
    stage = on(RIVER, f"RES 8{nature}")
    stage.turn(0, say=[Say("swim", 0)], dice={"mov": [3]})
    assert (stage[0].wound, stage[0].pose.x) == (wound, 20)


def test_a_swimmer_may_engage():
    stage = on(scenery(25, 30, 6, 60, look="water"))
    stage.add(1, "", 30)
    stage.turn(0, say=[Say("swim", 0), Say("engage", 0, 1)], dice={"mov": [2]})
    assert stage.table.foes(0) == [1]


def climb(stage, face, verb="climb-up", **dice):
    stage.turn(0, say=[Say(verb, 0)], dice={"mov": [face], **dice})
    return stage.table.count(0, "climbing")


def test_a_climb_takes_as_many_rounds_as_it_needs():
    stage = on(TOWER)
    assert climb(stage, 4) == 4 + 4 - 3
    assert offered(stage) == {"climb-up", "climb-down", "drop"}
    assert climb(stage, 2) == 0
    assert stage.table.has(0, "on-top")
    decision = stage.turn(0, say=[Say("walk", 0)], until="walk")
    assert decision.refusal(decision.place(Pose(29, 32, 0))) is None
    assert decision.refusal(decision.place(Pose(20, 30, 0))).id == "refusal.off-the-top"


def test_the_first_edition_climbs_without_prowess():
    assert climb(on(TOWER, options=["first-edition"]), 4) == 1


def test_a_slip_hurts_only_above_the_ground():
    stage = on(TOWER)
    assert climb(stage, 1) == 0
    assert climb(stage, 4) == 5
    assert climb(stage, 1, damage=[(2, 3)]) == 0
    assert (stage.damage()[0]["location"], stage.damage()[0]["total"]) == ("arms", 5 + 5 - 3)


def on_top(mov):
    stage = on(TOWER, f"MOV {mov}, RES 0")
    climb(stage, 5)
    return stage


def test_he_climbs_down_by_the_same_test():
    stage = on_top(10)
    assert climb(stage, 2, "climb-down") == 2
    assert climb(stage, 2, "climb-down") == 0
    assert {"walk", "run"} <= offered(stage)


@pytest.mark.parametrize(("mov", "totals"), [(10, [5 + 8 - 4]), (20, [])])
def test_prowess_breaks_a_drop(mov, totals):
    stage = on_top(mov)
    stage.turn(0, say=[Say("drop", 0)], dice={"damage": [(2, 3)] * len(totals)})
    assert [roll["total"] for roll in stage.damage(location="legs")] == totals
    assert not stage.table.has(0, "on-top")
