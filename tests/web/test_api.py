"""Who may see and do what, and how much."""

# ruff: noqa: F811

import json
import shutil
from pathlib import Path

import pytest

from aarklash.editions.skirmish.state import FACE_DOWN
from aarklash.rooms import consent, hall, room
from aarklash.web.shared import pace
from tests.rooms.players import (
    ARMIES,
    SEED,
    as_host,
    client,  # noqa: F401
    kind,
    lobby,
    online,
    open_server,
    play,
    replays,
    reply,
    start,
)

SAMPLES = Path(__file__).parents[1] / "samples"


def face_up(camps):
    """The seats with a card that shows. A picture has None for one that does not, and a record FACE_DOWN."""
    cards = [{*camp.get("pile", ()), *camp.get("reserve", ())} for camp in camps]
    return {seat for seat in (0, 1) if cards[seat] - {None, FACE_DOWN}}


def test_a_whole_online_game_shows_nobody_a_secret(client, tmp_path):
    players = online(client)
    viewers, own_piles = dict(zip((0, 1, None), (*players, players[0].watcher()), strict=True)), set()
    for _ in range(2000):
        games = {seat: viewer.game() for seat, viewer in viewers.items()}
        if games[0]["result"]:
            break
        acting = games[0]["waiting"][0]
        decision = games[acting]["decision"]
        for seat, game in games.items():
            own_piles |= face_up(game["latest"]["camps"])
            assert face_up(game["latest"]["camps"]) | face_up(game["table"]["camps"]) <= {seat}
            assert '"pile"' not in json.dumps(game["frames"])
            assert {event["params"]["seat"] for event in game["events"] if event["id"] == "event.pile"} <= {seat}
            assert game["decision"] is None or game["decision"]["seat"] == seat
            if seat != acting and decision["secret"]:
                pry(viewers[seat], seat, decision, game)
        players[acting].answer(decision=decision)
    assert own_piles == {0, 1} and replays(players[1], tmp_path)
    for viewer in viewers.values():
        heard = "".join(viewer.heard)
        assert not any(secret in heard for secret in (str(SEED), f"{SEED:x}", client.app.state.host_token))
        assert not any(player.token in heard for player in players if player is not viewer)


def pry(viewer, seat, decision, game):
    """While another holds a secret decision, a right guess is treated like a wrong one."""
    guesses = decision["options"][0]["answer"], decision["options"][0]["answer"] | {"values": [77]}
    assert len({viewer.denied("POST", "/answers", reply(decision, guess)) for guess in guesses}) == 1
    if game["decision"] is None:
        assert len({viewer.send("POST", "/previews", guess).text for guess in guesses}) == 1
    record = viewer.do("GET", "/record")
    assert face_up(record["checkpoint"]["state"]["camps"]) <= {seat} and record["watch_only"]
    assert all(isinstance(answer, list) for _, _, answer in record["answers"])
    assert {event[1]["seat"] for event in record["events"] if event[0] == "event.pile"} <= {seat}
    assert viewer.send("GET", "/measures/0").status_code in (200, 409)
    viewer.heard.append(viewer.client.post("/api/summaries", json={"games": [[viewer.id, viewer.token]]}).text)


def test_the_library_is_the_hosts(client, home):
    for folder, sample in (("armies", "army-v1.toml"), ("tables", "table-v1.toml")):
        (home / folder).mkdir()
        shutil.copy(SAMPLES / sample, home / folder / "private.toml")
    _, guest = lobby(client, as_host(client))
    for headers, host in ((as_host(client), True), ({}, False), ({"X-Host-Token": guest.token}, False)):
        assert ("private" in client.get("/api/choices", headers=headers).text) == host
        for choice in ({"armies": ["private", "private"]}, {"armies": ARMIES, "table": "private"}):
            assert client.post("/api/games", json=choice, headers=headers).status_code == (201 if host else 400)
        assert client.post("/api/imports", content=b"{}", headers=headers).status_code == (400 if host else 403)
        assert bool(client.post("/api/summaries", json={}, headers=headers).json()) == host
    assert guest.denied("PUT", "/army", params={"name": "private"}) == "no-such-choice"
    assert guest.denied("PUT", "/terms", {"table": "private"}) == "no-such-choice"


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"armies": ["tests/samples/army-v1.toml", "alahan-150"]}, 400, "not among the choices"),
        ({"scenario": "picnic"}, 400, "not among the choices"),
        ({"bot": "oracle"}, 400, "no such bot"),
        ({"edition": "c9"}, 400, "cannot be played"),
        ({"armies": None}, 400, "two armies"),
        ({"armies": ["alahan-150"]}, 422, "body.armies"),
        ({"bot": "x" * 201}, 422, "200 characters"),
        ({"minutes": 0}, 422, "body.minutes"),
    ],
)
def test_a_bad_set_up_is_explained(client, changes, status, cause):
    refused = client.post("/api/games", json={"armies": ARMIES, **changes})
    assert refused.status_code == status and cause in refused.json()["detail"]


def test_other_sites_are_kept_out():
    def admits(options, **headers):
        return servers[options].get("/api/health", headers=headers).status_code == 200

    proxy = open_server(public_url="https://games.example/")
    with open_server() as local, open_server(host="192.0.2.1") as shared, proxy:
        servers = {"local": local, "shared": shared, "proxy": proxy}
        for name in servers:
            assert admits(name, Origin="http://localhost") and admits(name, Host="127.0.0.1:8000")
            assert not any(admits(name, Origin=one) for one in ("http://other.example", "null", "http://localhost:1"))
            assert not any(admits(name, Host=one) for one in ("other.example", "localhost.other.example", "[", ""))
            assert admits(name, Host="192.0.2.1") == (name == "shared")
            assert (
                admits(name, Host="games.example") == admits(name, Origin="https://games.example") == (name == "proxy")
            )


def test_every_reply_has_a_strict_policy(client):
    for path in ("/", "/static/main.js", "/api/health", "/api/games/none", "/nowhere"):
        headers = client.get(path).headers
        policy = headers["content-security-policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert (headers["cache-control"] == "no-store") == path.startswith("/api/")


def test_bodies_have_limits(client):
    for path, most in (("/api/games", 2**20), ("/api/imports", 8 * 2**20)):
        sizes = [client.post(path, content=b" " * size, headers=as_host(client)) for size in (most, most + 1)]
        assert [one.status_code == 413 for one in sizes] == [False, True]
    assert client.post("/api/games", content=iter([b"{}"])).status_code == 411
    assert client.post("/api/summaries", json={"games": [["a", "b"]] * 501}).status_code == 422
    assert start(client).send("POST", "/messages", {"text": "x" * 501}).status_code == 422


def test_games_messages_and_corrections_have_limits(client, monkeypatch):
    for module, name in ((hall, "MOST_GUESTS_GAMES"), (room, "MOST_MESSAGES"), (consent, "MOST_CORRECTIONS")):
        monkeypatch.setattr(module, name, 1)
    player = start(client, mode="hot-seat")
    assert client.post("/api/games", json={"mode": "online"}).json()["reason"] == "too-many-games"
    start(client, as_host(client), mode="online")
    for what, body in (("messages", {"text": "Hello"}), ("corrections", {"verb": "free-die"})):
        player.do("POST", f"/{what}", body)
        assert player.denied("POST", f"/{what}", body) == f"too-many-{what}"
    player.do("DELETE")
    start(client, mode="online")


def test_rates_are_limited_for_each_seat(client, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(pace, "monotonic", lambda: now[0])
    owner, guest = lobby(client)
    assert [owner.send("POST", "/messages", {}).status_code for _ in range(21)] == [200] * 20 + [429]
    assert [owner.send("POST", "/undo").status_code for _ in range(61)] == [409] * 60 + [429]
    assert owner.send("POST", "/undo").headers["retry-after"] == "1"
    guest.do("POST", "/messages", {})
    now[0] = 1
    assert [owner.send("POST", "/messages", {}).status_code for _ in range(2)] == [200, 429]
    assert [client.post("/api/games", json={"table": ""}).status_code for _ in range(201)][-2:] == [400, 429]


def test_dragging_a_fighter_who_does_not_exist_is_refused(client):
    player, game = play(start(client, mode="hot-seat"), until=kind("announce"))
    for subject in (-1, 99):
        drag = {"verb": "place", "subject": subject, "at": [60, 30, 0]}
        assert player.do("POST", "/previews", drag)["refusal"]
        assert player.send("POST", "/answers", reply(game["decision"], drag)).status_code == 409
