"""Effects and bots from an installed package."""

import os

from tests.commands import run, run_json

MODULE = """
from aarklash.bots import RandomBot as Coward
from aarklash.editions.common.define import passive
from aarklash.editions.common.hooks import Stat
from aarklash.editions.skirmish.rules.pieces import Bonus

EFFECTS = (passive("Keen", "Has +3 on Attack tests.", Bonus(3, on=(Stat.ATT,))),)
"""
POINTS = "[aarklash.effects]\nc3 = extra:EFFECTS\n[aarklash.bots]\ncoward = extra:Coward\nbroken = nowhere:Bot\n"


def test_a_package_adds_an_effect_and_a_bot(tmp_path):
    (info := tmp_path / "extra-1.dist-info").mkdir()
    (info / "METADATA").write_text("Metadata-Version: 2.1\nName: extra\nVersion: 1\n")
    (info / "entry_points.txt").write_text(POINTS)
    (tmp_path / "extra.py").write_text(MODULE)
    path = {"PYTHONPATH": os.pathsep.join(filter(None, (str(tmp_path), os.environ.get("PYTHONPATH"))))}
    test = ("odds", "test", "--kind", "attack", "--value", 3, "--difficulty", 8, "--with", "Keen")
    assert run_json(*test, **path) == {"success": "5/6"}
    done = run("simulate", "alahan-150", "acheron-150", "--games", 1, "--bots", "coward", **path)
    assert "(coward) won" in done.stdout and "broken = nowhere:Bot" in done.stderr
