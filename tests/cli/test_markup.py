"""Markup in every name stays text, in each kind of output."""

import csv
import re
from io import StringIO

import pypdfium2
import pytest

from aarklash.lab import changes, matrix
from aarklash.lab.designing import Terms
from aarklash.lab.kinds import findings
from aarklash.lab.reports import as_csv, as_html
from aarklash.packs import find_packs
from aarklash.printing.notices import Listing, Slip, notices_pdf
from tests.cli.inside import run
from tests.lab.making import by_cost, made_up, played
from tests.lab.test_files import Page

MARKUP = "=1<b>[/i]{0}&lt;;@x"
# As TOML writes them: an escape code, an 8-bit one, a reversal of the line, and a letter that the font lacks.
CODES = r"\u001b[2J\u009b\u202e龍"
NAMED = ("Army", "Guard", "Bow", "Knack", "Gear", "Charm", "Pack", "Table")


def name(what):
    return f'"{MARKUP}{what}{CODES}"'


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    army = f"""name = {name("Army")}
people = "alahan"
points = 10
[[cards]]
fighter = "guard"
artefacts = [{name("Charm")}]
[fighters.guard]
name = {name("Guard")}
cost = 12
mov = 15
att = 3
aim = 3
weapon = {{name = {name("Bow")}, str = 3, ranges = [10, 20, 30]}}
abilities = [{name("Knack")}]
equipment = [{name("Gear")}]
"""
    pack = f'name = {name("Pack")}\n[rules.soft]\nname = "Soft"\ntext = "Tougher."\neffects = ["RES +1"]\n'
    table = f"name = {name('Table')}\nlength = 60\nwidth = 40\n"
    for key, text in (("=a", army), ("@b", army), ("pack", pack), ("table", table)):
        (tmp_path / f"{key}.toml").write_text(text, encoding="utf-8")
    return tmp_path


@pytest.fixture
def studies(files):
    terms = Terms(seed=1, games=40, stops=False, tables=["table.toml", "open-ground"], packs=find_packs(["pack.toml"]))
    designs = (
        changes.design("=a.toml", terms._replace(against=["=a.toml", "@b.toml"]), "1", ["att=4"]),
        matrix.design(["=a.toml", "@b.toml"], terms),
    )
    return [findings(played(one, files, made_up(by_cost))) for one in designs]


def names_in(text):
    return {what for what in NAMED if MARKUP + what in text}


def test_in_the_terminal(files, studies, monkeypatch):
    monkeypatch.setenv("COLUMNS", "400")
    game = "=a.toml @b.toml --games 1 --seed 0 --bots random --table table.toml --pack pack.toml --save ."
    shown = ""
    for words in (
        *(f"simulate {game}", "replay game-0.json --log", "lab report study.json", "odds matchup =a.toml @b.toml"),
        *("army check =a.toml", "army export =a.toml --as text", "army export =a.toml --as csv"),
        *("library import =a.toml", "library list --search guard", "army list", "pack install pack.toml", "pack list"),
        "army list \x1b[2J",
    ):
        done = run(*words.split(" "), terminal=True)
        assert ("=1" in done.stdout + done.stderr) == (done.returncode != 2) == (words != "army list \x1b[2J"), (
            done.stderr
        )
        shown += done.stdout + done.stderr
    # An export writes names in its own quoted form.
    assert names_in(shown) >= set(NAMED) - {"Bow", "Gear"} and "xBow" in shown and "xGear" in shown
    # Rich's own codes are for bold type and the progress bar.
    assert not re.search("\x1b\\[2J|[\x9b\u202e]", shown)


def test_in_the_report(studies):
    pages = [Page(as_html(found)) for found in studies]
    assert names_in("".join(page.text for page in pages)) == set(NAMED) - {"Bow", "Gear"}
    assert not any("b" in page.tags for page in pages)
    # A reversal in a name would turn the figures after it round.
    assert not re.search("[\x1b\x9b\u202e]", "".join(map(as_html, studies)))


def test_in_a_spreadsheet(studies):
    for found in studies:
        sheet = as_csv(found).removeprefix("\ufeff")
        assert "'=1<b>[/i]{0}&lt;;'@xArmy" in sheet
        # An English spreadsheet parts cells at commas, and a French one at semicolons.
        cells = [cell for mark in ",;" for row in csv.reader(StringIO(sheet), delimiter=mark) for cell in row]
        assert not [cell for cell in cells if re.match(r"[=+@]|-\D", cell)]
    army = list(csv.reader(StringIO(run("army", "export", "=a.toml", "--as", "csv").stdout)))
    assert any("Guard" in cell for row in army for cell in row)
    assert not [cell for row in army for cell in row if cell.startswith(tuple("=+-@"))]


def read(pdf):
    document = pypdfium2.PdfDocument(pdf)
    text = "".join(page.get_textpage().get_text_range() for page in document)
    return "".join(text.split()), document.get_metadata_value("Title")


def test_in_a_pdf(files):
    done = run("army", "print", "=a.toml", "--pack", "pack.toml", "--out", "army.pdf")
    text, title = read((files / "army.pdf").read_bytes())
    assert names_in(text) == set(NAMED) - {"Table"} and title.startswith(MARKUP)
    assert "Guard[U+001B][2J[U+009B][U+202E][U+9F8D]" in text and "U+9F8D" in done.stderr
    army, guard, table, pack = (MARKUP + what for what in ("Army", "Guard", "Table", "Pack"))
    listing, slip = Listing(table, "", [1], [["Name"], [guard]]), Slip("", "", (pack, "龍"), ("a", "b", "c", "d"))
    text, _ = read(notices_pdf(army, [listing], [slip]))
    assert names_in(text) == {"Army", "Guard", "Table", "Pack"} and "[U+9F8D]" in text
    assert read(notices_pdf(army, [], [])) == (army, army)
