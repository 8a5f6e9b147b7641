import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.wounds import eliminate
from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import (
    DEAD,
    LIGHT,
    UNHURT,
    health,
    never_offered,
)
from tests.editions.wagons import refusal, trapped, wagon
from tests.scenes import scene
from tests.stage import Say, Stage, bow, scenery


def laden(stage, line="", riders=("",), **fields):
    """Vehicle 0 with its passengers aboard, who are numbered from 1."""
    wagon(stage, f"Transport/4, {line}", **fields)
    aboard = [stage.add(0, rider, weapon=bow()) for rider in riders]
    enemy = stage.add(1, "", 45, 40)
    stage.moment(Hook.MUSTERED, say=[Say("start-aboard", 0, one) for one in aboard])
    return enemy


@scene("transport", expect=(0, True))
def test_a_fighter_boards_is_carried_and_gets_out(stage):
    wagon(stage, "Transport/4")
    stage.add(0, "", 30, 40)
    stage.turn(1, say=[Say("walk", 1), Say("place", at=(30, 33.75, 0)), Say("board", 1, 0)])
    aboard = stage[1].aboard
    stage.turn(0, say=[Say("run", 0), Say("place", at=(50, 30, 0)), Say("unload", 0)])
    return aboard, stage[1].pose.x > 45


@pytest.mark.parametrize(
    ("access", "at"), [("rear", (30, 33.75, 0)), ("sides", (26.25, 30, 0)), ("sides", (30, 35, 0))]
)
def test_boarding_needs_contact_with_the_access(stage, access, at):
    wagon(stage, "Transport/4", access=access)
    stage.add(0, "", 25, 38)
    with never_offered("board"):
        stage.turn(1, say=[Say("run", 1), Say("place", at=at), Say("board")])


@pytest.mark.parametrize("state", ["gathered-speed", "rout"])
def test_nobody_boards_a_vehicle_at_speed_or_in_rout(stage, state):
    wagon(stage, "Transport/4")
    stage.add(0, "", 30, 40)
    stage.table.gain(0, state)
    with never_offered("board"):
        stage.turn(1, say=[Say("walk", 1), Say("place", at=(30, 33.75, 0)), Say("board")])


def test_example_four_places_hold_one_large_fighter_and_one_medium(stage):
    wagon(stage, "Transport/4")
    for fields in ({"size": "large"}, {"size": "large"}, {}, {"size": "small"}):
        stage.add(0, **fields)
    for fields in ({"size": "very-large"}, {"base": "cavalry"}, {"equipment": ["War horse"]}):
        stage.add(0, **fields)
    assert [one.target for one in stage.moment(Hook.MUSTERED, until="start-aboard").options] == [None, 1, 2, 3, 4]
    asked = stage.go_on(say=[Say("start-aboard", 0, 1)], until="start-aboard")
    assert [one.target for one in asked.options] == [None, 3, 4]
    with never_offered("start-aboard"):
        stage.go_on(say=[Say("start-aboard", 0, 3), Say("start-aboard", 0, 4)])


def test_passengers_are_not_deployed_and_their_card_is_out_unless_it_is_shared(stage):
    wagon(stage, "Transport/4", None)
    stage.add(0)
    stage.add(0)
    stage.add(0, card=2)
    stage.add(1)
    say = [Say("start-aboard", 0, 1), Say("start-aboard", 0, 2)]
    stage.approach(say=say, dice={"dis": [5, 2]}, until="strategic-pile")
    assert stage.table.standing(0) == [0, 3]
    assert stage.table.state.camps[0].unplayed == (0, 2)


def test_a_passenger_acts_at_once_and_a_standing_vehicle_may_then_move(stage):
    laden(stage)
    out = [Say("unload", 0), Say("place", 1, at=(30, 26.25, 0)), Say("walk", 1), Say("place", 1, at=(30, 18, 0))]
    stage.turn(0, say=[*out, Say("walk", 0), Say("place", 0, at=(40, 30, 0))])
    assert (stage[0].pose.x, stage[1].pose.y, stage[1].aboard) == (40, 18, None)


def test_he_is_put_down_only_against_the_access(stage):
    laden(stage, access="rear")
    alight = stage.turn(0, say=[Say("unload", 0)], until="alight")
    assert [refusal(alight, *at) for at in ((26.25, 30, 0), (30, 33.75, 0), (22, 30, 0))] == [
        None,
        "refusal.not-at-access",
        "refusal.not-near",
    ]


def test_he_cannot_charge_that_round(stage):
    enemy = laden(stage)
    announce = stage.turn(0, say=[Say("unload", 0), Say("place", 1, at=(30, 33.75, 0))], until="announce")
    assert "charge" not in {one.verb for one in announce.options}
    stage.go_on(say=[Say("engage", 1, enemy)])
    assert (stage.table.foes(1), stage[1].charged) == ([enemy], False)


def test_he_cannot_fire_that_round(stage):
    laden(stage, riders=["AIM 3"])
    act = stage.turn(0, say=[Say("unload", 0), Say("place", 1, at=(30, 33.75, 0))], until="act")
    assert {one.verb for one in act.options if one.subject == 1} == {"walk", "run"}


def test_a_vehicle_at_speed_stops_for_the_round_to_let_him_out(stage):
    laden(stage, "Irrepressible")
    stage.table.gain(0, "gathered-speed")
    with never_offered("walk"):
        stage.turn(0, say=[Say("unload", 0), Say("end-turn"), Say("walk", 0)])
    assert stage.events("alights", subject=1)
    assert not stage.table.has(0, "gathered-speed")


def test_he_may_get_out_after_the_vehicle_has_charged(stage):
    enemy = laden(stage)
    stage.turn(0, say=[Say("charge", 0, enemy), Say("alight", 0, 1)])
    assert (stage.table.foes(0), stage.table.standing(0)) == ([enemy], [0, 1])


def test_with_the_access_blocked_he_stays_inside():
    stage = Stage(scenery=[scenery(26, 30, 2, 12)])
    laden(stage, access="rear")
    with never_offered("unload"):
        stage.turn(0, say=[Say("unload", 0)])


@pytest.mark.parametrize("in_rout", [False, True])
def test_a_wreck_hurts_its_passengers_who_then_do_nothing(stage, in_rout):
    wagon(stage, "RES 7, Transport/4")
    stage.add(0)
    stage.add(0)
    stage.add(1, "AIM 5", 45, weapon=bow())
    stage.moment(Hook.MUSTERED, say=[Say("start-aboard", 0, 1), Say("start-aboard", 0, 2)])
    if in_rout:
        stage.table.gain(0, "rout")
    stage.turn(3, say=[Say("fire", 3)], dice={"aim": [4], "damage": [(6, 6), (1, 2), (6, 6)]})
    assert dict(stage.damage(target=1)[0]["terms"])["effect.transport"] == 7
    assert (health(stage, 1), health(stage, 2), stage[1].pose) == (LIGHT, DEAD, Pose(28.75, 28.75, 0))
    with never_offered("walk"):
        stage.turn(1, say=[Say("walk", 1)])


def test_passengers_are_lost_with_a_vehicle_that_flees_the_field(stage):
    laden(stage, x=5, weight=0)
    stage.table.gain(0, "rout")
    stage.turn(0)
    assert stage[1].out


def test_passengers_are_lost_with_a_vehicle_that_is_removed(stage):
    laden(stage)
    eliminate(stage.table, 0, "event.killed")
    stage.maintenance()
    assert stage[1].out


def test_a_vehicle_that_has_stopped_takes_no_cover(stage):
    laden(stage, "Irrepressible")
    stage.table.gain(0, "gathered-speed")
    with never_offered("cover"):
        stage.turn(0, say=[Say("unload", 0), Say("end-turn"), Say("cover", 0)])


def test_an_inalterable_vehicle_unloads_and_its_wreck_hurts_whoever_is_left(stage):
    wagon(stage, "RES 7, Transport/4, Inalterable", structure=4)
    stage.add(0)
    stage.add(0, "", 30, 40)
    stage.add(1, "AIM 5", 45, weapon=bow())
    stage.moment(Hook.MUSTERED, say=[Say("start-aboard", 0, 1)])
    stage.turn(2, say=[Say("walk", 2), Say("place", at=(30, 33.75, 0)), Say("board", 2, 0)])
    stage.turn(0, say=[Say("unload", 0), Say("alight", 0, 1), Say("stay-aboard")])
    stage.turn(3, say=[Say("fire", 3), Say("shoot", 3, 0)], dice={"aim": [4], "damage": [(6, 6), (1, 2)]})
    assert [health(stage, one) for one in (0, 1, 2)] == [DEAD, UNHURT, LIGHT]


def test_a_passenger_who_gets_out_by_a_trap_meets_it_before_he_acts(stage):
    laden(stage, "Inalterable")
    trapped(stage, (30, 39))
    with never_offered("walk"):
        out = [Say("unload", 0), Say("place", 1, at=(30, 33.75, 0)), Say("walk", 1)]
        stage.turn(0, say=out, dice={"damage": [(6, 6)]})
    assert stage[1].out
