"""A match-up is worked out once, away from the table, and has the figures that it would have on it."""

import pytest
from pytest import approx

from aarklash import Game, make_bot
from aarklash.bots import ODDS
from aarklash.editions.lookup import outlooks_for
from aarklash.editions.skirmish.odds import foresight as outlooks
from aarklash.odds.foresight import Budget, Foresight
from tests.stage import Say, Stage


@pytest.fixture(autouse=True)
def match_ups(monkeypatch):
    monkeypatch.setattr(ODDS, "match_ups", {})
    return ODDS.match_ups


def figures(view, answer, edition="c3", budget=None):
    found = Foresight(view, outlooks_for(edition), ODDS, measuring=True, budget=budget).of(answer)
    return found and [found.worth, *(one for line in found.lines for one in (*line.chances.values(), line.margin))]


def on_the_table(*arguments):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(outlooks, "ring_of", lambda _: None)
        return figures(*arguments)


def placing(stage):
    stage.combat(dice={"ini": [5, 2]}, until="dice")
    decision = stage.match.pending()
    return stage.match.view(decision.seat), decision.default


def duel(x=30, before=0, one="", brother=False):
    stage = Stage()
    for number in range(before):
        stage.add(0, "", 100 + 5 * number)
    first = stage.add(0, one, x, name="Castor")
    if brother:
        stage.add(0, "", x - 5, name="Pollux")
    stage.add(1, touching=first, name="Foe")
    return placing(stage)


def test_a_match_up_is_the_same_at_another_place_and_with_other_ids(match_ups):
    here, there, other = figures(*duel()), figures(*duel(60, before=2)), duel(one="STR 9")
    assert here == there == approx(on_the_table(*duel(60, before=2)))
    assert [found is not None for found in match_ups.values()] == [True]
    assert figures(*other) == approx(on_the_table(*other))
    assert figures(*other) != here
    assert len(match_ups) == 2


def test_an_aura_that_bears_on_a_combat_keeps_it_on_the_table(match_ups):
    one = "Blood brother/Pollux"
    alone, helped = duel(one=one), duel(one=one, brother=True)
    assert figures(*alone) != figures(*helped) == on_the_table(*helped)
    assert list(match_ups.values())[-1] is None


def test_only_so_many_match_ups_are_kept(match_ups, monkeypatch):
    monkeypatch.setattr("aarklash.odds.bouts._MOST_MATCH_UPS", 1)
    assert figures(*duel()) != figures(*duel(one="STR 9"))
    assert len(match_ups) == 1


@pytest.mark.parametrize(
    ("edition", "armies"),
    [
        ("c3", ("alahan-150", "acheron-150")),
        ("c2", ("c2-akkylannie-150", "c2-wolfen-150")),
        ("evo", ("evo-dirz-100", "evo-sessairs-100")),
    ],
)
def test_in_a_game_each_match_up_has_the_figures_of_the_whole_table(match_ups, edition, armies):
    game, bots = Game.start(*armies, seed=3, log=False), (make_bot("veteran"), make_bot("veteran"))
    budget = Budget(combat_plays=600, combat_samples=10)
    while (decision := game.pending()) and len(match_ups) < 8:
        answer = bots[decision.seat].answer(view := game.view(decision.seat))
        if decision.kind == "dice" or (decision.kind == "announce" and len(match_ups) < 3):
            assert figures(view, answer, edition, budget) == approx(on_the_table(view, answer, edition, budget))
        game.answer(decision, answer)
    assert sum(found is not None for found in match_ups.values()) > 2


def placing_last(one="", foe=""):
    stage = Stage()
    stage.add(1, foe, touching=stage.add(0, one, 30))
    stage.combat(dice={"ini": [5, 2]}, say=[Say("dice", 1, values=(2, 0, 0))], until="dice")
    return stage.match.view(0)


@pytest.mark.parametrize(("one", "foe"), [("ATT 1, STR 1, DEF 9", "STR 12"), ("STR 14, DEF 0", "RES 2")])
def test_veteran_places_by_the_figures_that_the_table_shows(match_ups, one, foe):
    view = placing_last(one, foe)
    cold = make_bot("veteran").answer(view)
    (kept,) = match_ups.values()
    shown = Foresight(view, outlooks_for("c3"), ODDS, measuring=True)
    # The two cost the same, so he weighs their losses as the table does.
    assert cold == shown.best() == make_bot("veteran").answer(view)
    assert [*match_ups.values()] == [kept]
    assert [shown.of(one).worth for one in view.decision.options] == [tally[""] for tally in kept.each]


def test_figures_beyond_a_budget_are_not_offered_whatever_is_cached(match_ups):
    tight = Foresight(placing_last(), outlooks_for("c3"), ODDS, measuring=True, budget=Budget(combat_plays=20))
    assert tight.losses() == {}
    assert tight.of(tight.best()).lines[0].margin
    assert tight.losses() == {}
    # Nor are exact ones that a larger budget has left in the cache.
    assert Foresight(placing_last(), outlooks_for("c3"), ODDS, measuring=True).losses()
    assert tight.losses() == {}
