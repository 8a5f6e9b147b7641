"""The companion under EVO and the second edition."""

import pytest

from aarklash.cards.armies import Card
from aarklash.cards.library import load_army
from aarklash.companion.showing import show
from aarklash.kernel.decisions import Answer
from tests.companion.players import play_at_random, reopened
from tests.companion.test_sitting import BOWMAN, FOE, PLAIN, Players


def test_a_shot_of_the_second_edition_is_fired_in_its_own_phase_at_its_pace():
    players = Players([BOWMAN], [FOE], edition="c2")
    players.do("shot", 0, 1, name="walked-and-fires-quickly")
    assert all(source in players.asked["context"].lower() for source in ("against 6", "quick shot"))
    players.roll(2)
    assert (players.asked, players.sitting.table.state.phase) == (None, "shooting")
    players.do("fray", 0, others=(1,))
    assert players.sitting.table.state.phase == "combat"


def test_a_miracle_of_the_second_edition_waits_for_the_faith_of_its_phase():
    priest = next(card for card in load_army("c2-akkylannie-300").cards if card.miracles)
    players = Players([priest, Card(PLAIN)], [FOE], edition="c2")
    name, targets = next(iter(show(players.sitting)["fighters"][0]["powers"].items()))
    assert players[0].faith == 0
    players.do("power", 0, targets[0], name=name)
    while players.asked["kind"] == "near":
        players.near(*players.asked["others"])
    assert players.sitting.table.state.phase == "divination"
    assert "T.F." in players.told


@pytest.mark.parametrize("armies", [("evo-alahan-200", "evo-akkylannie-200"), ("c2-alahan-300", "c2-akkylannie-300")])
def test_any_play_is_shown_and_opens_again(armies):
    sitting = play_at_random(tuple(map(load_army, armies)), 1, 12)
    again = reopened(sitting)
    assert (again.cut, again.table.state) == (False, sitting.table.state)
    assert show(again)["log"] == show(sitting)["log"]


def test_the_odds_of_a_spell_take_its_target_to_be_in_range():
    adept = next(card for card in load_army("evo-alahan-200").cards if "Sunlit Blade" in card.spells)
    players = Players([adept, Card(PLAIN)], [FOE], edition="evo")
    on_himself, on_a_friend = (players.odds("power", 0, target, name="sunlit-blade") for target in (0, 1))
    assert on_a_friend == on_himself
    assert on_a_friend["options"][0]["success"] > 0


@pytest.mark.parametrize("pace", ["Prolonged", "Rapid"])
def test_a_spell_of_the_second_edition_is_cast_at_the_pace_announced(pace):
    magician = next(card for card in load_army("c2-alahan-300").cards if card.spells)
    players = Players([magician], [FOE], edition="c2")
    name, targets = next(iter(show(players.sitting)["fighters"][0]["powers"].items()))
    assert players.odds("power", 0, targets[0], name=name)["options"]
    players.do("power", 0, targets[0], name=name).pick(pace)
    while not players.asked.get("dice"):
        if players.asked["kind"] == "near":
            players.near(*players.asked["others"])
        else:
            players.pick("")
    assert f"{pace} incantation" in players.asked["context"]


@pytest.mark.parametrize("activated", [False, True])
def test_a_marksman_who_has_not_acted_may_counter_shoot(activated):
    players = Players([BOWMAN], [FOE], edition="c2")
    players.do("assault", target=0, chargers=(1,), figure=12, activated=activated)
    if activated:
        assert players.asked is None
        return
    players.sitting.answer(Answer("counter-shoot", 0, 1))
    assert "against 6" in players.asked["context"].lower()
    players.roll(5).roll(6, 6)
    assert (players[1].out, players[0].activated, players.asked) == (True, True, None)
