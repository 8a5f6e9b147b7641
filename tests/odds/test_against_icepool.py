"""Tests, Damage rolls and duels agree exactly with icepool."""

import pytest

from aarklash.editions.c3.wound_table import DamageRoll3
from aarklash.editions.common.hooks import Stat
from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Terms
from aarklash.editions.skirmish.rules.dice import Opposed, Test
from aarklash.odds.fights import Solver
from aarklash.odds.subrules import Odds
from tests.odds.oracle import damage, duel, first_wins, fractions, reaches
from tests.stage import profile


def a_test(bonus, difficulty=None, **fields):
    against = () if difficulty is None else (("", difficulty),)
    return Test(stat=Stat.INI, fighter=0, seat=0, terms=(("", bonus),), against=against, **fields)


@pytest.mark.parametrize(("bonus", "difficulty"), [(3, 4), (3, 7), (0, 9), (2, 21), (-3, 1)])
def test_tests(bonus, difficulty):
    test = a_test(bonus, difficulty)
    passed = sum(chance for result, chance in Odds().exact(test).items() if test.passed(result))
    assert passed == reaches(difficulty - bonus).probability(True)


@pytest.mark.parametrize("margin", [-9, -2, 0, 3, 14])
def test_damage_rolls(margin):
    assert Odds().exact(DamageRoll3(seat=0, target=0, terms=(("", margin),))) == fractions(damage(margin))


@pytest.mark.parametrize(("a", "b"), [(3, 3), (2, 3), (7, 1), (-2, 0)])
def test_opposed_tests_sum_their_endless_chains(a, b):
    outcomes = Odds().exact(Opposed((a_test(a), a_test(b))))
    assert outcomes[0] == first_wins(a, b).probability(True)
    assert outcomes[0] + outcomes[1] == 1


@pytest.mark.parametrize(("dice", "difficulty"), [(2, 5), (3, 10), (8, 16)])
def test_several_dice_keep_the_best(dice, difficulty):
    test = a_test(0, difficulty, dice=dice)
    passed = sum(chance for result, chance in Odds().exact(test).items() if test.passed(result))
    assert passed == 1 - reaches(difficulty).probability(False) ** dice


def test_a_duel_of_three_rounds_through_the_real_rules():
    cards = (
        {"ini": 3, "att": 3, "str": 4, "def": 4, "res": 5},
        {"ini": 2, "att": 2, "str": 6, "def": 2, "res": 4},
    )
    placements = ((1, 1), (2, 0))
    a, b = (profile(", ".join(f"{stat.upper()} {value}" for stat, value in card.items())) for card in cards)
    fight = questions_for().fight(a, [b], Terms(placements=placements, plain=True))
    ours = Solver(fight, [0, 1, 2, 3, 5], "dice", Odds(), 10**5).solve(3).endings
    assert ours == fractions(duel(cards, placements, 3))
    assert sum(ours.values()) == 1
    assert len(ours) == 24
