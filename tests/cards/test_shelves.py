import shutil
import tomllib
from pathlib import Path

import pytest

from aarklash.cards import library, shelves, updates
from aarklash.kernel.errors import BadInput

SAMPLE = Path(__file__).parents[1] / "samples" / "shelf-v1.json"
PATROL = {"name": "Patrol", "cards": [{"fighter": "club/reed-archer", "artefacts": ["Reed whistle"]}], "points": None}


@pytest.fixture(autouse=True)
def club(home):
    (home / "library").mkdir(parents=True)
    return Path(shutil.copy(SAMPLE, home / "library" / "club.json"))


def test_a_shelf_of_version_1_is_read_with_its_choice_of_costs():
    archer = library.fighters()["club/reed-archer"]
    assert (archer.cost, archer.other_cost, archer.mov, archer.weapon.strength) == (19, 17, 12.5, 3)
    shelves.choose_costs("club", "printed")
    assert (library.fighters()["club/reed-archer"].cost, library.extras()["club/reed-whistle"].cost) == (17, 4)


@pytest.mark.parametrize(
    ("text", "cause"), [("{", "damaged"), ("", "empty"), ('{"format": "aarklash-shelf", "version": 2}', "newer")]
)
def test_a_bad_shelf_is_named_and_spares_the_others(club, text, cause):
    club.with_name("bad.json").write_text(text)
    found, [error] = shelves.shelves()
    assert [one.source for one in found] == ["club"]
    assert "bad.json" in error and cause in error


def test_a_saved_army_outlives_its_source():
    library.save_army("patrol", PATROL)
    before = library.load_army("patrol")
    with pytest.raises(BadInput, match='did you mean "club"'):
        shelves.remove("clubs")
    shelves.remove("club")
    assert library.load_army("patrol") == before
    assert before.cards[0].copies[0].cost == 6


def test_changes_are_shown_by_field_and_taken_only_when_asked():
    path = library.save_army("patrol", PATROL)
    library.save_army("patrol", library.load_army("patrol"))
    path.write_text("# For Saturday\n" + path.read_text())
    assert updates.changes(tomllib.loads(path.read_text())) == []
    shelves.choose_costs("club", "printed")
    found = updates.changes(tomllib.loads(path.read_text()))
    costs = [(one.id, one.saved, one.library) for one in found if one.field == "cost"]
    assert costs == [("club/reed-archer", 19, 17), ("club/reed-whistle", 6, 4)]
    assert library.load_army("patrol").cost == 19
    updates.update_file(path)
    assert library.load_army("patrol").cost == 17
    assert path.read_text().startswith("# For Saturday")
    assert updates.changes(tomllib.loads(path.read_text())) == []


@pytest.mark.parametrize("key", ["", "../out", "a/b", "con", "x" * 201, ".hidden"])
def test_an_unsafe_id_is_refused(key):
    with pytest.raises(BadInput, match="cannot be the id"):
        library.save_army(key, PATROL)


def test_a_starter_army_is_never_touched():
    starter = library.load_army("alahan-150")
    with pytest.raises(BadInput, match="starter army"):
        library.delete_army("alahan-150")
    library.save_army("alahan-150", PATROL)
    library.delete_army("alahan-150")
    assert library.load_army("alahan-150") == starter
