"""Packs on the server."""

import pytest
from fastapi.testclient import TestClient

from aarklash.web.app import make_app
from tests.packs.making import EXAMPLE, FEN_FOLK

MINE = b'name = "Mine"\n[abilities.Keen]\neffects = ["+3 on Attack tests"]\n[costs.cards]\n"Minor Cure" = 1\n'
ARMIES = {"mode": "hot-seat", "armies": ["alahan-150", "acheron-150"]}


@pytest.fixture
def guest():
    with TestClient(make_app(), base_url="http://127.0.0.1") as client:
        yield client


@pytest.fixture
def host(guest):
    client = TestClient(guest.app, base_url="http://127.0.0.1", headers={"X-Host-Token": guest.app.state.host_token})
    assert client.post("/api/packs", content=MINE).status_code == 201
    return client


def at(client, seat, method, path="", **more):
    headers = {"Authorization": f"Bearer {seat['token']}"}
    return client.request(method, f"/api/games/{seat['id']}{path}", headers=headers, **more)


def names(reply):
    return {one["name"] for one in reply.json()}


def test_only_the_host_installs_removes_and_sees_his_packs(host, guest):
    assert [guest.post("/api/packs", content=MINE).status_code, guest.delete("/api/packs/mine").status_code] == [
        403
    ] * 2
    assert [len(one.get("/api/packs").json()["packs"]) for one in (host, guest)] == [4, 3]
    assert (
        guest.get("/api/packs/mine").is_error and guest.post("/api/games", json=ARMIES | {"packs": ["mine"]}).is_error
    )
    assert ["Keen" in names(one.get("/api/rules", headers={"X-Packs": "mine"})) for one in (host, guest)] == [
        True,
        False,
    ]
    assert host.post("/api/games", json=ARMIES | {"packs": [str(EXAMPLE)]}).is_error


def test_a_bad_or_a_second_text_replaces_nothing(host):
    bad = host.post("/api/packs?name=mine.toml&replace=true", content=MINE.replace(b"Attack", b"Atack"))
    assert bad.status_code == 400 and bad.json()["detail"].startswith("mine.toml, line 3, at abilities.Keen.effects[1]")
    assert host.post("/api/packs", content=MINE + b"# 2").status_code == 409
    assert host.get("/api/packs/mine").content == MINE


def test_a_game_keeps_its_pack_once_that_is_removed(host, guest):
    seat = host.post("/api/games", json=ARMIES | {"packs": ["mine"]}).json()
    assert host.delete("/api/packs/mine").status_code == 204
    imported = host.post("/api/imports", content=at(host, seat, "GET", "/record").content).json()
    guest.app.state.hall._recent.clear()
    guest.app.state.hall._rooms.clear()
    for one in (seat, imported):
        assert at(host, one, "GET").json()["packs"] == [{"id": "mine", "name": "Mine"}]
        assert "Keen" in names(at(host, one, "GET", "/rules"))


def test_both_players_of_a_lobby_see_and_play_its_packs(host, guest):
    mine = host.post("/api/games", json={"mode": "online", "packs": ["mine", "mists-of-the-fen"]}).json()
    invitation = mine | {"token": at(host, mine, "GET").json()["invitation"]}
    theirs = mine | at(guest, invitation, "POST", "/guest").json()
    terms = at(guest, theirs, "GET").json()["terms"] | {"scenario": "the-causeway"}
    assert at(guest, theirs, "PUT", "/terms", json=terms).is_success
    assert names(at(guest, theirs, "GET", "/packs")) == {"Mine", "Mists of the Fen"}
    assert at(guest, theirs, "GET", "/packs/mine").content == MINE
    for client, seat in ((host, mine), (guest, theirs)):
        assert at(client, seat, "PUT", "/army?name=fen.toml", content=FEN_FOLK).is_success
        assert at(client, seat, "PUT", "/ready", json={"terms": terms}).is_success
    sight = at(guest, theirs, "GET").json()
    assert (sight["game"]["table"]["scenario"]["name"], len(sight["packs"])) == ("The Causeway", 2)


def test_the_builder_and_the_odds_take_the_packs_that_are_on(host):
    on = {"X-Packs": "mine,mists-of-the-fen"}
    assert "mists-of-the-fen/fen-witch" in host.get("/api/builder/catalogue", headers=on).json()["fighters"]
    assert "mists-of-the-fen/fen-witch" not in host.get("/api/builder/catalogue").json()["fighters"]
    test = {"kind": "attack", "value": 3, "difficulty": 9}
    keen = host.post("/api/odds/test", json=test | {"abilities": "Keen"}, headers=on).json()
    assert keen["success"] == host.post("/api/odds/test", json=test | {"modifier": 3}).json()["success"]
