import json
import re

import pytest

from aarklash import BadInput, make_bot
from aarklash.bots.own import any_bot
from tests.commands import run
from tests.manual import blocks


def test_the_documented_bot_plays_on_two_processes(tmp_path, monkeypatch):
    (tmp_path / "cautious.py").write_text(blocks("docs/research.md", "python")[0], encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    done = run(*blocks("docs/research.md", "sh")[0].split()[1:], "--jobs", "2", "--json")
    assert json.loads(done.stdout)["games"] == 4, done.stderr


@pytest.mark.parametrize(
    ("name", "cause"),
    [("nowhere:Bot", "No module named"), ("json:Nothing", "Nothing"), ("builtins:object", "answer(view)")],
)
def test_a_bot_that_cannot_be_made_is_named(name, cause):
    with pytest.raises(BadInput, match=f"{name}: .*{re.escape(cause)}"):
        any_bot(name)


def test_a_bot_takes_the_seed_if_it_asks():
    assert any_bot("aarklash.bots:RandomBot", 7)._rng.random() == make_bot("random", 7)._rng.random()


def test_the_server_makes_no_bot_from_a_path():
    with pytest.raises(BadInput, match="no such bot"):
        make_bot("aarklash.bots:RandomBot")
