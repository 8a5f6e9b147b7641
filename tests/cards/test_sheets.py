from io import BytesIO

import pytest
from openpyxl import Workbook

from aarklash.cards.importers import grids
from aarklash.cards.importers.bundles import File
from aarklash.cards.importers.sheets import read_file
from aarklash.cards.templates import template
from aarklash.editions.lookup import knowledge_for
from aarklash.kernel.errors import BadInput

ENGLISH = """Name,People,Rank,Cost,MOV,INI,ATT,STR,DEF,RES,AIM,COU,DIS,Abilities,Weapon,Weapon STR,Ranges
Archer émérite,alahan,veteran,17,12.5,3,2,3,2,4,4,4,3,"Bravery, Leadership/10",Arc,3,20-40-60
"""
FRENCH = """Mes cartes;;

COÛT (PA);nom;Peuple;Rang;MOU;INI;ATT/FOR;DÉF/RÉS;TIR;COU;PEUR;DIS;Compétences;Équipement
;;;;
17,0; Archer émérite ;Lions d'Alahan;Vétéran;12,5;3;2/3;2/4;4;4;0;3;Bravoure. Commandement/10.;Arc/FOR 3, 20-40-60
""".replace("\n", "\r\n")


def read(data, name="cards.csv"):
    return read_file(File(name, data.encode() if isinstance(data, str) else data), knowledge_for())


def workbook(**sheets):
    book, out = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "mac-roman", "cp850"])
@pytest.mark.parametrize("separator", ";\t|")
def test_a_french_sheet_as_saved_reads_as_a_clean_english_one(encoding, separator):
    haul = read(FRENCH.replace(";", separator).encode(encoding))
    assert haul == read(ENGLISH)
    archer = haul.fighters["cards/archer-emerite"]
    assert (archer.mov, archer.weapon.ranges, haul.warnings) == (12.5, (20, 40, 60), [])


def test_a_heading_may_have_its_unit_in_wide_brackets():
    assert read(FRENCH.replace("(PA)", "\uff08PA\uff09")) == read(ENGLISH)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_the_template_imports_cleanly(suffix):
    haul = read(template(suffix), f"cards{suffix}")
    assert ([one.cost for one in haul.fighters.values()], haul.skipped, haul.warnings) == ([17, 40], [], [])


def test_each_bad_row_and_guess_is_named_with_its_place():
    haul = read("Name,Cost,INI,ATT,Abilities,Colour\nGood,,3,3,Juggler,red\nBad,9,lots,3\nHuge,9,3,300\nA,9,1,1,,,x\n")
    assert [one.name for one in haul.fighters.values()] == ["Good"]
    assert [one.reason.split(";")[0] for one in haul.skipped] == [
        'cards.csv, row 3: INI is "lots", which is not a number of 0 or more',
        "cards.csv, row 4: ATT: expected a whole number of at most 99",
        "cards.csv, row 5: more cells than headings",
    ]
    assert all(word in " ".join(haul.warnings) for word in ("Colour", "Juggler", "no cost", "no people"))


def test_numbers_as_spreadsheets_write_them_and_a_total():
    haul = read("Name,Cost,MOV,INI,ATT\nA,\uff11\uff17,1.25E+01,3,\nTotal,17,12.5,3,0")
    assert [(one.cost, one.mov) for one in haul.fighters.values()] == [(17, 12.5)]
    assert "cards.csv, row 2: no ATT is given, so it is 0" in haul.warnings


def test_a_workbook_with_cards_an_army_and_notes():
    cards = [["Name", "People", "Cost", "INI", "ATT"], ["Reed hand", "alahan", 9.0, 3, 3], ["Sum", "", "=1+1", 3, 3]]
    army = [["Saturday"], ["Qty", "Name"], [2, "Reed hand"], [1, "ford spearmen"], [1, "Ford spxxrxan"]]
    haul = read(workbook(Army=army, Cards=cards, Notes=[["Buy glue"]]), "club.xlsx")
    assert haul.armies[0].name == "Saturday"
    assert [one.name for one in haul.armies[0].profiles] == ["Reed hand", "Reed hand", "Ford spearman"]
    assert '"=1+1"' in haul.skipped[0].reason and 'did you mean "Ford spearman"' in haul.skipped[1].reason
    assert 'club.xlsx, sheet "Notes": not read, since it has no row of headings' in haul.warnings


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", "a,b\n1,2", "no row of headings"),
        ("a.csv", "", "empty"),
        ("a.csv", "Name,Cost\n", "no cards below"),
        ("a.csv", 'Name,Cost,INI\n"Open,1,1\nNext,1,1\n', "row 2: a quote is never closed"),
        ("a.csv", "Name,Cost,INI\n" + "A,1,1\n" * (grids.MOST_ROWS + 1), "limit of 20000"),
        ("a.xlsx", b"PK\x03\x04 cut short", "not a workbook"),
        ("a.xls", b"\xd0\xcf", "save it as"),
    ],
    ids=range(7),
)
def test_refusals(name, data, cause):
    with pytest.raises(BadInput, match=f"{name}.*{cause}"):
        read(data, name)
