"""The chances of the options of real decisions."""

from copy import copy
from random import Random

import pytest
from msgspec.structs import replace
from pytest import approx

from aarklash import Game, make_bot
from aarklash.bots import ODDS
from aarklash.editions.common.mystic.powers import Cast
from aarklash.editions.lookup import outlooks_for, questions_for
from aarklash.editions.questions import Terms
from aarklash.editions.skirmish.mystic.opposing import invocation_test
from aarklash.editions.skirmish.rules.firing import aim_test
from aarklash.editions.skirmish.state import Marker
from aarklash.editions.skirmish.tactics.prospects import Prospects
from aarklash.kernel.match import Match
from aarklash.kernel.records import Checkpoint
from aarklash.odds.answers import chances_of, outcome_of
from aarklash.odds.foresight import Budget, Foresight
from tests.editions.c3.mystic.plays import faithful, magician
from tests.stage import Say, Stage, bow, profile

AMPLE = Budget(combat_plays=50_000)


def foresight(match, *, measuring=True, budget=None):
    return Foresight(match.view(match.pending().seat), outlooks_for("c3"), ODDS, measuring=measuring, budget=budget)


def option(stage, verb, **fields):
    return Say(verb, **fields).answer_to(stage.match.pending())


def lines(stage, verb, *, measuring=True, budget=None, **fields):
    forecast = foresight(stage.match, measuring=measuring, budget=budget).of(option(stage, verb, **fields))
    return {line.case: line.chances for line in forecast.lines}


def about_to_fire(x=45, friend=False):
    stage = Stage()
    stage.add(0, "AIM 2", 30, weapon=bow())
    stage.add(1, "", x)
    if friend:
        stage.add(0, touching=1, edge=2)
    stage.turn(0, say=[Say("fire", 0)], until="shoot")
    return stage


def about_to_charge(x=42, charger="", target="", leader=None):
    stage = Stage()
    stage.add(0, charger, 30)
    stage.add(1, target, x)
    if leader:
        stage.add(0, "COU 9, Leadership/10", leader)
    stage.turn(0, until="announce")
    return stage


def about_to_cast(until, *say, x=45):
    stage = Stage()
    magician(stage, "Arrow of Mana", gems={"light": 12})
    stage.add(1, "POW 4", x, gems={"darkness": 1}, elements=["darkness"])
    stage.turn(0, say=[Say("cast"), *say], until=until)
    return stage


def test_a_shot_hits_wounds_and_kills_as_the_same_question_says():
    stage = about_to_fire()
    asked = questions_for().shot(stage[0].profile, stage[1].profile, 12.5, moving=False, cover=False, screened=False)
    harms = chances_of(asked)
    wounds = 1 - harms["none"] - harms["stunned"]
    assert lines(stage, "shoot") == {"": approx({"hits": 5 / 6, "wounds": wounds, "kills": harms["killed"]})}


def test_a_shot_into_a_fray_may_wound_a_friend():
    chances = lines(about_to_fire(friend=True), "shoot")[""]
    assert chances["hits"] == approx(5 / 12)
    assert chances["hurts-a-friend"] == approx(chances["wounds"])


def test_a_charge_gives_courage_and_then_the_combat():
    found = lines(about_to_charge(target="FEAR 7"), "charge")
    assert found[""] == approx({"dares": 1 / 2, "fights": 1 / 2})
    assert set(found["combat"]) == {"wounds", "kills", "is-wounded", "is-killed"}
    assert lines(about_to_charge(charger="FEAR 7"), "engage")[""]["routs"] == approx(1 / 2)
    assert lines(about_to_charge(x=80), "charge") == {"": {"dares": 1, "fights": 0}}


def test_the_combat_of_two_soldiers_is_exact_within_the_usual_budget():
    stage = about_to_charge()
    assert [line.margin for line in foresight(stage.match).of(option(stage, "charge")).lines] == [0, 0]


def test_each_placement_agrees_with_the_duel_and_the_best_is_marked():
    (stage := Stage()).duel("ATT 4", "STR 5")
    stage.combat(dice={"ini": [5, 2]}, say=[Say("dice", 1, values=(1, 1, 0))], until="dice")
    seen, worths = foresight(stage.match, budget=AMPLE), {}
    for answer in stage.match.pending().options:
        terms = Terms(0, (answer.values[:2], (1, 1)), plain=True)
        fight = questions_for().fight(profile("ATT 4"), [profile("STR 5")], terms)
        fight.start.agenda = fight.start.agenda[:-1]
        duel = outcome_of(questions_for(), fight, 1)
        (line,), (own, other), worths[answer] = seen.of(answer).lines, duel.healths, duel.worth
        assert not line.margin
        assert list(line.chances.values()) == approx(
            [1 - other["unhurt"], other["killed"], 1 - own["unhurt"], own["killed"]]
        )
    assert seen.best() == max(worths, key=worths.get)


def test_past_its_budget_a_combat_is_an_estimate_and_says_so():
    (stage := Stage()).duel()
    stage.combat(dice={"ini": [5, 2]}, say=[Say("dice", 1, values=(2, 0, 0))], until="dice")
    answer = option(stage, "dice", values=(2, 0, 0))
    exact, rough = (foresight(stage.match, budget=one).of(answer).lines[0] for one in (AMPLE, Budget(combat_plays=1)))
    assert (exact.margin, rough.margin > 0) == (0, True)
    assert rough.chances == approx(exact.chances, abs=rough.margin)


def test_the_placements_of_a_hint_share_a_number_of_samples():
    (stage := Stage()).duel()
    stage.combat(dice={"ini": [5, 2]}, until="dice")
    seen, options = (
        foresight(stage.match, budget=Budget(combat_plays=1, placing_samples=75)),
        stage.match.pending().options,
    )
    assert [seen.of(one).lines[0].margin for one in options] == approx([0.98 / 5] * 3)


def test_a_spell_by_its_dice_and_against_a_counter():
    stage = about_to_cast("mastery", Say("aim", 0, 1))
    by_dice = [lines(stage, "mastery", values=(gems, gems + 1)) for gems in range(3)]
    assert [found[""]["succeeds"] for found in by_dice] == approx([1 - 0.5**dice for dice in (1, 2, 3)], abs=0.02)
    assert all(0 < found["counter"]["succeeds"] < found[""]["succeeds"] for found in by_dice)
    assert 0 < by_dice[0][""]["kills"] < by_dice[0][""]["wounds"] < by_dice[0][""]["succeeds"]
    many = foresight(stage.match).of(option(stage, "mastery", values=(8, 9))).lines[0]
    assert 0 < many.margin < 0.1
    assert many.chances["succeeds"] > 0.95
    stage.go_on(until="counter-magic")
    assert lines(stage, "counter")[""]["succeeds"] == approx(by_dice[0]["counter"]["succeeds"])
    assert lines(stage, "let-be")[""] == approx(by_dice[0][""])


def test_a_miracle_by_its_dice_and_against_censure():
    faithful(stage := Stage(), "Martial Exaltation", "Warrior-monk")
    stage.add(1, "", touching=0, faith=2, aspects=[1, 1, 1], aura=10, cult="salauel", rank="devout")
    stage.turn(0, say=[Say("call", 0)], until="bond")
    one, two = (lines(stage, "bond", values=(points, points + 1)) for points in (0, 1))
    assert 0 < one["censure"]["succeeds"] < one[""]["succeeds"] < two[""]["succeeds"]


def test_the_table_and_veteran_have_the_same_figures():
    bots = Prospects(ODDS.chances)
    stage = about_to_fire(x=65)
    assert lines(stage, "shoot")[""]["hits"] == approx(bots.success(aim_test(stage.table, 0, 1, moving=False)))
    stage = about_to_cast("mastery", Say("aim", 0, 1))
    for dice in (1, 3):
        test = invocation_test(stage.table, Cast(0, "arrow-of-mana", (1,)), dice)
        assert lines(stage, "mastery", values=(dice - 1, dice))[""]["succeeds"] == approx(bots.success(test))


@pytest.mark.parametrize(
    ("verb", "near", "far"),
    [
        ("shoot", lambda: about_to_fire(45), lambda: about_to_fire(110)),
        ("charge", lambda: about_to_charge(42), lambda: about_to_charge(90)),
        ("charge", *(lambda x=x: about_to_charge(target="FEAR 7", leader=x) for x in (25, 5))),
        ("aim", lambda: about_to_cast("aim", x=45), lambda: about_to_cast("aim", x=90)),
    ],
)
def test_without_measuring_the_figures_tell_no_distance(verb, near, far):
    rough = Budget(combat_plays=1, combat_samples=10)
    near, far = near(), far()
    assert lines(near, verb, budget=rough) != lines(far, verb, budget=rough)
    assert lines(near, verb, measuring=False, budget=rough) == lines(far, verb, measuring=False, budget=rough)


def test_without_measuring_a_shot_is_given_for_each_range():
    found = lines(about_to_fire(), "shoot", measuring=False)
    assert {band: chances["hits"] for band, chances in found.items()} == approx(
        {"short": 5 / 6, "medium": 1 / 3, "long": 5 / 36}
    )


def with_state(match, state, seed=0):
    record = match.record()
    return Match(
        match.ruleset, match.setup, seed, Checkpoint(state, 0, 0, 0), record.answers[record.checkpoint.answers :]
    )


def test_the_figures_do_not_tell_which_counter_is_the_trap():
    stage = Stage()
    stage.add(0, "", 30)
    stage.add(1, "Minelayer/9", 45)
    stage.turn(0, until="announce")
    found = []
    for real in (False, True):
        state = copy(stage.match.record().checkpoint.state)
        state.markers = (Marker("minelayer", 1, 1, 38, 30, real), Marker("minelayer", 1, 1, 90, 5, not real))
        match = with_state(stage.match, state)
        found.append(foresight(match, budget=Budget(combat_plays=1)).of(option(stage, "charge")))
    assert found[0] == found[1]


def test_in_a_whole_game_the_figures_owe_nothing_to_the_enemys_pile_or_the_dice_and_change_nothing():
    game, untouched = (Game.start("alahan-mystic-300", "wolfen-150", seed=3) for _ in range(2))
    bots, kinds, rough = (make_bot("veteran"), make_bot("veteran")), set(), Budget(combat_plays=1, combat_samples=5)
    while decision := game.pending():
        answer = bots[decision.seat].answer(view := game.view(decision.seat))
        if (decision.kind, answer.verb) not in kinds and outlooks_for("c3").foresees(decision, answer):
            kinds.add((decision.kind, answer.verb))
            state = copy(game._match.record().checkpoint.state)
            state.camps = tuple(
                camp if seat == decision.seat else replace(camp, pile=camp.pile[::-1])
                for seat, camp in enumerate(state.camps)
            )
            others = with_state(game._match, state, seed=99), Match.imagine(view, Random(5))
            real = foresight(game._match, budget=rough).of(answer)
            assert [foresight(other, budget=rough).of(answer) for other in others] == [real, real]
        game.answer(decision, answer)
    assert {kind for kind, _ in kinds} >= {"shoot", "announce", "dice", "aim"}
    untouched.play(make_bot("veteran"), make_bot("veteran"))
    assert game.record() == untouched.record()


def test_the_estimate_of_a_combat_ends_when_there_is_nobody_to_strike_or_no_die_to_strike_with():
    bots = Prospects(ODDS.chances)
    bots.look_at(about_to_charge().table, 0)
    assert bots.play_out({0: (2, 0)}, 0) == bots.play_out({0: (-1, 0), 1: (0, 2)}, 0) == 0
