"""Uses each dependency of an install once: `PYTHONWARNINGS=default PYTHON -m tests.installed`, with its Python.

It needs nothing but the product, and writes only to a temporary folder. A failure or a warning is on standard error.
"""

import json
import os
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from tests.cli import inside
from tests.commands import serving

PAIRS = (
    "alahan-150 acheron-150",
    "evo-alahan-100 evo-wolfen-100",
    "c2-alahan-150 c2-wolfen-150",
    "ragnarok-alahan-1000 ragnarok-acheron-1000",
)


def aarklash(words):
    done = inside.run(*words.split())
    sys.stderr.write(done.stderr)
    assert done.returncode == 0, words
    return done.stdout


def commands():
    for pair in PAIRS:
        tally = json.loads(aarklash(f"simulate {pair} --games 1 --seed 1 --bots random,random --save . --json"))
        assert sum(tally["wins"]) + tally["draws"] == 1
        assert json.loads(aarklash("replay game-1.json --json"))["verified"]
    assert json.loads(aarklash("simulate alahan-150 wolfen-150 --games 2 --jobs 2 --json"))["games"] == 2
    assert "/" in json.loads(aarklash("odds test --kind attack --value 3 --difficulty 10 --json"))["success"]
    aarklash("army print alahan-mystic-300 --out army.pdf --lang fr")
    assert Path("army.pdf").read_bytes().startswith(b"%PDF")
    aarklash("library template cards.xlsx")
    aarklash("army export alahan-150 --as csv --out army.csv")
    assert json.loads(aarklash("library import cards.xlsx --json"))["imported"]
    assert not json.loads(aarklash("library import army.csv --json"))["skipped"]
    aarklash("army complete alahan-150 --points 200 --seed 1 --out full.toml")
    assert "alahan-150" in aarklash("army list")
    assert "Utilisation" in aarklash("simulate --help --lang fr")


def requests(url):
    def call(path, body=None, token=""):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        data = None if body is None else json.dumps(body).encode()
        with build_opener(ProxyHandler({})).open(Request(url + path, data, headers)) as reply:
            text = reply.read()
        return json.loads(text) if text.startswith(b"{") else text

    assert b"/static/" in call("")
    assert "/api/health" in call("openapi.json")["paths"]
    seat = call("api/games", {"mode": "bot", "armies": ["alahan-150", "wolfen-150"]})
    decision = call(game := f"api/games/{seat['id']}", token=seat["token"])["game"]["decision"]
    call(f"{game}/answers", {"decision": decision["id"], "answer": decision["advice"]["answer"]}, seat["token"])
    made = call("api/tournaments", {"name": "Cup", "regulations": {"lists_required": False}})
    cup, token = f"api/tournaments/{made['id']}", made["token"]
    for name in ("Ada", "Bea", "Cid", "Dov"):
        call(f"{cup}/entrants", {"name": name}, token)
    call(f"{cup}/heats", {"number": 1}, token)
    assert len(call(cup, token=token)["heats"][0]["pairings"]) == 2


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        os.environ.update(AARKLASH_HOME=str(Path(folder, "home")), LANGUAGE="en")
        commands()
        with serving() as server:
            requests(server.url)
            aarklash("backup all.zip")
    print(f"It plays on Python {sys.version.split()[0]}.")
