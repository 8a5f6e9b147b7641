import json
from random import Random

import pypdfium2
import pytest

from aarklash import BadInput, Game
from aarklash.cards.library import load_army
from aarklash.cli import languages
from aarklash.editions.comparing import compare
from aarklash.editions.lookup import builder_for, edition_of, fighters_for
from aarklash.kernel.language import reading_in, tr
from aarklash.kernel.naming import named
from aarklash.packs import find_packs, ruleset_with
from aarklash.printing import print_army
from tests.commands import run, run_json
from tests.stage import Stage

FRENCH = {"LANGUAGE": "", "LC_ALL": "", "LC_MESSAGES": "", "LANG": "fr_FR.UTF-8"}


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "fr_BE@euro"}, "fr"),
        ({"LANG": "en_GB", "LANGUAGE": "br:fr:en"}, "fr"),
        ({"LANG": "de_DE"}, "en"),
    ],
)
def test_the_system_chooses_as_gettext_does(monkeypatch, environment, code):
    for name in FRENCH:
        monkeypatch.setenv(name, environment.get(name, ""))
    assert languages.of_the_system() == code


def test_help_and_usage_errors():
    shown = run("--help", **FRENCH)
    assert shown.returncode == 0 and "Utilisation" in shown.stdout and "Ouvrir la table" in shown.stdout
    assert "Usage:" in run("--help", "--lang", "en", **FRENCH).stdout
    wrong = run("replay", "--lang=fr")
    assert wrong.returncode == 2 and "Argument manquant" in wrong.stderr
    assert "--lang is one of en, fr" in run("--lang", "tlh", "army", "list").stderr


def test_json_keeps_its_names_unless_lang_is_given():
    by_system, asked = run_json("rules", "list", **FRENCH), run_json("rules", "list", "--lang", "fr")
    pairs = {(one["name"], other["name"]) for one, other in zip(by_system, asked, strict=True)}
    assert {("Ruthless", "Brutal"), ("Brutal", "Brute épaisse")} <= pairs
    assert {("Harassment", "Harcèlement"), ("Harassment", "Harassement")} <= pairs
    assert [one["kind"] for one in by_system] == [one["kind"] for one in asked]


def test_an_error(tmp_path):
    (path := tmp_path / "army.toml").write_text(" ", encoding="utf-8")
    with reading_in("fr"), pytest.raises(BadInput, match="le fichier est vide"):
        load_army(path)
    with pytest.raises(BadInput, match="the file is empty"):
        load_army(path)


def test_figures_and_names():
    with reading_in("fr"):
        assert tr("{path} {share:.1%} {most:,}", path="a.toml", share=0.125, most=2000) == "a.toml 12,5\xa0% 2\u202f000"
        assert [*map(named, ("Leadership/10", "Bane/Acheron", "My own 2"))] == [
            "Commandement/10",
            "Fléau/Achéron",
            "My own 2",
        ]
        assert named("Alliance/Meanders-Of-Darkness") == "Alliance/Méandres des Ténèbres"
        assert named("Concentration/1 (STR, AIM)") == "Concentration/1 (FOR, TIR)"
        assert named("Spirit of Light") == "Esprit de Lumière"


def test_what_an_edition_puts_together():
    stage = Stage()
    stage.duel("", "")
    with reading_in("fr"):
        army = builder_for("c3").random_army("alahan", 100, fighters_for("c3"), Random(0))
        words = stage.ruleset.edition.speaker(stage.table.setup, stage.table.state)
        assert army.name.endswith(", 100 P.A.")
        assert "\xa0; " in words.format("{0:cards}", [0, 1])


def test_a_pdf():
    with reading_in("fr"):
        printout = print_army(edition_of("c3"), load_army("alahan-150"), "both", "a4")
    text = " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(printout.pdf))
    assert all(word in text for word in ("MOU", "FOR", "Bravoure", "Régulier"))
    assert not any(word in text for word in ("MOV", "Regular"))


@pytest.mark.parametrize("armies", [("alahan-mystic-300", "acheron-150"), ("evo-alahan-100", "evo-wolfen-100")])
def test_a_seed_gives_one_record_in_both_languages(tmp_path, armies):
    def record(code):
        with reading_in(code):
            game = Game.start(*armies, seed=3)
            for _ in range(60):
                game.answer(decision := game.pending(), decision.default)
            told = [game.say(event) for event in game.events()]
            game.save(path := tmp_path / f"{code}.json")
        return json.loads(path.read_text(encoding="utf-8")), told

    (english, told), (french, dit) = record("en"), record("fr")
    assert english == french and told != dit


def test_an_army_file_may_use_the_french_cards_names(tmp_path):
    (path := tmp_path / "army.toml").write_text(
        """name = "Essai"
people = "alahan"
[[cards]]
fighter = "mage"
spells = ["fleche de mana"]
[[cards]]
fighter = "lancier du gue"
[fighters.mage]
cost = 30
pow = 4
abilities = ["Dur à cuire", "commandement/10", "Brutal", "Inconnue"]
""",
        encoding="utf-8",
    )
    mage, spearman = load_army(path).cards
    assert mage.fighter.abilities == ("Hard-boiled", "Leadership/10", "Brutal", "Inconnue")
    assert (mage.spells, spearman.fighter.name) == (("Arrow of Mana",), "Ford spearman")


def test_a_rule_is_found_by_its_french_name():
    assert compare("tueur ne") == compare("Born killer")


def test_a_packs_own_translation_comes_first():
    words = edition_of(ruleset_with("c3", find_packs(["mists-of-the-fen"]))).wording
    with reading_in("fr"):
        assert words["effect.fen-fire"] == "Feu follet"
    assert words["effect.fen-fire"] == "Fen Fire"
