import pytest

from aarklash.cards.importers.texts import read_pasted
from aarklash.cards.profiles import Profile
from aarklash.cards.stat_lines import read_stat_line
from aarklash.editions.lookup import knowledge_for
from aarklash.kernel.errors import BadInput
from tests.manual import blocks

WARDEN = "Warden: MOV 12.5, INI 3, ATT 3, STR 4, DEF 2, RES 5, COU 4, Hard-boiled, War cry/5, 25 AP"


def pasted(text):
    return read_pasted(text, knowledge_for())


def cards(haul):
    return [(card.count, card.fighter.name, *card.extras) for card in haul.armies[0].cards]


def test_a_bare_stat_line():
    one = read_stat_line("INI 3, ATT 3, STR 4, DEF 2, RES 5, Hard-boiled, Bow/STR 3, 20-40-60, AIM 2")
    assert (one.ini, one.strength, one.res, one.abilities, one.weapon.strength) == (3, 4, 5, ("Hard-boiled",), 3)


@pytest.mark.parametrize(
    "text",
    [
        WARDEN,
        "Warden (25 PA) - MOU 12,5 INI 3 ATT/FOR 3/4 DÉF/RÉS 2/5 TIR - COU 4. Dur à cuire. Cri de guerre/5.",
        "[b]Warden[/b]\nmov:12.5 | ini:3 | att:3-4\nDEF 2 / RES 5 / COU 4\nAbilities: Hard-boiled, War cry/5\n25 pts",
    ],
)
def test_ways_to_write_a_card(text):
    assert list(pasted(text).fighters.values()) == [read_stat_line(WARDEN)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("Spearman", "not a stat line"), ("INI 3, INI 4", "twice"), ("INI 300", "at most 99"), ("ATT -1", "0 or more")],
)
def test_a_bad_stat_line(text, cause):
    with pytest.raises(BadInput, match=cause):
        read_stat_line(text)


@pytest.mark.parametrize(
    "line",
    [
        "3 x Ford spearman",
        "3x ford spearmen",
        "- Ford spearman x3 (39 AP)",
        "[list][*][b]3 Ford spearmen[/b] - 39 pts[/list]",
        "1. Ford spearman (x3) [39]",
        "\u2022 3 \xd7 Ford\xa0spearman : 13 PA",
    ],
)
def test_ways_to_write_a_line_of_a_list(line):
    haul = pasted(line)
    assert (cards(haul), haul.warnings, haul.skipped) == ([(3, "Ford spearman")], [], [])


def test_a_forum_list():
    haul = pasted("""[size=4]Saturday patrol (300 AP)[/size]
        ------
        Lantern scholar with Arrow of Mana
          - Mystical Galvanisation
        5 x March bowmn
        1 x Hxrxn rxder
          Spells: Arrow of Mana
        Total: 250 AP""")
    scholar = (1, "Lantern scholar", "Arrow of Mana", "Mystical Galvanisation")
    assert cards(haul) == [scholar, (3, "March bowman"), (2, "March bowman")]
    assert (haul.armies[0].name, haul.armies[0].points, haul.armies[0].people) == ("Saturday patrol", 300, "alahan")
    assert 'pasted text, line 5: "March bowmn" is read as "March bowman"' in haul.warnings
    assert 'did you mean "Heron rider"' in haul.skipped[0].reason and "line 7" in haul.skipped[1].reason


def test_a_list_may_spell_out_its_cards():
    assert cards(pasted(f"2 x {WARDEN}\n1 x Warden")) == [(2, "Warden"), (1, "Warden")]


@pytest.mark.parametrize(("text", "cause"), [("Hello", "holds no stat line"), ("999 x Ford spearman", "limit of 100")])
def test_refusals(text, cause):
    with pytest.raises(BadInput, match=cause):
        pasted(text)


def test_the_documented_texts():
    card, army = map(pasted, blocks("docs/importing.md", "text"))
    assert (len(card.fighters), len(cards(army)), card.warnings, army.skipped) == (1, 3, [], [])


def test_the_cost_picks_among_variants_of_a_card():
    guards = {f"club/g{cost}": Profile(name=f"Guard ({cost}) Pike", people="alahan", cost=cost) for cost in (8, 9)}
    haul = read_pasted("2 x Guard (18 AP)\n1 x Guards", knowledge_for()._replace(fighters=guards))
    assert cards(haul) == [(2, "Guard (9) Pike"), (1, "Guard (8) Pike")]
    assert "write the id for club/g9" in haul.warnings[-1]
