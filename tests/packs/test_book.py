"""How much of the book a pack can say."""

import re
from pathlib import Path

import pytest

from aarklash.editions.lookup import edition_ids, edition_of
from aarklash.kernel.errors import BadInput
from aarklash.packs.files import PackFile
from aarklash.packs.sections import house_rules
from aarklash.packs.writing import Writer, starting_point

OWN = "Aarklash's own"


def read_back(edition, text):
    return house_rules(edition, [PackFile(Path("card.toml"), text.encode()).pack])


def said(effects):
    """Those that are equal once they have been written as a pack and read again."""
    writer, equal = Writer(edition_of("c3")), []
    for effect in effects:
        text = writer.pack(effect)
        if not writer.left_out and read_back("c3", text).effects[effect.id] == effect:
            equal.append(effect)
    return equal


def test_a_pack_can_say_half_of_the_books_spells_and_miracles():
    powers = [one for one in edition_of("c3").effects if one.kind in ("spell", "miracle") and one.group != OWN]
    chapters = [one for one in powers if not one.listed_as]
    equal = said(chapters)
    print(f"{len(equal)} of {len(chapters)} in the grimoires and litanies")
    assert 2 * len(equal) >= len(chapters) > 120
    assert re.search(
        rf"\b{len(equal)} of the {len(chapters)}\b",
        (Path(__file__).parents[2] / "docs/packs.md").read_text(encoding="utf-8"),
    )


def test_a_card_that_is_edited_is_no_longer_equal():
    book = edition_of("c3").effect_of
    text = starting_point(edition_of("c3"), "Brutal").replace("re-rolls 5", "re-rolls 4")
    assert read_back("c3", text).effects["brutal"].pieces != book("Brutal").pieces


def test_a_card_with_code_says_what_is_left_out():
    assert "Part is left out of: effects." in starting_point(edition_of("c3"), "ardent heart")


def test_an_unknown_card_gets_a_suggestion():
    with pytest.raises(BadInput, match='did you mean "Arrow of Mana"'):
        starting_point(edition_of("c3"), "Arow of mana")


@pytest.mark.parametrize("edition", edition_ids())
def test_the_wound_table_reads_back(edition):
    book = edition_of(edition)
    assert read_back(edition, starting_point(book, "Wound Table")).wound_table == book.wound_table()[1]
