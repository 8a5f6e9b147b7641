import pytest

from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.characteristics import force, roll_of
from aarklash.kernel.edition import step
from tests.stage import Say

KEEP, REROLL = Say("keep"), Say("reroll")


@pytest.fixture
def roll(stage, monkeypatch):
    """Makes a test for fighter 0, and gives its final result (None if it fails outright) and whether it passes."""

    def roll(stat, *rolls, difficulty=None, dice=1, say=()):
        test = roll_of(stage.table, 0, Stat(stat), [("source.attack", difficulty)] if difficulty else [], dice=dice)
        results = []

        def rule(table):
            results.append((yield test))

        monkeypatch.setitem(stage.ruleset.edition.steps, "one-test", rule)
        stage.play(step("one-test"), dice={stat: rolls}, say=say)
        return results[0], test.passed(results[0])

    return roll


def initiative(stage, rolls, say=()):
    """The winner of a duel's Initiative, and every final result on the way."""
    stage.combat(dice={"ini": rolls}, say=say, until="dice")
    return stage.events("initiative")[0]["subject"], [test["total"] for test in stage.tests("ini")]


def test_example_natural_and_final_result(stage, roll):
    stage.add(0, "INI 3", 10)
    assert roll("ini", 4) == (7, True)
    assert stage.tests("ini")[0]["natural"] == 4


@pytest.mark.parametrize(
    ("rerolls", "answer", "result"), [([], KEEP, 6), ([(1, 3)], REROLL, 9), ([(1, 1)], REROLL, None)]
)
def test_example_four_dice_with_two_sixes(stage, roll, rerolls, answer, result):
    stage.add(0, "DEF 0", 10)
    assert roll("def", (1, 3, 6, 6), *rerolls, dice=4, say=[answer])[0] == result


@pytest.mark.parametrize(("face", "outcome"), [(2, (6, False)), (3, (7, True))])
def test_example_discipline_4_against_difficulty_7(stage, roll, face, outcome):
    stage.add(0, "DIS 4", 10)
    assert roll("dis", face, difficulty=7) == outcome


def test_example_halberdier_wins_the_initiative_from_the_marauder(stage):
    stage.duel("INI 2", "INI 3")
    assert initiative(stage, [5, 3]) == (0, [7, 6])


def test_example_serious_wound_on_an_attack(stage, roll):
    stage.add(0, "ATT 3", 10)
    stage.table.update(0, wound=2)
    assert roll("att", 4) == (5, True)


def test_example_critical_wound_brings_an_attack_to_zero(stage, roll):
    stage.add(0, "ATT 1", 10)
    stage.table.update(0, wound=3)
    assert roll("att", 2) == (None, False)
    assert roll("att", 3) == (1, True)


@pytest.mark.parametrize(
    ("rolls", "say", "result"),
    [
        ([1], [], None),
        ([6], [KEEP], 15),
        ([6, 2], [REROLL], 17),
        ([6, 6, 6, 4], [REROLL] * 3, 31),
        ([6, 6], [REROLL, KEEP], 21),
        ([6, 1], [REROLL], None),
        ([6, 6, 1], [REROLL] * 2, None),
    ],
)
def test_a_one_fails_and_a_six_may_be_rolled_again(stage, roll, rolls, say, result):
    stage.add(0, "ATT 9", 10)
    assert roll("att", *rolls, difficulty=4, say=say) == (result, result is not None)


@pytest.mark.parametrize(
    ("rolls", "result"),
    [
        ([(1, 1, 1)], None),
        ([(1, 1, 2)], 5),
        ([(2, 5, 4)], 8),
        ([(6, 6, 2), (4, 5)], 14),
        ([(6, 6, 2), (6, 5), 2], 17),
        ([(6, 5, 5), 1], None),
    ],
)
def test_only_one_of_several_dice_counts(stage, roll, rolls, result):
    stage.add(0, "DEF 3", 10)
    assert roll("def", *rolls, dice=3, say=[REROLL] * (len(rolls) - 1))[0] == result


@pytest.mark.parametrize(
    ("rolls", "winner", "totals"),
    [([4, 2, 2, 3], 1, [7, 7, 5, 8]), ([2, 1], 0, [5, 0]), ([1, 1, 5, 2], 0, [0, 0, 8, 7])],
    ids=["tie", "a one loses", "two ones tie"],
)
def test_opposed_test(stage, rolls, winner, totals):
    stage.duel("INI 3", "INI 5")
    assert initiative(stage, rolls) == (winner, totals)


def test_a_six_waits_for_the_opposing_result(stage):
    stage.duel("INI 3", "INI 5")
    assert initiative(stage, [6, 2]) == (0, [9, 7])
    assert initiative(stage, [6, 5, 2], [REROLL]) == (0, [11, 10])
    assert initiative(stage, [6, 5], [KEEP]) == (1, [9, 10])


@pytest.mark.parametrize(("first", "second", "lower"), [("INI 2", "INI 4", 0), ("INI 4", "INI 2", 1)])
def test_of_two_sixes_the_lower_result_decides_first(stage, first, second, lower):
    stage.duel(first, second)
    assert stage.combat(dice={"ini": [6, 6]}, until="reroll-opposed").seat == lower
    assert stage.go_on(say=[REROLL], dice={"ini": [5]}, until="reroll-opposed").seat == 1 - lower
    stage.go_on(say=[REROLL], dice={"ini": [4]}, until="dice")
    assert stage.events("initiative")[0]["subject"] == 1 - lower


def test_a_characteristic_never_goes_below_zero(stage, roll):
    stage.add(0, "ATT 1", 10)
    stage.table.gain(0, "mutated-att", x=-3)
    assert roll("att", 4) == (4, True)


@pytest.mark.parametrize(
    ("size", "ability", "expected"),
    [
        ("small", "", 1),
        ("medium", "", 1),
        ("large", "", 2),
        ("very-large", "Enormous", 3),
        ("very-large", "Colossal", 4),
        ("very-large", "Gigantic", 5),
    ],
)
def test_force_follows_size(stage, size, ability, expected):
    stage.add(0, ability, 10, size=size)
    assert force(stage.table, 0) == expected
