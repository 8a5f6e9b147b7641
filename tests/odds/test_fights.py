"""Whole fights: against icepool, against sampling, and against every other way to play them."""

import json
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from aarklash import BadInput
from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Terms
from aarklash.odds.answers import chances_of, outcome_of, sampled
from aarklash.odds.fights import Solver
from aarklash.odds.subrules import Odds
from tests.commands import run
from tests.odds.intervals import assert_agree
from tests.odds.oracle import duel, fractions
from tests.stage import bow, profile

QUESTIONS, ODDS = questions_for(), Odds()
SEEDS = range(4)
WAYS = ((2, 0), (1, 1), (0, 2))
ABILITIES = ["Brutal", "Dodge", "Hard-boiled", "Fierce", "Possessed", "Ferocious", "Survival instinct", "Ethereal"]
ABILITIES += ["Vulnerable", "Regeneration/5", "Ephemeral/5", "Fine blade", "Desperate", "Bravery", "Fanaticism"]


def fight(a="", b="", **terms):
    return QUESTIONS.fight(profile(a), [profile(b)], Terms(**terms))


def solved(one, rounds=1):
    return Solver(one, list(QUESTIONS.healths.values()), "dice", ODDS, 10**6).solve(rounds)


@pytest.mark.parametrize("seed", range(4))
def test_fixed_placements_agree_with_icepool(seed):
    rng = Random(seed)
    cards = [{stat: rng.randint(1, 6) for stat in ("ini", "att", "str", "def", "res")} for _ in range(2)]
    placements = (rng.choice(WAYS[:2]), rng.choice(WAYS))
    lines = [", ".join(f"{stat.upper()} {value}" for stat, value in card.items()) for card in cards]
    one = fight(*lines, placements=placements, plain=True)
    assert solved(one, 2).endings == fractions(duel(cards, placements, 2))


@pytest.mark.parametrize("seed", SEEDS)
def test_sampled_fights_agree_with_the_exact_figures(seed):
    rng = Random(seed)
    lines = [
        ", ".join([f"STR {rng.randint(2, 9)}", f"DEF {rng.randint(1, 5)}", *rng.sample(ABILITIES, 3)]) for _ in "ab"
    ]
    one = fight(*lines, placements=((1, 1), (2, 0)), plain=True)
    exact, estimate = outcome_of(QUESTIONS, one, 1, ODDS), sampled(QUESTIONS, one, 1, ODDS, 400)
    assert_agree(exact, estimate, len(SEEDS))


def test_best_play_is_the_minimax_of_the_fixed_placements():
    pair = ("ATT 4, STR 7, DEF 2", "DEF 5, STR 4")
    worth = {(a, b): solved(fight(*pair, first=0, placements=(a, b))).worth for a, b in product(WAYS, WAYS)}
    best = solved(fight(*pair, first=0))
    # The loser of the Initiative places first.
    assert best.worth == pytest.approx(min(max(worth[a, b] for a in WAYS) for b in WAYS))
    assert {(one.dice[1][1][:2], one.dice[0][1][:2]): one.worth for one in best.placements} == pytest.approx(worth)
    assert [one.worth for one in best.placements if one.best] == [pytest.approx(best.worth)]


def test_a_fight_to_the_death_is_the_limit_of_many_rounds():
    one = fight("STR 9", "STR 9", placements=((2, 0), (2, 0)))
    endless, long = solved(one, None).endings, solved(one, 12).endings
    assert (sum(endless.values()), all(4 in healths for healths in endless)) == (1, True)
    assert float(sum(chance for (a, _), chance in endless.items() if a == 4)) == pytest.approx(0.5, abs=1e-3)
    assert max(abs(endless[healths] - long[healths]) for healths in endless) < 1e-9


def test_two_who_never_attack_stay_unhurt_for_ever():
    assert solved(fight(placements=((0, 2), (0, 2))), None).endings == {(0, 0): 1}


def test_a_charge_helps_and_so_does_a_comrade():
    terms = {"placements": ((1, 1), (1, 1)), "plain": True}
    even = solved(fight(**terms)).worth
    assert (even, solved(fight(charger=0, **terms)).worth > 0.05) == (pytest.approx(0, abs=1e-3), True)
    fray = QUESTIONS.fight(profile(), [profile()] * 2, Terms(placements=((3, 0), (2, 0)), plain=True))
    assert len(outcome_of(QUESTIONS, fray, 1, ODDS).healths) == 3


def test_what_is_too_large_is_sampled_and_says_so():
    outcome = outcome_of(QUESTIONS, fight("Luck", "", plain=True, placements=((2, 0), (2, 0))), 1, ODDS)
    assert (outcome.samples, round(outcome.margin, 3), sum(outcome.healths[0].values())) == (1000, 0.031, 1)


def test_dice_that_he_does_not_have_are_refused():
    with pytest.raises(BadInput, match="he may place 1/1, 2/0, 0/2"):
        outcome_of(QUESTIONS, fight(placements=((3, 0), None)), 1, ODDS)


def test_luck_rolls_a_failed_test_again():
    assert chances_of(QUESTIONS.test("attack", 3, 7, 0, 1, ["Luck"]))["success"] == Fraction(3, 4)


@pytest.mark.parametrize(
    ("setting", "hits"), [({}, 5), ({"moving": True, "screened": True}, 4), ({"cover": True, "moving": True}, 3)]
)
def test_a_shot_takes_its_modifiers(setting, hits):
    terms = {"moving": False, "cover": False, "screened": False} | setting
    chances = chances_of(QUESTIONS.shot(profile("AIM 3", weapon=bow(20)), profile(), 10, **terms))
    assert chances["none"] == 1 - Fraction(hits, 6)


def test_a_spell_against_a_counter_and_a_miracle_against_censure():
    def chance(line, name, dice, opposition, **fields):
        return chances_of(QUESTIONS.power(profile(line, **fields), profile(), name, dice, opposition, None))["success"]

    assert [chance("POW 4", "Arrow of Mana", dice, None) for dice in (1, 2)] == [Fraction(1, 2), Fraction(3, 4)]
    assert 0 < chance("POW 4", "Arrow of Mana", 1, 6) < chance("POW 4", "Arrow of Mana", 1, 2) < Fraction(1, 2)
    assert [chance("", "Aegis of Fervour", 1, censure, aspects=[1, 1, 0]) for censure in (0, 1)] == [
        Fraction(1, 2),
        Fraction(1, 3),
    ]


def test_the_commands():
    def answer(*words):
        return json.loads(run("odds", *words, "--json").stdout)

    assert answer("test", "--kind", "attack", "--value", 3, "--difficulty", 10, "--with", "Brutal") == {
        "success": "5/18"
    }
    outcomes = answer("damage", "--str", 5, "--res", 4, "--attacker", "Bane, Sword-axe")["outcomes"]
    assert outcomes == {
        "none": "0",
        "stunned": "0",
        "light": "1/3",
        "serious": "11/36",
        "critical": "0",
        "killed": "13/36",
    }
    line = "INI 3, ATT 3, STR 4, DEF 2, RES 5, Hard-boiled"
    found = answer("duel", line, "ford-spearman", "--first", "a", "--place-a", "2/0", "--place-b", "0/2")
    assert (found["a"]["unhurt"], sum(map(Fraction, found["b"].values())), found["exact"]) == ("1", 1, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["test", "--kind", "atack", "--value", 3, "--difficulty", 7], 'did you mean "attack"'),
        (["damage", "--str", 5, "--res", 4, "--defender", "Hard-boled"], 'did you mean "Hard-boiled"'),
        (["duel", "ford-spearmen", "ATT 3"], 'did you mean "ford-spearman"'),
        (["duel", "ATT 3", "ATT 3", "--place-a", "two"], "as in 1/1"),
    ],
)
def test_a_mistake_is_named(words, cause):
    done = run("odds", *words)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
