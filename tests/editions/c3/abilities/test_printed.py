import pytest

from aarklash.editions.lookup import ruleset_for
from tests.stage import bow, profile

CARDS = ruleset_for("c3").edition.cards
MAGICIAN = {"magician": 0, "mastery-of-the-arcana": 0, "sequence": 1}
WARRIOR = {"sequence": 2, "counter-attack": 0, "master-strike": 0}


def has(line="", **fields):
    return {borne.effect: borne.x for borne in CARDS.read(profile(line, **fields)).effects}


@pytest.mark.parametrize(
    ("printed", "effect", "x"),
    [
        ("Hard-boiled", "hard-boiled", 0),
        (" HARD BOILED. ", "hard-boiled", 0),
        ("hardboiled", "hard-boiled", 0),
        ("Counterattack", "counter-attack", 0),
        ("Undead", "living-dead", 0),
        ("Sacred armor", "sacred-armour", 0),
        ("Master archer", "master-archer", 0),
        ("Master crossbowman", "master-archer", 0),
        ("Master archer/crossbowman", "master-archer", 0),
        ("Leadership/10", "leadership", 10),
        ("Leadership/12.5", "leadership", 12.5),
        ("leadership / 12,5 cm", "leadership", 12.5),
        ("LEADERSHIP/10 CM", "leadership", 10),
        ("War cry 5", "war-cry", 5),
        ("Regeneration/5+", "regeneration", 5),
        ("Target/+1", "target", 1),
        ("Mutagenic/-1", "mutagenic", -1),
        ("Mutagenic/\u22121", "mutagenic", -1),
        ("Mutagenic/\u20131", "mutagenic", -1),
        ("Mutagenic", "mutagenic", 0),
        ("Sequence", "sequence", 1),
        ("Master strike", "master-strike", 0),
        ("Implacable", "implacable", 1),
    ],
)
def test_a_printed_name_is_read(printed, effect, x):
    borne = CARDS.parse(printed)
    assert (borne.effect, borne.x, borne.printed) == (effect, x, True)


@pytest.mark.parametrize(
    "printed",
    [
        "Juggling",
        "Immunity/Taxes",
        "Leadership",
        "Leadership/X",
        "Regeneration/4.5",
        "Brutal/2",
        "Fury",
        "Rout",
        "/",
        ".",
    ],
)
def test_a_name_that_is_not_understood_is_reported_and_does_nothing(printed):
    assert CARDS.read(profile(printed)) == ((), (printed,))


def test_equipment_is_read_and_plain_gear_is_not_reported():
    reading = CARDS.read(profile(equipment=["Helmet", "Sword-axe"]))
    assert ([borne.effect for borne in reading.effects], reading.unknown) == (["sword-axe"], ())


def test_an_ability_printed_twice_counts_once():
    assert len(CARDS.read(profile("Born killer, born-killer")).effects) == 1


@pytest.mark.parametrize(
    ("line", "fields", "effects"),
    [
        ("", {}, WARRIOR),
        ("AIM 3", {}, WARRIOR),
        ("AIM 0", {"weapon": bow()}, {**WARRIOR, "assault-fire": 0, "rapid-reloading": 0}),
        ("POW 4", {}, MAGICIAN),
        ("POW 4, AIM 3", {"weapon": bow()}, MAGICIAN),
        ("", {"aspects": (1, 0, 0)}, {"faithful": 0, "piety": 2, "sequence": 1}),
        ("POW 4, Warrior-mage", {}, {**WARRIOR, "magician": 0, "warrior-mage": 0}),
        ("Warrior-monk", {"aspects": (1, 0, 0)}, {**WARRIOR, "faithful": 0, "warrior-monk": 0}),
    ],
)
def test_what_each_kind_of_character_has_by_right(line, fields, effects):
    assert has(line, character=True, **fields) == effects


@pytest.mark.parametrize(
    ("line", "effects"),
    [
        ("AIM 3", {}),
        ("POW 4", {"magician": 0}),
        ("POW 4, Warrior-mage", {"magician": 0, "warrior-mage": 0, "counter-attack": 0}),
        ("Warrior-monk", {"warrior-monk": 0, "counter-attack": 0}),
    ],
)
def test_among_troops_only_fighting_mystics_have_anything_by_right(line, effects):
    assert has(line, weapon=bow()) == effects


@pytest.mark.parametrize(
    ("line", "effect", "x"),
    [
        ("Sequence", "sequence", 3),
        ("Sequence/4", "sequence", 4),
        ("POW 4, Sequence", "sequence", 2),
        ("Counter-attack", "counter-attack", 1),
        ("POW 4, Counter-attack", "counter-attack", 0),
        ("Master strike/3", "master-strike", 3),
    ],
)
def test_printing_betters_what_a_character_has_by_right(line, effect, x):
    assert has(line, character=True)[effect] == x


def test_what_a_character_has_by_right_is_not_printed():
    effects = CARDS.read(profile("Sequence", character=True)).effects
    assert [borne.effect for borne in effects if borne.printed] == ["sequence"]


@pytest.mark.parametrize("printed", ["Leadership/10", "Leadership 10", "LEADERSHIP / 10 cm"])
def test_a_title_follows_leadership_however_it_is_spelt(printed):
    assert "lord-of-the-dead" in has(printed, people="acheron")
