from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from PIL import Image
from pypdfium2 import raw

from aarklash.cards.armies import Card
from aarklash.cards.extras import Extra, Kind
from aarklash.cards.library import army_files, load_army
from aarklash.cards.profiles import Access, Machine
from aarklash.editions.lookup import edition_of, ruleset_for
from aarklash.printing import army_pdf, print_army, wording
from tests.cli.inside import run, run_json
from tests.printing.armies import LONG_NAME, WORDS, army_of, fighter, wordy

C3 = edition_of(ruleset_for("c3"))
MM = 72 / 25.4
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
PICTURE = "a" * 16 + ".png"


def pages(army, what="both", paper="a4"):
    return list(pypdfium2.PdfDocument(army_pdf(C3, army, what, paper)))


def text_of(army, what="both"):
    return " ".join(word for page in pages(army, what) for word in page.get_textpage().get_text_range().split())


def boxes(page, kind):
    """Left, bottom, right and top, in millimetres."""
    return [[side / MM for side in one.get_bounds()] for one in page.get_objects(filter=[kind])]


def cuts(page):
    """The lines of the cut marks, which are the only paths outside the cards' frames."""
    paths = boxes(page, raw.FPDF_PAGEOBJ_PATH)
    left, top = min(box[0] for box in paths), max(box[3] for box in paths)
    xs = sorted((box[0] + box[2]) / 2 for box in paths if box[3] > top - 0.5)
    return xs, sorted((box[1] + box[3]) / 2 for box in paths if box[0] < left + 0.5)


def test_the_list_has_costs_profiles_and_rules():
    text = text_of(load_army("alahan-mystic-300"), "list")
    for part in (
        "Lanterns of the March",
        "Alahan · Confrontation 3",
        "With Arrow of Mana (15 A.P.), Mystical Galvanisation (12 A.P.)",
        "Crew: 2 \N{MULTIPLICATION SIGN} Ballista hand",
        "Ballista, STR 12, range 25/50/75 cm, light artillery",
        "structure 4; weight 3; crew 2",
        "Magic: Light; Hermetism",
        "cult of Arin; aura 12.5 cm",
        "MOV 10/20 INI 4 ATT 4 STR 6 DEF 4 RES 6",
        "Difficulty: His POW + 4",
    ):
        assert part in text
    # Printed, equipment, a spell, had by right, and given by a miracle.
    for rule in ("bravery", "sacred-weapon", "arrow-of-mana", "sequence", "dodge"):
        assert text.count(ruleset_for("c3").effects[rule].summary) == 1
    assert "Warnings" not in text


@pytest.mark.parametrize("name", army_files(own=False))
def test_the_cards_of_a_starter_army_add_up_and_each_fits_on_one(name):
    edition = ruleset_for((army := load_army(name)).edition).edition
    roll = edition.muster_roll(army)
    assert sum(entry.cost for entry in roll.entries) == roll.cost == edition.cost(army)
    printout = print_army(edition, army)
    profiles = sum(len({(entry.part, entry.profile) for entry in card}) for card in roll.cards)
    assert printout.cards == profiles + len({one for entry in roll.entries for one in entry.extras})
    assert printout.warnings == []


@pytest.mark.parametrize("paper", PAPERS)
def test_cards_measure_63_by_88_and_keep_their_text_inside(paper):
    sheet = pages(wordy(), "cards", paper)[0]
    assert [side / MM for side in sheet.get_size()] == pytest.approx(PAPERS[paper], abs=0.01)
    xs, ys = cuts(sheet)
    assert [x - xs[0] for x in xs] == pytest.approx([0, 63, 126, 189], abs=0.01)
    assert [y - ys[0] for y in ys] == pytest.approx([0, 88, 176, 264], abs=0.01)
    texts = [box for box in boxes(sheet, raw.FPDF_PAGEOBJ_TEXT) if box[3] > ys[0]]
    assert len(texts) > 150
    for left, bottom, right, top in texts:
        assert any(x + 3 < left and right < x + 60 for x in xs[:3])
        assert any(y + 2.5 < bottom and top < y + 85.5 for y in ys[:3])


@pytest.mark.parametrize("paper", PAPERS)
def test_the_list_keeps_within_its_margins_and_no_text_covers_another(paper):
    width, height = PAPERS[paper]
    for page in pages(wordy(), "list", paper):
        texts = boxes(page, raw.FPDF_PAGEOBJ_TEXT)
        for number, (left, bottom, right, top) in enumerate(texts):
            assert 15 < left <= right < width - 15
            assert 11 < bottom <= top < height - 15
            for other in texts[:number]:
                assert min(right, other[2]) - max(left, other[0]) < 0.4 or min(top, other[3]) < max(bottom, other[1])


@pytest.mark.parametrize("what", ["list", "cards"])
def test_long_names_and_texts_are_whole(what):
    text = text_of(wordy(), what)
    assert [word for word in text.split() if word.startswith("mot0")] == WORDS
    assert " ".join(LONG_NAME.split()) in text
    assert "W" * 200 in text.replace(" ", "")
    assert all(f"Talent{number:02}" in text for number in range(40))
    assert ("Spell · card 2 of" in text) == (what == "cards")


@pytest.mark.parametrize("what", ["list", "cards"])
def test_accents_and_markup_stay_as_written(what):
    text = text_of(army_of(Card(fighter("Œuf <b>&amp; {0}", equipment=("« é à ç œ ï » e\u0301 <br/> (\\",)))), what)
    assert "Œuf <b>&amp; {0}" in text
    assert "« é à ç œ ï » é <br/> (\\" in text


def test_polish_czech_greek_and_cyrillic():
    pytest.importorskip("pymupdf_fonts")
    assert "Żółć Řehoř Ωμέγα Волк" in text_of(army_of(Card(fighter("Żółć Řehoř Ωμέγα Волк"))), "list")


def test_a_character_that_the_font_lacks_is_printed_as_its_code():
    army = army_of(Card(fighter("龍 🐺 a\0b")), name="\n")
    assert "[U+9F8D] [U+1F43A] a[U+0000]b" in text_of(army, "list")
    assert print_army(C3, army).warnings[0].endswith("U+0000, U+9F8D, U+1F43A")


@pytest.mark.parametrize("what", ["list", "cards"])
def test_what_is_not_enforced_is_marked_and_has_its_own_text(what):
    copies = (
        Extra(kind=Kind.SPELL, name="Fog", cost=7, text="All is grey.", facts=(("difficulty", "8"),)),
        Extra(kind=Kind.SPELL, name="Arrow of Mana", text="It stings."),
    )
    mage = fighter(pow=4, abilities=("Juggler",))
    text = text_of(army_of(Card(mage, spells=("Fog", "Arrow of Mana"), copies=copies), points=10), what)
    assert "Juggler (not enforced)" in text
    assert "Spells: Fog (not enforced), Arrow of Mana" in text
    assert "8 Not enforced: the players apply it. All is grey." in text
    assert "Your card: It stings." in text
    assert ("over its limit of 10" in text) == (what == "list")


def test_own_cards_are_costed_and_one_that_plays_has_both_names():
    copies = (
        Extra(kind=Kind.SPELL, name="Fog", cost=7),
        Extra(kind=Kind.SPELL, name="Dard", plays_as="Arrow of Mana", cost=1),
    )
    text = text_of(army_of(Card(fighter(pow=4), count=2, spells=("Fog", "Dard"), copies=copies)), "list")
    assert "Each with Fog (7 A.P., not enforced), Dard (Arrow of Mana) (15 A.P.)" in text
    assert "20 A.P. each 84 A.P." in text
    assert "Total 84 A.P." in text


def test_a_picture_is_printed_and_a_bad_one_is_warned_of(home):
    army = army_of(Card(fighter(picture=PICTURE)))
    assert "Warden is printed without his picture" in print_army(C3, army).warnings[0]
    (home / "pictures").mkdir(parents=True)
    (home / "pictures" / PICTURE).write_bytes(b"\x89PNG\r\n\x1a\n cut short")
    assert PICTURE in print_army(C3, army).warnings[0]
    Image.new("LA", (40, 90)).save(home / "pictures" / PICTURE)
    assert print_army(C3, army).warnings == []
    assert len(boxes(pages(army, "cards")[0], raw.FPDF_PAGEOBJ_IMAGE)) == 1


def test_an_army_always_gives_the_same_file_even_from_threads():
    army = load_army("wolfen-mystic-300")
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(lambda _: army_pdf(C3, army), range(4)))) == 1


def test_the_command(tmp_path):
    out = tmp_path / "wolves.pdf"
    told = run_json("army", "print", "wolfen-150", "--what", "cards", "--paper", "Letter", "--out", out)
    document = pypdfium2.PdfDocument(out.read_bytes())
    assert (told["file"], told["pages"], told["warnings"]) == (str(out), len(document), [])
    assert document[0].get_size() == (612, 792)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--paper", "a3", "--out", "{}/army.pdf"), "a4 or letter"),
        (("--what", "all", "--out", "{}/army.pdf"), "list, cards or both"),
        (("--out", "{}/nowhere/army.pdf"), "cannot be written"),
        (("--out", "{}/army.toml"), "is not a PDF"),
    ],
)
def test_the_command_refuses(tmp_path, options, cause):
    (tmp_path / "army.toml").write_text("mine")
    done = run("army", "print", "wolfen-150", *(word.format(tmp_path) for word in options))
    assert (done.returncode, cause in done.stderr, "Traceback" in done.stderr) == (2, True, False)
    assert (tmp_path / "army.toml").read_text() == "mine"
    assert not (tmp_path / "army.pdf").exists()


def test_only_a_transport_has_an_access():
    assert "access" not in text_of(army_of(Card(fighter(machine=Machine(structure=4)))))
    wagon = fighter(machine=Machine(structure=4, access=Access.REAR), abilities=("Transport/4",))
    assert "structure 4; access by the rear" in text_of(army_of(Card(wagon)))


def test_each_kind_of_rule_has_a_heading():
    assert all(wording.say(f"heading.{kind}") for kind in wording.KINDS)


def test_a_miracle_that_is_not_enforced_prints_its_cult_and_aspects():
    dew = Extra(kind=Kind.MIRACLE, name="Dew", paths=("merin",), aspects=(1, 0, 2))
    text = text_of(army_of(Card(fighter(), miracles=("Dew",), copies=(dew,))), "list")
    assert "Cult: Merin · Aspects: Creation 1, Alteration 0, Destruction 2" in text


def test_an_army_of_units_has_a_conscription_sheet():
    pdf = army_pdf(ruleset_for("ragnarok").edition, load_army("ragnarok-alahan-1000"), "list")
    text = " ".join(pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range().split())
    for words in ("Wound levels", "Combat dice", "Ysolde of the Ford (Commander-in-Chief)", "Dawn lancer (Leader)"):
        assert words in text
    assert "Numbers 3 · close formation, 3 wide · rank category 2 · Domination Factor 6" in text
