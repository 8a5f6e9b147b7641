"""Links and their rights, games that report themselves, and the campaign's file."""

import json
from pathlib import Path

import httpx
import pytest

from tests.commands import serving
from tests.rooms.players import Holder, Player, as_host, open_server

SAMPLE = Path(__file__).parents[2] / "samples" / "campaign-v1.json"
RESULT = {"sides": [{"accomplished": True}, {"accomplished": False}]}
REVERSED = {"sides": RESULT["sides"][::-1], "correction": True}


class Member(Holder):
    route = "campaigns"

    def battle(self):
        return self.look()["battles"][-1]

    def choose(self, place=0):
        sight = self.look()
        body = {"player": sight["me"], "scenario": sight["scenarios"][place]["id"]}
        self.do("PUT", f"/battles/{sight['battles'][-1]['number']}/scenario", body)

    def muster(self):
        me, battle = self.look()["me"], self.battle()
        mine = next(one for one in battle["sides"] if one["player"] == me)
        self.do("PUT", f"/battles/{battle['number']}/army", {"player": me, "soldiers": mine["suggested"]})

    def file(self):
        return self.client.get(f"/api/club/campaign/{self.id}/file", headers=self.headers)


def club_at(client):
    made = client.post("/api/campaigns", json={"name": "Fridays", "edition": "c2", "players": ["Ann", "Bo", "Cy"]})
    organiser = Member(client, **made.json())
    players = [Member(client, organiser.id, one["token"]) for one in organiser.look()["players"]]
    for number, people in enumerate(("alahan", "acheron", "wolfen")):
        players[number].do("POST", f"/players/{number}/soldiers", {"army": f"c2-{people}-300"})
    return organiser, *players


def ready(ann, bo):
    ann.do("POST", "/battles", {"player": 0, "opponent": 1})
    for step in (ann.choose, bo.choose, ann.muster, bo.muster):
        step()


def points(member):
    return {one["player"]: one["points"] for one in member.look()["standings"]}


def test_cards_and_armies_are_secret_until_both_are_chosen(client):
    organiser, ann, bo, cy = club_at(client)
    others = (organiser, bo, cy, Member(client, ann.id, ann.look()["watcher"]))
    ann.do("POST", "/battles", {"player": 0, "opponent": 1})
    ann.choose(3)
    assert "scenario" in ann.battle()["sides"][0]
    assert [one.battle()["sides"][0] for one in others] == [{"player": 0, "chosen": True, "mustered": False}] * 4
    assert bo.denied("GET", "/players/0") == "not-your-company"
    bo.choose()
    assert ann.denied("PUT", "/battles/1/scenario", {"player": 0, "scenario": "x"}) == "cards-revealed"
    ann.muster()
    assert [set(one.battle()["sides"][0]) for one in others] == [{"player", "chosen", "mustered", "scenario"}] * 4
    bo.muster()
    assert cy.battle()["sides"][0]["fighters"]
    assert ann.denied("PUT", "/battles/1/army", {"player": 0, "soldiers": [0]}) == "armies-revealed"
    ann.do("POST", "/battles/1/game", {})
    seats = [one.battle()["game"]["token"] for one in (ann, bo)]
    bo.do("POST", "/battles/1/game", {})
    heard = "".join(bo.heard + cy.heard)
    seed = json.loads(organiser.file().text)["document"]["seed"]
    assert [one for one in (organiser.token, ann.token, seats[0], seed) if one in heard] == [] and seats[1] in heard


def test_a_players_link_cannot_do_what_the_organisers_can(client):
    organiser, ann, bo, cy = club_at(client)
    ready(ann, bo)
    before = organiser.look()
    organisers = [
        ("PUT", "/settings", {"name": "Mine"}),
        ("POST", "/players", {"name": "Di"}),
        ("PATCH", "/players/1", {"retired": True}),
        ("DELETE", "/battles/1", None),
        ("POST", "/battles/1/game", {"one_screen": True}),
    ]
    assert {ann.denied(*one) for one in organisers} == {"organiser-only"}
    anns = [
        ("POST", "/players/0/soldiers", {"army": "c2-wolfen-150"}),
        ("DELETE", "/players/0/quest", None),
        ("POST", "/battles", {"player": 0, "opponent": 2}),
        ("PUT", "/battles/1/scenario", {"player": 0, "scenario": "x"}),
        ("POST", "/battles/1/trial", {"player": 0, "soldiers": [0]}),
    ]
    watcher, stranger = Member(client, ann.id, before["watcher"]), Member(client, ann.id, "guess")
    assert {who.denied(*one) for one in anns for who in (bo, watcher)} == {"not-your-company"}
    outsiders = [("PUT", "/battles/1/result", RESULT), ("POST", "/battles/1/game", {})]
    assert {who.denied(*one) for one in outsiders for who in (cy, watcher)} == {"organiser-only"}
    assert {stranger.denied(*one) for one in (*organisers, *anns, *outsiders, ("GET", "", None))} == {"no-such-event"}
    assert ann.file().status_code == 403 and organiser.look() == before
    bo.do("PUT", "/battles/1/result", RESULT)
    assert (bo.denied("PUT", "/battles/1/result", REVERSED), points(cy)[0]) == ("organiser-only", 3)
    assert organiser.denied("PUT", "/battles/1/result", RESULT) == "battle-over"
    organiser.do("PUT", "/battles/1/result", REVERSED)
    assert points(cy) == {0: 0, 1: 3, 2: 0}
    organiser.do("PATCH", "/players/0", {"new_link": True})
    assert ann.denied("GET") == "no-such-event"


def test_a_replaced_link_loses_its_seat(client):
    organiser, ann, bo, _ = club_at(client)
    ready(ann, bo)
    ann.do("POST", "/battles/1/game", {})
    anns, bos = (Player(client, **one.battle()["game"]) for one in (ann, bo))
    organiser.do("PATCH", "/players/1", {"new_link": True})
    assert (bos.denied("GET"), anns.look()["seats"]) == ("no-such-game", [0])
    bo = Member(client, bo.id, organiser.look()["players"][1]["token"])
    assert Player(client, **bo.battle()["game"]).look()["seats"] == [1]


def test_only_the_adversary_chooses_the_shadow(client):
    _, ann, bo, cy = club_at(client)
    offered, soldiers = ann.do("GET", "/players/0/choices"), ann.look()["players"][0]["soldiers"]
    hero = next(at for at, one in enumerate(soldiers) if "Rapier" in one["name"])
    gift, elixir = (offered["prizes"][offered[key][hero][0]]["prize"] for key in ("gifts", "elixirs"))
    vow = {"hero": hero, "mentor": 0, "gift": gift, "elixir": elixir, "title": "Anselm", "adversary": 1}
    ann.do("POST", "/players/0/quest", vow)
    shadow = {"fighter": "mother-cinerea-27"}
    assert {one.denied("PUT", "/players/0/shadow", shadow) for one in (ann, cy)} == {"not-your-company"}
    spell = bo.do("POST", "/players/0/shadow/trial", shadow)["offers"][0]["id"]
    assert bo.denied("PUT", "/players/0/shadow", shadow | {"spells": ["Nothing"]}) == "no-such-choice"
    bo.do("PUT", "/players/0/shadow", shadow | {"spells": [spell]})
    shown = ann.look()["players"][0]["quest"]["shadow"]
    assert (shown["extras"][-1:], shown["profile"]["pow"], shown["profile"]["mov"]) == ([spell], 6, 10)


def test_a_game_played_here_reports_itself(client):
    _, ann, bo, _ = club_at(client)
    ready(ann, bo)
    game = ann.do("POST", "/battles/1/game", {})
    assert ann.denied("PUT", "/battles/1/result", RESULT) == "organiser-only"
    Player(client, game["id"], game["tokens"][0]).do("POST", "/concession")
    assert points(ann) == {0: 0, 1: 3, 2: 0} and not ann.battle()["typed"]


def test_bots_choose_muster_and_play_each_other(client):
    organiser = Member(
        client, **client.post("/api/campaigns", json={"name": "B", "edition": "c2", "points": 60}).json()
    )
    for name in ("alahan", "acheron"):
        organiser.do("POST", "/players", {"name": name, "bot": "veteran", "army": f"c2-{name}-150"})
    organiser.do("POST", "/battles", {"player": 0, "opponent": 1})
    organiser.do("POST", "/battles/1/game", {})
    sight = organiser.look()
    for _ in range(4):
        sight = sight if sight["battles"][0]["over"] else organiser.look(after=sight["version"])
    assert sum(points(organiser).values()) in (2, 3)


def test_an_impossible_result_is_explained_and_changes_nothing(client):
    _, ann, bo, _ = club_at(client)
    ready(ann, bo)
    for side, words in (({"killed": [99]}, "none at place 99"), ({"exploits": [[0, "Luck of"]]}, "no experience card")):
        body = {"sides": [{"accomplished": True, **side}, {"accomplished": False}]}
        assert words in ann.denied("PUT", "/battles/1/result", body)
    assert not ann.battle()["over"]


def test_ragnarok_has_no_campaigns(client):
    assert client.post("/api/campaigns", json={"name": "X", "edition": "ragnarok"}).json()["reason"] == "no-campaigns"


def imported(client, data):
    return client.post("/api/club/imports", content=data, headers=as_host(client))


def told(member):
    sight = member.look()
    return sight["standings"], [one["soldiers"] for one in sight["players"]], [one["sides"] for one in sight["battles"]]


def test_the_file_imports_elsewhere_and_the_campaign_goes_on(client, tmp_path, monkeypatch):
    organiser, ann, bo, _ = club_at(client)
    ready(ann, bo)
    ann.do("PUT", "/battles/1/result", RESULT)
    ready(ann, bo)
    game = ann.do("POST", "/battles/2/game", {})
    data, before = organiser.file().content, told(organiser)
    assert [one for one in (organiser.token, ann.token, game["tokens"][0]) if one.encode() in data] == []
    monkeypatch.setenv("AARKLASH_HOME", str(tmp_path / "elsewhere"))
    with open_server() as other:
        heir = Member(other, **imported(other, data).json())
        assert told(heir) == before and Member(other, heir.id, ann.token).denied("GET") == "no-such-event"
        assert heir.do("POST", "/battles/2/game", {})["id"] != game["id"]


def test_the_first_format_still_opens(client):
    heir = Member(client, **imported(client, SAMPLE.read_bytes()).json())
    hero = heir.look()["players"][0]
    assert hero["quest"]["threshold"] and len(hero["soldiers"][0]["experience"]) == 1
    heir.do("PUT", "/battles/3/result", RESULT)
    assert heir.look()["players"][0]["soldiers"][0]["name"] == "Maelis of Saint Orrin"


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("version",), 2, "a newer Aarklash"),
        (("edition",), "c9", "c9"),
        (("adventure",), "another", "no adventure"),
        (("players", 0, "vows", 0, "hero"), 70, "players[0].vows"),
        (("players", 1, "bot"), "nobody", "nobody"),
        (("battles", 0, "parts", 0, "player"), 5, "battles[0]"),
        (("battles", 0, "parts", 0, "force"), None, "battles[0]"),
        (("battles", 0, "parts", 0, "force", "side", "quest", "hero"), 50, "battles[0]"),
        (("battles", 1, "number"), 1, "do not rise"),
    ],
)
def test_a_damaged_file_is_refused(client, path, value, words):
    part = (whole := json.loads(SAMPLE.read_bytes()))["document"]
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    reply = imported(client, json.dumps(whole))
    assert reply.status_code == 400 and words in reply.json()["detail"]
    assert client.post("/api/club/summaries", json={}, headers=as_host(client)).json() == []


def test_a_campaign_survives_being_killed():
    with serving() as server, httpx.Client(base_url=server.url, trust_env=False, timeout=30) as http:
        organiser, ann, bo, _ = club_at(http)
        ready(ann, bo)
        ann.do("PUT", "/battles/1/result", RESULT)
        ready(ann, bo)
        game = ann.do("POST", "/battles/2/game", {})
        # The campaign has not been read since this game ended.
        Player(http, game["id"], game["tokens"][0]).do("POST", "/concession")
        server.process.kill()
        server.process.wait()
    with open_server() as again:
        organiser.client = ann.client = again
        assert points(organiser) == {0: 3, 1: 3, 2: 0} and ann.look()["me"] == 0


def test_an_adventure_is_told_in_its_readers_language(client):
    made = client.post("/api/campaigns/adventures", json={"edition": "c2", "adventure": "short-weight/short-weight"})
    sight = Member(client, headers={"Accept-Language": "fr"}, **made.json()).look()
    hero = sight["players"][0]
    names = (sight["name"], hero["soldiers"][0]["name"], hero["quest"]["gift"]["name"], sight["scenarios"][0]["name"])
    assert names == ("Faux Poids", "Brunna Rivefroid", "Marteau d\u2019épreuve", "La Charrette de minuit")
    assert sight["scenarios"][0]["history"].startswith("Le père Tunn")
