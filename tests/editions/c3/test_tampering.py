"""Authority, Predictable, and the spells and miracles that change a sequence."""

from collections import Counter
from itertools import product
from random import Random

import pytest

from aarklash.editions.c3.tampering import pick_at_random
from aarklash.editions.skirmish.hooks import Hook
from aarklash.editions.skirmish.state import FACE_DOWN, Phase
from aarklash.kernel.edition import step
from tests.editions.c3.machines.test_crews import stand_in
from tests.editions.c3.mystic.plays import call, cast, faithful, magician
from tests.scenes import scene
from tests.stage import Say, Stage

SPEND = Say("spend-counter")


def three_enemies(stage, first="DIS 3"):
    """Fighters 1, 2 and 3, whose cards lie in that order. The first made the Tactical roll."""
    for line, y in ((first, 30), ("DIS 2", 10), ("DIS 2", 50)):
        stage.add(1, line, 38 if y == 30 else 80, y)


def deal(stage, own=(), theirs=(1, 2, 3), reserve=()):
    stage.table.update_camp(0, unplayed=tuple(sorted(own)), pile=own)
    stage.table.update_camp(1, unplayed=tuple(sorted(theirs + reserve)), pile=theirs, reserve=reserve, coordinator=1)


def pile(stage, seat):
    return stage.table.state.camps[seat].pile


def played(stage):
    return [event["cards"] for event in stage.events("plays")]


def draw_all(stage, *say, **script):
    stage.play(step("draw.begin"), phase=Phase.ACTIVATION, say=[Say("lead"), *say], **script)
    return [card for cards in played(stage) for card in cards]


def two_against_two(stage, first="", third=""):
    for seat, line, y in ((0, first, 10), (0, "", 20), (1, third, 10), (1, "", 20)):
        stage.add(seat, line, 20 + 80 * seat, y)
    deal(stage, (0, 1), (2, 3))


@scene("authority", expect=[0, 1, 2, 3])
def test_example_authority_keeps_the_lead(stage):
    two_against_two(stage, "Authority")
    return draw_all(stage, SPEND)


def test_authority_passes_a_turn():
    two_against_two(stage := Stage(), "Authority")
    assert draw_all(stage, Say("pass-by-counter")) == [2, 0, 3, 1]


def test_authority_cancels_authority():
    two_against_two(stage := Stage(), "Authority", "Authority")
    assert draw_all(stage, SPEND, SPEND) == [0, 2, 1, 3]
    assert [camp.counters for camp in stage.table.state.camps] == [0, 0]


def test_example_authority_forbids_a_pass_which_is_lost():
    stage = Stage()
    stage.add(0, "", 20)
    three_enemies(stage, "Authority")
    deal(stage, (0,))
    assert draw_all(stage, Say("pass"), SPEND)[0] == 0
    assert stage.table.state.camps[0].passes_left == 1


def test_authority_is_silent_in_rout():
    two_against_two(stage := Stage(), "Authority")
    stage.table.gain(0, "rout")
    stage.play(step("draw.begin"), until="activation-lead")
    assert stage.table.state.camps[0].counters == 0


@scene("predictable", expect=(FACE_DOWN, 1, FACE_DOWN))
def test_a_predictable_card_lies_face_up(stage):
    stage.add(0, "", 20)
    three_enemies(stage, "Predictable")
    stage.play(step("piles.gather"), phase=Phase.STRATEGIC, say=[Say("order", values=(3, 1, 2))])
    seen = stage.match.view(0).state
    guesses = {stage.ruleset.edition.imagine(seen, Random(seed)).camps[1].pile for seed in range(20)}
    assert not stage.strict or guesses == {(3, 1, 2), (2, 1, 3)}
    return seen.camps[1].pile


@scene("word-of-confusion", expect=(2, 3, 1))
def test_word_of_confusion_sends_the_top_card_to_the_end(stage):
    magician(stage, "Word of Confusion")
    three_enemies(stage)
    deal(stage)
    cast(stage, 1)
    return pile(stage, 1)


def test_only_the_coordinator_is_a_target_and_then_the_highest_dis():
    magician(stage := Stage(), "Word of Confusion")
    three_enemies(stage)
    deal(stage)
    assert {one.target for one in stage.turn(0, say=[Say("cast")], until="aim").options} == {1, None}
    stage.table.place(1, None)
    stage.table.update(1, out=True)
    assert {one.target for one in stage.turn(0, say=[Say("cast")], until="aim").options} == {2, 3, None}


@scene("exposure-of-the-mind", expect=[(3,), (1,), (2,)])
def test_exposure_of_the_mind_makes_the_last_card_come_next(stage):
    magician(stage, "Exposure of the Mind", gems={"air": 2, "water": 1})
    three_enemies(stage)
    deal(stage)
    cast(stage, 1)
    stage.play(step("draw.turn", 1))
    return played(stage)


@scene("fatal-precipitation", expect=[(1, 3), (2,)])
def test_fatal_precipitation_empties_the_reserve(stage):
    magician(stage, "Fatal Precipitation")
    three_enemies(stage)
    deal(stage, theirs=(1, 2), reserve=(3,))
    cast(stage, 1)
    stage.play(step("draw.turn", 1))
    return played(stage)


@scene("game-of-chance", expect=(True, (3,)))
def test_game_of_chance_shuffles_the_pile_and_not_the_reserve(stage):
    magician(stage, "Game of Chance")
    three_enemies(stage)
    deal(stage, theirs=(1, 2), reserve=(3,))
    cast(stage, 1, shuffle=[(1, 1, 1, 2)])
    return pile(stage, 1) == (2, 1), stage.table.state.camps[1].reserve


def test_game_of_chance_takes_the_fear_of_one_with_no_dis():
    magician(stage := Stage(), "Game of Chance")
    three_enemies(stage, "FEAR 6, Living-dead")
    deal(stage)
    cast(stage, 1)
    assert stage.tests("pow")[0]["difficulty"] == 11


@scene("calling-of-blood", expect=([1, 0], ()))
def test_calling_of_blood_plays_a_card_in_the_middle_of_the_magicians_turn(stage):
    magician(stage, "Calling of Blood", gems={"water": 3})
    stage.add(0, "", 30, 10)
    deal(stage, (1,), ())
    cast(stage, None, Say("run", 1), Say("place", 1, at=(45, 10)), Say("walk", 0), Say("place", 0, at=(35, 30)))
    return [event["subject"] for event in stage.events("runs", "walks")], pile(stage, 0)


@scene("latent-defect", expect=((3, 2), (1,)))
def test_latent_defect_swaps_two_cards_even_from_the_reserve(stage):
    magician(stage, "Latent Defect", gems={"earth": 3})
    three_enemies(stage)
    deal(stage, theirs=(1, 2), reserve=(3,))
    cast(stage, None, Say("name-card", values=(1,)), Say("name-card", values=(3,)))
    return pile(stage, 1), stage.table.state.camps[1].reserve


@scene("divine-intuition", expect=((1, 2), (3,)))
def test_divine_intuition_orders_the_cards_anew(stage):
    faithful(stage, "Divine Intuition")
    for y in (10, 20, 40):
        stage.add(0, "", 20, y)
    stage.table.update_camp(0, unplayed=(1, 2, 3), pile=(3, 2), reserve=(1,))
    call(stage, None, Say("order", values=(3, 1, 2)))
    return pile(stage, 0), stage.table.state.camps[0].reserve


@scene("wind-of-disorder", expect=(FACE_DOWN, FACE_DOWN, 2))
def test_wind_of_disorder_shows_a_card_and_moves_it(stage):
    faithful(stage, "Wind of Disorder")
    three_enemies(stage)
    deal(stage)
    stage.moment(Hook.STRATEGY, say=[Say("call"), Say("put-last")], dice={"faith": [5], "pick": [2]})
    return stage.match.view(0).state.camps[1].pile


def demonic_intuition(stage, face, *hits):
    faithful(stage, "Demonic Intuition")
    stage.add(1, "", 38)
    stage.add(1, "", 80, card=1)
    stage.add(1, "", 80, 10)
    deal(stage, theirs=(3, 1))
    call(stage, 1, pick=[face], damage=hits)
    return [(roll["target"], roll["total"]) for roll in stage.damage()]


@scene("demonic-intuition", expect=[(1, 5), (2, 5)])
def test_demonic_intuition_strikes_the_whole_card_if_it_is_drawn(stage):
    return demonic_intuition(stage, 1, (1, 2), (1, 2))


def test_demonic_intuition_does_nothing_if_another_card_is_drawn():
    assert demonic_intuition(Stage(), 2) == []


@pytest.mark.parametrize("count", [2, 5, 7, 36])
def test_a_random_pick_is_even(count):
    picks = Counter()
    for faces in product(range(1, 7), repeat=next(pick_at_random(0, count)).dice):
        rule = pick_at_random(0, count)
        next(rule)
        try:
            rule.send(faces)
        except StopIteration as done:
            picks[done.value] += 1
    assert sorted(picks) == list(range(count))
    assert len(set(picks.values())) == 1


def test_calling_of_blood_activates_a_substitute_with_his_machine():
    stand_in(stage := Stage())
    deal(stage, (0,), ())
    stage.play(step("tamper.play-now", 0, 0), phase=Phase.ACTIVATION)
    assert (stage[0].activated, stage[1].activated) == (True, True)


@pytest.mark.parametrize(("line", "difficulty"), [("DIS 0", 5), ("Construct, COU 4", 9)])
def test_game_of_chance_tells_a_dis_of_0_from_none(line, difficulty):
    magician(stage := Stage(), "Game of Chance", "POW 1")
    three_enemies(stage, line)
    deal(stage)
    cast(stage, 1, pow=[2])
    assert stage.tests("pow")[0]["difficulty"] == difficulty
