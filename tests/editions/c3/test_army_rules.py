from copy import copy

import pytest
from msgspec.structs import replace

from aarklash.editions.common.building.alliances import LIGHT, PATH_OF, allied
from aarklash.editions.skirmish.building.membership import bound_to
from aarklash.kernel.edition import Ruleset
from tests.editions.c3.belongings.plays import AEGIS, EDITION, card, faults, faults_on, hero, priest
from tests.stage import Stage, profile

ARROW, STAR = "Arrow of Mana", "Solar Star"


def galhyan(line="", **fields):
    his = {"people": "cynwall", "rank": "adept", "elements": ["Light", "Water"], "paths": ["Solaris", "Chronomancy"]}
    return hero(f"POW 6, {line}", **{**his, **fields})


@pytest.mark.parametrize(("points", "most"), [(100, 5), (101, 10), (400, 20)])
def test_the_contingent_is_five_for_each_100_points_begun(points, most):
    assert faults(*[card(cost=1)] * most, points=points) == []
    assert faults(*[card(cost=1)] * (most + 1), points=points) == ["contingent"]


@pytest.mark.parametrize(("cost", "found"), [(130, []), (131, ["characters"])])
def test_example_characters_with_their_artefacts_take_150_of_300(cost, found):
    assert faults(hero(cost=cost, artefacts=["Ring of Fortune"])) == found


@pytest.mark.parametrize(("cost", "found"), [(70, []), (71, ["machines"])])
def test_example_war_machines_with_their_servants_take_90_of_300(cost, found):
    assert faults(card(cost=cost, machine={"crew": 2}, crew=[profile()] * 2), card(cost=100)) == found


@pytest.mark.parametrize(("cost", "found"), [(70, []), (71, ["allies"])])
def test_example_allies_with_their_artefacts_take_90_of_300(cost, found):
    assert faults(card(), hero(people="cynwall", cost=cost, artefacts=["Ring of Fortune"])) == found


@pytest.mark.parametrize(("cost", "found"), [(60, []), (61, ["characters"])])
def test_example_allied_characters_count_among_the_characters(cost, found):
    assert faults(hero(cost=cost), hero(name="Guest", people="cynwall", cost=90)) == found


@pytest.mark.parametrize(
    ("third", "found"), [("mid-nor", []), ("drune", ["allies-at-odds"]), ("wolfen", ["not-allied"])]
)
def test_example_acheron_and_dirz_with_a_third_people(third, found):
    assert faults(card(people="acheron"), card(people="dirz"), card(people=third)) == found


def test_each_people_has_as_many_allies_as_the_book_lists():
    counts = {people: sum(allied(people, other) for other in PATH_OF) - 1 for people in PATH_OF}
    assert counts == {
        "acheron": 5,
        "dirz": 4,
        "akkyshan": 3,
        "drune": 3,
        "mid-nor": 4,
        "ophidian": 2,
        "alahan": 4,
        "akkylannie": 5,
        "cynwall": 3,
        "sessairs": 2,
        "sphinx": 3,
        "daikinee": 1,
        "bran-o-kor": 2,
        "wolfen": 1,
        "tir-na-bor": 1,
        "no-dan-kar": 2,
        "devourers": 3,
    }


def test_a_people_that_is_not_in_the_book_may_be_anyones_ally():
    assert faults(card(), card(people="cadwallon")) == []


@pytest.mark.parametrize(("people", "found"), [("sessairs", []), ("wolfen", ["other-path"])])
def test_one_who_is_bound_to_a_path_joins_only_its_armies(people, found):
    edition = copy(EDITION)
    edition.effects = [replace(one, pieces=bound_to(LIGHT)) if one.id == "dodge" else one for one in EDITION.effects]
    assert faults_on(Stage(ruleset=Ruleset(edition)), card("Dodge", people="cynwall"), people=people) == found


@pytest.mark.parametrize(("count", "found"), [(2, []), (3, ["artefacts"])])
def test_example_galhyan_has_two_artefacts_at_most(count, found):
    assert faults(galhyan(artefacts=["Ring of Fortune", "Ring of Bravery", "Symbol of Power"][:count])) == found


def test_example_galhyan_learns_the_spells_of_his_paths_and_of_primagic():
    assert faults(galhyan(spells=[STAR, ARROW])) == []
    assert faults(galhyan(spells=["Roots of Wrath"])) == ["spell-path"]


def test_example_galhyan_learns_the_elemental_spells_of_his_elements_only():
    spells = [one for one in EDITION.effects if one.kind == "spell" and "elemental" in one.card.paths]
    assert spells
    for spell in spells:
        his = spell.card.price.keys() <= {"light", "water", "any"}
        assert set(faults(galhyan(spells=[spell.name]))) == (set() if his else {"spell-element"})


def test_a_spell_of_his_path_needs_its_element_too():
    assert faults(galhyan(elements=["water"], spells=[STAR])) == ["spell-element"]


def test_a_reserved_spell_is_for_its_people():
    assert faults(galhyan(spells=["Merciless Blades"])) == []
    assert faults(galhyan(people="sphinx", spells=["Merciless Blades"])) == ["reserved"]


def test_example_galhyans_spells_have_an_intensity_of_12_at_most():
    twelve = [STAR, "Merciless Blades", "Minor Cure", ARROW, "Mystical Galvanisation"]
    assert faults(galhyan(spells=twelve), points=600) == []
    assert faults(galhyan(spells=[*twelve, "Protection of the Light"]), points=600) == ["intensity"]


@pytest.mark.parametrize(("other", "found"), [(ARROW, []), ("Minor Cure", ["intensity"])])
def test_a_warrior_mages_intensity_is_his_pow(other, found):
    assert faults(galhyan("Warrior-mage", spells=[STAR, other])) == found


def test_only_mystics_learn():
    assert faults(hero(spells=[ARROW], miracles=[AEGIS])) == ["no-magician", "no-faithful"]


def test_an_element_may_be_forbidden_to_a_people():
    assert faults(galhyan(elements=["Darkness"])) == ["forbidden-element"]


@pytest.mark.parametrize("people", PATH_OF)
def test_example_a_miracle_of_the_ways_of_light_is_for_five_peoples_and_a_universal_one_for_all(people):
    five = ("alahan", "akkylannie", "cynwall", "sessairs", "sphinx")
    assert faults(priest(people=people, miracles=["Divine Intuition", AEGIS])) == ["cult"] * (people not in five)


def with_miracle(**card):
    edition = copy(EDITION)
    edition.effects = [
        replace(one, card=replace(one.card, **card)) if one.name == AEGIS else one for one in EDITION.effects
    ]
    return Stage(ruleset=Ruleset(edition))


@pytest.mark.parametrize(("cult", "found"), [("Danu", []), ("Merin", ["cult"])])
def test_example_a_miracle_of_danu_is_for_her_faithful(cult, found):
    assert faults_on(with_miracle(paths=("danu",)), priest(cult=cult, miracles=[AEGIS])) == found


@pytest.mark.parametrize(("aspects", "found"), [([1, 1, 0], []), ([0, 2, 2], ["aspects"]), ([2, 0, 2], ["aspects"])])
def test_example_vigour_of_the_goddess_needs_creation_and_alteration(aspects, found):
    assert faults_on(with_miracle(aspects=(1, 1, 0)), priest(aspects=aspects, miracles=[AEGIS])) == found


def test_a_warrior_monk_knows_one_miracle():
    assert faults(priest("Warrior-monk", miracles=[AEGIS])) == []
    assert faults(priest("Warrior-monk", miracles=[AEGIS, "Divine Intuition"])) == ["one-miracle"]
