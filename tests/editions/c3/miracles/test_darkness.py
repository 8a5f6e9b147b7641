import pytest

from aarklash.geometry.shapes import Pose
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    UNHURT,
    difficulties,
    fight,
    health,
    place,
    totals,
)
from tests.editions.c3.miracles.plays import aimable, foe_attacks, friend_strikes, melee, verbs
from tests.editions.c3.mystic.plays import call, faithful
from tests.editions.c3.test_tampering import deal
from tests.scenes import scene
from tests.stage import Say, Stage, scenery


@scene("aura-of-the-dark-princes", expect=[True, False, False, False])
def test_aura_of_the_dark_princes_routs_enemies_who_fail(stage):
    faithful(stage, "Aura of the Dark Princes", "COU 7")
    stage.add(1, "", 38)
    stage.add(1, "", 22)
    stage.add(1, "", 50)
    stage.add(0, "", 30, 36)
    call(stage, None, cou=[3, 4])
    return [stage.table.has(fighter, "rout") for fighter in (1, 2, 3, 4)]


def test_aura_of_the_dark_princes_spares_only_those_immune_to_fear(stage):
    faithful(stage, "Aura of the Dark Princes", "FEAR 6")
    stage.add(1, "FEAR 9", 38)
    stage.add(1, "", 22)
    stage.add(1, "Living-dead, FEAR 4", 30, 36)
    stage.table.update(2, braved=8)
    call(stage, None, cou=[1, 2])
    assert [stage.table.has(fighter, "rout") for fighter in (1, 2, 3)] == [True, True, False]
    assert difficulties(stage, "faith") == [6]


def inferno(stage, die, damage):
    melee(stage, "Inferno of Damnation")
    call(stage, 2, dis=[die], damage=damage)
    return [roll["total"] for roll in stage.damage()]


@scene("inferno-of-damnation", expect=[4])
def test_inferno_of_damnation_strikes_with_the_difference(stage):
    return inferno(stage, 2, [(1, 4)])


@pytest.mark.parametrize(("die", "damage", "expected"), [(5, [(1, 4)], [1]), (1, [(1, 4)], [9]), (6, [], [])])
def test_inferno_of_damnation_on_a_tie_a_fumble_and_a_win(stage, die, damage, expected):
    assert inferno(stage, die, damage) == expected


def test_inferno_of_damnation_is_not_for_the_living_dead(stage):
    melee(stage, "Inferno of Damnation", foe="Living-dead")
    stage.add(1, "", 40, 38)
    assert aimable(stage) == [3]


@scene("elusive-shadow", expect=[11])
def test_elusive_shadow_adds_6_to_a_disengagement(stage):
    faithful(stage, "Elusive Shadow")
    stage.add(1, "", touching=0)
    stage.turn(0, say=[Say("disengage", 0), Say("call", 0)], dice={"faith": [5], "ini": [2]})
    return totals(stage, "ini", 0)


def test_elusive_shadow_in_contact_is_only_for_disengaging(stage):
    faithful(stage, "Elusive Shadow")
    stage.add(1, "", touching=0)
    assert "call" not in verbs(stage.turn(0, until="act"))


def test_elusive_shadow_takes_a_free_faithful_10_cm_through_a_wall_and_leaves_his_walk():
    stage = Stage(scenery=[scenery(35, 30, 2, 30)])
    faithful(stage, "Elusive Shadow")
    stage.add(1, "", 80)
    decision = call(stage, None, until="shadow-step")
    assert decision.refusal(decision.place(Pose(40.5, 30, 0))) is not None
    stage.go_on(say=[Say("place", at=(40, 30, 0)), Say("walk", 0), Say("place", at=(50, 30, 0))])
    assert stage[0].pose.x == 50


def ruined(stage, **dice):
    melee(stage, "Ruin")
    call(stage, 2)
    fight(stage, place(1, 0, 2), place(2, 0, 2), **dice)
    return [roll["total"] for roll in stage.damage(target=2)]


@scene("ruin", expect=[5])
def test_ruin_strikes_on_a_6(stage):
    return ruined(stage, ini=[2, 6], damage=[(1, 2)])


def test_ruin_leaves_other_faces_alone(stage):
    assert ruined(stage, ini=[1, 5]) == []


def test_ruin_strikes_again_for_a_6_on_the_re_roll(stage):
    melee(stage, "Ruin")
    call(stage, 2)
    foe_attacks(
        stage, Say("parry", values=(1,)), Say("reroll"), Say("keep"), att=[6, 6], parry=[2], damage=[(1, 2)] * 3
    )
    assert len(stage.damage(target=2)) == 2


def test_ruin_strikes_once_for_several_dice(stage):
    melee(stage, "Ruin")
    call(stage, 2)
    say = [place(2, 0, 2), place(1, 1, 1), Say("parry", values=(2,))]
    fight(stage, *say, att=[4], parry=[(6, 6)], damage=[(1, 2)])
    assert len(stage.damage(target=2)) == 1


def test_ruin_may_kill_in_the_middle_of_a_combat(stage):
    ruined(stage, ini=[2, 6], damage=[(6, 6)])
    assert stage[2].out
    assert stage.table.state.combat is None


def test_ruin_spares_mana_recovery(stage):
    faithful(stage, "Ruin")
    stage.add(1, "POW 4", 40, rank="initiate", elements=["light"])
    call(stage, 1)
    stage.mystic_phase(say=[Say("keep")], dice={"pow": [6]})
    assert (totals(stage, "pow", 1), stage.damage()) == ([10], [])


@scene("force-of-darkness", expect=(6, 2))
def test_force_of_darkness_adds_its_fervour_to_str(stage):
    melee(stage, "Force of Darkness")
    call(stage, 1, Say("intensity", values=(4, 4, 8)))
    return friend_strikes(stage, (1, 2)), stage[0].faith


def test_force_of_darkness_gives_5_at_most(stage):
    melee(stage, "Force of Darkness", faith=9)
    assert call(stage, 1, faith=[], until="miracle-x").options[-1].values == (5, 5, 9)


def intimidated(stage, fervour):
    melee(stage, "Intimidation")
    call(stage, 2, Say("intensity", values=(fervour, fervour, 7)))
    foe_attacks(stage, NO_PARRY, damage=[(1, 2)])
    return totals(stage, "ini", 2) + totals(stage, "att", 2)


@scene("intimidation", expect=[6, 5])
def test_intimidation_takes_2_for_a_fervour_of_3(stage):
    return intimidated(stage, 3)


def test_intimidation_takes_1_for_a_fervour_of_2(stage):
    assert intimidated(stage, 2) == [7, 6]


def possessed(stage, line):
    melee(stage, "Possession", line)
    stage.table.update(1, wound=LIGHT)
    call(stage, 1)
    stage.maintenance()
    fight(stage, until="dice")
    return totals(stage, "ini", 1)


@scene("possession", expect=[8])
def test_possession_makes_possessed_for_good(stage):
    return possessed(stage, "")


def test_possession_adds_1_for_one_who_is_possessed_already(stage):
    assert possessed(stage, "Possessed") == [9]


def regenerated(stage, line):
    melee(stage, "Blood of the Abyss", line)
    stage.table.update(1, wound=LIGHT)
    call(stage, 1)
    stage.maintenance(dice={"regeneration": [5]})
    return health(stage, 1)


@scene("blood-of-the-abyss", expect=UNHURT)
def test_blood_of_the_abyss_gives_regeneration_5(stage):
    return regenerated(stage, "")


def test_blood_of_the_abyss_betters_regeneration_6(stage):
    assert regenerated(stage, "Regeneration/6") == UNHURT


def test_blood_of_the_abyss_is_not_for_one_who_regenerates_as_well(stage):
    melee(stage, "Blood of the Abyss", "Regeneration/5")
    assert aimable(stage) == [0]


def back_turned(stage):
    priest = {"rank": "zealot", "aspects": [1, 1, 1], "aura": 10, "cult": "arin", "faith": 6}
    stage.add(0, "", 30, miracles=["Eye of Darkness", "Ruin"], **priest)
    stage.add(1, "", 16)


@scene("eye-of-darkness", expect=True)
def test_eye_of_darkness_needs_no_line_of_sight(stage):
    back_turned(stage)
    say = [Say("call", name="eye-of-darkness"), Say("call", name="ruin"), Say("aim", 0, 1)]
    stage.turn(0, say=say, dice={"faith": [5, 5]})
    return stage.table.has(1, "ruin")


@pytest.mark.parametrize(("verb", "lasts", "faith"), [("maintain", True, 3), ("let-end", False, 5)])
def test_eye_of_darkness_is_kept_up_for_2(stage, verb, lasts, faith):
    back_turned(stage)
    call(stage, None)
    stage.maintenance(say=[Say(verb)])
    assert (stage.table.has(0, "eye-of-darkness"), stage[0].faith) == (lasts, faith)


def test_a_construct_is_spared_the_dark_princes_and_the_inferno(stage):
    priest = {"rank": "zealot", "aspects": [0, 2, 1], "aura": 10, "cult": "salauel", "faith": 6}
    stage.add(0, "", 30, miracles=["Aura of the Dark Princes", "Inferno of Damnation"], **priest)
    stage.add(1, "Construct", 38)
    decision = stage.turn(0, say=[Say("call", name="aura-of-the-dark-princes")], dice={"faith": [5]}, until="act")
    assert (stage.tests("cou"), "call" in verbs(decision)) == ([], False)


def test_demonic_intuition_is_heard_once_for_a_camp_even_if_it_is_resisted(stage):
    faithful(stage, "Demonic Intuition")
    faithful_too = {"rank": "devout", "aspects": [1, 1, 1], "aura": 10, "faith": 6}
    stage.add(0, "", 30, 35, miracles=["Demonic Intuition"], **faithful_too)
    stage.add(1, "Insensitive/4", 36)
    stage.add(1, "", 36, 35)
    deal(stage, theirs=(2, 3))
    call(stage, 2, insensitive=[4])
    assert "call" not in verbs(stage.turn(1, until="act"))
