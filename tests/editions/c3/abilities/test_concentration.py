import pytest

from tests.editions.c3.abilities.plays import (
    LIGHT,
    NO_PARRY,
    SERIOUS,
    apart,
    archer,
    blow,
    charge,
    fight,
    fire,
    never_offered,
    place,
    totals,
)
from tests.scenes import scene
from tests.stage import Say, profile


def focus(stat, total):
    return Say("mutate", values=(total,), name=f"concentrated-{stat}")


@scene("concentration", expect=SERIOUS)
def test_concentration_deepens_a_wound(stage):
    stage.duel("Concentration/2 (STR)")
    return blow(stage, (3, 3), focus("str", 2))


def test_the_points_are_shared_last_the_round_and_then_come_back(stage):
    stage.duel("Concentration/2")
    say = [focus("ini", 1), place(1, 0, 2), place(0, 1, 1), focus("att", 1), NO_PARRY]
    fight(stage, *say, att=[4], damage=[(1, 2)])
    assert (totals(stage, "ini", 0), totals(stage, "att", 0)) == ([9], [8])
    fight(stage, until="dice")
    assert totals(stage, "ini", 0) == [9]
    stage.maintenance()
    fight(stage, focus("ini", 2), until="dice")
    assert totals(stage, "ini", 0) == [10]


def test_only_the_listed_characteristics_rise(stage):
    stage.duel("Concentration/2 (RES)")
    with never_offered("mutate"):
        blow(stage, (3, 3), focus("str", 1))


def test_resilience_rises_before_the_damage_roll(stage):
    stage.duel("", "Concentration/2 (RES)")
    assert blow(stage, (3, 4), focus("res", 1)) == LIGHT


def test_defence_does_not_rise_during_an_exchange(stage):
    stage.duel("", "Concentration/2 (DEF)")
    with never_offered("mutate"):
        fight(stage, place(1, 0, 2), place(0, 1, 1), Say("parry"), focus("def", 1), att=[3], parry=[4])


def test_aim_rises_for_this_shot_and_the_next(stage):
    archer(stage, "Concentration/2 (AIM), Master archer", gap=30)
    fire(stage, focus("aim", 2), aim=[2, 2], damage=[(1, 2), (1, 2)])
    assert totals(stage, "aim", 0) == [7, 7]


def test_movement_rises_for_a_charge(stage):
    apart(stage, "Concentration/2 (MOV)", gap=23)
    stage.turn(0, say=[focus("mov", 2), Say("charge")])
    assert stage.table.foes(0) == [1]


def test_fear_rises_before_the_assailant_tests_his_courage(stage):
    apart(stage, "FEAR 5", "FEAR 5, Concentration/2 (FEAR)")
    charge(stage, focus("fear", 2), cou=[1])
    assert (stage.tests("cou")[0]["subject"], stage.table.foes(0)) == (0, [])


@pytest.mark.parametrize("printed", ["Concentration", "Concentration/X", "Concentration/2 (Luck)"])
def test_a_card_that_cannot_be_read_is_reported(stage, printed):
    assert stage.ruleset.edition.cards.read(profile(printed)).unknown == (printed,)


def test_the_card_lists_the_characteristics(stage):
    borne = stage.ruleset.edition.cards.parse("Concentration/2 (INI, STR)")
    assert (borne.x, borne.label) == (2, "ini str")
