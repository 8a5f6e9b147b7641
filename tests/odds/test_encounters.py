"""The odds of Rag'Narok's Units."""

import json
from fractions import Fraction

import icepool
import pytest
from pytest import approx
from typer.testing import CliRunner

from aarklash.bots import ODDS
from aarklash.cli.main import app
from aarklash.companion.sitting import staging_for
from aarklash.editions.encounters import Troop
from aarklash.editions.lookup import questions_for
from aarklash.editions.questions import Terms
from aarklash.kernel.errors import BadInput
from aarklash.odds.answers import chances_of
from aarklash.odds.encounters import Effort, reckon
from aarklash.rooms.chances import Question, Seer
from tests.editions.ragnarok.battles import Battle, card
from tests.stage import Say, bow, profile

QUESTIONS = questions_for("ragnarok")
ARCHER, FOE = profile("AIM 3", weapon=bow()), profile()
FEW = Effort(samples=40)


def printed(*words):
    return json.loads(CliRunner().invoke(app, ["odds", *words, "--json"], catch_exceptions=False).stdout)


def test_a_volley_and_its_rout_test_agree_with_icepool():
    # At medium range AIM 3 needs a 4, and STR 3 wounds RES 3 on a 4.
    kill = icepool.map(lambda aim, damage: int(aim >= 4 and damage >= 4), icepool.d6, icepool.d6)
    losses = (8 @ kill).map(lambda count: min(count, 6))
    found = reckon(QUESTIONS.fire(Troop(ARCHER, 8), Troop(FOE, 6, 6), 30, "fire"), ODDS)
    assert not found.samples
    assert found.losses(1) == [losses.probability(count) for count in range(7)]
    assert found.chance("b-tests") == losses.probability(4) + losses.probability(5)
    # With one die, COU 3 fails against 4 or 5 Losses only on a 1.
    assert found.chance("b-routs") == found.chance("b-tests") / 6
    assert found.chance("b-destroyed") == losses.probability(6)


def test_the_order_and_the_formations_set_who_fires_and_how_hard_it_is():
    def given(firing, target, order="fire"):
        return tuple(QUESTIONS.fire(firing, target, 10, order).given.values())

    assert given(Troop(ARCHER, 12, 3), Troop(FOE, 8)) == (6, [4], 4)
    assert given(Troop(ARCHER, 8), Troop(FOE, 8, scattered=True), "rapid-fire")[:2] == (8, [7])


def test_trials_are_seeded_and_lie_near_the_exact_answer():
    volley = QUESTIONS.fire(Troop(ARCHER, 6), Troop(FOE, 6), 10, "fire")
    exact, rough, again = (reckon(volley, ODDS, one) for one in (None, *[Effort(lines=1, samples=600)] * 2))
    assert rough == again
    assert rough.certainty() == {"exact": False, "samples": 600, "margin": 0.04}
    assert rough.losses(1)[:4] == approx(exact.losses(1)[:4], abs=rough.margin)


def test_a_clash_favours_the_stronger_and_a_second_round_costs_more():
    strong, weak = Troop(profile("ATT 5, STR 8, RES 8"), 4), Troop(profile("COU 9"), 8)
    one, two = (reckon(QUESTIONS.clash(weak, strong, 1, rounds), ODDS, FEW) for rounds in (1, 2))
    assert one.chance("b-advantage") > 3 * one.chance("a-advantage")
    assert sum(map(one.chance, ("a-advantage", "b-advantage", "even"))) == 1
    assert one.mean(1) < one.mean(0) < two.mean(0)


def test_a_charge_that_fear_stops_comes_to_no_combat():
    found = reckon(QUESTIONS.clash(Troop(profile("COU 1"), 2), Troop(profile("FEAR 12"), 4), 0, 1), ODDS, FEW)
    assert found.chance("no-combat") > Fraction(3, 4) < found.chance("a-routs")


def test_the_commands_give_the_figures_that_scripts_read():
    edition = ("--edition", "ragnarok")
    test = ("test", "--kind", "courage", "--value", "5", "--difficulty", "4", *edition)
    assert printed(*test) == {"success": "5/6"}
    assert printed(*test, "--modifier", "-2") == {"success": "1/2"}
    assert printed(*test, "--with", "Bravery") == {"success": "1"}
    harms = printed("damage", "--str", "3", "--res", "3", *edition)["outcomes"]
    assert list(harms) == ["none", "1", "2", "3", "4", "5"]
    assert sum(map(Fraction, harms.values())) == 1
    fire = printed("fire", "AIM 3, Bow STR 3, range 20-40-60", "RES 3", "--range", "30", "--count-a", "2")
    assert fire["b"]["at_least"] == {"0": "1", "1": "7/16", "2": "1/16"}


def test_a_bare_bane_reads_a_row_lower():
    plain, bane = (chances_of(QUESTIONS.damage(3, 9, abilities, ())) for abilities in ((), ("Bane",)))
    assert bane["none"] < plain["none"]


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: QUESTIONS.fight(FOE, [FOE], Terms()), "it has fire, clash, test, damage"),
        (lambda: questions_for("c3").clash(Troop(FOE, 2), Troop(FOE, 2), None, 1), "no odds of the kind clash"),
        (lambda: staging_for("ragnarok"), "the companion follows skirmishes"),
        (lambda: QUESTIONS.fire(Troop(FOE, 2), Troop(FOE, 2), 10, "fire"), "needs AIM"),
        (lambda: QUESTIONS.fire(Troop(ARCHER, 2), Troop(FOE, 2), 61, "fire"), "out of range"),
        (lambda: QUESTIONS.fire(Troop(ARCHER, 2), Troop(FOE, 2), 10, "run"), "no Order to fire"),
    ],
)
def test_what_cannot_be_answered_is_told_its_cause(ask, cause):
    with pytest.raises(BadInput, match=cause):
        ask()


def foreseen(battle, verb, *, measuring=True):
    view = battle.match.view(0)
    place = view.decision.options.index(Say(verb).answer_to(view.decision))
    return Seer().answer(Question(("", 0, 0), view, "ragnarok", measuring, lambda: True), [place])[place]["lines"]


def aiming(gap):
    battle = Battle()
    archers, _ = battle.clash(card("AIM 3", 4, weapon=bow()), card("", 4), gap=gap)
    battle.add(1, card("", 4), at=(60, 100))
    battle.fire(archers, until="target")
    return battle


def test_a_target_shows_its_mean_losses_and_without_measuring_no_distance():
    (line,) = foreseen(aiming(30), "fire")
    assert (line["means"], line["margin"]) == ({"losses": 1}, 0)
    assert line["chances"]["b-tests"] == 4 * 3 / 4**4
    near, far = (foreseen(aiming(gap), "fire", measuring=False) for gap in (10, 30))
    assert near == far
    assert [one["case"] for one in near] == ["short", "medium", "long"]


def test_a_charge_shows_the_same_chances_whatever_the_hidden_order():
    found = []
    for order in ("flee", "counter-charge"):
        battle = Battle()
        knights, foes = battle.clash(card("ATT 6, STR 9, RES 9", 2), card("", 2), gap=10)
        battle.give(foes, order)
        battle.act(knights, "charge", until="charge")
        found.append(foreseen(battle, "charge"))
    assert found[0] == found[1]
    assert found[0][0]["chances"]["a-advantage"] > 0.5
