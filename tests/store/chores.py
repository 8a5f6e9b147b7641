"""Each kind of write that a server takes, by someone who remembers what it acknowledged."""

import tomllib
from io import BytesIO
from pathlib import Path

from PIL import Image

from tests.club.tournaments.people import SMALL, field
from tests.rooms.players import ARMIES, lobby, online, reply, start

SAMPLES = Path(__file__).parents[1] / "samples"
ARMY, TABLE = (tomllib.loads((SAMPLES / f"{one}-v1.toml").read_text("utf-8")) for one in ("army", "table"))
FIGHTER = ARMY["fighters"]["warden"]
del ARMY["cards"][1:], TABLE["version"]
SHEET = "name,people,mov,ini,att,str,def,res,cou,dis,cost\nScout,alahan,10,2,2,3,2,3,2,1,"


def made(response):
    assert response.is_success, response.text
    return response.json()


class Chore:
    """`read()` gives a value, and `write(value)` the next one with the request that brings it about."""

    def __init__(self, name, read, write):
        self.name, self.read, self.write, self.acknowledged = name, read, write, 0
        self.value = self.unanswered = read()

    def step(self):
        self.unanswered, send = self.write(self.value)
        if (response := send()).is_success:
            self.value, self.acknowledged = self.unanswered, self.acknowledged + 1
        self.unanswered = self.value
        return response

    def check(self):
        found = self.read()
        assert found in (self.value, self.unanswered), (self.name, found, self.value)
        self.value = self.unanswered = found


def counting(name, read, send):
    return Chore(name, lambda: int(read()), lambda count: (count + 1, lambda: send(count + 1)))


class Playing:
    """Random answers in one game after another. With `undoing`, some are taken back."""

    def __init__(self, name, begin, rng, *, undoing=False):
        self.name, self.begin, self.rng, self.undoing, self.acknowledged = name, begin, rng, undoing, 0
        self.players, self.story, self.answered = begin(), [], {}

    def step(self):
        sights = [(player, player.look()) for player in self.players]
        game = sights[0][1]["game"]
        assert game["fault"] is None
        self.story = [one["text"] for one in game["events"]]
        if game["result"]:
            self.players, self.story, self.answered = self.begin(), [], {}
            return None
        for player, sight in sights:
            if self.undoing and sight["game"]["undo"] and self.rng.random() < 0.2:
                self.story = []
                return self._count(player.send("POST", "/undo"), sight["game"]["decision"])
            if decision := sight["game"]["decision"]:
                options = [one["answer"] for one in decision["options"] if not one["refusal"]] or [None]
                return self._count(player.send("POST", "/answers", reply(decision, self.rng.choice(options))), decision)
        return None

    def _count(self, response, decision):
        if response.is_success:
            self.answered[decision["seat"]], self.acknowledged = decision["id"], self.acknowledged + 1
        for player in self.players:
            player.heard.clear()
        return response

    def check(self):
        """The log goes on from where it was seen, and nothing is asked again: a seat's ids only rise."""
        games = [player.look()["game"] for player in self.players]
        assert [one["text"] for one in games[0]["events"]][: len(self.story)] == self.story, self.name
        for decision in filter(None, (one["decision"] for one in games)):
            assert decision["id"] > self.answered.get(decision["seat"], -1), self.name


def games(http, rng):
    def seeded(**terms):
        return lambda: [start(http, hints=False, seed=rng.randrange(10**6), **terms)]

    return [
        Playing("answers online", lambda: online(http, hints=False), rng),
        Playing("answers to a bot", seeded(), rng),
        Playing("answers and undo", seeded(mode="hot-seat"), rng, undoing=True),
    ]


def at_the_table(http):
    player = lobby(http, points=100)[0]
    terms = player.look()["terms"]

    def lobbies():
        return [one for one in made(http.post("/api/summaries", json={})) if one["edition"] == "evo"]

    return [
        counting("chat", lambda: len(player.look()["messages"]), lambda _: player.send("POST", "/messages", {})),
        counting(
            "terms",
            lambda: player.look()["terms"]["points"],
            lambda points: player.send("PUT", "/terms", terms | {"points": points}),
        ),
        counting(
            "new games",
            lambda: len(lobbies()),
            lambda _: http.post("/api/games", json={"mode": "online", "edition": "evo"}),
        ),
    ]


def in_the_club(http):
    organiser = field(http, 4, SMALL, ARMIES[0])[0]
    campaign = f"/api/campaigns/{made(http.post('/api/campaigns', json={'name': '0', 'edition': 'c2'}))['id']}"

    def tables():
        """None before the heat is paired, and then how many of its games are open."""
        heats = organiser.look()["heats"]
        return sum(bool(one["game"]) for one in heats[0]["pairings"]) if heats else None

    def organise(opened):
        if opened is None:
            return 0, lambda: organiser.send("POST", "/heats", {"number": 1})
        if opened == 2:
            return None, lambda: organiser.send("DELETE", "/heats/1")
        pairing = organiser.table(0, opened)["id"]
        return opened + 1, lambda: organiser.send("POST", f"/pairings/{pairing}/game")

    return [
        Chore("heats and their games", tables, organise),
        counting(
            "campaigns",
            lambda: made(http.get(campaign))["name"],
            lambda name: http.put(f"{campaign}/settings", json={"name": str(name)}),
        ),
    ]


def in_the_library(http, home):
    card = made(http.post("/api/library/own/fighters", json=FIGHTER | {"name": "0"}))["id"]
    army = f"/api/builder/armies/{made(http.post('/api/builder/armies', json={'data': ARMY | {'name': '0'}}))['id']}"
    table = f"/api/designs/own/tables/{made(http.post('/api/designs/own/tables', json=TABLE | {'name': '0'}))['id']}"

    def save_army(name):
        return http.put(army, json={"data": ARMY | {"name": str(name)}, "base": made(http.get(army))["version"]})

    def install(release):
        return http.post("/api/packs?replace=true", content=f'version = 1\nname = "Mine"\nrelease = "{release}"')

    def take_in(cost):
        return http.post("/api/library/import?name=more.csv", content=f"{SHEET}{cost}")

    def paint(colour):
        Image.new("RGB", (8, 8), colour * 9973).save(picture := BytesIO(), "PNG")
        return http.post("/api/library/pictures?name=one.png", content=picture.getvalue())

    def own(count):
        count = count % 9 + 1
        return count, lambda: http.put(f"/api/library/collection/{card}", json={"count": count})

    made(install(0)), made(take_in(1))
    return [
        counting("armies", lambda: made(http.get(army))["data"]["name"], save_army),
        counting(
            "cards",
            lambda: made(http.get(f"/api/library/cards/fighters/{card}"))["name"],
            lambda name: http.put(f"/api/library/own/fighters/{card}", json=FIGHTER | {"name": str(name)}),
        ),
        counting("imports", lambda: made(http.get("/api/library/cards/fighters/more/scout"))["cost"], take_in),
        counting("packs", lambda: tomllib.loads(http.get("/api/packs/mine").text)["release"], install),
        counting(
            "tables",
            lambda: made(http.get(table))["name"],
            lambda name: http.put(table, json=TABLE | {"name": str(name)}),
        ),
        counting("pictures", lambda: len(list(home.glob("pictures/[!.]*"))), paint),
        Chore("the collection", lambda: made(http.get("/api/library/collection")).get(card, 0), own),
    ]
