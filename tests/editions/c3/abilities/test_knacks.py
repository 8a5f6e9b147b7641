"""Each trial says whether fighter 0 succeeds with these faces, where the die must make `needed`."""

import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.characteristics import roll_of
from aarklash.kernel.edition import step
from tests.editions.c3.abilities.plays import UNHURT, apart, fight, fire, health, place, totals
from tests.scenes import scene
from tests.stage import Say, Stage, bow


def again(faces):
    return [Say("reroll")] * (len(faces) - 1)


def goes_first(stage, ability, needed, *faces):
    stage.duel(ability, f"INI {needed}")
    fight(stage, *again(faces), place(1, 0, 2), place(0, 0, 2), ini=[faces[0], 2, *faces[1:]])
    return stage.events("initiative")[0]["subject"] == 0


def hits(stage, ability, needed, *faces):
    stage.duel(ability, f"DEF {needed}")
    fight(stage, place(1, 0, 2), place(0, 1, 1), *again(faces), ini=[3, 2], att=faces, parry=[2], damage=[(3, 4)])
    return health(stage, 1) != UNHURT


def parries(stage, ability, needed, *faces):
    stage.duel(ability, f"ATT {needed + 1}")
    fight(stage, place(1, 1, 1), place(0, 0, 2), *again(faces), ini=[3, 2], att=[2], parry=faces)
    return health(stage, 0) == UNHURT


def shoots(stage, ability, needed, *faces):
    apart(stage, f"AIM {7 - needed}, {ability}", gap=30, weapon=bow())
    return fire(stage, *again(faces), aim=faces, damage=[(3, 4)]) != UNHURT


def holds(stage, ability, needed, *faces):
    apart(stage, ability, f"FEAR {3 + needed}")
    stage.turn(1, say=[Say("charge", 1, 0), *again(faces)], dice={"cou": faces})
    return not stage.table.has(0, "rout")


def rallies(stage, ability, needed, *faces):
    stage.add(0, f"DIS {6 - needed}, {ability}", 30)
    stage.table.gain(0, "rout")
    stage.play(step("fear.rally", 0), say=[Say("rally-discipline"), *again(faces)], dice={"dis": faces})
    return not stage.table.has(0, "rout")


@scene("dodge", expect=True)
def test_dodge(stage):
    return parries(stage, "Dodge", 7, 5, 2)


@scene("precision", expect=True)
def test_precision(stage):
    return shoots(stage, "Precision", 7, 5, 2)


@scene("reflexes", expect=True)
def test_reflexes(stage):
    return goes_first(stage, "Reflexes", 7, 5, 2)


@scene("strategist", expect=True)
def test_strategist(stage):
    return rallies(stage, "Strategist", 6, 5, 2)


@scene("hardened", expect=True)
def test_hardened(stage):
    return holds(stage, "Hardened", 7, 5, 2)


@scene("loved-by-the-gods", expect=True)
def test_loved_by_the_gods(stage):
    return shoots(stage, "Loved by the gods", 7, 4, 3)


@scene("fine-blade", expect=True)
def test_fine_blade(stage):
    return hits(stage, "Fine blade", 1, 1)


@scene("parade", expect=True)
def test_parade(stage):
    return parries(stage, "Parade", 1, 1)


@scene("rigour", expect=True)
def test_rigour(stage):
    return rallies(stage, "Rigour", 1, 1)


@scene("sharp-shooter", expect=True)
def test_sharp_shooter(stage):
    return shoots(stage, "Sharp shooter", 1, 1)


@scene("vivacity", expect=True)
def test_vivacity(stage):
    return goes_first(stage, "Vivacity", 1, 1)


@pytest.mark.parametrize("trial", [goes_first, hits, parries, shoots, holds, rallies])
def test_the_broad_knacks_work_on_six_tests(trial):
    assert trial(Stage(), "Hardened", 6, 5, 2)
    assert trial(Stage(), "Loved by the gods", 6, 4, 2)


@pytest.mark.parametrize(
    ("trial", "ability"),
    [(goes_first, "Vivacity"), (hits, "Fine blade"), (parries, "Parade"), (shoots, "Sharp shooter")],
)
def test_a_1_that_does_not_fail_counts_after_a_reroll_too(stage, trial, ability):
    assert trial(stage, ability, 7, 6, 1)


def test_a_rerolled_5_is_ruined_by_a_1(stage):
    assert not rallies(stage, "Strategist", 5, 5, 1)


def test_a_commander_does_not_lend_strategist(stage):
    apart(stage, "DIS 0")
    stage.add(0, "DIS 0, Strategist, Leadership/10", 25)
    stage.table.gain(0, "rout")
    stage.play(step("fear.rally", 0), say=[Say("rally-discipline")], dice={"dis": [5]})
    assert stage.table.has(0, "rout")


SIX = "ini att def aim cou dis"


@pytest.mark.parametrize(
    ("ability", "stats", "rerolls", "one_fails"),
    [
        ("Dodge", "def", (5, 6), True),
        ("Precision", "aim", (5, 6), True),
        ("Reflexes", "ini", (5, 6), True),
        ("Strategist", "dis", (5, 6), True),
        ("Brutal", "att", (5, 6), True),
        ("Hardened", SIX, (5, 6), True),
        ("Loved by the gods", SIX, (4, 5, 6), True),
        ("Bravery", "cou", (5, 6), False),
        ("Fine blade", "att", (6,), False),
        ("Parade", "def", (6,), False),
        ("Rigour", "dis", (6,), False),
        ("Sharp shooter", "aim", (6,), False),
        ("Vivacity", "ini", (6,), False),
    ],
)
def test_a_knack_bends_no_other_test(stage, ability, stats, rerolls, one_fails):
    stage.add(0, ability, 30)
    for stat in [*SIX.split(), "str"]:
        test = roll_of(stage.table, 0, Stat(stat))
        assert (test.rerolls, test.one_fails) == ((rerolls, one_fails) if stat in stats.split() else ((6,), True))


def with_a_friend_at(stage, gap):
    stage.duel("Wild/10")
    stage.add(0, "", 57.5 - gap)
    fight(stage, place(1, 1, 1), place(0, 1, 1), att=[4, 2], parry=[5, 2])
    return [totals(stage, stat, 0) for stat in ("ini", "att", "def")]


@scene("wild", expect=[[9], [8], [6]])
def test_a_wild_fighter_does_better_alone(stage):
    return with_a_friend_at(stage, 10)


def test_a_friend_nearby_tames_him(stage):
    assert with_a_friend_at(stage, 9.5) == [[8], [7], [5]]
