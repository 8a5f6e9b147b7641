import pytest

from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.rules.moments import for_everyone
from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    SERIOUS,
    apart,
    blow,
    charge,
    fight,
    health,
    never_offered,
    place,
    totals,
)
from tests.scenes import scene
from tests.stage import Say, bow

ROLL, WAIT = Say("roll-mutagen"), Say("wait")


def mutate(stat, total):
    return Say("mutate", values=(total,), name=f"mutated-{stat}")


def hand_out(stage, *say):
    stage.play(for_everyone(Hook.STRATEGY), say=say)
    return [one.id for one in stage.table.state.fighters if stage.table.has(one.id, "mutagen-die")]


def points(stage, fighter=0):
    return stage.table.count(fighter, "mutagen-points")


@scene("mutagenic", expect=SERIOUS)
def test_mutagenic_strength_deepens_a_wound(stage):
    stage.duel("Mutagenic/0")
    hand_out(stage)
    return blow(stage, (3, 3), mutate("str", 2), mutagenic=[2])


def test_example_190_points_of_mutants_earn_two_dice(stage):
    army = [("Mutagenic/1", 56 + 17 + 18), *[("Mutagenic/1", 33)] * 2, *[("Mutagenic/-1", 11)] * 3, ("", 51)]
    for number, (line, cost) in enumerate(army):
        stage.add(0, line, 10 + 5 * number, cost=cost)
    asked = stage.play(for_everyone(Hook.STRATEGY), say=[Say("bestow", target=1)], until="mutagen-die")
    assert [option.target for option in asked.options] == [0, 2, 3, 4, 5]
    stage.go_on(say=[Say("bestow", target=3)])
    assert [event["subject"] for event in stage.events("gains")] == [1, 3]


@pytest.mark.parametrize(("keratis", "total", "dice"), [(33, 190, 2), (39, 202, 3)])
def test_example_what_a_mutant_knows_and_carries_counts_towards_the_dice(stage, keratis, total, dice):
    """The book's spell and artefact have no cards here. Others stand in for their 35 A.P."""
    carried = {"spells": ["Arrow of Mana", "Minor Cure"], "artefacts": ["Minor Rune of Healing"]}
    stage.add(0, "POW 4, Mutagenic/1", 10, cost=56, **carried)
    for number, (line, cost) in enumerate([*[("Mutagenic/1", keratis)] * 2, *[("Mutagenic/-1", 11)] * 3, ("", 51)]):
        stage.add(0, line, 15 + 5 * number, cost=cost)
    assert (sum(map(stage.table.cost, range(6))), len(hand_out(stage))) == (total, dice)


@pytest.mark.parametrize(("costs", "dice"), [((50, 50), 1), ((50, 51), 2), ((300, 300), 2)])
def test_a_camp_has_a_die_for_each_100_points_begun_and_a_fighter_one_at_most(stage, costs, dice):
    for number, cost in enumerate(costs):
        stage.add(0, "Mutagenic/0", 10 + 5 * number, cost=cost)
    stage.add(1, "Mutagenic/0", 60, cost=50)
    assert hand_out(stage) == [*range(dice), 2]


def test_the_fallen_earn_no_dice_and_those_in_rout_earn_them_for_others(stage):
    for number, cost in enumerate((100, 100, 10, 10, 10)):
        stage.add(0, "Mutagenic/0", 10 + 5 * number, cost=cost)
    stage.table.place(0, None)
    stage.table.update(0, out=True)
    stage.table.gain(1, "rout")
    assert hand_out(stage) == [2, 3]


def test_example_a_clone_rolls_one_point_when_activated_and_spends_it_on_attack(stage):
    apart(stage, "ATT 2, Mutagenic/-1")
    hand_out(stage)
    stage.turn(0, say=[ROLL, Say("engage")], dice={"mutagenic": [2]})
    assert points(stage) == 1
    fight(stage, place(1, 0, 2), place(0, 1, 1), mutate("att", 1), att=[2], parry=[5])
    assert totals(stage, "att", 0) == [2 + 3]


def test_example_a_keratis_spreads_six_points_over_a_combat(stage):
    stage.duel("Mutagenic/1", "RES 9")
    hand_out(stage)
    say = [WAIT, place(1, 1, 1), ROLL, place(0, 1, 1), mutate("att", 2), mutate("str", 3), NO_PARRY, mutate("res", 1)]
    fight(stage, *say, mutagenic=[5], att=[3, 4], parry=[2], damage=[(1, 2), (3, 4)])
    assert totals(stage, "att", 0) == [3 + 3 + 2]
    assert [roll["total"] for roll in stage.damage()] == [2 + 3 + 3 - 9, 4 + 3 - 3 - 1]
    assert (points(stage), health(stage, 0)) == (0, LIGHT)


@pytest.mark.parametrize(("x", "most"), [(-1, 2), (1, 3)])
def test_example_the_most_that_one_characteristic_may_gain(stage, x, most):
    stage.add(0, f"Mutagenic/{x}", 30)
    hand_out(stage)
    assert stage.turn(0, say=[ROLL], dice={"mutagenic": [6]}, until="mutate").options[-1].values == (most,)


def test_the_limit_holds_over_several_raises(stage):
    stage.duel("Mutagenic/0")
    hand_out(stage)
    say = [ROLL, place(1, 0, 2), place(0, 2, 0), mutate("att", 1), Say("parry")]
    asked = fight(stage, *say, mutagenic=[6], att=[1], until="mutate")
    assert [option.values for option in asked.options[1:]] == [(2,)]
    stage.go_on(say=[mutate("att", 2)], dice={"att": [2], "def": [5]})
    assert (totals(stage, "att", 0)[-1], points(stage)) == (2 + 3 + 2, 4)


@pytest.mark.parametrize(("x", "face", "gained"), [(2, 1, 0), (0, 6, 6), (-3, 2, 0)])
def test_a_1_gives_nothing_and_a_6_is_not_rolled_again(stage, x, face, gained):
    stage.add(0, f"Mutagenic/{x}", 30)
    hand_out(stage)
    stage.turn(0, say=[ROLL], dice={"mutagenic": [face]})
    assert (points(stage), stage.table.has(0, "mutagen-die")) == (gained, False)


@scene("mutagenic", expect=[1])
def test_mutagenic_movement_lengthens_a_charge(stage):
    apart(stage, "Mutagenic/0", gap=23)
    hand_out(stage)
    stage.turn(0, say=[ROLL, mutate("mov", 2), Say("charge")], dice={"mutagenic": [2]})
    return stage.table.foes(0)


def test_points_may_go_to_initiative_defence_and_a_pursuit(stage):
    stage.duel("Mutagenic/0")
    hand_out(stage)
    say = [
        ROLL,
        mutate("ini", 2),
        place(0, 1, 1),
        mutate("def", 1),
        Say("parry", 0),
        NO_PARRY,
        mutate("mov", 2),
        Say("pursue"),
    ]
    asked = fight(stage, *say, mutagenic=[5], ini=[2, 5], att=[3, 4], parry=[2], damage=[(6, 6)], until="pursue")
    assert (totals(stage, "ini", 0), totals(stage, "def", 0), asked.area.reach) == ([7], [6], 6)


def test_points_may_go_to_a_disengagement(stage):
    stage.duel("INI 2, Mutagenic/0")
    hand_out(stage)
    stage.turn(0, say=[WAIT, Say("disengage"), ROLL, mutate("ini", 2)], dice={"mutagenic": [2], "ini": [2]})
    assert stage.events("test-passed")[0]["total"] == 6


def test_points_may_go_to_resilience_against_a_shot(stage):
    stage.add(0, "Mutagenic/0", 30)
    stage.add(1, "AIM 3", 45, weapon=bow())
    hand_out(stage)
    stage.turn(1, say=[Say("fire"), ROLL, mutate("res", 1)], dice={"aim": [4], "mutagenic": [2], "damage": [(3, 4)]})
    assert health(stage, 0) == LIGHT


def test_in_rout_a_mutant_keeps_what_he_has_raised_and_spends_no_more(stage):
    apart(stage, "FEAR 9", "Mutagenic/0")
    hand_out(stage)
    stage.turn(1, say=[ROLL, mutate("mov", 2)], dice={"mutagenic": [6]})
    charge(stage, cou=[2])
    with never_offered("mutate"):
        fight(stage, Say("mutate"), att=[1, 1])
    assert (stage.table.mov(1), points(stage, 1)) == (12, 4)


def test_dice_points_and_raises_end_with_the_round(stage):
    apart(stage, "Mutagenic/0", "Mutagenic/0")
    hand_out(stage)
    stage.turn(0, say=[ROLL, mutate("mov", 2)], dice={"mutagenic": [6]})
    stage.maintenance()
    assert (stage.table.mov(0), points(stage), stage.table.has(1, "mutagen-die")) == (10, 0, False)


def test_a_passenger_is_still_in_play_and_counts_towards_the_dice(stage):
    for x, cost in ((10, 30), (20, 30), (30, 60)):
        stage.add(0, "Mutagenic/0", x, cost=cost)
    stage.add(0, "", 40)
    stage.table.place(2, None)
    stage.table.update(2, aboard=3)
    assert hand_out(stage) == [0, 1]
