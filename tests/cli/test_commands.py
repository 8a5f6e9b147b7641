import json
import os
import re
import socket
import subprocess
import sys
from importlib.metadata import version
from inspect import signature
from pathlib import Path
from typing import get_args

import pytest
from typer.main import get_command

from aarklash.bots import BOTS
from aarklash.cli.main import app
from tests import commands
from tests.cli.inside import run, run_json
from tests.commands import HERE

SAMPLES = Path(__file__).parents[1] / "samples"
QUICK = ("simulate", "alahan-150", "wolfen-150", "--bots", "random,random")


def tally(*options):
    result = run_json(*QUICK, "--games", 6, "--seed", 4, *options)
    assert result.pop("seconds") > 0
    return result


def test_help_loads_neither_the_server_nor_the_rules():
    done = commands.run("--help", command=(sys.executable, "-X", "importtime", "-m", "aarklash"))
    assert all(command in done.stdout for command in ("serve", "simulate", "replay", "army", "rules"))
    assert [name for name in ("fastapi", "uvicorn", "aarklash.web", "aarklash.editions") if name in done.stderr] == []


def test_army_list():
    listed = run_json("army", "list")
    assert {"id": "alahan-150", "name": "Ford patrol", "people": "alahan", "cost": 148} in listed
    assert "Ford patrol" in run("army", "list", "--edition", "c3").stdout


def test_rules_list():
    listed = {rule["name"]: rule for rule in run_json("rules", "list")}
    assert all(rule.keys() == {"kind", "name", "group", "summary"} and rule["summary"] for rule in listed.values())
    assert (listed["War fury"]["kind"], listed["War fury"]["group"]) == ("ability", "active")
    assert listed["Conquest"]["kind"] == "scenario"
    assert "Hard-boiled" in run("rules", "list").stdout


def test_a_seed_gives_one_result_however_the_games_are_shared_out(tmp_path):
    from distributed import LocalCluster

    def saved(name):
        return {path.name: path.read_bytes() for path in (tmp_path / name).iterdir()}

    alone = tally("--save", tmp_path / "alone")
    assert sum(alone["wins"]) + alone["draws"] == alone["games"] == 6
    assert tally("--jobs", 2) == alone
    with LocalCluster(
        n_workers=1, processes=False, protocol="tcp", host="127.0.0.1", dashboard_address=None
    ) as cluster:
        assert tally("--scheduler", cluster.scheduler_address, "--save", tmp_path / "far") == alone
    assert saved("far") == saved("alone")


def test_saved_games_replay_to_the_tally_and_alternate_sides(tmp_path):
    result = tally("--save", tmp_path / "games", "--scenario", "Conquest", "--table", SAMPLES / "table-v1.toml")
    paths = sorted((tmp_path / "games").iterdir())
    replays = [run_json("replay", path) for path in paths]
    assert all(replay["verified"] and "diverged_at" not in replay for replay in replays)
    assert [[replay["winner"] for replay in replays].count(seat) for seat in (0, 1)] == result["wins"]
    records = [json.loads(path.read_text(encoding="utf-8")) for path in paths]
    assert [record["setup"]["scenario"]["deployment"][0][0] for record in records] == [0, 65] * 3
    assert sum(sum(record["answered"]) for record in records) == result["decisions"]
    assert "Round 1 of 6" in run("replay", paths[0], "--log").stdout


def test_a_record_that_plays_differently_keeps_its_stored_result(tmp_path):
    run(*QUICK, "--games", 1, "--seed", 0, "--save", tmp_path)
    path = tmp_path / "game-0.json"
    honest, record = run_json("replay", path), json.loads(path.read_text(encoding="utf-8"))
    record["answers"][40][0] = "retired-question"
    path.write_text(json.dumps(record), encoding="utf-16")
    assert run_json("replay", path) == {**honest, "verified": False, "diverged_at": 40}


def test_an_illegal_army_is_warned_of_and_played(tmp_path):
    text = (SAMPLES / "army-v1.toml").read_text(encoding="utf-8").replace("300", "50").replace("gué", "[red]\\u001b[2J")
    (tmp_path / "army.toml").write_text(text, encoding="utf-8")
    done = run("simulate", tmp_path / "army.toml", tmp_path / "army.toml", "--games", 1)
    assert done.returncode == 0
    assert done.stderr.count("illegal: it costs 94 A.P.") == 1
    assert "[red]" in done.stdout and "\x1b" not in done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("simulate", "alahan-30", "wolfen-150"), 'did you mean "alahan-300"'),
        (("simulate", "absent.toml", "wolfen-150"), "absent.toml: cannot be read"),
        (("simulate", SAMPLES / "table-v1.toml", "wolfen-150"), "table-v1.toml, line 3, at length: unknown key"),
        ((*QUICK, "--scenario", "conqest"), 'did you mean "conquest"'),
        ((*QUICK, "--table", "moon"), "moon: no such table"),
        ((*QUICK, "--bots", "veteran,oracle"), "oracle: no such bot"),
        ((*QUICK, "--edition", "c9"), '"c9" cannot be played'),
        ((*QUICK, "--games", 0), "--games"),
        ((*QUICK, "--save", SAMPLES / "army-v1.toml"), "a file is where a folder should be"),
        (("replay", SAMPLES / "army-v1.toml"), "army-v1.toml: not a saved game: JSON is malformed"),
        ((*QUICK, "--scheduler", " "), "takes an address"),
        (("replay", SAMPLES), "samples: cannot be read"),
        (("rules", "list", "--edition", "c9"), '"c9" cannot be played'),
    ],
)
def test_unusable_input_exits_with_2_and_a_cause(arguments, message):
    done = run(*arguments, "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr and "Traceback" not in done.stderr


def test_a_port_in_use_is_explained():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = commands.run("serve", "--no-browser", "--port", taken.getsockname()[1])
    assert done.returncode == 2 and "Try another --port" in done.stderr


def test_a_failed_game_names_its_seed(monkeypatch):
    # Seat 0 of the game with seed 8 gets a bot that cannot answer.
    monkeypatch.setitem(BOTS, "random", lambda seed, sound=BOTS["random"]: None if seed == 16 else sound(seed))
    done = run(*QUICK, "--seed", 7, "--games", 3)
    assert done.returncode == 3 and "the game with seed 8 failed" in done.stderr


def test_a_terminal_gets_a_progress_bar_and_json_stays_clean():
    environment = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}
    done = subprocess.run([*HERE, *QUICK, "--games", "3", "--json"], capture_output=True, env=environment)
    assert b"Playing" in done.stderr and b"3/3" in done.stderr
    assert json.loads(done.stdout)["games"] == 3


def test_editions_are_listed_compared_and_simulated_with_options(tmp_path):
    second = next(one for one in run_json("rules", "editions") if one["id"] == "c2")
    assert (second["scenarios"][0], "first-edition" in second["options"]) == ("objective-4", True)
    assert {"c3", "evo", "c2"} <= run_json("rules", "compare", "STUNNED")[0]["entries"].keys()
    armies = ("c2-wolfen-150", "c2-wolfen-150")
    run("simulate", *armies, "--games", 1, "--seed", 0, "--option", "siege,first-edition", "--save", tmp_path)
    record = json.loads((tmp_path / "game-0.json").read_text(encoding="utf-8"))
    assert (record["edition"], record["setup"]["options"]) == ("c2", ["first-edition", "siege"])


def test_the_version():
    assert run("--version").stdout == f"Aarklash {version('aarklash')}\n"


@pytest.mark.parametrize(
    "option", ["--games=0", "--games=1000000000", "--games=x", "--json=1", "--seed=" + "9" * 5000], ids=range(5)
)
def test_typers_refusals_are_french(option):
    said = run(*QUICK, option, "--lang", "fr").stderr.splitlines()[-1]
    assert said.startswith("Erreur") and not re.search(r"(?i)input|value\b| is ", said)


def test_every_number_has_bounds_or_is_checked_by_its_command():
    def unbounded(command):
        for one in signature(command.callback).parameters.values() if command.callback else ():
            shape, option = get_args(one.annotation) or (None, None)
            if {int, float} & {shape, *get_args(shape)} and None in (option.min, option.max):
                yield f"{command.name} {one.name}"
        for child in getattr(command, "commands", {}).values():
            yield from unbounded(child)

    assert set(unbounded(get_command(app))) == {
        "fire far",
        "power x",
        "matrix points",
        "list min_cost",
        "list max_cost",
    }
    for words in (
        "odds fire march-bowman march-bowman --range=nan",
        "odds shot march-bowman march-bowman --range=nan",
        "odds power lantern-scholar arrow-of-mana --x=-1",
        f"lab matrix --points={10**40}",
        "lab matrix --within=nan",
    ):
        assert run(*words.split()).returncode == 2
    assert run_json("library", "list", "--min-cost", 10**40) == []


@pytest.mark.posix
def test_a_link_that_leads_to_itself_is_refused(tmp_path):
    (loop := tmp_path / "loop").symlink_to(loop)
    done = run("lab", "matrix", "alahan-150", "dirz-150", "--table", loop)
    assert done.returncode == 2 and "loop" in done.stderr
