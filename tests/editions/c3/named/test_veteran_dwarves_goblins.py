"""The veteran uses the named cards whose worth trying them does not show, where they serve and not elsewhere."""

import pytest

from aarklash import make_bot
from tests.editions.c3.mystic.plays import magician
from tests.stage import Say

AXE = ["Steam axe/STR"]


def choice(stage):
    return make_bot("veteran").answer(stage.match.view(stage.match.pending().seat))


def first_deed(stage):
    stage.turn(0, until="act")
    return choice(stage).name


@pytest.mark.parametrize("hidden", [True, False])
def test_fly_uncovers_a_scout(stage, hidden):
    stage.add(0, "", 30, name="Falconer of Alahan")
    stage.add(0, "", 45)
    stage.add(1, "Scout", 62, cost=30)
    if hidden:
        stage.table.gain(2, "hidden")
    assert (first_deed(stage) == "falcon-fly") == hidden
    if hidden:
        stage.match.answer(stage.match.pending().id, choice(stage))
        assert choice(stage).target == 1


def test_the_aegis_is_raised_against_a_spell(stage):
    magician(stage, "Chthonian Eruption", "POW 9", {"earth": 4})
    stage.add(1, "POW 5", 38, cost=80, spells=["Elemental Aegis"], gems={"light": 3}, elements=["light"])
    stage.turn(0, say=[Say("cast", 0), Say("aim", 0, 1), Say("intensity", values=(7, 4, 7))], until="counter-magic")
    assert choice(stage).name == "elemental-aegis"


@pytest.mark.parametrize("acted", [False, True])
def test_resin_holds_one_who_has_still_to_charge(stage, acted):
    magician(stage, "Petrification Resin", "POW 6", {"earth": 8})
    stage.add(1, "", 40, cost=40)
    stage.table.update(1, activated=acted)
    assert (first_deed(stage) == "petrification-resin") != acted


@pytest.mark.parametrize(
    ("spell", "enemy", "cast"),
    [
        ("Elixir of Savagery", 50, True),
        ("Elixir of Savagery", 90, False),
        ("Thermo-acceleration", 60, True),
        ("Thermo-acceleration", 90, False),
        ("Thermo-compression", 50, True),
        ("Thermo-compression", 90, False),
        # All that it does is harm a friend.
        ("Thermo-destruction", 50, False),
    ],
)
def test_a_friend_is_readied_for_his_charge(stage, spell, enemy, cast):
    magician(stage, spell, "POW 6, MOV 5", {"earth": 6, "water": 4})
    modules = ["Thermo-acceleration module", "Thermo-compression module"]
    stage.add(0, "", 35, cost=30, equipment=AXE, capacities=modules)
    stage.add(1, "MOV 5", enemy, cost=30)
    assert bool(first_deed(stage)) == cast


@pytest.mark.parametrize(("enemy", "gas"), [("ATT 2, DEF 6", "frenzy-vapour"), ("ATT 6, DEF 2", "stinging-cloud")])
def test_frenzy_is_for_one_who_lives_by_his_parries(stage, enemy, gas):
    stage.add(0, "", 30, name="Goblin gas-blower", people="no-dan-kar")
    stage.add(1, enemy, touching=0, cost=40)
    assert first_deed(stage) == f"{gas}-zone"
