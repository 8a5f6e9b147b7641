"""Takes a server of its own to the limits of docs/server.md, and one step beyond: `python -m benchmarks.limits`.

It runs in 2 GB, and stops if a trial takes two minutes. The rates' clock stands still, so that a burst is exact.
"""

import faulthandler
import os
from contextlib import ExitStack
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from aarklash.web import server
from aarklash.web.app import make_app
from aarklash.web.shared import bodies, pace
from tests.rooms.players import as_host, start
from tests.web.servers import cap_memory, connect, on_loopback, status_of


def refused_after(name, most, send, refusal="too-fast", *, refill=None):
    """Whatever becomes of the first `most`, only the next gets this refusal."""
    faulthandler.dump_traceback_later(120, exit=True)
    for number in range(most + 1):
        if refill:
            refill.app.state.pace = pace.Pace()
        begun, reply = perf_counter(), send(number)
        is_refused = reply.is_error and refusal in (reply.status_code, reply.json().get("reason"))
        assert is_refused == (number == most) and not reply.is_server_error, (name, number, reply.text[:200])
    print(f"{name:48}{most:6}: refused in {1000 * (perf_counter() - begun):.0f} ms", flush=True)


def sizes(client):
    for path, most in ({"/api/games": bodies.MOST_BYTES} | bodies.ANYONES_UPLOADS | bodies.HOSTS_UPLOADS).items():

        def send(more, path=path, most=most):
            return client.post(path, content=b" " * (most + more), headers=as_host(client))

        refused_after(f"{path}, {most // 2**20} MB and a byte", 1, send, 413)
    player = start(client, mode="online")
    refused_after(
        "a message of 501", 1, lambda more: player.send("POST", "/messages", {"text": "x" * (500 + more)}), 422
    )
    refused_after("a name of 201", 1, lambda more: client.post("/api/games", json={"bot": "x" * (200 + more)}), 422)


def rates(client):
    def event(kind, **body):
        made = client.post(f"/api/{kind}", json={"name": "Cup", **body}, headers=as_host(client)).json()
        return f"/api/{kind}/{made['id']}", {"Authorization": f"Bearer {made['token']}"}

    first, second = (start(client, as_host(client), mode="online") for _ in range(2))
    (cup, organiser), (campaign, keeper) = event("tournaments"), event("campaigns", edition="c3")
    for name, most, send in (
        ("requests with a game's link", 2000, lambda _: first.send("GET")),
        ("undo", 60, lambda _: second.send("POST", "/undo")),
        ("chat", 20, lambda _: second.send("POST", "/messages", {})),
        ("readings of a tournament", 2000, lambda _: client.get(cup, headers=organiser)),
        ("changes to it", 1000, lambda _: client.patch(cup, json={}, headers=organiser)),
        ("its printouts", 60, lambda _: client.get(f"{cup}/results.csv", headers=organiser)),
        ("requests with a campaign's link", 400, lambda _: client.get(campaign, headers=keeper)),
        ("new games", 200, lambda _: client.post("/api/games", json={"table": ""})),
        ("new events", 60, lambda _: client.post("/api/tournaments", json={"name": "Cup", "preset": ""})),
        ("ratings", 60, lambda _: client.post("/api/tournaments/ratings", json={})),
        ("the builder", 600, lambda _: client.post("/api/builder/rosters", json={"drafts": {}})),
        ("its slow jobs", 40, lambda _: client.post("/api/builder/paste", json={"text": ""})),
        ("odds", 600, lambda _: client.post("/api/odds/test", json={})),
        ("the companion", 600, lambda _: client.post("/api/companion/play", json={})),
    ):
        refused_after(name, most, send)


def counts(client):
    player = start(client, as_host(client), mode="hot-seat")
    for what, most, send in (
        ("messages", 2000, lambda _: player.send("POST", "/messages", {"text": "x" * 500})),
        ("corrections", 1000, lambda _: player.send("POST", "/corrections", {"verb": "free-die"})),
        ("games", 1000, lambda _: client.post("/api/games", json={"mode": "online"})),
        ("events", 100, lambda _: client.post("/api/tournaments", json={"name": "Cup"})),
    ):
        refused_after(what, most, send, f"too-many-{what}", refill=client)


def connections(client):
    with ExitStack() as held:
        for _ in range(server.MOST_CONNECTIONS - 1):
            held.enter_context(connect(client))
        sleep(1)
        assert status_of(client, "GET /api/health", {}) == 200
        held.enter_context(connect(client))
        assert status_of(client, "GET /api/health", {}) == 503
    sleep(1)
    assert status_of(client, "GET /api/health", {}) == 200
    print(f"{'connections':48}{server.MOST_CONNECTIONS:6}: refused, and served once they had gone")


if __name__ == "__main__":
    cap_memory()
    pace.monotonic = lambda: 0.0
    server._allow_connections(2 * server.MOST_CONNECTIONS)  # it holds both ends
    for trial in (sizes, rates, counts, connections):
        with TemporaryDirectory() as os.environ["AARKLASH_HOME"], on_loopback(make_app()) as client:
            trial(client)
