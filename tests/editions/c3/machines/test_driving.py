"""Mobile machines with Weight."""

from itertools import pairwise
from random import Random

import pytest

from aarklash.editions.skirmish.ground.contact import can_reach
from aarklash.editions.skirmish.showing.measuring import idle, measures
from aarklash.editions.skirmish.state import Phase
from aarklash.geometry.paths import Ground, crosses
from aarklash.geometry.shapes import Box, Pose, bearing, distance, pose
from aarklash.geometry.steering import Helm, find_drive, turn
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import never_offered
from tests.editions.wagons import refusal, wagon
from tests.stage import FRONT, REAR, Say, Stage, scenery


def rolling(stage, kind="run"):
    """The decision of a machine that is already moving, and so cannot turn on the spot."""
    stage.table.gain(0, "gathered-speed")
    return stage.turn(0, say=[Say(kind, 0)], until=kind)


def test_a_standing_machine_turns_on_the_spot_before_it_sets_off(stage):
    wagon(stage)
    stage.turn(0, say=[Say("walk", 0), Say("place", at=(20, 30, 180))])
    assert stage[0].pose == Pose(20, 30, 180)


def test_a_moving_machine_goes_only_forwards(stage):
    wagon(stage)
    walk = rolling(stage, "walk")
    assert refusal(walk, 40, 30, 0) is None
    assert {refusal(walk, *at) for at in ((25, 30, 0), (30, 35, 90), (33, 32, 0), (30, 30, 90))} == {
        "refusal.cannot-steer"
    }


@pytest.mark.parametrize(("weight", "verdict"), [(5, None), (6, "refusal.cannot-steer")])
def test_a_curve_takes_a_full_run_of_its_weight(stage, weight, verdict):
    wagon(stage, weight=weight)
    assert refusal(rolling(stage, "walk"), 38, 33, 45) == verdict


def test_it_ends_as_near_to_the_facing_asked_for_as_its_curves_allow(stage):
    wagon(stage)
    walk = rolling(stage, "walk")
    assert walk.accept(walk.place(Pose(34, 30, 90))).to.facing == 0
    assert walk.accept(walk.place(Pose(40, 30, 90))).to.facing == 45
    assert walk.accept(walk.place(Pose(40, 30, 340))).to.facing == 340


def test_a_machine_without_weight_moves_like_any_fighter(stage):
    wagon(stage, weight=0)
    stage.turn(0, say=[Say("walk", 0), Say("place", at=(22, 30, 0))])
    assert stage[0].pose == Pose(22, 30, 0)


def test_it_curves_round_an_obstacle():
    stage = Stage(scenery=[scenery(45, 30, 4, 4)])
    wagon(stage, "MOV 20")
    run = rolling(stage)
    move = run.accept(run.place(Pose(62, 30, 0)))
    assert move.to == Pose(62, 30, 0)
    assert 33 < move.route.cost <= 40


def test_every_way_found_obeys_the_rules_of_curves():
    rng, found = Random(1), 0
    for _ in range(150):
        solid = [Box(pose(rng.uniform(40, 70), rng.uniform(10, 50), rng.randrange(90)), 4, 4) for _ in range(3)]
        ground, weight = Ground(2.5, solid, [], (120, 60)), rng.choice([3, 5, 10])
        goal, facing = (rng.uniform(30, 70), rng.uniform(10, 50)), rng.choice([None, 0, 60, 270])
        if drive := find_drive(ground, Pose(30, 30, 0), Helm(weight, False), goal, 40, facing):
            found, legs = found + 1, list(pairwise(drive.route.points))
            assert drive.route.points[-1] == goal
            assert sum(distance(*a, *b) for a, b in legs) <= 40.02
            assert all(distance(*a, *b) >= weight - 0.01 for a, b in legs[:-1])
            assert abs(turn(0, bearing(*legs[0][0], *legs[0][1]))) <= 5
            assert all(abs(turn(bearing(*a, *b), bearing(*b, *c))) <= 46 for (a, b), (_, c) in pairwise(legs))
            assert not any(crosses(box, *a, *b, 2.47) for box in solid for a, b in legs)
    assert found > 30


@pytest.mark.parametrize("moving", [False, True])
def test_every_proposal_is_accepted(moving):
    stage = Stage(scenery=[scenery(45, 33, 4, 4), scenery(35, 15, 10, 10, ground="encumbered")])
    wagon(stage, "MOV 15")
    stage.add(1, "", 70)
    run = rolling(stage) if moving else stage.turn(0, say=[Say("run", 0)], until="run")
    assert len(run.proposals()) > 6
    assert run.candidates() == run.proposals()


def test_the_map_of_a_moving_machine_lies_ahead_of_it(stage):
    wagon(stage)
    cells = measures(stage.table, rolling(stage, "walk"), 0)["cells"]
    assert len(cells) > 10
    assert min(x for x, _, _ in cells) >= 30


def test_a_charge_curves_into_its_target(stage):
    wagon(stage, "MOV 15")
    stage.add(1, "", 50, 40)
    stage.table.gain(0, "gathered-speed")
    stage.turn(0, say=[Say("charge", 0, 1)])
    path = stage.events("charges")[0]["path"]
    assert stage.table.foes(0) == [1]
    assert path[1][1] == 30
    assert path[1][0] >= 35


def test_a_moving_machine_cannot_reach_what_is_close_behind_it(stage):
    wagon(stage)
    stage.add(1, "", 20)
    assert can_reach(stage.table, 0, 1, 20)
    stage.table.gain(0, "gathered-speed")
    assert not can_reach(stage.table, 0, 1, 20)
    stage.turn(0, say=[Say("engage", 0, 1)])
    assert stage.events("falls-short")[0]["path"][1] == (35, 30)


def test_it_squares_up_to_a_target_dead_ahead(stage):
    wagon(stage, weight=10)
    stage.add(1, "", 38, facing=200)
    stage.table.gain(0, "gathered-speed")
    stage.turn(0, say=[Say("charge", 0, 1)])
    assert (stage.table.foes(0), stage[0].pose.facing) == ([1], 20)


def test_a_pursuit_goes_straight_on_or_only_turns_round(stage):
    wagon(stage, weight=10)
    stage.add(1, "", 23)
    choice = stage.play(step("pursuit.offer", 0), phase=Phase.COMBAT, until="pursuit")
    assert [one.verb for one in choice.options] == ["no-pursuit", "pursue"]
    pursue = stage.go_on(say=[Say("pursue", 0)], until="pursue")
    assert [refusal(pursue, *at) for at in ((35, 30, 0), (30, 30, 180), (33, 33, 45))] == [
        None,
        None,
        "refusal.cannot-steer",
    ]


def test_it_disengages_only_by_force_and_then_drives_forwards(stage):
    wagon(stage, "INI 9, STR 4")
    stage.add(1, touching=0, edge=REAR)
    walk = stage.turn(0, say=[Say("disengage", 0)], dice={"str": [5]}, until="walk")
    assert (refusal(walk, 38, 30, 0), refusal(walk, 30, 38, 90)) == (None, "refusal.cannot-steer")


@pytest.mark.parametrize(("line", "edge"), [("STR 2", REAR), ("STR 9", FRONT)])
def test_it_cannot_disengage_if_too_weak_or_with_its_front_blocked(stage, line, edge):
    wagon(stage, line)
    stage.add(1, touching=0, edge=edge)
    with never_offered("disengage"):
        stage.turn(0, say=[Say("disengage", 0)])


@pytest.mark.parametrize(("weight", "flees"), [(5, False), (0, True)])
def test_rout_immobilises_a_machine_with_weight(stage, weight, flees):
    wagon(stage, x=60, weight=weight)
    stage.add(1, "FEAR 8", 75)
    stage.turn(1, say=[Say("charge", 1, 0)], dice={"cou": [2]})
    assert stage.table.has(0, "rout")
    assert (stage[0].pose != Pose(60, 30, 0)) == flees


def test_in_rout_it_stays_put_when_activated(stage):
    wagon(stage, "STR 9")
    wagon(stage, "STR 9", y=10)
    stage.add(0, "", 10)
    stage.add(1, touching=1, edge=REAR)
    for machine in (0, 1):
        stage.table.gain(machine, "rout")
    act = stage.turn(0, 1, 2, until="act")
    assert {one.subject for one in act.options} == {None, 2}
    assert idle(stage.table, act)[1].id == "idle.stuck"
    assert stage[0].pose == Pose(30, 30, 0)
