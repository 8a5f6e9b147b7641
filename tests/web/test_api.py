import json

import pytest
from fastapi.testclient import TestClient

from aarklash.web import sittings
from aarklash.web.app import make_app

NEW = {"armies": ["alahan-150", "wolfen-150"], "seed": 987654321987654321}


@pytest.fixture
def client():
    return TestClient(make_app(), base_url="http://localhost")


def sit(client, **changes):
    seat = client.post("/api/games", json={**NEW, **changes}).json()
    client.headers["Authorization"] = f"Bearer {seat['token']}"
    return f"/api/games/{seat['id']}"


def follow_advice(client, game, **options):
    """Every reply of a game played to its end."""
    sights = [client.get(game).json()]
    while decision := sights[-1]["decision"]:
        reply = {"decision": decision["id"], "answer": decision["advice"]["answer"], **options}
        sights.append(client.post(f"{game}/answers", params={"since": sights[-1]["cursor"]}, json=reply).json())
    return sights


def test_the_promised_routes(client):
    assert client.get("/api/health").json()["status"] == "ok"
    assert "/api/games" in client.get("/openapi.json").json()["paths"]
    assert "default-src 'self'" in client.get("/").headers["content-security-policy"]


def test_a_whole_game_shows_no_secret_and_ends_in_a_record(client):
    game = sit(client)
    assert client.get(f"{game}/record").status_code == 409
    sights = follow_advice(client, game)
    assert str(NEW["seed"]) not in json.dumps(sights)
    assert {card for sight in sights for card in sight["table"]["camps"][1]["pile"]} == {None}
    piles = [event for sight in sights for event in sight["events"] if event["id"] == "event.pile"]
    assert {event["params"]["seat"] for event in piles} == {0}
    assert client.get(f"{game}/record").json()["result"] == sights[-1]["result"]


def test_routine_questions_are_asked_only_on_request(client):
    kinds = [
        {sight["decision"]["kind"] for sight in follow_advice(client, sit(client), ask_routine=ask)[:-1]}
        for ask in (False, True)
    ]
    assert "coordinate" in kinds[1] - kinds[0]


def test_a_wrong_or_stale_answer_changes_nothing(client):
    game = sit(client)
    before = client.get(game).json()
    asked, answer = before["decision"]["id"], before["decision"]["advice"]["answer"]
    for reply in ((asked, {"verb": "fly"}), (asked + 1, answer), (asked + 2, answer)):
        refused = client.post(f"{game}/answers", json={"decision": reply[0], "answer": reply[1]})
        assert refused.status_code == 409 and refused.json()["detail"].endswith(".")
    assert client.get(game).json() == before


def test_a_seat_takes_its_token(client):
    game = sit(client)
    sit(client)
    assert client.get(game).status_code == 404
    del client.headers["Authorization"]
    assert client.get(game).status_code in (401, 403)


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"armies": ["tests/samples/army-v1.toml", "alahan-150"]}, 400, "no such army"),
        ({"table": "tests/samples/table-v1.toml"}, 400, "no such table"),
        ({"scenario": "picnic"}, 400, "no such scenario"),
        ({"bot": "oracle"}, 400, "no such bot"),
        ({"armies": ["alahan-150"]}, 422, "body.armies"),
        ({"bot": "x" * 70_000}, 413, "limit of 64 KB"),
    ],
)
def test_a_bad_set_up_is_explained(client, changes, status, cause):
    refused = client.post("/api/games", json={**NEW, **changes})
    assert refused.status_code == status and cause in refused.json()["detail"]


@pytest.mark.parametrize("header", [{"Origin": "http://elsewhere.example"}, {"Host": "elsewhere.example"}])
def test_other_sites_are_kept_out(client, header):
    assert client.post("/api/games", json=NEW, headers=header).status_code == 403


def test_past_the_limit_the_longest_idle_game_is_forgotten(client, monkeypatch):
    monkeypatch.setattr(sittings, "MOST_GAMES", 2)
    games = [(sit(client), dict(client.headers)) for _ in range(2)]
    client.get(games[0][0], headers=games[0][1])
    sit(client)
    assert [client.get(game, headers=headers).status_code for game, headers in games] == [200, 404]
