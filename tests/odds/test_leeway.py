"""Best play leaves out a second push of a passed test. The bound on what that changes must hold."""

import json

import pytest
from msgspec.structs import replace

from aarklash.editions.common.hooks import Stat
from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Terms
from aarklash.editions.skirmish.rules.dice import ANY_MARGIN, Test
from aarklash.odds.answers import outcome_of
from aarklash.odds.subrules import Odds
from tests.commands import run
from tests.stage import profile

QUESTIONS = questions_for()
# Only a 6, a 6 and a third die get past this guard, short of a fumble.
STRIKER, WALL = "ATT 0, STR 12", "DEF 11, RES 2"


def outcome(a, b, placements, rounds):
    return outcome_of(QUESTIONS, QUESTIONS.fight(profile(a), [profile(b)], Terms(0, placements)), rounds, Odds())


@pytest.mark.parametrize(
    ("a", "b", "placements", "rounds"),
    [
        (STRIKER, WALL, ((2, 0), (0, 2)), 1),
        (WALL, f"{STRIKER}, Brutal", ((0, 2), (2, 0)), 1),
        (STRIKER, WALL, ((1, 1), (1, 1)), 2),
        (STRIKER, WALL, ((2, 0), (1, 1)), None),
    ],
)
def test_play_with_more_pushes_stays_within_the_bound(monkeypatch, a, b, placements, rounds):
    once, strategies = outcome(a, b, placements, rounds), Test.strategies

    def pushing_on(test):
        seat, ways = strategies(test)
        aims = (test.bonus + 13, test.bonus + 19) if test.margin else ()
        return seat, (*ways, *(replace(test, against=(("", aim),)) for aim in aims))

    monkeypatch.setattr(Test, "strategies", pushing_on)
    assert 1e-6 < abs(outcome(a, b, placements, rounds).worth - once.worth) <= once.error < 1.5


@pytest.mark.parametrize(
    ("fields", "in_216"),
    [
        ({}, 0),
        ({"margin": ANY_MARGIN}, 6),
        ({"margin": ANY_MARGIN, "rerolls": (5, 6)}, 24),
        ({"margin": ANY_MARGIN, "dice": 2}, 18),
        ({"margin": 2, "against": (("", 6),)}, 0),
        ({"margin": 2, "against": (("", 6),), "dice": 2}, 6),
        ({"margin": 2, "against": (("", 11),)}, 6),
        ({"margin": 2, "against": (("", 13),)}, 0),
        ({"margin": 2, "against": (("", 18),)}, 1),
    ],
)
def test_the_chance_of_a_choice_that_is_left_out(fields, in_216):
    assert Test(stat=Stat.ATT, fighter=0, seat=0, terms=(), **fields).untried() == pytest.approx(in_216 / 216)


def test_the_command_gives_the_bound():
    words = ("odds", "duel", "ATT 3", "ATT 4", "--place-a", "1/1", "--place-b", "1/1")
    best = json.loads(run(*words, "--json").stdout)
    assert (best["untried"], 0 < best["error"] < 0.25) == (round(1 / 36, 6), True)
    assert f"differ by {best['error']:.3f} at most" in run(*words).stdout


def test_plain_play_leaves_nothing_out():
    found = outcome_of(QUESTIONS, QUESTIONS.fight(profile(), [profile()], Terms(plain=True)), 1).certainty()
    assert (found["untried"], found["error"]) == (0, 0)
