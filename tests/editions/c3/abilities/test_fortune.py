from tests.editions.c3.abilities.plays import (
    LIGHT,
    SERIOUS,
    UNHURT,
    archer,
    blow,
    charge,
    fight,
    fire,
    health,
    never_offered,
    place,
    totals,
)
from tests.editions.c3.mystic.plays import cast, magician
from tests.scenes import scene
from tests.stage import Say

LUCK, RESOLVE = Say("use-luck"), Say("use-resolution")


@scene("luck", expect=SERIOUS)
def test_luck_turns_a_miss_into_a_hit(stage):
    stage.duel("Luck")
    return blow(stage, (3, 4), LUCK, att=[1, 4])


def test_luck_serves_once_a_round_and_its_second_result_stands(stage):
    archer(stage, "Luck, Master archer")
    assert fire(stage, LUCK, aim=[1, 1, 1]) == UNHURT
    stage.maintenance()
    assert fire(stage, Say("keep-luck"), LUCK, aim=[1, 1, 4], damage=[(3, 4)]) == SERIOUS


def test_luck_keeps_the_dice_and_modifiers_of_the_first_roll(stage):
    stage.duel("Luck")
    stage.table.update(0, wound=LIGHT)
    say = [place(1, 1, 1), place(0, 0, 2), Say("parry", 0, values=(2,)), LUCK]
    fight(stage, *say, att=[3], parry=[(2, 3), (2, 4)])
    assert (totals(stage, "def", 0), health(stage, 0)) == ([5, 6], LIGHT)


def test_luck_may_win_back_the_initiative(stage):
    stage.duel("Luck")
    fight(stage, LUCK, ini=[2, 4, 5], until="dice")
    assert stage.events("initiative")[0]["subject"] == 0


def test_luck_serves_for_a_spell(stage):
    magician(stage, "Minor Cure", "POW 4, Luck")
    stage.add(0, "", 38)
    stage.table.update(1, wound=SERIOUS)
    cast(stage, 1, LUCK, pow=[1, 5])
    assert health(stage, 1) == LIGHT


def test_luck_does_not_serve_for_a_test_of_strength(stage):
    stage.duel("Luck", base="creature")
    with never_offered("use-luck"):
        stage.turn(0, say=[Say("disengage"), Say("by-force"), LUCK], dice={"str": [1]})


@scene("resolution", expect=UNHURT)
def test_resolution_makes_a_parry_good(stage):
    stage.duel("Resolution/2")
    fight(stage, place(1, 1, 1), place(0, 0, 2), RESOLVE, att=[4], parry=[2])
    return health(stage, 0)


def test_resolution_serves_once_a_round(stage):
    stage.duel("Resolution/2")
    fight(stage, RESOLVE, place(1, 1, 1), place(0, 0, 2), att=[3], parry=[3])
    assert (totals(stage, "ini", 0), totals(stage, "def", 0)) == ([10], [6])


def test_resolution_serves_for_courage_and_not_for_aim(stage):
    archer(stage, "Resolution/2", "FEAR 7")
    with never_offered("use-resolution"):
        fire(stage, RESOLVE, aim=[1])
    charge(stage, RESOLVE, cou=[2])
    assert stage.table.foes(0) == [1]


@scene("cursed", expect=UNHURT)
def test_a_cursed_fighter_cannot_roll_a_6_again(stage):
    archer(stage, "Cursed", gap=50)
    return fire(stage, aim=[6])


def test_a_curse_overrides_luck_and_precision(stage):
    archer(stage, "Cursed, Luck, Precision", gap=50)
    assert fire(stage, aim=[5]) == UNHURT
    assert totals(stage, "aim", 0) == [8]
