import sys

from tests import commands
from tests.cli.inside import run, run_json


def test_from_a_template_to_a_game_and_back(tmp_path):
    sheet, patrol = tmp_path / "club.csv", tmp_path / "patrol.txt"
    run_json("library", "template", sheet)
    assert run("library", "template", sheet).returncode == 2
    assert run_json("library", "import", sheet)["imported"] == 2
    [archer] = run_json("library", "list", "--source", "club", "--max-cost", 20, "--ability", "bravery")
    assert (archer["id"], archer["source"], archer["str"]) == ("club/example-archer", "club", 4)
    patrol.write_text("2 x Example archer")
    assert run_json("library", "import", patrol)["armies"] == ["patrol"]
    sheet.write_bytes(sheet.read_bytes().replace(b",17,", b",18,"))
    assert run_json("library", "import", sheet)["changed"] == 1
    [change] = run_json("army", "diff", "patrol", "--update")["changes"]
    assert (change["field"], change["saved"], change["library"]) == ("cost", 17, 18)
    run_json("library", "remove", "club")
    assert "2 x Example archer (36 AP)" in run("army", "export", "patrol", "--as", "text").stdout
    assert run_json("simulate", "patrol", "patrol", "--games", 1, "--bots", "random")["games"] == 1


def test_help_loads_no_rule_and_no_reader():
    code = "import sys, aarklash.cli.main; print(*sys.modules)"
    loaded = commands.run("-c", code, command=[sys.executable]).stdout.split()
    assert "aarklash.cli.library" in loaded
    assert not {"aarklash.editions.lookup", "openpyxl", "rapidfuzz", "tomlkit", "reportlab"} & set(loaded)


def test_a_long_report_is_cut_short_until_it_is_asked_for(tmp_path):
    sheet = tmp_path / "club.csv"
    sheet.write_text(
        "Name,People,Cost,ATT\nReeve,alahan,9,3\n" + "".join(f"Hand {n},alahan,much,3\n" for n in range(12))
    )
    short = run("library", "import", sheet)
    assert short.stdout.startswith("Imported into club")
    assert short.stderr.count("skipped: Hand") == 5
    assert "and 7 more. To read them, import it again with --warnings" in short.stderr
    assert run("library", "import", sheet, "--warnings").stderr.count("skipped: Hand") == 12
    assert len(run_json("library", "import", sheet)["skipped"]) == 12


def test_an_edition_marks_a_template_filters_the_sources_and_guards_a_removal(tmp_path):
    run_json("library", "template", sheet := tmp_path / "club.csv", "--edition", "evo")
    run_json("library", "import", sheet)
    assert run_json("library", "sources", "--edition", "evo")[-1]["fighters"] == 2
    assert [one["source"] for one in run_json("library", "sources", "--edition", "c2")] == ["starter"]
    for words in (("remove", "club"), ("costs", "club", "printed")):
        assert "club: written for evo, but --edition is c2" in run("library", *words, "--edition", "c2").stderr
    assert run_json("library", "remove", "club", "--edition", "evo") == {"removed": "club"}


def test_an_edition_checks_a_game_and_an_army_and_filters_the_rules(tmp_path):
    run_json("simulate", "alahan-150", "alahan-150", "--games", 1, "--bots", "random", "--save", tmp_path / "games")
    [game] = (tmp_path / "games").iterdir()
    assert run_json("replay", game, "--edition", "c3")["verified"]
    for words in (("replay", game), ("army", "diff", "alahan-150")):
        assert "written for c3, but --edition is evo" in run(*words, "--edition", "evo").stderr
    assert [one["id"] for one in run_json("rules", "editions", "--edition", "evo")] == ["evo"]
    assert list(run_json("rules", "compare", "Feint", "--edition", "evo")[0]["entries"]) == ["evo"]
    assert run("serve", "--edition", "fifth", "--no-browser", "--port", 0).returncode == 2
