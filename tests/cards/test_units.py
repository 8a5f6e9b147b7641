"""Army files that list `[[units]]`."""

from pathlib import Path

import pytest

from aarklash.cards import library
from aarklash.cards.armies import UnitPlan
from aarklash.cards.army_files import army_as_data, as_toml, read_army
from aarklash.cards.importers.texts import read_pasted
from aarklash.editions.lookup import builder_for, knowledge_for, ruleset_for
from aarklash.kernel.errors import BadInput

SAMPLE = Path(__file__).parents[1] / "samples" / "army-units-v1.toml"


def read(old="", new=""):
    return read_army(
        Path("host.toml"), library.starter_fighters(), SAMPLE.read_text(encoding="utf-8").replace(old, new, 1).encode()
    )


def test_the_stored_sample_is_read_and_written_back():
    army = read()
    assert army.units == (UnitPlan("Ford guard", 4), UnitPlan(scattered=True), UnitPlan())
    facts = [(one.unit, one.count, one.leaders, one.chief) for one in army.cards]
    assert facts == [(0, 10, 0, False), (0, 1, 0, True), (0, 1, 0, False), (1, 6, 1, False), (2, 1, 0, False)]
    assert read_army(Path("copy.toml"), {}, as_toml(army_as_data(army)).encode()) == army


def test_a_saved_army_has_a_copy_of_each_independent():
    data = army_as_data(read(), library.ids())
    path = library.save_army("host", data | {"fighters": {"warden": data["fighters"]["warden"]}})
    assert read_army(path, {}) == read()


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ('"march-standard"', '"march-standart"', r"line 18, at units\[1\].independents\[2\].fighter: no fighter has"),
        ("chief =", "cheif =", r'line 15, .*independents\[1\].cheif: unknown key \(did you mean "chief"'),
        ('"scattered"', '"loose"', r"line 24, at units\[2\].formation: 'loose' is not one of close, scattered"),
        ("leader = true", "leader = 7", r"units\[2\]: it has 7 Leaders, and a count of only 6"),
        ("front = 4", "front = 0", r"line 11, at units\[1\].front"),
        ('edition = "ragnarok"', "", "must name its edition"),
        ("[fighters.warden]", '[[cards]]\nfighter = "warden"\n[fighters.warden]', "never both"),
    ],
)
def test_a_mistake_is_named_with_its_place(old, new, error):
    with pytest.raises(BadInput, match=error):
        read(old, new)


def test_a_skirmish_refuses_a_whole_host():
    with pytest.raises(BadInput, match="over the limit of 100 in Confrontation 3"):
        ruleset_for("c3").edition.cost(library.load_army("ragnarok-no-dan-kar-2000"))


def test_a_pasted_list_makes_units():
    text = "Unit: Van\n12 x Ford spearman\nYsolde of the Ford\nPosts: Commander-in-Chief\n"
    text += "Unit 2:\n6 x March bowman\nLeaders: 1"
    [army] = read_pasted(text, knowledge_for("ragnarok")).armies
    assert [(one.name, one.numbers, one.cost) for one in builder_for("ragnarok").check(army).units] == [
        ("Van", 13, 208),
        ("March bowman", 6, 112),
    ]
