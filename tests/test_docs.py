import re
import sys
from pathlib import Path

import pytest

from aarklash.cards.library import load_army
from aarklash.editions.common.battlefield import load_battlefield
from aarklash.editions.lookup import ruleset_for
from aarklash.editions.skirmish.hooks import Hook
from tests.commands import run, serving

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_readmes_example(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(blocks("README.md", "python")[0], names)
    assert names["game"].result.rounds >= 1
    assert "Order your cards for deployment" in capsys.readouterr().out


def test_the_remote_bot_plays_a_game(tmp_path):
    (tmp_path / "bot.py").write_text(code := blocks("docs/server.md", "python")[0], encoding="utf-8")
    with serving() as server:
        done = run(tmp_path / "bot.py", server.url, command=[sys.executable], no_proxy="127.0.0.1")
    assert "'winner'" in done.stdout, done.stderr
    assert len(code.splitlines()) <= 30


def test_the_documented_army_and_table(tmp_path):
    army, table = blocks("docs/files.md", "toml")
    (tmp_path / "army.toml").write_text(army, encoding="utf-8")
    (tmp_path / "table.toml").write_text(table, encoding="utf-8")
    assert ruleset_for("c3").edition.warnings(load_army(tmp_path / "army.toml")) == []
    assert len(load_battlefield(tmp_path / "table.toml").scenery) == 1


def test_the_documented_army_of_units(tmp_path):
    (tmp_path / "army.toml").write_text(blocks("docs/armies-of-units.md", "toml")[0], encoding="utf-8")
    assert ruleset_for("ragnarok").edition.warnings(load_army(tmp_path / "army.toml")) == []


def test_every_hook_is_documented():
    text = (ROOT / "docs/abilities.md").read_text(encoding="utf-8")
    assert [hook.name for hook in Hook if f"`{hook.name}`" not in text] == []


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
