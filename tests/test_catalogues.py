import re

import pytest

from aarklash.kernel.language import Words, filled, reading_in, translations
from aarklash.kernel.messages import Message, Speaker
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


def test_a_word_may_agree_with_any_number_of_its_text():
    assert mismatch("Gems: {count}", "{count} {count:gemme|gemmes}") is None
    assert mismatch("Gems: {count}", "{count} {held:gemme|gemmes}") == "adds {held}"


@pytest.mark.parametrize(("code", "forms"), [("en", "gems gem gems"), ("fr", "gem gem gems")])
def test_a_word_agrees_by_the_rule_of_the_readers_language(code, forms):
    speaker = Speaker(Words({"gems": (template := "{values[0]:gem|gems}")}))
    with reading_in(code):
        assert [speaker.say(Message("gems", {"values": [count]})) for count in range(3)] == forms.split()
        assert [filled(template, values=[count]) for count in range(3)] == forms.split()


def test_no_line_of_play_can_say_1_points(french):
    counted = re.compile(r"\{(points|held|left|score|values\[\d\])\} (\w+ )?(points|gems|counters|markers|dice)\b")
    hedged = [one.string for one in french.values() if re.search(r"\} .*\w\(s\)", one.string)]
    assert [english for _, english in french if counted.search(english)] + hedged == []
