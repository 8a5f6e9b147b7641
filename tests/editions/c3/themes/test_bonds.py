import pytest

from aarklash import Game
from aarklash.cards.army_files import army_as_data, as_toml, read_army
from aarklash.editions.lookup import builder_for
from tests.editions.c3.themes.armies import army, card, check, faults

FACTIONS = builder_for("c3").affiliations()


@pytest.mark.parametrize("faction", FACTIONS, ids=lambda one: one.name)
def test_a_faction_costs_what_the_builder_announces(faction):
    verdict = check(faction.name, card(people=faction.people, character=True))
    assert (verdict.cost, verdict.problems, verdict.notes) == (10 + faction.cost, (), ())


def test_each_edition_offers_its_own():
    assert len(FACTIONS) == 12
    assert not {*FACTIONS} & {*builder_for("evo").affiliations()}


def test_example_10627_a_fighter_whose_card_names_the_faction_pays_nothing():
    assert check("House of Mantis", card(name="Sophet Drahas", character=True)).cost == 10


def test_the_chief_pays_nothing_in_his_second_incarnation():
    names = ("Syriak (II) Chef de Meute", "Syriak (I) L'Intrépide")
    assert [check("The Red Oaks", card(people="wolfen", name=one, character=True)).cost for one in names] == [10, 12]


def test_example_10590_allies_are_free_and_troops_keep_to_their_faction():
    assert check("House of Lazarian", card(), card(people="dirz")).costs == (13, 10)
    archers = card(people="alahan", name="Archer d'Icquor")
    assert [faults(one, archers) for one in ("Barony of Laverne", "Barony of Icquor", None)] == [
        ["other-faction"],
        [],
        [],
    ]


def test_a_character_of_another_faction_serves_as_somebody_else():
    feyd = card("Personal enemy/Alahel", name="Feyd Mantis", character=True)
    assert faults("House of Hestia", feyd) == []
    for faction, keeps in (("House of Hestia", False), ("House of Mantis", True)):
        game = Game.start(army(faction, feyd), army(None, card(), card()), seed=1)
        assert game.view(0).board().has(0, "personal-enemy") is keeps


def test_a_faction_is_of_the_armys_people():
    assert faults("The Red Oaks", card()) == ["faction-people"]


def test_solos_are_offered_only_in_their_faction():
    mage = card("POW 4", character=True, elements=["darkness", "water"], paths=["necromancy"])

    def solos(faction):
        return {one.name for one in builder_for("c3").offers(army(faction, mage), 0)}

    assert solos("House of Sarlath") - solos(None) == {"Air (Sarlath)", "Prophetic insanity"}
    assert faults(None, card(takes=["Blazing lord"])) == ["faction"]
    assert faults("House of Hestia", card(takes=["Blazing lord"] * 2)) == ["one-of-a-kind"]


def test_a_file_keeps_its_faction_and_what_its_cards_give(tmp_path):
    mage = card("POW 4", character=True, elements=["water", "earth"], takes=["Fire"], figures={"element-given-up": 2})
    before = army("House of Hestia", mage)
    after = read_army(tmp_path / "army.toml", {}, as_toml(army_as_data(before)).encode())
    assert after == before


def test_the_builder_asks_for_a_figure_until_it_is_given():
    def notes(**figures):
        mage = card("POW 4", character=True, elements=["water"], takes=["Fire"], figures=figures)
        verdict = check("House of Hestia", mage)
        return [one.given for one in verdict.asks[0]], " ".join(verdict.notes)

    assert notes(**{"element-given-up": 1}) == ([True], "")
    assert "stands in" in notes()[1]
    assert "goes from 1 to 6" in notes(**{"element-given-up": 9})[1]
    assert 'did you mean "element-given-up"' in notes(**{"element-givn-up": 1})[1]
