"""What the pages' requests cost at their usual size and at ten times it: `python benchmarks/pages.py`.

With `--largest`, the dearest that a guest may send instead. Times are the CPU's, in this process.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from fastapi.testclient import TestClient
from msgspec.structs import replace

from aarklash.cards import library, shelves
from aarklash.web.app import make_app

ARMIES = ["alahan-150", "wolfen-150"]


def seconds(client, method, path, **more):
    begun = process_time()
    reply = client.request(method, path, **more)
    return process_time() - begun, reply


def furnish(client, scale):
    """1,300 fighters, 20 armies, 100 games and 10 tournaments for each unit of scale."""
    starters = list(library.starter_fighters().values())
    cards = {f"club/f{n}": replace(starters[n % len(starters)], name=f"Fighter {n}") for n in range(1300 * scale)}
    shelves.put_away(shelves.Shelf(source="club", fighters=cards))
    text = library.army_files()[ARMIES[0]].read_text(encoding="utf-8")
    (folder := Path(os.environ["AARKLASH_HOME"], "armies")).mkdir()
    for number in range(20 * scale):
        (folder / f"army-{number}.toml").write_text(text, encoding="utf-8")
    for _ in range(100 * scale):
        client.post("games", json={"mode": "online"}).raise_for_status()
    for _ in range(10 * scale):
        client.post("tournaments", json={"name": "Cup"}).raise_for_status()


def usual_jobs(client, scale):
    furnish(client, scale)
    draft = {"data": client.get(f"builder/armies/{ARMIES[0]}").json()["data"]}
    for path in ("choices", "builder/catalogue", "builder/armies", "library/cards", "library/vocabulary"):
        yield path, "GET", path, None
    for path in ("odds/catalogue", "lab/choices", "builder/joiners?people=alahan", "odds/army?id=army-1"):
        yield path, "GET", path, None
    for path in ("summaries", "club/summaries", "tournaments/ratings"):
        yield path, "POST", path, {}
    for path in ("check", "offers", "complete", "export"):
        yield f"builder/{path}", "POST", f"builder/{path}", draft
    yield "builder/random", "POST", "builder/random", {"people": "alahan"}
    yield "builder/paste", "POST", "builder/paste", {"text": "2 x Ford spearman\n1 x Fihgter 7"}
    yield "odds/fighter", "POST", "odds/fighter", {"fighter": "ford-spearman"}
    asked = {"people": "alahan", "edition": "ragnarok", "points": 1000 * scale}
    yield "builder/random, of Units", "POST", "builder/random", asked
    large = client.post("builder/random", json=asked)
    for path in ("check", "offers", "export", "print"):
        yield f"builder/{path}, of Units", "POST", f"builder/{path}", {"data": large.json()["data"]}


def largest_jobs(client, scale):
    draft = client.get(f"builder/armies/{ARMIES[0]}").json()["data"]
    one = draft["fighters"]["ford-spearman"]
    many = {f"f{n}": one | {"name": f"Fighter {n}", "cost": 1} for n in range(500)}
    crowd = draft | {"fighters": many, "cards": [{"fighter": f"f{n}"} for n in range(100)], "points": 100_000}
    units = [{"fighter": f"f{n}", "count": 10} for n in range(200)]
    horde = crowd | {"edition": "ragnarok", "cards": [], "units": units}
    for edition in ("c3", "ragnarok"):
        asked = {"people": "alahan", "edition": edition, "points": 100_000}
        yield f"random, {edition}", "POST", "builder/random", asked
        empty = crowd | {"edition": edition, "cards": []}
        yield f"complete, {edition}", "POST", "builder/complete", {"data": empty}
    for name, data in (("100 cards", crowd), ("200 Units", horde)):
        for path in ("check", "offers", "export", "print"):
            yield f"{path}, {name}", "POST", f"builder/{path}", {"data": data}
        game = {"mode": "hot-seat", "edition": data["edition"], "armies": [data, data]}
        yield f"a game, {name}", "POST", "games", game
    yield "rosters", "POST", "builder/rosters", {"drafts": {str(n): draft for n in range(200)}}
    for name, line in (("misspelt", "1 x Frod spaerman {}"), ("long", "1 x " + "ford spearman, " * 12 + "{}")):
        yield f"paste, {name}", "POST", "builder/paste", {"text": "\n".join(map(line.format, range(5000)))}
    yield "companion", "POST", "companion/new", {"armies": [{"draft": crowd}] * 2}
    yield "a table", "GET", "designs/random?seed=1&length=500&width=500", None
    yield "a campaign", "POST", "campaigns", {"name": "C", "edition": "c3", "players": list(map(str, range(64)))}
    yield "a stat line", "POST", "odds/fighter", {"fighter": "ATT 3, " + "Brutall, " * 220}


def measured(jobs, scale, *, host):
    with TemporaryDirectory() as folder:
        os.environ["AARKLASH_HOME"] = folder
        app = make_app()
        headers = {"X-Host-Token": app.state.host_token} if host else {}
        with TestClient(app, "http://localhost/api", headers=headers) as client:
            for name, method, path, body in jobs(client, scale):
                # The first also fills the caches. Noise only adds, so the least counts.
                tries = [seconds(client, method, path, json=body) for _ in range(1 + 3 * host)]
                yield name, min(spent for spent, _ in tries), tries[-1][1].status_code


if __name__ == "__main__":
    if "--largest" in sys.argv:
        for name, spent, status in measured(largest_jobs, 1, host=False):
            print(f"{name:32}{spent:8.2f} s  {status}", flush=True)
    else:
        usual = list(measured(usual_jobs, 1, host=True))
        for (name, small, _), (_, large, status) in zip(usual, measured(usual_jobs, 10, host=True), strict=True):
            print(f"{name:32}{1000 * small:8.0f} ms{1000 * large:8.0f} ms{large / small:6.1f} times  {status}")
