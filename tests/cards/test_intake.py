import pytest

from aarklash.cards import library, shelves
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.intake import import_files, import_path, import_text
from aarklash.editions.lookup import knowledge_for
from aarklash.kernel.errors import BadInput

CARDS = "Name,People,Cost,Other cost,INI,ATT\nReed hand,alahan,9,11,3,3\n"


def bring(files, costs=None):
    return import_files([File(name, text.encode()) for name, text in files.items()], "drop", knowledge_for(), costs)


def stored(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def test_a_mixed_folder_loses_nothing_and_adds_nothing_the_second_time(tmp_path, home):
    (folder := tmp_path / "club").mkdir()
    files = {"club.csv": CARDS, "a.csv": "Count,Name\n1,Reed hand", "b.txt": "2 x Reed hand", "notes.txt": "Buy glue"}
    for name, text in (files | {"own.toml": '[fighters.x]\npeople = "dirz"\ncost = 5'}).items():
        (folder / name).write_text(text)
    first = import_path(folder, knowledge_for(), "other")
    assert (first.added, first.armies, first.sources, first.skipped) == (2, ["a", "b"], ["club", "own-file"], [])
    assert any("notes.txt" in warning for warning in first.warnings)
    assert library.load_army("b").cost == 22
    before, again = stored(home), import_path(folder, knowledge_for())
    assert (again.added, again.unchanged, again.armies, stored(home)) == (0, 2, ["a", "b"], before)


def test_a_changed_source_says_what_changed_and_what_went():
    bring({"club.csv": CARDS + "Old hand,alahan,9,,3,3"})
    report = bring({"club.csv": CARDS.replace(",9,", ",10,")})
    assert (report.changed, report.removed) == (1, 1)
    assert "Old hand" in report.warnings[-1]


def test_an_army_never_takes_the_place_of_another():
    assert bring({"alahan-150.txt": "1 x Ford spearman"}).armies == ["alahan-150-2"]
    assert bring({"alahan-150.txt": "2 x Ford spearman"}).armies == ["alahan-150-3"]


def test_a_failure_leaves_everything_as_it_was(home):
    bring({"club.csv": CARDS})
    (home / "armies").write_text("in the way")
    before = stored(home)
    with pytest.raises(BadInput, match="armies"):
        bring({"club.csv": CARDS.replace(",9,", ",10,"), "new.csv": CARDS, "list.txt": "1 x Ford spearman"})
    assert stored(home) == before


def test_importing_again_mends_a_damaged_shelf():
    bring({"club.csv": CARDS})
    shelves.path_of("club").write_text("{")
    assert bring({"club.csv": CARDS}).added == 1


def test_a_lone_sheet_brings_no_neighbour(tmp_path):
    for name in ("one.csv", "two.csv"):
        (tmp_path / name).write_text(CARDS)
    assert import_path(tmp_path / "one.csv", knowledge_for()).sources == ["one"]


def test_pasted_cards_add_up():
    for text in ("INI 1, ATT 1, STR 1", "INI 2, ATT 2, STR 2", "INI 1, ATT 1, STR 1"):
        import_text(text, knowledge_for())
    assert [one.ini for one in shelves.shelf("pasted").fighters.values()] == [1, 2]


def test_an_army_of_an_unknown_edition_is_saved_with_a_warning():
    pasted = import_text("Edition: c9\n2 x Ford spearman", knowledge_for())
    filed = bring({"a.toml": 'edition = "c9"\n[[cards]]\nfighter = "ford-spearman"'})
    for report in (pasted, filed):
        assert report.armies
        assert 'the edition "c9" cannot be played' in report.warnings[0]
    assert not import_text("Edition: C3\n2 x Ford spearman", knowledge_for()).warnings
