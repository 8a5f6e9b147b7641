import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import (
    SERIOUS,
    difficulties,
    fight,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.editions.c3.spells.bouts import bout, dealt, pursuits, strike
from tests.scenes import scene
from tests.stage import Say, Stage, gems, scenery


@scene("breastplate-of-earth", expect=[5 - 2])
def test_breastplate_of_earth_adds_two_to_res(stage):
    bout(stage, "Breastplate of Earth", "earth", enemy=True)
    cast(stage, 2)
    strike(stage, (1, 5))
    return dealt(stage)


@pytest.mark.parametrize(("bonus", "more"), [(3, 1), (5, 2)])
def test_breastplate_of_earth_thickens_with_more_gems(stage, bonus, more):
    bout(stage, "Breastplate of Earth", "earth")
    cast(stage, 1, Say("boost-gems", values=(bonus, *gems(earth=more))))
    assert (stage.table.value(1, Stat.RES), stage[0].gems) == (3 + bonus, gems(earth=6 - more))


@scene("rage-of-the-warrior", expect=[1, 1, 2])
def test_rage_of_the_warrior_allows_a_second_attack_in_an_exchange(stage):
    bout(stage, "Rage of the Warrior", "fire")
    cast(stage, 1)
    fight(stage, place(2, 1, 1), place(1, 2, 0), att=[1, 1, 1])
    return [event["subject"] for event in stage.events("attack")]


def test_example_a_raging_warrior_makes_three_attacks_on_two_opponents(stage):
    bout(stage, "Rage of the Warrior", "fire", "Born killer")
    stage.add(1, "", touching=1, edge=2)
    cast(stage, 1)
    fight(stage, place(2, 1, 1), place(3, 0, 2), place(1, 4, 0), att=[1] * 5)
    assert [event["subject"] for event in stage.events("attack")] == [1, 1, 1, 2, 1]


@scene("bogging-down", expect=([8], 7.5))
def test_bogging_down_slows_an_enemy_and_holds_him(stage):
    bout(stage, "Bogging Down", "earth", enemy=True)
    cast(stage, 1)
    asked = stage.turn(1, say=[Say("disengage")], dice={"ini": [5]}, until="walk")
    return difficulties(stage, "ini"), asked.area.reach


@scene("bogging-down", expect=0)
def test_bogging_down_forbids_pursuit(stage):
    bout(stage, "Bogging Down", "earth", enemy=True)
    cast(stage, 1)
    return pursuits(stage)


@scene("minor-teleportation", expect=70)
def test_minor_teleportation_leaves_the_magician_his_walk(stage):
    magician(stage, "Minor Teleportation", gems={"air": 2})
    cast(stage, None, Say("place", at=(60, 30)), Say("walk"), Say("place", at=(70, 30)))
    return stage[0].pose.x


@pytest.mark.parametrize(
    ("x", "y", "why"),
    [(62, 30, "not-near"), (20, 30, "place-unseen"), (50, 50, "place-unseen"), (42.45, 15, "contact")],
)
def test_minor_teleportation_needs_a_place_near_seen_and_out_of_contact(x, y, why):
    stage = Stage(scenery=[scenery(40, 40, 8, 8, height=10)])
    magician(stage, "Minor Teleportation", gems={"air": 2})
    stage.add(1, "", 45, 15)
    asked = cast(stage, None, until="teleport")
    assert asked.refusal(asked.place(Pose(x, y, 0))).id == f"refusal.{why}"


def test_minor_teleportation_is_not_cast_in_contact(stage):
    magician(stage, "Minor Teleportation", gems={"air": 2})
    stage.add(1, "", touching=0)
    with never_offered("cast"):
        cast(stage, None)


@scene("ardent-heart", expect=SERIOUS)
def test_ardent_heart_makes_a_failed_attack_afresh(stage):
    bout(stage, "Ardent Heart", "fire")
    cast(stage, 1)
    return strike(stage, (3, 4), att=[1, 4])


def test_ardent_hearts_second_result_stands_though_it_is_worse(stage):
    bout(stage, "Ardent Heart", "fire")
    cast(stage, 1)
    fight(stage, place(2, 0, 2), place(1, 1, 1), Say("parry"), Say("reroll"), att=[5, 1])
    assert (totals(stage, "att", 1), stage.damage()) == ([8, 0], [])
