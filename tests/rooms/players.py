"""People at a server, who know only its HTTP API."""

import pytest
from fastapi.testclient import TestClient

from aarklash.game import replay
from aarklash.rooms import room
from aarklash.web.app import make_app

ARMIES = ["alahan-150", "wolfen-150"]
SEED = 0xA4C1_9E37_79B9_7F4A_7C15_F39C_C060_5CED
ALL_ORDERS = ["routine", "draw", "contact", "frays", "attack", "parry", "mutagen"]


def open_server(**options):
    return TestClient(make_app(**options), base_url="http://localhost")


@pytest.fixture
def client(home, monkeypatch):
    """A server on which online games are seeded too."""
    monkeypatch.setattr(room.secrets, "randbits", lambda bits: SEED)
    with open_server() as client:
        yield client


def as_host(client):
    return {"X-Host-Token": client.app.state.host_token}


class Holder:
    """Of a link to something under `route`."""

    route: str

    def __init__(self, client, id, token, headers=None, **_):
        self.client, self.id, self.token, self.heard = client, id, token, []
        self.headers = {"Authorization": f"Bearer {token}", **(headers or {})}

    def send(self, method, path="", body=None, **more):
        reply = self.client.request(
            method, f"/api/{self.route}/{self.id}{path}", json=body, headers=self.headers, **more
        )
        self.heard.append(reply.text)
        return reply

    def do(self, method, path="", body=None, **more):
        reply = self.send(method, path, body, **more)
        assert reply.is_success, reply.text
        return reply.json() if reply.content else None

    def denied(self, method, path="", body=None, **more):
        reply = self.send(method, path, body, **more)
        assert reply.is_client_error, reply.text
        return reply.json().get("reason", reply.json()["detail"])

    def look(self, **known):
        return self.do("GET", params=known)


class Player(Holder):
    route = "games"

    def game(self):
        """The game, once the bots have had their say."""
        sight = self.look()
        bots = {"bot": {1}, "tutorial": {1}, "bots": {0, 1}}.get(sight["mode"], set())
        while bots & set(sight["game"]["waiting"]):
            sight = self.look(after=sight["version"])
        return sight["game"]

    def answer(self, answer=None, decision=None):
        decision = decision or self.game()["decision"]
        self.do("POST", "/answers", reply(decision, answer))
        return decision

    def watcher(self):
        return Player(self.client, self.id, self.look()["watcher"])

    def ready(self, army):
        self.do("PUT", "/army", params={"name": army})
        self.do("PUT", "/ready", {"terms": self.look()["terms"]})

    def consent(self, agree=True):
        self.do("POST", "/consent", {"proposal": self.game()["proposal"]["id"], "agree": agree})


def reply(decision, answer=None):
    return {"decision": decision["id"], "answer": answer or decision["advice"]["answer"]}


def start(client, headers=None, **terms):
    made = client.post("/api/games", json={"armies": ARMIES, "seed": 1, **terms}, headers=headers)
    assert made.status_code == 201, made.text
    return Player(client, **made.json())


def lobby(client, headers=None, **terms):
    owner = start(client, headers, mode="online", **terms)
    invited = Player(client, owner.id, owner.look()["invitation"])
    return owner, Player(client, owner.id, **invited.do("POST", "/guest"))


def online(client, headers=None, **terms):
    players = lobby(client, headers, **terms)
    for player, army in zip(players, ARMIES, strict=True):
        player.ready(army)
    return players


def kind(*kinds):
    return lambda game: game["decision"]["kind"] in kinds


def play(*players, until=None):
    """Follow the advice to the end, or to the first decision that `until` holds of. Gives who has it, and the game."""
    turn = 0
    for _ in range(2000):
        player = players[turn % len(players)]
        game = player.game()
        assert game["fault"] is None
        if game["result"] or (game["decision"] and until and until(game)):
            assert not (game["result"] and until), "the game ended first"
            return player, game
        if game["decision"]:
            player.answer(decision=game["decision"])
        else:
            turn += 1
    raise AssertionError("the game does not end")


def replays(player, folder):
    """Whether the export of a finished game plays again to the same end."""
    path = folder / "exported.json"
    path.write_bytes(player.send("GET", "/record").content)
    again = replay(path)
    return again.result is not None and again.diverged_at is None
