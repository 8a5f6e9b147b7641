"""The `pack` commands, and `--pack`."""

import json

import pypdfium2
import pytest
from typer.testing import CliRunner

from aarklash.cli.main import app
from aarklash.kernel.errors import BadInput
from tests.commands import run
from tests.packs.making import EXAMPLE, FEN_FOLK

FEN = ("--pack", "mists-of-the-fen")


def said(*words):
    done = CliRunner().invoke(app, [*map(str, words)], catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def told(*words):
    return json.loads(said(*words, "--json"))


@pytest.fixture
def army(tmp_path):
    (tmp_path / "fen.toml").write_text(FEN_FOLK, encoding="utf-8")
    return tmp_path / "fen.toml"


def test_a_card_is_printed_changed_installed_used_and_removed(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_text(said("pack", "card", "Brutal").replace("re-rolls 5", "re-rolls 2"), encoding="utf-8")
    assert told("pack", "install", file)["id"] == "my-brutal"
    assert [one["id"] for one in told("pack", "list")] == [
        "mists-of-the-fen",
        "short-weight",
        "the-drowned-bell",
        "my-brutal",
    ]
    test = ("odds", "test", "--kind", "attack", "--value", 3, "--difficulty", 10, "--with", "Brutal")
    assert told(*test) != told(*test, "--pack", "my-brutal")
    file.write_text(said("pack", "card", "Brutal"), encoding="utf-8")
    with pytest.raises(BadInput, match="give --replace"):
        said("pack", "install", file)
    said("pack", "install", file, "--replace")
    assert told(*test) == told(*test, "--pack", "my-brutal")
    said("pack", "remove", "my-brutal")
    with pytest.raises(BadInput, match="no such file, and no such id"):
        said(*test, "--pack", "my-brutal")


def test_a_list_is_in_the_language_asked_for_and_names_a_broken_file(home):
    (home / "packs").mkdir(parents=True)
    (home / "packs/bad.toml").write_text("name = ")
    done = CliRunner().invoke(app, ["pack", "list", "--language", "fr", "--json"])
    assert [one["name"] for one in json.loads(done.stdout)][:1] == ["Brumes du marais"]
    assert "bad.toml, line 1: not valid TOML" in done.stderr


def test_a_mistake_ends_with_status_2(tmp_path):
    (tmp_path / "bad.toml").write_text(EXAMPLE.read_text("utf-8").replace("INI +1", "INIT +1"), encoding="utf-8")
    done = run("pack", "check", tmp_path / "bad.toml")
    assert (done.returncode, done.stdout) == (2, "")
    assert 'at artefacts.heron-charm.effects[1]: "INIT +1" is not one of the effects (did you mean "INI' in done.stderr


def test_rules_list_and_army_check(army):
    assert "Fen Fire" in {one["name"] for one in told("rules", "list", *FEN)}
    assert told("army", "check", army, *FEN)["cost"] == 81 + 6 * 14


def test_simulate_sends_its_packs_to_the_workers(army, tmp_path):
    series = ("simulate", army, "alahan-150", *FEN, "--games", 2, "--seed", 3, "--bots", "random")
    here, there = told(*series), told(*series, "--jobs", 2, "--save", tmp_path / "games")
    assert (here["wins"], here["decisions"]) == (there["wins"], there["decisions"])
    assert told("replay", tmp_path / "games/game-3.json")["verified"]


def test_a_duel_of_a_packs_fighter():
    assert told("odds", "duel", "mists-of-the-fen/bog-lurker", "ATT 3, STR 3, RES 3", *FEN)["b"]["killed"] != "0"


def test_printing_keeps_a_packs_text_as_text(army, tmp_path):
    odd = "<b>{name}</b> &amp; <img src=x>"
    (tmp_path / "p.toml").write_text(EXAMPLE.read_text("utf-8").replace("The bearer has +1 INI", odd), encoding="utf-8")
    said("army", "print", army, "--pack", tmp_path / "p.toml", "--out", tmp_path / "army.pdf")
    text = " ".join(
        " ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(tmp_path / "army.pdf")
    )
    assert odd in text and "Mists of the Fen" in text
