"""The starter cards cover every people of the book."""

import tomllib
from importlib.resources import files
from math import ceil

import pytest

from aarklash.cards.library import armies, fighters, load_army
from aarklash.editions.lookup import ruleset_for

EDITION = ruleset_for("c3").edition
FIRST_FOUR = ("alahan", "acheron", "wolfen", "no-dan-kar")
PEOPLES = (
    *FIRST_FOUR,
    *("akkylannie", "sessairs", "cynwall", "sphinx"),
    *("dirz", "drune", "mid-nor", "akkyshan", "ophidian"),
    *("tir-na-bor", "bran-o-kor", "devourers", "daikinee"),
)


def test_every_file_loads_and_no_id_hides_another():
    paths = (files("aarklash.cards") / "starter" / "fighters").rglob("*.toml")
    ids = [key for path in paths for key in tomllib.loads(path.read_text(encoding="utf-8"))["fighters"]]
    assert sorted(ids) == sorted(fighters())
    assert {one.people for one in fighters().values()} == set(PEOPLES)
    assert armies(own=False)[1] == []


@pytest.mark.parametrize("people", PEOPLES)
def test_a_people_has_nine_profiles_and_a_mystic(people):
    profiles = [one for one in fighters().values() if one.people == people]
    assert len(profiles) >= 9
    assert any((one.pow and one.elements and one.paths) or (one.aspects and one.cult and one.aura) for one in profiles)


@pytest.mark.parametrize("people", PEOPLES)
@pytest.mark.parametrize("points", [150, 300])
def test_a_people_has_an_army_of_each_size(people, points):
    army = load_army(f"{people}-{points}")
    assert (army.people, army.points) == (people, points)
    assert EDITION.cost(army) <= points
    assert len(army.profiles) <= 5 * ceil(points / 100)


@pytest.mark.parametrize("people", PEOPLES)
def test_a_people_fields_a_mystic_at_300(people):
    army = load_army(f"{people}-mystic-300" if people in FIRST_FOUR else f"{people}-300")
    assert any(2 <= len(card.spells + card.miracles) <= 4 for card in army.cards)


def test_each_immobile_machine_comes_with_its_crew():
    for army in armies(own=False)[0].values():
        for card in army.cards:
            needed = card.fighter.machine.crew if card.fighter.machine else 0
            # Spare servants may bring a Unit up to its least value.
            assert len(card.crew) == needed or (army.units and len(card.crew) > needed > 0)


@pytest.mark.parametrize("army", [key for key, one in armies(own=False)[0].items() if one.edition == "c3"])
def test_a_starter_army_is_legal_and_all_that_it_has_is_enforced(army):
    assert [EDITION.words().say(warning) for warning in EDITION.warnings(load_army(army))] == []
