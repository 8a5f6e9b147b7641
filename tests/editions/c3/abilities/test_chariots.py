import pytest

from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import (
    DEAD,
    UNHURT,
    difficulties,
    health,
)
from tests.editions.wagons import refusal, wagon
from tests.scenes import scene
from tests.stage import FRONT, Say

KILL, GRAZE = (6, 6), (1, 2)


def drive(stage, x, *say, verb="run", y=30, **dice):
    stage.turn(0, say=[Say(verb, 0), Say("place", at=(x, y, 0)), *say], dice=dice)


def impacts(stage):
    return [(one["target"], one["strength"]) for one in stage.events("runs-into")]


@scene("irrepressible", expect=False)
def test_a_machine_that_has_gathered_speed_is_safe_from_weak_assaults_on_its_rear(stage):
    wagon(stage, "RES 8, Irrepressible")
    stage.add(1, "", 25, facing=0)
    drive(stage, 41)
    stage.turn(1, say=[Say("charge", 1, 0)])
    return bool(stage.table.foes(0))


@pytest.mark.parametrize(("x", "say", "speed"), [(41, [], True), (40, [], False), (41, [Say("pull-up")], False)])
@pytest.mark.parametrize("had", [False, True])
def test_speed_takes_more_than_its_mov_and_no_stop(stage, x, say, speed, had):
    wagon(stage, "Irrepressible")
    if had:
        stage.table.gain(0, "gathered-speed")
    drive(stage, x, *say)
    stage.maintenance()
    assert stage.table.has(0, "gathered-speed") == speed


@pytest.mark.parametrize(("strength", "edges"), [(7, None), (8, {"0", "1", "3"})])
def test_only_the_strong_assault_its_sides(stage, strength, edges):
    wagon(stage, "RES 8, Irrepressible")
    stage.add(1, f"STR {strength}", 42)
    stage.table.gain(0, "gathered-speed")
    asked = stage.turn(1, say=[Say("charge", 1, 0)], until="contact" if edges else None)
    assert {one.name for one in asked.options} >= edges if edges else stage.table.layout.touches(0)[0].edge == FRONT


@pytest.mark.parametrize(("edge", "shaken"), [("0", False), ("1", True)])
def test_a_charge_on_its_front_does_not_shake_it(stage, edge, shaken):
    wagon(stage, "Irrepressible")
    stage.add(1, "", 42, base="creature")
    stage.table.gain(0, "gathered-speed")
    stage.turn(1, say=[Say("charge", 1, 0), Say("contact", name=edge)])
    assert stage.table.has(0, "charge-penalty") == shaken
    stage.maintenance()
    assert not stage.table.has(0, "gathered-speed")


@scene("impact", expect=[(1, 9)])
def test_example_a_charge_of_23_cm_strikes_with_three_times_x(stage):
    wagon(stage, "MOV 20, Impact/3")
    stage.add(1, "", 56.75)
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"damage": [GRAZE]})
    return [(one["target"], dict(one["terms"])["effect.impact"]) for one in stage.damage()]


def test_example_at_speed_it_counts_twice_its_mov(stage):
    wagon(stage, "MOV 20, Impact/3, Irrepressible")
    stage.add(1, "RES 20", 38)
    stage.table.gain(0, "gathered-speed")
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"damage": [GRAZE]})
    assert impacts(stage) == [(1, 12)]
    assert not stage.table.has(0, "gathered-speed")


def test_only_those_at_its_front_suffer_the_impact(stage):
    wagon(stage, "Impact/2")
    stage.add(1, "", 43.75, 28.75)
    stage.add(1, "", 43.75, 31.25)
    stage.add(1, "", 40, 33.75)
    stage.turn(0, say=[Say("engage", 0, 1), Say("contact", values=(1, 2, 3))], dice={"damage": [GRAZE, GRAZE]})
    assert impacts(stage) == [(1, 2), (2, 2)]


def test_after_a_kill_it_may_drive_on_with_the_same_impact(stage):
    wagon(stage, "MOV 20, Impact/3")
    stage.add(1, "", 45)
    stage.add(1, "", 70)
    stage.turn(0, say=[Say("charge", 0, 1), Say("engage", 0, 2)], dice={"damage": [KILL, GRAZE]})
    assert impacts(stage) == [(1, 6), (2, 6)]
    assert (stage[0].pursuits, stage.table.foes(0)) == (0, [2])


def test_after_a_kill_it_may_stop(stage):
    wagon(stage, "Impact/3", weight=0)
    stage.add(1, "", 45)
    stage.turn(0, say=[Say("charge", 0, 1), Say("stay")], dice={"damage": [KILL]})
    assert stage[0].pose == Pose(41.25, 30, 0)


def test_whoever_assaults_its_front_at_speed_suffers_the_impact(stage):
    wagon(stage, "Impact/3, Irrepressible")
    stage.add(1, "", 42)
    stage.table.gain(0, "gathered-speed")
    stage.turn(1, say=[Say("charge", 1, 0), Say("contact", name="0")], dice={"damage": [KILL]})
    assert (impacts(stage), stage[1].out) == ([(1, 6)], True)


@pytest.mark.parametrize(
    ("speed", "rolls", "struck"), [(False, [GRAZE], [1]), (True, [GRAZE, GRAZE], [1, 0]), (True, [KILL, GRAZE], [1, 0])]
)
def test_two_machines_crash_head_on(stage, speed, rolls, struck):
    wagon(stage, "Impact/1")
    wagon(stage, "RES 9, Impact/2, Irrepressible", 45, facing=180, seat=1)
    if speed:
        stage.table.gain(1, "gathered-speed")
    stage.turn(0, say=[Say("charge", 0, 1)], dice={"damage": rolls})
    assert [target for target, _ in impacts(stage)] == struck


@scene("mowing", expect=[UNHURT, DEAD, UNHURT])
def test_blades_cut_down_friend_or_foe_who_fails_to_dodge(stage):
    wagon(stage, "Mowing/6")
    stage.add(1, "", 36, 34.5)
    stage.add(0, "", 42, 25.5)
    stage.add(1, "", 42, 36)
    drive(stage, 50, ini=[3, 2], damage=[KILL])
    return [health(stage, one) for one in (1, 2, 3)]


def test_blades_are_harder_to_dodge_in_a_fray_and_easier_with_leap(stage):
    wagon(stage, "Mowing/6")
    stage.add(1, "", 36, 34.5, 90)
    stage.add(0, touching=1)
    stage.add(1, "Leap", 42, 25.5)
    drive(stage, 50, ini=[4, 2], damage=[GRAZE])
    assert difficulties(stage, "ini") == [8, 4]
    assert dict(stage.damage(target=1)[0]["terms"])["effect.mowing"] == 6


@scene("rampart", expect=["refusal.no-landing", None])
def test_no_flyer_lands_near_a_rampart(stage):
    stage.add(0, "Flight", 30, mov_flying=20, level=1)
    wagon(stage, "Rampart/10", 55, seat=1)
    walk = stage.turn(0, say=[Say("land", 0), Say("walk", 0)], until="walk")
    return [refusal(walk, x, 30, 0) for x in (42, 41)]


def test_a_rampart_shelters_those_near_it_from_a_dive(stage):
    stage.add(0, "Flight", 30, mov_flying=20, level=1)
    wagon(stage, "Rampart/10", 55, seat=1)
    stage.add(1, "", 48)
    stage.add(1, "", 40, 10)
    announce = stage.turn(0, until="announce")
    assert {one.target for one in announce.options if one.verb == "charge"} == {3}
    assert not can_reach(stage.table, 0, 2, 30)


def test_blades_pass_by_the_inalterable_and_an_immobile_machine(stage):
    wagon(stage, "Mowing/6")
    stage.add(1, "Inalterable", 36, 34.5)
    stage.add(1, "", 42, 25.5, machine={"structure": 4, "crew": 1})
    drive(stage, 50)
    assert not stage.events("blades")
