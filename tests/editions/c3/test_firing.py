import pytest

from aarklash.kernel.decisions import Answer
from tests.stage import FRONT, LEFT, REAR, RIGHT, Say, Stage, bow, scenery

FIRE = Say("fire")
MISS = {"aim": [2]}


def shooting_range(stage, gap=10, line="AIM 0", **target):
    stage.add(0, line, 10, weapon=bow(strength=5))
    stage.add(1, "", 12.5 + gap, **target)


def difficulties(stage):
    return [test["difficulty"] for test in stage.tests("aim")]


@pytest.mark.parametrize(("gap", "difficulty"), [(1, 4), (20, 4), (21, 7), (40, 7), (41, 10), (60, 10)])
def test_example_ranges_of_a_bow(stage, gap, difficulty):
    shooting_range(stage, gap)
    stage.turn(0, say=[FIRE], dice=MISS)
    assert difficulties(stage) == [difficulty]


def test_example_a_bow_hits_nothing_past_60_cm(stage):
    shooting_range(stage, 60.1)
    stage.turn(0, say=[FIRE])
    assert (len(stage.events("shoots")), len(stage.events("out-of-range")), stage.damage()) == (1, 1, [])


def test_example_the_reaper_walks_and_fires_at_a_wolfen():
    stage = Stage(scenery=[scenery(30, 30, 1, 8, height=2)])
    stage.add(0, "AIM 4", 10, weapon=bow(ranges=(10, 15, 20)))
    stage.add(1, "", 33.125, base="creature")
    stage.turn(0, say=[Say("walk"), Say("place", at=(15, 30))], dice={"aim": [3]})
    test = stage.tests("aim")[0]
    assert (stage.events("shoots")[0]["far"], test["difficulty"]) == (15, 8)
    assert sorted(amount for _, amount in test["against"]) == [-1, 1, 1, 7]


@pytest.mark.parametrize(("size", "difficulty"), [("small", 4), ("medium", 4), ("large", 3), ("very-large", 2)])
def test_a_big_target_is_easier(stage, size, difficulty):
    shooting_range(stage, size=size)
    stage.table.update(0, wound=1)
    stage.turn(0, say=[FIRE], dice=MISS)
    assert difficulties(stage) == [difficulty]


@pytest.mark.parametrize(
    ("say", "difficulty"),
    [
        ([Say("walk"), Say("place", at=(12, 30))], 5),
        ([Say("walk"), Say("place", at=(10, 30, 20))], 5),
        ([Say("fire-walk"), Say("place", at=(12, 30))], 5),
        ([Say("walk"), Say("stay")], 4),
    ],
    ids=["walks first", "only turns", "walks afterwards", "stays after all"],
)
def test_moving_hinders_the_one_shot(stage, say, difficulty):
    shooting_range(stage)
    stage.turn(0, say=say, dice=MISS)
    assert difficulties(stage) == [difficulty]


def test_modifiers_add_up(stage):
    shooting_range(stage, 45, size="very-large")
    stage.add(1, "", 40)
    stage.turn(1, say=[Say("cover")])
    stage.turn(0, say=[Say("fire-walk"), Say("shoot-moving", 0, 1)], dice=MISS)
    assert difficulties(stage) == [10 + 2 + 1 + 1 - 2]


@pytest.mark.parametrize("verb", ["fire", "run", "cover", "engage"])
def test_no_walk_follows_a_standing_shot_and_no_shot_follows_a_faster_move(stage, verb):
    shooting_range(stage, 30)
    stage.turn(0, say=[Say(verb)], dice=MISS if verb == "fire" else {})
    assert len(stage.events("shoots")) == (verb == "fire")
    assert "walk" not in [entry.kind for entry in stage.match.answers]


def test_several_shots_may_fall_either_side_of_the_walk(stage):
    shooting_range(stage, 25, "AIM 0, Master archer")
    stage.turn(
        0,
        say=[Say("fire-walk"), Say("shoot-moving"), Say("hold-fire"), Say("place", at=(18, 30))],
        dice={"aim": [2, 2]},
    )
    assert difficulties(stage) == [7 + 1, 4 + 1]


@pytest.mark.parametrize(
    ("line", "weapon", "fires"), [("AIM 0", bow(), True), ("", bow(), False), ("AIM 3", None, False)]
)
def test_firing_takes_aim_and_a_weapon(stage, line, weapon, fires):
    stage.add(0, line, 10, weapon=weapon)
    stage.add(1, "", 20)
    assert (Answer("fire", 0) in stage.turn(0, until="act").candidates()) is fires


def test_only_an_enemy_in_sight_is_a_target(stage):
    shooting_range(stage)
    stage.add(1, "", 30)
    stage.add(1, "", 5)
    stage.add(0, "", 20, 40)
    decision = stage.turn(0, say=[FIRE], until="shoot")
    assert [one.target for one in decision.candidates()] == [1, None]


def test_a_marksman_who_sees_nobody_must_turn_first(stage):
    stage.add(0, "AIM 0", 10, facing=180, weapon=bow())
    stage.add(1, "", 20)
    assert stage.turn(0, until="act").refusal(Answer("fire", 0)).id == "refusal.no-target"
    stage.go_on(say=[Say("walk"), Say("place", at=(10, 30, 0))], dice=MISS)
    assert difficulties(stage) == [5]


def test_a_hit_has_the_strength_of_the_weapon(stage):
    shooting_range(stage, line="AIM 1, STR 9")
    stage.turn(0, say=[FIRE], dice={"aim": [3], "damage": [(2, 4)]})
    assert (stage.damage(target=1)[0]["total"], stage[1].wound) == (4 + 5 - 3, 2)


@pytest.mark.parametrize(("face", "struck"), [(1, 1), (2, 1), (3, 1), (4, 3), (5, 3), (6, 3)])
def test_a_shot_into_a_fray_may_strike_the_nearest_friend_in_it(stage, face, struck):
    shooting_range(stage)
    stage.add(0, touching=1, edge=REAR)
    stage.add(0, touching=1, edge=LEFT)
    stage.add(0, "", 15, 36)
    stage.turn(0, say=[FIRE], dice={"aim": [5], "distribution": [face], "damage": [(2, 4)]})
    assert [roll["target"] for roll in stage.damage()] == [struck]


@pytest.mark.parametrize("friend", [2, 3])
def test_the_player_picks_between_friends_equally_near(stage, friend):
    shooting_range(stage)
    stage.add(0, touching=1, edge=LEFT)
    stage.add(0, touching=1, edge=RIGHT)
    stage.turn(0, say=[FIRE, Say("stray", target=friend)], dice={"aim": [5], "distribution": [4], "damage": [(2, 4)]})
    assert [roll["target"] for roll in stage.damage()] == [friend]


def test_a_miss_into_a_fray_strikes_nobody(stage):
    shooting_range(stage)
    stage.add(0, touching=1, edge=FRONT, size="small")
    stage.turn(0, say=[FIRE], dice={"aim": [4]})
    assert (difficulties(stage), stage.damage()) == ([5], [])


def test_a_target_beside_his_own_comrades_is_in_no_fray(stage):
    shooting_range(stage)
    stage.add(1, touching=1, edge=REAR)
    stage.turn(0, say=[FIRE], dice={"aim": [4], "damage": [(2, 4)]})
    assert (stage.events("into-fray"), stage.damage()[0]["target"]) == ([], 1)
