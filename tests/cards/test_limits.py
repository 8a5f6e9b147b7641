"""Small cases of what `benchmarks/reader_limits.py` tries at full size. A slow one would take hours, not fail."""

import tracemalloc
from pathlib import Path

import pytest

from aarklash import BadInput
from aarklash.cards import library, shelves
from aarklash.cards.importers import workbooks
from aarklash.cards.importers.bundles import File, opened
from aarklash.cards.importers.intake import import_files, import_text
from aarklash.cards.stat_lines import read_stat_line
from aarklash.editions.lookup import knowledge_for
from aarklash.kernel.documents import Document
from aarklash.packs import find_packs
from tests.cards.bombs import book, lying, row, zipped

SAMPLES = Path(__file__).parents[1] / "samples"
HEAD = row(1, "Name", "Cost", "INI")


def imported(name, data):
    return import_files([File(name, data)], name, knowledge_for())


@pytest.mark.parametrize("text", ['"!".' * 99_999 + "a = 1", "a = { " + "a\t." * 99_999 + "a = 1 }"], ids=range(2))
def test_a_long_key_is_refused_before_it_is_parsed(text):
    with pytest.raises(BadInput, match="line 1: nested deeper than the limit of 20"):
        Document(Path("a"), text.encode())


def test_nesting_is_counted_and_prose_is_no_key():
    assert Document(Path("a"), b"a = " + b"[" * 20 + b"]" * 20).data
    assert Document(Path("a"), b'a = """\n' + b"He runs. " * 30 + b'"""').data
    with pytest.raises(BadInput, match="limit of 20"):
        Document(Path("a"), b"a = " + b"[" * 21 + b"]" * 21)


@pytest.mark.parametrize("parts", [{}, {"[Content_Types].xml": ""}])
def test_a_zip_is_unpacked_no_further_than_it_says(parts):
    data, knowledge = lying(zipped(parts | {"a.csv": bytes(8 * 2**20)}), 9), knowledge_for()
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="damaged"):
            import_files([File("a.xlsx", data)], "a", knowledge)
        assert tracemalloc.get_traced_memory()[1] < 4 * 2**20
    finally:
        tracemalloc.stop()


def test_names_in_zips_from_windows_and_from_a_mac():
    data = zipped({"in\\.git\\a.csv": "x", "in\\b.csv": "x", "gue??.csv": "x"}).replace(b"??.", "\u0301.".encode())
    assert [one.place for one in opened([File("a.zip", data)])] == ["a.zip/gu\xe9.csv", "a.zip/in/b.csv"]


@pytest.mark.parametrize(
    ("rows", "more", "cause"),
    [
        (row(2 * 10**9, "a"), {}, "cells and characters"),
        ('<row><c r="XFD1"/></row>' * 9, {}, "cells and characters"),
        ('<row><c t="s"><v>0</v></c></row>' * 9, {"shared": "a" * 20_000}, "cells and characters"),
        (" " * 50_000, {"sheets": 50}, "repeat each other"),
        ("", {"prolog": '<!DOCTYPE a [<!ENTITY b "c">]>'}, "not a workbook"),
    ],
    ids=range(5),
)
def test_a_small_workbook_that_stands_for_a_huge_one(monkeypatch, rows, more, cause):
    monkeypatch.setattr(workbooks, "MOST_CELLS", 100_000)
    with pytest.raises(BadInput, match=cause):
        imported("a.xlsx", book(HEAD + rows, **more))


def test_a_formula_is_read_by_its_result_and_reported_without_one():
    def card(number, formula):
        return row(number, "Guard", "9").replace("</row>", f"<c><f>1+2</f>{formula}</c></row>")

    report = imported("a.xlsx", book(HEAD + card(2, "") + card(5, "<v>3</v>") + card(6, "")))
    assert (library.fighters()["a/guard"].ini, ["=1+2" in one.reason for one in report.skipped]) == (3, [True, True])


@pytest.mark.parametrize("run", ["(", ".", '\\"'])
def test_a_long_run_of_one_sign_is_read_in_one_pass(run):
    card = "Guard: INI 3, ATT 3, RES 5, 9 AP; People: alahan"
    text = f'{card}\n2 x a{"(" * 1900}a\nCards (Aarklash 1)\n{card}; Abilities: "{run * 90_000}a'
    assert [one.reason[:19] for one in import_text(text, knowledge_for()).skipped] == [
        "pasted text, line 4",
        "pasted text, line 2",
    ]


def test_more_cannot_replace_a_field():
    with pytest.raises(BadInput, match="More is not"):
        read_stat_line('INI 3; More: {"people": 1}')


def test_many_armies_of_one_name_are_numbered_and_kept_once():
    def bring(*counts):
        armies = (f'name = "Patrol"\n[[cards]]\nfighter = "ford-spearman"\ncount = {count}' for count in counts)
        return import_files([File("a.toml", one.encode()) for one in armies], "a", knowledge_for()).armies

    assert bring(1, 2, 1) == ["patrol", "patrol-2", "patrol"]
    assert bring(3, 2) == ["patrol-3", "patrol-2"]


def test_an_army_that_names_a_fighter_in_french_is_saved():
    library.save_army("gue", {"cards": [{"fighter": "Lancier du gué"}]})
    assert library.load_army("gue").cards[0].fighter.name == "Ford spearman"


@pytest.mark.parametrize(
    ("sample", "name", "act"),
    [
        ("army-v1.toml", "armies/a.toml", lambda path: library.load_army("a")),
        ("army-v1.toml", "armies/a.toml", lambda path: library.save_army("a", library.load_army("alahan-150"))),
        ("pack-v1.toml", "packs/a.toml", lambda path: find_packs([path])),
        ("shelf-v1.json", "library/a.json", lambda path: imported("a.csv", b"Name,Cost,INI\nGuard,9,3")),
        ("shelf-v1.json", "library/a.json", lambda path: shelves.choose_costs("a", "printed")),
    ],
)
def test_a_file_of_a_newer_release_is_refused_and_left_alone(home, sample, name, act):
    old = (SAMPLES / sample).read_bytes().replace(b'"version": 1', b'"version":1')
    newer = old.replace(b"version = 1", b"version = 2\nnew = 1").replace(b'"version":1', b'"version":2')
    (path := home / name).parent.mkdir(parents=True)
    path.write_bytes(newer)
    with pytest.raises(BadInput, match="newer"):
        act(path)
    assert path.read_bytes() == newer
