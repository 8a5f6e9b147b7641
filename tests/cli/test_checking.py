import json

from tests.cli.inside import run, run_json

CROWD = """people = "alahan"
points = 100
[[cards]]
fighter = "guard"
count = 4
[fighters.guard]
cost = 10
"""


def test_check_exits_1_for_an_illegal_army_unless_the_rule_is_waived(tmp_path):
    (path := tmp_path / "crowd.toml").write_text(CROWD, encoding="utf-8")
    done = run("army", "check", path, "--json")
    found = json.loads(done.stdout)
    assert (done.returncode, found["legal"], found["cost"], found["problems"][0]["rule"]) == (1, False, 40, "card")
    done = run("army", "check", path, "--waive", "card")
    assert (done.returncode, "waived (card, card 1)" in done.stdout) == (0, True)
    done = run("army", "check", path, "--format", "league")
    assert (done.returncode, done.stdout, 'crowd.toml: format: there is no format "league"' in done.stderr) == (
        2,
        "",
        True,
    )


def test_a_random_army_is_printed_as_a_file_that_can_be_completed(tmp_path):
    path = tmp_path / "pack.toml"
    path.write_text(run("army", "random", "wolfen", "--points", 150, "--seed", 3).stdout, encoding="utf-8")
    filled = run_json("army", "complete", path, "--points", 300, "--seed", 1, "--out", path)
    found = run_json("army", "check", path)
    assert (found["legal"], found["cost"], found["cost"] > 280) == (True, filled["cost"], True)
