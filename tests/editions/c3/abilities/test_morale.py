import pytest
from msgspec.structs import replace

from aarklash.editions.common.hooks import TEST, Stat
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.pieces import Changes
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    SERIOUS,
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
from tests.editions.c3.test_round_end import stage_with
from tests.scenes import scene
from tests.stage import REAR, Say


def routed(stage):
    return stage.table.has(1, "rout")


@scene("bravery", expect=False)
def test_bravery_holds_on_a_1(stage):
    apart(stage, "FEAR 4", "Bravery")
    charge(stage, cou=[1])
    return routed(stage)


@scene("bravery", expect=False)
def test_bravery_rolls_a_5_again_and_adds_even_a_1(stage):
    apart(stage, "FEAR 9", "Bravery")
    charge(stage, cou=[5, 1])
    return routed(stage)


@scene("bravery", expect=(4 + 3 + 1, SERIOUS))
def test_bravery_attacks_better_with_every_die_in_attack(stage):
    stage.duel("Bravery")
    fight(stage, place(1, 0, 2), place(0, 2, 0), att=[4, 1], parry=[4], damage=[(3, 4)])
    return totals(stage, "att", 0)[0], health(stage, 1)


def test_a_die_in_defence_forfeits_the_bonuses_of_bravery_and_fanaticism(stage):
    stage.duel("Bravery, Fanaticism")
    blow(stage, (3, 3))
    assert (totals(stage, "att", 0), stage.damage()[0]["total"]) == ([7], 3)


def test_a_spare_die_is_not_placed_in_attack(stage):
    stage.duel("Bravery, Fencer")
    fight(stage, place(1, 0, 2), place(0, 1, 0, 1), att=[2, 2], parry=[5, 5])
    assert totals(stage, "att", 0) == [5, 5]


@scene("fanaticism", expect=(True, [0]))
def test_a_fanatic_in_rout_stays_put_by_discipline(stage):
    apart(stage, "FEAR 7", "Fanaticism")
    charge(stage, cou=[2], dis=[4])
    return routed(stage), stage.table.foes(1)


def test_a_fanatic_flees_if_his_discipline_fails_at_the_same_difficulty(stage):
    apart(stage, "FEAR 7", "Fanaticism")
    charge(stage, cou=[2], dis=[3])
    assert (difficulties(stage, "dis"), stage.table.foes(1)) == ([7], [])


def test_a_fanatic_who_would_not_flee_makes_no_discipline_test(stage):
    apart(stage, "FEAR 7", "Fanaticism")
    stage.table.update(1, activated=True)
    charge(stage, cou=[2])
    assert (routed(stage), stage.tests("dis")) == (True, [])


@scene("fanaticism", expect=SERIOUS)
def test_a_fanatic_wounds_deeper_with_every_die_in_attack(stage):
    stage.duel("Fanaticism")
    fight(stage, place(1, 0, 2), place(0, 2, 0), NO_PARRY, att=[4, 1], damage=[(3, 3)])
    return health(stage, 1)


def test_fanaticism_does_nothing_for_a_shot(stage):
    archer(stage, "Fanaticism")
    assert fire(stage, aim=[4], damage=[(3, 3)]) == LIGHT


@scene("living-dead", expect=False)
def test_the_living_dead_know_no_fear(stage):
    apart(stage, "FEAR 12", "FEAR 4, Living-dead")
    stage.table.update(0, braved=4)
    charge(stage)
    return routed(stage)


@scene("living-dead", expect=True)
def test_the_living_dead_frighten_a_greater_fear(stage):
    apart(stage, "FEAR 4, Living-dead", "FEAR 8")
    charge(stage, cou=[1])
    return routed(stage)


def test_the_living_dead_do_not_frighten_each_other(stage):
    apart(stage, "FEAR 4, Living-dead", "FEAR 8, Living-dead")
    charge(stage)
    assert (stage.tests("cou"), stage.table.foes(0)) == ([], [1])


@scene("living-dead", expect=1)
def test_the_living_dead_make_the_tactical_roll_with_no_discipline(stage):
    apart(stage, "DIS 5, FEAR 4, Living-dead", "DIS 1")
    stage.play(step("tactics.roll"), dice={"dis": [3, 3]})
    return stage.table.state.tactician


@pytest.mark.parametrize(("musician", "total"), [("Leadership/10", 4), ("Leadership/10, Living-dead", 5)])
def test_the_living_dead_heed_only_their_own_kind(stage, musician, total):
    apart(stage, "FEAR 4, Living-dead", "DIS 0")
    stage.add(0, musician, 25, role="musician")
    stage.play(step("tactics.roll"), say=[Say("coordinate", 0)], dice={"dis": [4, 2]})
    assert totals(stage, "dis", 0) == [total]


def test_a_living_dead_commander_has_no_discipline_to_lend(stage):
    stage.add(0, "DIS 1", 30)
    stage.add(0, "DIS 7, FEAR 4, Living-dead, Leadership/10", 25)
    stage.table.gain(0, "rout")
    stage.play(step("fear.rally", 0), say=[Say("rally-discipline")], dice={"dis": [4]})
    assert totals(stage, "dis", 0) == [5]


@scene("war-cry", expect=([6], True))
def test_a_war_cry_frightens_the_target_of_a_charge(stage):
    apart(stage, "War cry/6")
    charge(stage, cou=[2])
    return difficulties(stage, "cou"), routed(stage)


def test_a_war_cry_is_silent_when_engaging_or_charged(stage):
    apart(stage, "War cry/6", "War cry/6")
    charge(stage, verb="engage")
    assert stage.tests("cou") == []


@scene("war-cry", expect=([], [1], 6))
def test_a_war_cry_outfaces_as_much_fear_for_good(stage):
    apart(stage, "War cry/6", "FEAR 6")
    charge(stage)
    return stage.tests("cou"), stage.table.foes(0), stage[0].braved


def test_a_war_cry_gives_immunity_to_the_targets_fear_even_if_he_flees(stage):
    apart(stage, "War cry/6", "FEAR 4")
    charge(stage, cou=[1])
    assert (routed(stage), stage[0].braved) == (True, 4)


def test_a_war_cry_gives_immunity_to_the_fear_of_both_who_are_charged(stage):
    stage.add(0, "War cry/6", 30, base="creature")
    stage.add(1, "FEAR 4", 45, 28.75)
    stage.add(1, "FEAR 5", 45, 31.25)
    charge(stage, Say("contact", values=(1, 2)), cou=[4, 4])
    assert stage[0].braved == 5


@pytest.mark.parametrize("target", ["FEAR 8", "FEAR 5, Living-dead"])
def test_a_war_cry_stands_in_for_courage(stage, target):
    apart(stage, "War cry/6", target)
    charge(stage, cou=[2])
    assert (totals(stage, "cou", 0), stage.table.foes(0)) == ([2 + 6], [1])


@scene("dreadful", expect=True)
def test_a_test_against_the_dreadful_takes_the_lower_of_two_dice(stage):
    apart(stage, "FEAR 6, Dreadful")
    charge(stage, cou=[(5, 2)])
    return routed(stage)


def test_example_the_guard_tests_against_the_zombie_with_the_banshees_two_dice(stage):
    stage.add(0, "FEAR 8, Living-dead", 50, card=0)
    stage.add(0, "FEAR 7, Dreadful", 60, 20, 90, card=0)
    stage.add(1, "COU 5", 60)
    stage.turn(0, say=[Say("charge", 0, 2), Say("charge", 1, 2)], dice={"cou": [(5, 3)]})
    assert (difficulties(stage, "cou"), totals(stage, "cou", 2)) == ([8], [8])


def test_any_number_of_the_dreadful_cancel_a_choice_of_dice_and_no_more():
    stage = stage_with(bold=(Changes(TEST[Stat.COU], lambda table, bearer, borne, test: replace(test, dice=2)),))
    stage.duel("", "FEAR 6, Dreadful")
    stage.add(1, "FEAR 6, Dreadful", touching=0, edge=REAR)
    stage.table.gain(0, "bold")
    stage.table.gain(0, "rout")
    stage.play(step("fear.rally", 0), dice={"cou": [4]})
    assert totals(stage, "cou", 0) == [7]


def in_disarray(stage, line="Rallying cry"):
    apart(stage, line, "FEAR 7", gap=15)
    stage.add(0, "", 10, 55, people="cynwall")
    stage.table.gain(2, "rout")


@scene("rallying-cry", expect=False)
def test_a_rallying_cry_rallies_the_whole_camp_with_no_test(stage):
    in_disarray(stage)
    stage.play(step("round.begin"), dice={} if stage.strict else {"cou": [1]}, until="strategic-pile")
    return stage.table.has(2, "rout")


def test_a_rallying_cry_adds_one_to_courage_for_the_round_and_serves_once(stage):
    in_disarray(stage)
    stage.moment(Hook.ROUND_BEGINS)
    charge(stage, cou=[3])
    assert totals(stage, "cou", 0) == [7]
    stage.maintenance()
    stage.table.gain(2, "rout")
    stage.moment(Hook.ROUND_BEGINS)
    assert (stage.table.has(2, "rout"), stage.table.has(0, "heartened")) == (True, False)


def test_one_in_rout_gives_no_rallying_cry(stage):
    in_disarray(stage)
    stage.table.gain(0, "rout")
    stage.moment(Hook.ROUND_BEGINS)
    assert stage.table.has(2, "rout")


def test_a_rallying_cry_gives_a_scout_away(stage):
    in_disarray(stage, "Rallying cry, Scout")
    stage.moment(Hook.DEPLOYED)
    stage.moment(Hook.ROUND_BEGINS)
    assert stage.events("loses", subject=0, name="hidden")
