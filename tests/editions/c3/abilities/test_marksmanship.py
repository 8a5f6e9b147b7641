import pytest

from tests.editions.c3.abilities.plays import (
    CRITICAL,
    DEAD,
    SERIOUS,
    UNHURT,
    archer,
    charge,
    difficulties,
    fire,
    health,
    never_offered,
)
from tests.scenes import scene
from tests.stage import REAR, Say, bow

ON_THE_WAY = Say("assault-fire")


@scene("assault-fire", expect=(SERIOUS, [1]))
def test_assault_fire_wounds_the_target_of_a_charge(stage):
    archer(stage, "Assault fire")
    charge(stage, ON_THE_WAY, aim=[4], damage=[(3, 4)])
    return health(stage, 1), stage.table.foes(0)


@pytest.mark.parametrize("verb", ["charge", "engage"])
def test_assault_fire_is_one_shot_at_difficulty_7_whatever_else(stage, verb):
    archer(stage, "Assault fire, Master archer", "Target/-2")
    charge(stage, ON_THE_WAY, verb=verb, aim=[3])
    assert difficulties(stage, "aim") == [7]


def test_assault_fire_may_be_held(stage):
    archer(stage, "Assault fire")
    charge(stage, Say("hold-fire"))
    assert (stage.events("shoots"), stage.table.foes(0)) == ([], [1])


@pytest.mark.parametrize(
    ("fields", "target", "dice"),
    [({"gap": 21}, "", {}), ({"facing": 180}, "", {}), ({}, "FEAR 9", {"cou": [2]})],
    ids=["out of reach", "unseen", "afraid"],
)
def test_assault_fire_needs_reach_sight_and_courage(stage, fields, target, dice):
    archer(stage, "Assault fire", target, **fields)
    charge(stage, verb="engage", **dice)
    assert stage.events("shoots") == []


def test_the_target_of_assault_fire_tests_his_courage_after_the_shot(stage):
    archer(stage, "FEAR 5, Assault fire")
    charge(stage, ON_THE_WAY, aim=[2], cou=[4])
    assert [test["stat"] for test in stage.events("test-passed", "test-failed")] == ["aim", "cou"]


def test_a_kill_by_assault_fire_redirects_the_assault_with_no_second_shot(stage):
    archer(stage, "Assault fire")
    stage.add(1, "", 49)
    charge(stage, ON_THE_WAY, Say("engage", 0, 2), aim=[4], damage=[(6, 6)])
    assert (health(stage, 1), stage.table.foes(0), len(stage.events("shoots"))) == (DEAD, [2], 1)
    assert not stage.table.has(2, "charge-penalty")


def volley(stage, *say, **dice):
    archer(stage, "Assault fire")
    stage.add(0, "AIM 3, Assault fire", 30, 34, weapon=bow(), card=0)
    stage.add(1, "", 44, 40)
    charge(stage, Say("charge", 2, 1), *say, **dice)


def test_assault_fire_never_strikes_a_friend_who_charges_in_the_same_turn(stage):
    volley(stage, ON_THE_WAY, ON_THE_WAY, aim=[4, 4], damage=[(3, 4), (3, 4)])
    assert (health(stage, 1), sorted(stage.table.foes(1))) == (CRITICAL, [0, 2])


def test_a_friends_kill_costs_an_assailant_his_shot(stage):
    volley(stage, ON_THE_WAY, Say("engage", 2, 3), aim=[4], damage=[(6, 6)])
    assert (stage.table.foes(2), len(stage.events("shoots"))) == ([3], 1)


@scene("harassment", expect=(SERIOUS, 10))
def test_harassment_fires_and_then_runs(stage):
    archer(stage, "Harassment")
    wound = fire(stage, Say("place", at=(10, 30)), routine="fire-run", aim=[4], damage=[(3, 4)])
    return wound, stage[0].pose.x


@scene("harassment", expect=([5], SERIOUS, 30))
def test_harassment_steps_into_short_range_fires_and_steps_back(stage):
    archer(stage, "Harassment", gap=24)
    say = [Say("place", at=(35, 30, 0)), Say("place", at=(30, 30, 0))]
    wound = fire(stage, *say, routine="walk-fire-walk", aim=[2], damage=[(3, 4)])
    return difficulties(stage, "aim"), wound, stage[0].pose.x


def test_the_two_walks_of_harassment_share_one_mov(stage):
    archer(stage, "Harassment", gap=24)
    say = [Say("walk-fire-walk"), Say("place", at=(36, 30, 0))]
    assert stage.turn(0, say=say, dice={"aim": [1]}, until="walk").area.reach == 4


def test_harassment_does_not_fire_after_a_run(stage):
    archer(stage, "Harassment, Master archer", gap=30)
    fire(stage, Say("shoot-moving"), Say("hold-fire"), Say("place", at=(45, 30, 0)), routine="fire-run", aim=[2])
    assert len(stage.events("shoots")) == 1


@scene("instinctive-firing", expect=SERIOUS)
def test_instinctive_firing_is_no_harder_on_the_move(stage):
    archer(stage, "Instinctive firing", gap=30)
    return fire(stage, Say("place", at=(32, 30, 0)), routine="walk", aim=[4], damage=[(3, 4)])


def into_a_fray(stage, face, *damage):
    archer(stage, "Instinctive firing")
    stage.add(0, touching=1, edge=REAR)
    return fire(stage, aim=[4], distribution=[face], damage=damage), health(stage, 2)


@scene("instinctive-firing", expect=(UNHURT, UNHURT))
def test_instinctive_firing_spares_a_friend_on_a_5(stage):
    return into_a_fray(stage, 5)


@pytest.mark.parametrize(
    ("face", "damage", "after"),
    [(3, [(3, 4)], (SERIOUS, UNHURT)), (4, [], (UNHURT, UNHURT)), (6, [(3, 4)], (UNHURT, SERIOUS))],
)
def test_instinctive_firing_into_a_fray(stage, face, damage, after):
    assert into_a_fray(stage, face, *damage) == after


@scene("master-archer", expect=SERIOUS)
def test_a_master_archer_has_a_second_shot(stage):
    archer(stage, "Master archer")
    return fire(stage, aim=[1, 4], damage=[(3, 4)])


@scene("rapid-reloading", expect=([6, 6], SERIOUS))
def test_rapid_reloading_gives_a_character_two_harder_shots(stage):
    archer(stage, character=True)
    wound = fire(stage, routine="rapid-reloading", aim=[2, 3], damage=[(3, 4)])
    return difficulties(stage, "aim"), wound


def test_rapid_reloading_adds_to_a_master_archers_shots_and_may_change_target(stage):
    archer(stage, "Master archer", character=True)
    stage.add(1, "", 45, 40)
    fire(stage, Say("shoot", 0, 1), Say("shoot", 0, 2), Say("shoot", 0, 1), routine="rapid-reloading", aim=[2, 2, 2])
    assert difficulties(stage, "aim") == [6, 6, 6]


def test_rapid_reloading_is_over_by_the_next_round(stage):
    archer(stage, character=True)
    fire(stage, routine="rapid-reloading", aim=[2, 2])
    stage.maintenance()
    fire(stage, aim=[2], damage=[(1, 2)])
    assert difficulties(stage, "aim") == [4]


@scene("target", expect=UNHURT)
def test_a_positive_target_is_harder_to_hit(stage):
    archer(stage, "", "Target/+2")
    return fire(stage, aim=[2])


@scene("target", expect=SERIOUS)
def test_a_negative_target_is_easier_to_hit(stage):
    archer(stage, "", "Target/-1", gap=30)
    return fire(stage, aim=[3], damage=[(3, 4)])


TAKE_AIM = Say("take-aim")


@scene("bull-s-eye", expect=[4 + 4])
def test_example_bulls_eye_adds_the_margin_to_strength(stage):
    archer(stage, "Bull's-eye")
    stage.turn(0, say=[TAKE_AIM], dice={"aim": [5], "damage": [(3, 4)]})
    return [roll["total"] for roll in stage.damage()]


@pytest.mark.parametrize(("say", "expected"), [("aim-this-shot", [6, 2]), ("aim-later-shot", [2, 6])])
def test_bulls_eye_serves_for_one_shot_and_allows_no_move(stage, say, expected):
    archer(stage, "Bull's-eye, Master archer")
    with never_offered("place"):
        stage.turn(0, say=[TAKE_AIM, Say("place", at=(25, 30, 0))], dice={"aim": [1, 1]})
    stage.turn(0, say=[TAKE_AIM, Say(say)], dice={"aim": [5, 5], "damage": [(1, 2), (1, 2)]})
    assert [roll["total"] for roll in stage.damage()] == expected


def test_bulls_eye_counts_the_test_that_luck_made_again(stage):
    archer(stage, "Bull's-eye, Luck")
    stage.turn(0, say=[TAKE_AIM, Say("use-luck")], dice={"aim": [2, 5], "damage": [(3, 4)]})
    assert stage.damage()[0]["total"] == 8


def test_rapid_reloading_rules_out_bulls_eye(stage):
    archer(stage, "Bull's-eye, Rapid reloading")
    fire(stage, routine="rapid-reloading", aim=[5, 1], damage=[(3, 4)])
    assert stage.damage()[0]["total"] == 4


CANNON = {**bow(), "artillery": "light"}


def test_bulls_eye_serves_a_mobile_machine_for_the_first_damage_roll_of_its_shot(stage):
    stage.add(0, "AIM 3, Bull's-eye", 30, weapon=CANNON, machine={"structure": 4})
    stage.add(1, "", 42)
    stage.add(1, "", 47)
    stage.turn(0, say=[TAKE_AIM], dice={"aim": [5], "damage": [(6, 6), (3, 4)], "perforation": [6]})
    assert [roll["total"] for roll in stage.damage()] == [6 + 4, 4 - 2]


def crewed(stage, line, **fields):
    """Fighter 0 is a cannon, and fighter 1 serves it. He has a bow too."""
    stage.add(0, "", 30, weapon=CANNON, machine={"structure": 4, "weight": 1, "crew": 1})
    stage.add(0, f"AIM 3, {line}", touching=0, edge=REAR, card=0, weapon=bow(), **fields)
    stage.add(1, "", 45)


def test_bulls_eye_does_nothing_for_the_machine_that_he_serves(stage):
    crewed(stage, "Bull's-eye")
    assert TAKE_AIM._replace(subject=0).answer_to(stage.turn(0, until="act")) is None
    stage.table.gain(1, "taking-aim")
    fire(stage, aim=[5], damage=[(3, 4)])
    assert stage.damage()[0]["total"] == 4


def test_the_boiler_of_a_servants_own_weapon_does_nothing_for_his_machine(stage):
    crewed(stage, "", equipment=["Steam pistol/STR"])
    fire(stage, aim=[5], damage=[(3, 4)])
    assert not stage.events("pressure", "pressure-incident")


def test_one_who_has_just_left_a_vehicle_has_no_assault_fire(stage):
    archer(stage, "Assault fire")
    stage.table.gain(0, "just-alighted")
    charge(stage, verb="engage")
    assert (stage.events("shoots"), stage.table.foes(0)) == ([], [1])
