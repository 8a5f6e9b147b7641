import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.moments import for_everyone
from aarklash.geometry.shapes import Pose
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    DEAD,
    LIGHT,
    NO_PARRY,
    SERIOUS,
    UNHURT,
    apart,
    archer,
    blow,
    charge,
    difficulties,
    fight,
    fire,
    health,
    place,
    totals,
)
from tests.scenes import scene
from tests.stage import REAR, Say, bow


@scene("assassin", expect=DEAD)
def test_an_assassin_keeps_two_dice_of_three_after_a_charge(stage):
    apart(stage, "Assassin")
    charge(stage)
    return blow(stage, (1, 5, 6))


def test_an_assassin_picks_his_dice_for_one_roll_and_needs_no_charge_penalty(stage):
    apart(stage, "Assassin", "Steadfast")
    charge(stage)
    say = [place(1, 0, 2), place(0, 2, 0), NO_PARRY, Say("keep-dice", values=(1, 5)), NO_PARRY]
    fight(stage, *say, att=[4, 4], damage=[(1, 5, 6), (1, 2)])
    assert health(stage, 1) == LIGHT


def test_a_cancelled_damage_roll_does_not_spend_the_assassins_dice(stage):
    apart(stage, "Assassin", "Survival instinct")
    charge(stage)
    say = [place(1, 0, 2), place(0, 2, 0), NO_PARRY, NO_PARRY]
    fight(stage, *say, att=[4, 4], survival_instinct=[6, 2], damage=[(1, 5, 6)])
    assert health(stage, 1) == DEAD


def test_an_engagement_is_no_charge(stage):
    apart(stage, "Assassin, Brutish charge")
    charge(stage, verb="engage")
    assert blow(stage, (1, 5)) == LIGHT


def test_the_gains_of_a_charge_end_with_the_first_combat(stage):
    apart(stage, "Assassin, Brutish charge")
    charge(stage)
    fight(stage, place(1, 0, 2), place(0, 1, 2), att=[1])
    assert blow(stage, (1, 5)) == LIGHT


def test_the_gains_of_a_charge_serve_against_another_opponent(stage):
    apart(stage, "Assassin, Brutish charge")
    stage.add(0, touching=1, edge=REAR)
    stage.add(1, "", 40, 45)
    charge(stage)
    stage.table.place(3, Pose(37.5, 30, 0))
    say = [Say("fight", values=(0, 3)), place(3, 0, 2), place(0, 1, 2), NO_PARRY]
    fight(stage, *say, att=[4], damage=[(1, 5, 6)], until="pursuit")
    assert health(stage, 3) == DEAD


@scene("brutal", expect=([3 + 8], SERIOUS))
def test_example_brutal_rolls_a_5_again(stage):
    stage.duel("Brutal", "DEF 5")
    fight(stage, place(1, 0, 2), place(0, 1, 1), Say("reroll"), att=[5, 3], parry=[4], damage=[(3, 4)])
    return totals(stage, "att", 0), health(stage, 1)


@scene("brutal", expect=True)
def test_brutal_shakes_a_large_target(stage):
    stage.add(0, "Brutal", 30)
    stage.add(1, "", 40, base="creature")
    charge(stage)
    return stage.table.has(1, "charge-penalty")


def test_brutal_does_not_brace(stage):
    apart(stage, "", "Brutal")
    charge(stage)
    assert stage.table.has(1, "charge-penalty")


@scene("brutish-charge", expect=3)
def test_a_brutish_charge_brings_a_third_blow_even_with_no_charge_penalty(stage):
    apart(stage, "Brutish charge", "Steadfast")
    charge(stage)
    fight(stage, place(1, 0, 2), place(0, 3, 0), *[NO_PARRY] * 3, att=[4] * 3, damage=[(2, 3)] * 3)
    return health(stage, 1)


def test_the_die_of_a_brutish_charge_cannot_defend(stage):
    apart(stage, "Brutish charge")
    charge(stage)
    asked = fight(stage, place(1, 0, 2), until="dice")
    assert {option.values for option in asked.options} == {(1, 2, 0), (2, 1, 0), (3, 0, 0)}


@scene("disengagement", expect=50)
def test_disengagement_caps_the_difficulty(stage):
    stage.duel("Disengagement/5")
    stage.turn(0, say=[Say("disengage"), Say("place", at=(50, 30))], dice={"ini": [2]})
    return stage[0].pose.x


@pytest.mark.parametrize(("cap", "way", "stat"), [(8, "by-agility", "ini"), (4, "by-force", "str")])
def test_disengagement_raises_nothing_and_does_not_help_by_force(stage, cap, way, stat):
    stage.duel(f"Disengagement/{cap}", base="creature")
    stage.turn(0, say=[Say("disengage"), Say(way)], dice={stat: [2]})
    assert difficulties(stage, stat) == [6]


@scene("rapidity", expect=[1])
def test_rapidity_charges_three_times_as_far(stage):
    apart(stage, "Rapidity", gap=29)
    charge(stage)
    return stage.table.foes(0)


@scene("rapidity", expect=60)
def test_rapidity_runs_three_times_as_far(stage):
    stage.add(0, "Rapidity", 30)
    stage.turn(0, say=[Say("run"), Say("place", at=(60, 30))])
    return stage[0].pose.x


def test_rapidity_does_not_lengthen_an_engagement(stage):
    apart(stage, "Rapidity", gap=21)
    charge(stage, verb="engage")
    assert stage.table.foes(0) == []


@pytest.mark.parametrize("pace", [2, 3])
def test_a_rapid_fighter_in_rout_picks_his_pace(stage, pace):
    stage.add(0, "MOV 5, Rapidity", 20)
    stage.table.gain(0, "rout")
    stage.turn(0, say=[Say("flee-pace", values=(pace,))])
    assert stage[0].pose.x == pytest.approx(20 - 5 * pace, abs=0.05)


@scene("ruthless", expect=[2 + 3 - 1])
def test_ruthless_shakes_a_stronger_target_by_engaging(stage):
    apart(stage, "Ruthless", "Enormous")
    charge(stage, verb="engage")
    blow(stage, (1, 2))
    return totals(stage, "ini", 1)


@scene("ruthless", expect=True)
def test_ruthless_shakes_by_pursuing(stage):
    stage.duel("Ruthless")
    stage.add(1, "", 66)
    say = [place(1, 0, 2), place(0, 1, 1), NO_PARRY, Say("engage", 0, 2)]
    fight(stage, *say, ini=[5, 2, 5, 2], att=[4], damage=[(6, 6)], until="dice")
    return stage.table.has(2, "charge-penalty")


@scene("steadfast", expect=[2 + 3])
def test_steadfast_is_shaken_by_neither_force_nor_ruthless(stage):
    apart(stage, "Gigantic, Ruthless", "Steadfast")
    charge(stage)
    blow(stage, (1, 2))
    return totals(stage, "ini", 1)


@scene("scout", expect=True)
def test_a_scout_deploys_in_the_enemys_zone(stage):
    stage.add(0, "Scout")
    stage.play(step("approach.place", 0), say=[Say("place", at=(115, 30))])
    return stage[0].pose.x == 115


def test_a_scout_deploys_no_nearer_than_10_cm_to_an_enemy(stage):
    stage.add(0, "Scout")
    stage.add(1, "", 100)
    asked = stage.play(step("approach.place", 0), until="deploy")
    assert asked.refusal(asked.place(Pose(87.5, 30, 0))) is None
    assert asked.refusal(asked.place(Pose(87.6, 30, 0))).id == "refusal.too-close"


def hide(stage):
    stage.play(for_everyone(Hook.DEPLOYED))


@scene("scout", expect=(UNHURT, SERIOUS))
def test_a_hidden_scout_is_passed_over_by_a_marksman(stage):
    archer(stage, "", "Scout", gap=11)
    stage.add(1, "", 45, 40)
    hide(stage)
    return fire(stage, aim=[4], damage=[(3, 4)]), health(stage, 2)


@pytest.mark.parametrize(("gap", "targets"), [(10, {1}), (10.1, set())])
def test_a_scout_over_10_cm_away_cannot_be_assaulted(stage, gap, targets):
    apart(stage, "", "Scout", gap)
    hide(stage)
    assert {option.target for option in stage.turn(0, until="announce").options} - {None} == targets


def test_whoever_spots_a_scout_leaves_the_shot_to_the_next_of_his_turn(stage):
    archer(stage, "", "Scout", gap=15)
    stage.add(0, "AIM 3", 30, 36, weapon=bow(), card=0)
    hide(stage)
    say = [Say("walk", 0), Say("place", at=(36, 28, 0)), Say("fire", 2)]
    stage.turn(0, say=say, dice={"aim": [4], "damage": [(3, 4)]})
    assert ([shot["subject"] for shot in stage.events("shoots")], health(stage, 1)) == ([2], SERIOUS)


@pytest.mark.parametrize(
    ("say", "dice", "hidden"),
    [
        ([Say("fire")], {"aim": [2]}, False),
        ([Say("charge")], {}, False),
        ([Say("walk"), Say("place", at=(32, 30, 0)), Say("hold-fire")], {}, True),
    ],
)
def test_a_scout_gives_himself_away_by_firing_or_assaulting(stage, say, dice, hidden):
    archer(stage, "Scout", gap=30)
    hide(stage)
    stage.turn(0, say=say, dice=dice)
    assert stage.table.has(0, "hidden") == hidden


def test_a_hidden_scout_still_leads(stage):
    apart(stage, "FEAR 9", "COU 2")
    stage.add(1, "COU 7, Scout, Leadership/10", 50)
    hide(stage)
    assert stage.table.has(2, "hidden")
    charge(stage, cou=[2])
    assert not stage.table.has(1, "rout")
