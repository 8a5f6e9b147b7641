import pytest

from aarklash.kernel.language import translations
from tools.catalogues import held, wanted
from tools.placeholders import mismatch

MEND = "run `python -m tools.catalogues`, and translate what it adds"


@pytest.fixture(scope="module")
def french():
    return held("fr")


def test_each_translation_has_the_placeholders_of_its_english(french):
    faults = {english: mismatch(english, one.string) for (_, english), one in french.items() if one.string}
    assert {english: fault for english, fault in faults.items() if fault} == {}


def test_none_is_fuzzy(french):
    assert [key for key, one in french.items() if one.fuzzy] == []


def test_the_product_reads_what_babel_reads(french):
    assert translations("fr") == {
        "\x04".join(filter(None, key)): one.string for key, one in french.items() if one.string
    }


def test_the_catalogues_agree_with_the_source(french):
    entries = wanted(french)
    official = {key: uses[0].official for key, uses in entries.items() if uses[0].official and key in french}
    assert len(official) > 300
    assert {key: french[key].string for key in official} == official
    assert [key for key in entries if key not in french or not french[key].string] == [], MEND
    assert [key for key in french if key not in entries] == [], MEND


@pytest.mark.parametrize(
    ("translation", "fault"),
    [
        ("{cm:cm} pour {subject:who}", None),
        ("{subject} fait {cm:cm}", "lacks {subject:who}, adds {subject}"),
        ("{subject:who} avance", "lacks {cm:cm}"),
        ("{subject:who} fait {cm:cm} }", "adds }"),
    ],
)
def test_a_mismatch_is_named(translation, fault):
    assert mismatch("{subject:who} moves {cm:cm}", translation) == fault
