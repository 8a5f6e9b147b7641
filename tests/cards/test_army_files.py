from pathlib import Path

import pytest

from aarklash import BadInput
from aarklash.cards.library import armies, fighters, load_army
from aarklash.editions.lookup import ruleset_for

SAMPLE = Path(__file__).parents[1] / "samples" / "army-v1.toml"
TEXT = SAMPLE.read_text(encoding="utf-8")
EDITION = ruleset_for("c3").edition


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "army.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_army(path)

    return read


def warnings(army):
    return [EDITION.words().say(warning) for warning in EDITION.warnings(army)]


def test_the_sample_of_format_1():
    army = load_army(SAMPLE)
    warden = army.cards[0].fighter
    assert (army.name, army.people, army.points, army.cost) == ("Patrouille du gué", "alahan", 300, 79)
    assert (warden.mov, warden.strength, warden.defence, warden.weapon.ranges) == (12.5, 4, 3, (20, 40, 60))
    assert army.cards[1].profiles == (fighters()["ford-spearman"],) * 3


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace(" = ", "\xa0= "),
        TEXT.replace('"alahan"', '"Alahan"').replace('"initiate"', '"Initiate"').replace("cost = 40", 'cost = "40"'),
        TEXT.replace("version = 1\n", ""),
        TEXT.replace("version = 1", 'version = "1"'),
        f"```toml\n{TEXT}```\n",
    ],
    ids=range(10),
)
def test_a_file_as_people_save_it_reads_the_same(read, saved):
    assert read(saved) == load_army(SAMPLE)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("att = 3", "atk = 3", r'line 24, at fighters.warden.atk: unknown key \(did you mean "att"'),
        ("att = 3", 'att = "three"', "line 24, at fighters.warden.att: expected a whole number, got text"),
        ("att = 3", "att = -1", "line 24, at fighters.warden.att: expected a whole number of at least 0"),
        ("mov = 12.5", "mov = nan", "line 22, at fighters.warden.mov"),
        ("mov = 12.5", "mov = 12,5", r"line 22.*decimals take a point"),
        ("cost = 40\n", "", 'line 16, at fighters.warden: the key "cost" is missing'),
        ('"initiate"', '"captain"', "line 19, at fighters.warden.rank: 'captain' is not one of irregular, regular"),
        ('"ford-spearman"', '"ford-spearmen"', r'line 13, at cards\[2\].fighter: .*did you mean "ford-spearman"'),
        ("count = 3", "count = 0", r"line 14, at cards\[2\].count"),
        ("count = 3", "count = 100", "101 fighters are over the limit of 100"),
        ("cou = 5", "cou = 5\nfear = 5", "cou or fear, never both"),
        ("[20, 40, 60]", "[60, 40, 20]", "at fighters.warden.weapon: ranges go from short to long"),
        ('"Bow"', "\u201cBow\u201d", "straight quotes"),
        ("version = 1", "version = 2", "line 1, at version: this Aarklash reads version 1"),
        ("points = 300", "points = " + "[" * 5000, "nested deeper"),
        ("points = 300", "a." * 5000 + "a = 1", "line 5: nested deeper"),
        ("points = 300", "#" * 2**20, "larger than the limit of 1 MB"),
        ("points = 300", "\0", "not a text file"),
    ],
    ids=lambda value: value[:20].replace("\0", ""),
)
def test_a_mistake_names_the_file_the_place_and_the_cause(read, old, new, message):
    with pytest.raises(BadInput, match=rf"army\.toml.*{message}"):
        read(TEXT.replace(old, new))


@pytest.mark.parametrize(
    ("lines", "size", "base"),
    [
        ('people = "Tir-Nâ-Bor"', "small", "infantry"),
        ('people = "wolfen"', "large", "creature"),
        ('people = "alahan"\nbase = "cavalry"', "large", "cavalry"),
        ('people = "no-dan-kar"\nabilities = ["Enormous"]', "very-large", "large-creature"),
        ('people = "acheron"\nbase = "creature"\nsize = "medium"', "medium", "creature"),
    ],
)
def test_size_and_base_follow_from_the_rest(read, lines, size, base):
    card = read(f'[[cards]]\nfighter = "one"\n[fighters.one]\ncost = 9\n{lines}').cards[0].fighter
    assert (card.size, card.base) == (size, base)


def test_what_is_not_enforced_is_named(read):
    army = read(TEXT.replace('"Bravery"', '"Whistling"'))
    assert warnings(army) == [
        'Warden of the ford has "Whistling", which the table does not enforce',
    ]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("points = 300", "points = 93", "costs 94 A.P., over its limit of 93"),
        ("points = 300", "points = 109", "Characters cost 55 A.P., over the limit of 54"),
        ("count = 3", "count = 15", "16 fighters, over the limit of 15"),
        ("count = 3", "count = 4", "a card stands for 3 fighters at most"),
        ("count = 1", "count = 2", "appears more than once"),
        ('"ford-spearman"', '"red-maw"', "Allies cost 132 A.P., over the limit of 90"),
        ("count = 1", 'staff = ["march-bowman"]', "the war-staff of Warden"),
    ],
)
def test_an_illegal_army_is_read_and_warned_of(read, old, new, problem):
    assert any(problem in warning for warning in warnings(read(TEXT.replace(old, new))))


def test_each_starter_people_has_a_legal_army_near_150_and_near_300():
    found, errors = armies()
    assert errors == []
    for people in ("alahan", "acheron", "wolfen", "no-dan-kar"):
        for points in (150, 300):
            army = found[f"{people}-{points}"]
            assert (army.people, army.points, warnings(army)) == (people, points, [])
            assert EDITION.cost(army) >= 0.93 * points


def test_a_broken_army_in_the_data_folder_hides_no_other(home):
    (home / "armies").mkdir(parents=True)
    (home / "armies" / "mine.toml").write_text(TEXT, encoding="utf-8")
    (home / "armies" / "broken.toml").write_text("name = ")
    found, errors = armies()
    assert found["mine"] == load_army("mine") == load_army(SAMPLE)
    assert len(errors) == 1 and "broken.toml" in errors[0]


def test_a_choice_may_be_written_with_capitals(read):
    [card] = read("""
        cards = [{ fighter = "wain", artefacts = ["Bell"] }]
        extras.Bell.kind = "Artefact"
        [fighters.wain]
        people = "alahan"
        cost = 30
        machine.access = "Rear"
        weapon = { name = "Gun", str = 9, ranges = [20, 40, 60], artillery = "Light" }
    """).cards
    assert (card.fighter.machine.access, card.fighter.weapon.artillery) == ("rear", "light")
    assert card.copies[0].kind == "artefact"
