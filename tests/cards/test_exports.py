import csv
from io import StringIO
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from aarklash.cards import library
from aarklash.cards.affiliations import affiliation_named
from aarklash.cards.armies import Army, Card, UnitPlan
from aarklash.cards.army_files import army_as_data, as_toml, read_army
from aarklash.cards.exports import SUFFIXES, as_csv, export
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.haul import Knowledge
from aarklash.cards.importers.intake import read_all
from aarklash.cards.importers.texts import read_pasted
from aarklash.cards.profiles import Machine, Profile, Weapon
from aarklash.editions.lookup import knowledge_for, ruleset_for
from aarklash.kernel.errors import BadInput

NOTHING = Knowledge(lambda printed: True, [], {}, {}, editions=("c3", "evo", "c2", "ragnarok"))
AWKWARD = ["=1+1", "+1", "-", "@home", "'=x", '"Red"', "a;=b", "[b]Bold[/b]", "3 x INI 3", "Spells", "a, b", "Total"]
AWKWARD += ["Bravoure", "None", "two\nlines", " a\xa0b ", "Éloïse d'Ys", "St. Orn (2)", "a__b", "&amp;", "\x1b", "x2"]


def read_back(army, form, cost=lambda army: army.cost):
    [haul] = read_all([File(f"army{SUFFIXES[form]}", export(army, form, cost).encode())], "army", NOTHING)
    assert (haul.skipped, haul.warnings) == ([], [])
    return haul.armies[0]


def army_of(name):
    weapon = Weapon(name, 3, (12.5, 40, 60))
    one = Profile(name=name, people="alahan", cost=9, aim=0, abilities=(name, name), weapon=weapon, cult=name)
    namesake = Profile(name=name, people="dirz", cost=0, fear=3, aspects=(1, 0, 2), machine=Machine(turret=True))
    spell = Extra(kind=Kind.SPELL, name=name, text=name, facts=((name, name),), bearers=(name,), cost=0)
    cards = (Card(one, 5, (namesake,), spells=(name,), copies=(spell,)), Card(namesake, virtues=(name,), crew=(one,)))
    return Army(name=name, edition="c3", people="alahan", format=name, waived=(name,), cards=cards)


@pytest.mark.parametrize("form", SUFFIXES)
def test_every_starter_army_reads_back_with_no_library(form):
    armies = library.armies()[0].values()
    assert [read_back(army, form, ruleset_for(army.edition).edition.cost) for army in armies] == list(armies)


@pytest.mark.parametrize("form", SUFFIXES)
@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_name_reads_back(name, form):
    assert read_back(army_of(name), form) == army_of(name)


@settings(max_examples=60)
@given(st.text(min_size=1, max_size=12), st.sampled_from(list(SUFFIXES)))
def test_any_name_reads_back(name, form):
    assert read_back(army_of(name), form) == army_of(name)


@pytest.mark.parametrize("form", SUFFIXES)
def test_an_export_can_be_pasted(form):
    army = library.load_army("alahan-mystic-300")
    assert read_pasted(export(army, form, lambda army: army.cost), NOTHING).armies == [army]


@pytest.mark.parametrize("form", ["toml", "text", "csv"])
def test_an_export_keeps_what_the_book_leaves_to_a_card(form):
    army = library.load_army("alahan-mystic-300")
    card = replace(army.cards[0], figures=(("asp-str", 4.0),), summons=(("puppet", army.cards[1].fighter),))
    army = replace(army, cards=(card, *army.cards[1:]), affiliation=affiliation_named("Barony of Icquor"))
    assert read_pasted(export(army, form, lambda army: army.cost), NOTHING).armies == [army]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_no_cell_is_a_formula(name):
    rows = csv.reader(StringIO(export(army_of(name), "csv", lambda army: army.cost)))
    assert [text for row in rows for text in row if text.startswith(tuple("=+-@\t"))] == []


def test_an_armys_data_keeps_the_librarys_ids_and_tells_namesakes_apart():
    army = army_of("Twin")
    assert list(army_as_data(army)["fighters"]) == ["twin", "twin-2"]
    data = army_as_data(army, {army.cards[0].fighter: "club/twin", army.cards[0].copies[0]: "club/spell"})
    assert (list(data["fighters"]), list(data["extras"])) == (["club/twin", "twin"], ["club/spell"])
    assert read_army(Path("army.toml"), {}, as_toml(data).encode()) == army


def test_a_csv_reads_back_with_decimal_points_or_a_code_fence():
    army = army_of("Reeve")
    text = export(army, "csv", lambda army: army.cost).lstrip("\ufeff")
    rows = [[f"{one}.0" if one.isdigit() else one for one in row] for row in csv.reader(StringIO(text))]
    csv.writer(pointed := StringIO()).writerows(rows)
    for saved in (pointed.getvalue(), f"```csv\n{text}```\n"):
        [haul] = read_all([File("army.csv", saved.encode())], "army", NOTHING)
        assert (haul.armies, haul.skipped) == ([army], [])


@pytest.mark.parametrize("form", SUFFIXES)
def test_units_read_back_whatever_their_names(form):
    one = Profile(name="Guard", people="alahan", cost=9)
    names = [None, "Unit 2: INI 3 ATT 3 STR 3", "INI 3 ATT 3 STR 3", *AWKWARD]
    units = tuple(UnitPlan(name, number % 3 or None, number % 2 == 0) for number, name in enumerate(names))
    cards = [
        (Card(one, 9, unit=n, leaders=n % 3), Card(one, unit=n, chief=n == 1, army_standard=n < 2))
        for n in range(len(units))
    ]
    army = Army(name="Host", edition="ragnarok", people="alahan", cards=sum(cards, ()), units=units)
    assert read_back(army, form) == army


def edited(form, old, new):
    text = export(library.load_army("alahan-150"), form, lambda army: army.cost)
    assert old in text
    return read_all([File("a" + SUFFIXES[form], text.replace(old, new).encode())], "a", knowledge_for())[0]


@pytest.mark.parametrize("form", SUFFIXES)
def test_a_people_that_is_typed_over_with_a_capital_is_the_same(form):
    assert edited(form, "alahan", "Alahan").armies == [library.load_army("alahan-150")]


@pytest.mark.parametrize(
    ("form", "old", "new"),
    [("toml", "version = 1", "version = 2"), ("text", "Aarklash 1", "Aarklash 2"), ("csv", ",1\r\n", ",2\r\n")],
)
def test_an_export_of_a_newer_release_is_refused(form, old, new):
    with pytest.raises(BadInput, match="newer"):
        edited(form, old, new)


def test_no_formula_follows_a_semicolon_or_a_tab():
    assert as_csv([["a;=1", "\t+1", -1]]) == "\ufeffa;'=1,'\t'+1,-1\r\n"
